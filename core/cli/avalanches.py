"""`sandsaw avalanches BOARD --drops N`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.cli.common.reading import board_of, describe_board, read_start
from core.cli.common.terminal import progress_bar, put
from core.cli.common.values import count, place
from core.sandpile.boards.names import VertexFinder
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.rules import BTW, OSLO, RULES
from core.sandpile.pile import filled_heap
from core.sandpile.rain.csv_rows import MORE_COLUMNS, avalanche_csv_parts
from core.sandpile.rain.stream import avalanche_batches
from core.sandpile.random_pile import RandomPile, rule_of


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--drops", metavar="N", type=count, required=True, help="how many grains")
    add("--seed", metavar="S", type=count, default=0, help="default: 0")
    add("--at", metavar="X,Y", help="one cell or vertex, in place of random ones")
    add("--model", type=str.lower, choices=RULES, help="default: btw, or that of the pile")
    about = "empty, or a file, which can stand in for BOARD; default: the steady state"
    add("--start", metavar="PILE", help=about)
    about = f"more of them, from {','.join(MORE_COLUMNS)}"
    add("--columns", metavar="NAME,...", type=_columns, default=(), help=about)
    describe_board(parser, is_optional=True)


def run(options: Namespace) -> None:
    extension = Path(options.output or "").suffix
    if extension.lower() not in (".csv", ".txt", ""):
        raise SandsawError(f"Avalanches are written as .csv, not as {extension}.")
    board, start = _board_and_start(options)
    model = options.model or rule_of(start)
    if "waves" in options.columns and model != BTW:
        raise SandsawError("Only the ordinary rule has waves.")
    at = None if options.at is None else _target(options.at, board)
    # Rows that scroll past on the terminal would tear the bar.
    with progress_bar("Raining", bool(options.output) or not sys.stdout.isatty()) as progress:
        batches = avalanche_batches(
            board,
            options.drops,
            seed=options.seed,
            at=at,
            model=model,
            start=start,
            in_full=bool(options.columns),
            progress=progress,
        )
        parts = avalanche_csv_parts(batches, board, options.columns)
        if options.output:
            with atomic_write(options.output) as stream:
                stream.writelines(parts)
        else:
            for part in parts:
                put(part.decode(), end="")


def _board_and_start(options: Namespace) -> tuple[AnyBoard, Heap | RandomPile | None]:
    if options.model == OSLO and (options.board or "").isdecimal():  # a length, not a square
        options.board += "x1"
    board = None if options.board is None else board_of(options)
    if options.start not in (None, "empty"):
        start = read_start(options.start, board, options)
        return board or start.board, start
    if board is None:
        raise ArgumentTypeError("BOARD is needed, unless --start names a file")
    return board, filled_heap(board, 0) if options.start else None


def _columns(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in text.split(",")))
    if not set(names) <= set(MORE_COLUMNS):
        raise ArgumentTypeError(f"{text!r} is not a list of {' and '.join(MORE_COLUMNS)}")
    return names


def _target(text: str, board: AnyBoard) -> object:
    if isinstance(board, Board):
        try:
            return place(text)
        except ArgumentTypeError as error:
            raise ArgumentTypeError(f"argument --at: {error}") from None
    number = VertexFinder(board.data.names).by_cell(text)
    return text if number is None else board.data.names[number]
