"""`sandsaw group BOARD`"""

import math
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.base.progress import Progress
from core.cli.common.reading import board_of, describe_board
from core.cli.common.terminal import progress_bar, put, tell
from core.sandpile.algebra.group import (
    MAX_FACTOR_CELLS,
    check_named_board,
    decimal,
    group_size,
    has_factors,
    invariant_factors,
)
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.model.any_board import AnyBoard


def describe(parser: ArgumentParser) -> None:
    describe_board(parser)


def run(options: Namespace) -> None:
    extension = Path(options.output or "").suffix
    if extension.lower() not in (".json", ".txt", ""):
        raise SandsawError(f"A group is written as .json, not as {extension}.")
    if options.board.partition(":")[0].lower() in NAMED_BOARDS and not os.path.lexists(
        options.board
    ):
        check_named_board(options.board)
    board = board_of(options)
    with progress_bar("Working") as progress:
        size, factors = _size_and_factors(board, progress)
    # Python's json refuses a number of more than 4,300 digits.
    listed = "null" if factors is None else f"[{', '.join(map(decimal, factors))}]"
    text = f'{{"size": {decimal(size)}, "invariant_factors": {listed}}}'
    if options.output:
        with atomic_write(options.output) as stream:
            stream.write(text.encode() + b"\n")
    else:
        put(text)
    if factors is None:
        tell(f"Invariant factors are left out: here their limit is {MAX_FACTOR_CELLS:,} vertices.")


def _size_and_factors(board: AnyBoard, progress: Progress) -> tuple[int, list[int] | None]:
    if not has_factors(board):
        return group_size(board, progress=progress), None
    factors = invariant_factors(board, progress=progress)
    return math.prod(factors), factors
