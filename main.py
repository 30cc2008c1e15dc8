"""The `sandsaw` command. With no subcommand it opens the window.

Each subcommand imports only what it needs, and none of them loads Qt.
"""

import argparse
import gc
import io
import os
import re
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from core.base.errors import SandsawError
from core.base.files import atomic_write, read_file, read_stream
from core.base.progress import Progress, no_progress
from core.base.version import VERSION
from core.sandpile.palettes import DEFAULT_PALETTE, palettes

if TYPE_CHECKING:
    from core.puzzle.formats.document import Document
    from core.sandpile.board import Board
    from core.sandpile.formats.reading import PileReading
    from core.sandpile.heap import Heap
    from core.sandpile.pile import Sandpile

__all__ = ["main"]

_DONE, _NO_FIT, _BAD_INPUT, _INTERRUPTED = 0, 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    try:
        words = list(sys.argv[1:] if arguments is None else arguments)
        options = _parse(words) if words else Namespace(run=_open_window, file=None)
        status = options.run(options) or _DONE
        sys.stdout.flush()
        return status
    except SandsawError as error:
        _tell(str(error))
    except MemoryError:
        _tell("There is not enough memory for that.")
    except KeyboardInterrupt:
        _tell("Interrupted.")
        return _INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            return _DONE
        _tell(f"Cannot write the output: {error.strerror}.")
    return _BAD_INPUT


def _run_and_exit() -> NoReturn:
    """The installed command."""
    status = main()
    if status == _INTERRUPTED or threading.active_count() > 1:
        # Python's own exit would wait for a compile still under way, or crash in it.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _open_window(options: Namespace) -> int:
    from gui.platform.system import has_display, why_no_window

    if options.file is not None and not options.file.exists():
        raise SandsawError(f"There is no file or command {options.file}. See `sandsaw --help`.")
    if not has_display():
        raise SandsawError(why_no_window())
    # Both cost a tenth of the start. The app collects garbage itself, and has no use for BLAS.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from gui.app import run
    except ImportError as error:
        raise SandsawError(why_no_window(str(error))) from error
    return run(options.file)


def _topple(options: Namespace) -> None:
    reading = _read_pile(options.file, options)
    if _wants_animation(options):
        _put_cascade(options, reading.heap)
    else:
        _put_pile(options, reading.settle)


def _add(options: Namespace) -> None:
    from core.sandpile.pile import heap_of_sum

    if options.files == ["-", "-"]:
        raise SandsawError("Only one of the two piles can come from standard input.")
    first, second = (_read_pile(name, options) for name in options.files)
    with _progress_bar("Toppling") as progress:
        a, b = first.settle(progress=progress), second.settle(progress=progress)
    if _wants_animation(options):
        _put_cascade(options, heap_of_sum(a, b))
    else:
        _put_pile(options, lambda progress: a.add(b, progress=progress))


def _identity(options: Namespace) -> None:
    from core.sandpile.picture import checked_scale
    from core.sandpile.pile import Sandpile

    board = _board(options)
    checked_scale(board, options.scale)
    _put_pile(options, lambda progress: Sandpile.identity(board=board, progress=progress))


def _source(options: Namespace) -> None:
    from core.sandpile.pile import Sandpile

    _put_pile(options, lambda progress: Sandpile.single_source(options.grains, progress=progress))


def _avalanches(options: Namespace) -> None:
    from core.sandpile.drops import avalanche_batches
    from core.sandpile.formats.avalanche_csv import avalanche_csv_parts

    if options.output and options.output.suffix.lower() not in (".csv", ".txt", ""):
        raise SandsawError(f"Avalanches are written as .csv, not as {options.output.suffix}.")
    # Rows that scroll past on the terminal would tear the bar.
    with _progress_bar("Raining", bool(options.output) or not sys.stdout.isatty()) as progress:
        batches = avalanche_batches(
            _board(options), options.drops, seed=options.seed, at=options.at, progress=progress
        )
        if options.output:
            with atomic_write(options.output) as stream:
                stream.writelines(avalanche_csv_parts(batches))
        else:
            for part in avalanche_csv_parts(batches):
                print(part.decode(), end="", flush=True)


def _assemble(options: Namespace) -> int:
    from core.puzzle.assembly import solve, uniqueness_of
    from core.puzzle.diagnosis.rows import check_rows
    from core.puzzle.diagnosis.wording import UNIQUENESS_WORDS
    from core.puzzle.formats.writing import rows_text, write_rows
    from core.puzzle.solution import Outcome, solved_rows

    document = _read_puzzle(options)
    rotate, size = options.rotate or document.rotate, options.size or document.size
    pieces, known = document.pieces, replace(document, rotate=rotate, size=size).known_solution
    time_limit = document.time_limit if options.time_limit is None else options.time_limit
    with _progress_bar("Assembling") as progress:
        if options.check:
            solution = check_rows(pieces, progress=progress)
        else:
            solution = known or solve(
                pieces, rotate=rotate, size=size, time_limit=time_limit, progress=progress
            )
    _tell_all(solution.notices)
    if solution.outcome is not Outcome.SOLVED:
        _tell(str(solution.diagnosis))
        return _NO_FIT
    rows = solved_rows(pieces, solution)
    if options.output:
        _tell_all(write_rows(rows, options.output))
    else:
        _print(rows_text(rows))
    if options.unique:
        with _progress_bar("Looking for another solution") as progress:
            verdict = uniqueness_of(
                pieces, solution, rotate=rotate, time_limit=time_limit, progress=progress
            )
        _tell(UNIQUENESS_WORDS[verdict])
    return _DONE


def _cut(options: Namespace) -> None:
    from core.puzzle.cutting import cut
    from core.puzzle.formats.writing import pieces_text, write_pieces

    with _progress_bar("Cutting") as progress:
        pieces = cut(
            *options.size,
            seed=int.from_bytes(os.urandom(4)) if options.seed is None else options.seed,
            labels=options.labels,
            rotate=options.rotate,
            border=not options.no_border,
            progress=progress,
        ).pieces
    if options.output:
        _tell_all(write_pieces(pieces, options.output))
    else:
        _print(pieces_text(pieces))


def _board(options: Namespace) -> "Board":
    from core.sandpile.board import Board

    neighbours = options.neighbours or 4
    return Board(*options.size, neighbours=neighbours, wrap=options.wrap, outline=options.outline)


def _read_pile(name: str, options: Namespace) -> "PileReading":
    from core.sandpile.formats.reading import parse_pile

    with _input(name) as data, _progress_bar("Reading") as progress:
        reading = parse_pile(
            data,
            format=options.format,
            neighbours=options.neighbours,
            wrap=options.wrap,
            progress=progress,
        )
    _tell_reading(reading.notices, [f"--format {other}" for other in reading.alternatives])
    return reading


def _read_puzzle(options: Namespace) -> "Document":
    from core.puzzle.formats.document import Document, is_jigsaw_file, parse_document
    from core.puzzle.formats.reading import parse_pieces

    with _input(options.file) as data, _progress_bar("Reading") as progress:
        if is_jigsaw_file(data):
            return parse_document(data, progress=progress)
        reading = parse_pieces(
            data, format=options.format, side_order=options.side_order, progress=progress
        )
    flags = [
        f"--side-order {other.side_order}" if other.side_order else f"--format {other.format}"
        for other in reading.alternatives
    ]
    _tell_reading(reading.notices, flags)
    return Document(reading.pieces, size=reading.size)


@contextmanager
def _input(name: str) -> Iterator[bytes]:
    """The content of a file, whose name goes before any complaint about that content."""
    data = read_stream(sys.stdin.buffer) if name == "-" else read_file(name)
    try:
        yield data
    except SandsawError as error:
        raise SandsawError(f"{'standard input' if name == '-' else name}: {error}") from error


def _put_pile(options: Namespace, settle: Callable[..., "Sandpile"]) -> None:
    from core.sandpile.formats.writing import board_notices, pile_extension, write_pile

    if options.output:  # a slip here should not show only after minutes of work
        pile_extension(options.output)
    with _progress_bar("Toppling") as progress:
        pile = settle(progress=progress)
    if options.output:
        with _progress_bar("Writing") as progress:
            notices = write_pile(
                pile,
                options.output,
                scale=options.scale,
                palette=options.palette,
                progress=progress,
            )
    else:
        _print(str(pile))
        notices = board_notices(pile.board)
    _tell_all(notices)


def _wants_animation(options: Namespace) -> bool:
    return options.output is not None and options.output.suffix.lower() == ".gif"


def _put_cascade(options: Namespace, sand: "Heap") -> None:
    from core.sandpile.cascade import Cascade
    from core.sandpile.formats.gif import write_cascade

    looks = {"scale": options.scale, "palette": options.palette}
    with _progress_bar("Writing") as progress:
        notices = write_cascade(Cascade(sand), options.output, **looks, progress=progress)
    _tell_all(notices)


@contextmanager
def _progress_bar(label: str, wanted: bool = True) -> Iterator[Progress]:
    if not (wanted and sys.stderr.isatty()):
        yield no_progress
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=label, total=1, delay=0.5, miniters=0, leave=False, bar_format=layout) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1) - bar.n)

        yield show


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # so that it reads back whatever the locale
    print(text, flush=True)


def _tell(message: str) -> None:
    print(f"sandsaw: {message}", file=sys.stderr)


def _tell_all(messages: Iterable[str]) -> None:
    for message in messages:
        _tell(message)


def _tell_reading(notices: Iterable[str], other_flags: list[str]) -> None:
    _tell_all(notices)
    if other_flags:
        _tell(f"To read it another way, add {' or '.join(other_flags)}.")


def _parse(arguments: list[str]) -> Namespace:
    parser = argparse.ArgumentParser(
        prog="sandsaw",
        usage="sandsaw [FILE]\n       sandsaw COMMAND ...",
        description="An abelian sandpile lab and a jigsaw puzzle workshop. "
        "With no command it opens the window, on the tab that fits FILE.",
        epilog="`sandsaw COMMAND --help` lists a command's options. Exit status: 0 done; "
        "1 the pieces do not make one puzzle, or time ran out; 2 bad input, output or usage.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"sandsaw {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="sandsaw")

    def command(run: Callable[[Namespace], int | None], summary: str) -> argparse.ArgumentParser:
        # No abbreviations: each would be a promise that a later flag could break.
        child = commands.add_parser(
            run.__name__.lstrip("_"), help=summary, description=summary, allow_abbrev=False
        )
        child.add_argument("--version", action="version", version=f"sandsaw {VERSION}")
        child.add_argument(
            "-o", "--output", metavar="FILE", type=_output, help="write the extension's format"
        )
        child.set_defaults(run=run)
        return child

    _describe_pile_commands(command)
    _describe_puzzle_commands(command)
    parser.set_defaults(run=_open_window, file=None)
    if len(arguments) == 1 and arguments[0] not in commands.choices and arguments[0][:1] != "-":
        return Namespace(run=_open_window, file=Path(arguments[0]))
    return parser.parse_args(arguments)


def _describe_pile_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    topple = command(_topple, "print the settled pile")
    topple.add_argument("file", metavar="FILE", help="a pile, or - for standard input")
    add = command(_add, "add two piles and print the settled sum")
    add.add_argument("files", metavar="FILE", nargs=2, help="a pile, or - for standard input")
    identity = command(_identity, "print the identity of a board's group")
    source = command(_source, "topple grains from one cell of an endless table")
    source.add_argument("grains", metavar="GRAINS", type=_count, help="such as 100000, 1e6 or 2^20")
    rain = command(_avalanches, "rain on a recurrent pile and print a CSV row for each drop")
    rain.add_argument("--drops", metavar="N", type=_count, required=True, help="how many grains")
    rain.add_argument("--seed", metavar="S", type=_count, default=0, help="default: 0")
    rain.add_argument("--at", metavar="X,Y", type=_place, help="one cell, in place of random ones")
    for parser in (topple, add):
        parser.add_argument("--format", help="how to read a file that could mean two things")
    for parser in (identity, rain):
        parser.add_argument("size", metavar="WxH", type=_size, help="columns by rows, as in 64x48")
        parser.add_argument(
            "--outline", choices=("rectangle", "disc", "diamond"), default="rectangle"
        )
    for parser in (topple, add, identity, rain):
        parser.add_argument("--neighbours", type=int, choices=(4, 6, 8), help="default: 4")
        parser.add_argument("--wrap", action="store_true", help="a torus, its sink at the top left")
    for parser in (topple, add, identity, source):
        parser.add_argument("--scale", metavar="N", type=_count, help="pixels a cell, in pictures")
        parser.add_argument("--palette", choices=palettes(), default=DEFAULT_PALETTE)


def _describe_puzzle_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    add = command(_assemble, "print the rows of a puzzle, or why it does not fit").add_argument
    add("file", metavar="FILE", help="pieces, or - for standard input")
    add("--rotate", action="store_true", help="pieces may be turned")
    add("--size", metavar="WxH", type=_size, help="columns by rows, for a set with no border")
    add("--time-limit", metavar="SECONDS", type=_seconds, help="for the search; default: 60")
    add("--unique", action="store_true", help="after the answer, say if it is the only one")
    add("--check", action="store_true", help="check laid-out rows as they stand")
    add("--format", help="json, table or eternity; default: told from the content")
    add("--side-order", metavar="SIDES", help="for eternity; default: top,right,bottom,left")
    add = command(_cut, "print a new shuffled set of pieces").add_argument
    add("size", metavar="WxH", type=_size, help="columns by rows, as in 8x6")
    add("--seed", metavar="S", type=_count, help="default: a new puzzle every time")
    add("--labels", metavar="N", type=_count, help="draw IDs from N labels; default: unique IDs")
    add("--rotate", action="store_true", help="turn the pieces")
    add("--no-border", action="store_true", help="put IDs on the rim too, as in Tetravex")


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 64x48")


def _place(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9}), ?(\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a place such as 3,0")


def _count(text: str) -> int:
    if match := re.fullmatch(
        r"(\d{1,99})(?:(?:\^|\*\*)(\d\d?)|[eE](\d\d?))?", text.replace("_", "")
    ):
        return int(int(match[1]) ** int(match[2] or 1) * 10 ** int(match[3] or 0))
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")


def _seconds(text: str) -> float:
    if re.fullmatch(r"\d+\.?\d*|\d*\.\d+", text):
        return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")


def _output(text: str) -> Path | None:
    return None if text == "-" else Path(text)


if __name__ == "__main__":
    _run_and_exit()
