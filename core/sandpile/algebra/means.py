"""The exact mean size of an avalanche, from the inverse of the Laplacian Δ."""

from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.engine import graphs
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing import drains
from core.sandpile.engine.guessing.poisson import solve_poisson
from core.sandpile.engine.paths import GUESS_AND_REPAIR, SPARSE_SOLVE
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.lattices import SQUARE

Place = tuple[int, int]

_DROPS_PER_CELL = 2.0**40  # so many that the solver's nearest toppling is nine digits
_MOST_SOLVED_CELLS = 4096**2  # a solve holds about ten arrays of floats


def green_mean(board: AnyBoard, weights: Any, at: int | None, progress: Progress) -> float:
    """Δ⁻¹ · `weights`, averaged over the cells or `at` one. With weights of 1 it is Dhar's mean."""
    if GUESS_AND_REPAIR.serves(board):
        return float(
            weights * _on_a_grid(board, None if at is None else board.address(at), progress)
        )
    if not SPARSE_SOLVE.serves(board):
        raise SandsawError(f"There is no method for the mean on a {board.description}.")
    means = graphs.mean_topplings(board, np.full(board.shape, weights), progress)
    return float(means.mean() if at is None else means[at])


def _on_a_grid(board: Board, at: Place | None, progress: Progress) -> float:
    if board.lattice == SQUARE and board.sinks is None:
        return _sum_of_sines(board, at, progress)
    if board.width * board.height > _MOST_SOLVED_CELLS:
        raise SandsawError(f"On such a board the limit is {_MOST_SOLVED_CELLS:,} cells.")
    if drains.serves(board):
        means = drains.solve(np.ones(board.shape), board, progress)
    else:
        live, grid = fold(board.live_cells, board, progress)
        odometer = solve_poisson(live * _DROPS_PER_CELL, grid, progress)
        means = unfold(odometer, grid, progress) / _DROPS_PER_CELL
    return float(means.sum() / board.cell_count if at is None else means[at[1], at[0]])


def _sum_of_sines(board: Board, at: Place | None, progress: Progress) -> float:
    """The closed form, which needs no array of the board's size: Δ's eigenvectors are sines."""

    def modes(length: int, place: int | None) -> tuple[Any, Any]:
        angles = np.pi * np.arange(1, length + 1, 2) / (length + 1)  # even modes sum to 0
        sums = 1 / np.tan(angles / 2)
        seen = sums / length if place is None else np.sin(angles * (place + 1))
        return 4 * np.sin(angles / 2) ** 2, 2 / (length + 1) * sums * seen

    x, y = at or (None, None)
    (across, column_weights), (down, row_weights) = modes(board.width, x), modes(board.height, y)
    total = 0.0
    for row, weight in enumerate(row_weights):
        progress(row / len(down))
        total += weight * (column_weights / (across + down[row])).sum()
    return float(total)
