"""`sandsaw avalanches BOARD --drops N`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.cli.common.reading import board_of, describe_board
from core.cli.common.terminal import progress_bar, put
from core.cli.common.values import count, place
from core.sandpile.boards.names import VertexFinder
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.rain.csv_rows import avalanche_csv_parts
from core.sandpile.rain.drops import avalanche_batches


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--drops", metavar="N", type=count, required=True, help="how many grains")
    add("--seed", metavar="S", type=count, default=0, help="default: 0")
    add("--at", metavar="X,Y", help="one cell or vertex, in place of random ones")
    describe_board(parser)


def run(options: Namespace) -> None:
    extension = Path(options.output or "").suffix
    if extension.lower() not in (".csv", ".txt", ""):
        raise SandsawError(f"Avalanches are written as .csv, not as {extension}.")
    board = board_of(options)
    at = None if options.at is None else _target(options.at, board)
    # Rows that scroll past on the terminal would tear the bar.
    with progress_bar("Raining", bool(options.output) or not sys.stdout.isatty()) as progress:
        batches = avalanche_batches(
            board, options.drops, seed=options.seed, at=at, progress=progress
        )
        if options.output:
            with atomic_write(options.output) as stream:
                stream.writelines(avalanche_csv_parts(batches, board))
        else:
            for part in avalanche_csv_parts(batches, board):
                put(part.decode(), end="")


def _target(text: str, board: AnyBoard) -> object:
    if isinstance(board, Board):
        try:
            return place(text)
        except ArgumentTypeError as error:
            raise ArgumentTypeError(f"argument --at: {error}") from None
    number = VertexFinder(board.data.names).by_cell(text)
    return text if number is None else board.data.names[number]
