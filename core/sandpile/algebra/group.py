"""The size and the structure of a board's group, and the order of a pile in it."""

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.algebra import recurrence
from core.sandpile.algebra.matrices import determinant, smith_factors, solution_denominator
from core.sandpile.algebra.relations import presentation
from core.sandpile.model.board import Board, cell_count, checked_board

MAX_GROUP_CELLS = 16_384
MAX_FACTOR_CELLS = 4096


def group_size(board: Board, *, progress: Progress = no_progress) -> int:
    """How many recurrent piles the board has."""
    _check_size(board, MAX_GROUP_CELLS, "The size of the group")
    matrix = presentation(board, None, part_of(progress, 0, 0.5)).matrix
    return determinant(matrix, _stable_piles(board), part_of(progress, 0.5, 1))


def invariant_factors(board: Board, *, progress: Progress = no_progress) -> list[int]:
    """The orders of the cyclic groups whose product is the group, each dividing the next."""
    _check_size(board, MAX_FACTOR_CELLS, "Invariant factors")
    matrix = presentation(board, None, part_of(progress, 0, 0.1)).matrix
    size = determinant(matrix, _stable_piles(board), part_of(progress, 0.1, 0.2))
    return smith_factors(matrix, size, part_of(progress, 0.2, 1))


def order(heights: NDArray[np.uint8], board: Board, progress: Progress) -> int:
    """The least multiple of the pile that is a whole combination of the relations."""
    _check_size(board, MAX_GROUP_CELLS, "The order of a pile")
    recurrence.require(heights, board, "order", part_of(progress, 0, 0.1))
    matrix, pile = presentation(board, heights, part_of(progress, 0.1, 0.5))
    # The solution is a part of L⁻¹·heights, and no entry of L⁻¹ passes the number of cells.
    bound = _stable_piles(board) * board.threshold * cell_count(board) ** 2
    progress = part_of(progress, 0.5, 1)
    return solution_denominator(matrix.transpose(), pile.transpose(), bound, progress)


def decimal(number: int) -> str:
    """The digits of an integer of any length; `str` refuses past 4,300."""
    from flint import fmpz

    return str(fmpz(number))


def _check_size(board: Board, most_cells: int, subject: str) -> None:
    if (cells := cell_count(checked_board(board))) > most_cells:
        raise SandsawError(
            f"{subject} can be computed for boards of up to {most_cells:,} cells, "
            f"and this one has {cells:,}."
        )


def _stable_piles(board: Board) -> int:
    """How many there are, which bounds the size of the group."""
    return int(board.threshold ** cell_count(board))
