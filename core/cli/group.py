"""`sandsaw group BOARD`"""

import math
import os
from argparse import ArgumentParser, Namespace

from core.base.progress import Progress
from core.cli.common import answers
from core.cli.common.reading import board_of, describe_board
from core.cli.common.terminal import progress_bar, tell
from core.sandpile import chips
from core.sandpile.algebra.group import (
    MAX_FACTOR_CELLS,
    check_named_board,
    group_size,
    has_factors,
    invariant_factors,
)
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.pile import Sandpile


def describe(parser: ArgumentParser) -> None:
    describe_board(parser)
    add = parser.add_argument
    add("--generators", action="store_true", help="add a pile for each invariant factor")
    add("--gonality", action="store_true", help="add the gonality, and a divisor that attains it")
    add("--list", action="store_true", help="add every recurrent pile, its superstable and order")


def run(options: Namespace) -> None:
    answers.check_format(options, "A group")
    if options.board.partition(":")[0].lower() in NAMED_BOARDS and not os.path.lexists(
        options.board
    ):
        check_named_board(options.board)
    board, more = board_of(options), dict[str, object]()
    if options.gonality:
        chips.Divisor({}, board).network.check()  # before any long work
    if options.list:
        with progress_bar("Listing") as progress:
            more["elements"] = [
                {"recurrent": _literal(pile), "superstable": _literal(rest), "order": order}
                for pile, rest, order in chips.elements(board, progress)
            ]
    if options.generators:
        with progress_bar("Finding generators") as progress:
            piles = chips.group_generators(board, progress=progress)
        more["generators"] = list(map(_literal, piles))
    with progress_bar("Working") as progress:
        size, factors = _size_and_factors(board, progress)
    if options.gonality:
        with progress_bar("Finding the gonality") as progress:
            divisor = chips.Divisor.of_gonality(board, progress=progress)
        more |= {"gonality": divisor.degree, "gonality_divisor": divisor.to_dict()}
    answers.put_answer(options, {"size": size, "invariant_factors": factors} | more)
    if factors is None:
        tell(f"Invariant factors are left out: here their limit is {MAX_FACTOR_CELLS:,} vertices.")


def _size_and_factors(board: AnyBoard, progress: Progress) -> tuple[int, list[int] | None]:
    if not has_factors(board):
        return group_size(board, progress=progress), None
    factors = invariant_factors(board, progress=progress)
    return math.prod(factors), factors


def _literal(pile: Sandpile) -> object:
    return pile.board.literal_of(pile.raw_heights)
