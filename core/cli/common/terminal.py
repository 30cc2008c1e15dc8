"""The standard streams: input, results, messages and the progress bar."""

import errno
import io
import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from core.base.errors import Alternative, SandsawError
from core.base.files import escape_controls, read_file, read_stream
from core.base.progress import Progress, no_progress

_OPEN_FLAGS = {
    "board": "--board BOARD",
    "columns": "--columns A,B",
    "directed": "--directed or --undirected",
    "encoding": "--encoding NAME",
    "sinks": "--sink VERTEX",
}


def replace_closed_streams() -> None:
    """Python has None for a stream that starts closed, and the next file would take its number.

    Input and output are opened the wrong way round, so that using them still fails.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r", closefd=False)
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    if sys.stderr is None:
        null = os.open(os.devnull, os.O_WRONLY)
        sys.stderr = os.fdopen(null, "w", errors="backslashreplace", closefd=False)


def give_up(stream: TextIO) -> None:
    """Python flushes a stream again as it exits, and one that has failed would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def input_bytes(name: str) -> Iterator[bytes]:
    """The content of a file, whose name goes before any complaint about that content."""
    data = read_input(name)
    with blaming(name):
        yield data


def read_input(name: str) -> bytes:
    return _standard_input() if name == "-" else read_file(name)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except SandsawError as error:
        raise SandsawError(f"{'standard input' if name == '-' else name}: {error}") from error


def _standard_input() -> bytes:
    try:
        return read_stream(sys.stdin.buffer)
    except OSError as error:
        raise SandsawError(f"Cannot read standard input: {reason(error)}.") from error


def reason(error: OSError) -> str | None:
    return "it is closed" if error.errno == errno.EBADF else error.strerror


@contextmanager
def progress_bar(label: str, wanted: bool = True) -> Iterator[Progress]:
    if not (wanted and sys.stderr.isatty()):
        yield no_progress
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=label, total=1, delay=0.5, miniters=0, leave=False, bar_format=layout) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1) - bar.n)

        yield show


def put(text: str, end: str = "\n") -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # so that it reads back whatever the locale
    print(text, end=end, flush=True)


def tell(first: str, *more: str) -> None:
    """A message of one line or more."""
    put_messages(f"sandsaw: {first}", *more)


def put_messages(*lines: str) -> None:
    """Any line may quote a name or an ID. Work goes on even if nobody can be told."""
    try:
        print(*map(escape_controls, lines), sep="\n", file=sys.stderr, flush=True)
    except OSError:
        give_up(sys.stderr)


def tell_all(messages: Iterable[str]) -> None:
    for message in messages:
        tell(message)


def tell_reading(notices: Iterable[str], alternatives: Iterable[Alternative]) -> None:
    tell_all(notices)
    if flags := " or ".join(map(_flag, alternatives)):
        tell(f"To read it another way, add {flags}.")


def _flag(way: Alternative) -> str:
    name = way.option.replace("_", "-")
    if way.value is None:
        return _OPEN_FLAGS[name]
    if isinstance(way.value, bool):
        return f"--{name}" if way.value else f"--no-{name}"
    return f"--{name} {shlex.quote(way.value)}"
