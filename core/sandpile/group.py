"""The group of a board's recurrent piles. The arithmetic of single piles is on `Sandpile`."""

from core.base.progress import Progress, no_progress, part_of
from core.sandpile import recurrence
from core.sandpile.board import Board, checked_board
from core.sandpile.cascade import Cascade
from core.sandpile.matrices import determinant, smith_factors
from core.sandpile.pile import Sandpile
from core.sandpile.relations import MAX_GROUP_CELLS as MAX_GROUP_CELLS
from core.sandpile.relations import check_size, presentation, stable_piles

MAX_FACTOR_CELLS = 4096


def burning(pile: Sandpile) -> Cascade:
    """The burning test as a cascade: cells burn as they topple, all once if it is recurrent."""
    return Cascade(recurrence.lit(pile.heights, pile.board), board=pile.board)


def group_size(board: Board, *, progress: Progress = no_progress) -> int:
    """How many recurrent piles the board has."""
    check_size(checked_board(board), MAX_GROUP_CELLS, "The size of the group")
    matrix = presentation(board, None, part_of(progress, 0, 0.5)).matrix
    return determinant(matrix, stable_piles(board), part_of(progress, 0.5, 1))


def invariant_factors(board: Board, *, progress: Progress = no_progress) -> list[int]:
    """The orders of the cyclic groups whose product is the group, each dividing the next."""
    check_size(checked_board(board), MAX_FACTOR_CELLS, "Invariant factors")
    matrix = presentation(board, None, part_of(progress, 0, 0.1)).matrix
    size = determinant(matrix, stable_piles(board), part_of(progress, 0.1, 0.2))
    return smith_factors(matrix, size, part_of(progress, 0.2, 1))


def decimal(number: int) -> str:
    """The digits of an integer of any length; `str` refuses past 4,300."""
    from flint import fmpz

    return str(fmpz(number))
