"""What theory predicts for rain."""

import math
from functools import lru_cache

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing import drains
from core.sandpile.engine.guessing.poisson import solve_poisson
from core.sandpile.model.board import AnyBoard, Board, cell_count, live_cells, sink_links
from core.sandpile.model.lattices import SQUARE
from core.sandpile.model.rules import BTW, MANNA, OSLO
from core.sandpile.rain.drops import Place, checked_target
from core.sandpile.rain.statistics import Floats

_LARGE_SIDE = 32
_DROPS_PER_CELL = 2.0**40  # so many that the solver's nearest toppling is nine digits
_MOST_SOLVED_CELLS = 4096**2  # a solve holds about ten arrays of floats


def expected_topplings(
    board: AnyBoard, at: Place | None = None, rule: str = BTW, *, progress: Progress = no_progress
) -> float:
    """The exact mean topplings per drop in the steady state, on random cells or `at` one.

    Under the ordinary rule it is Dhar's Δ⁻¹·1, where Δ is the Laplacian. Under Manna's a grain
    walks at random, and a toppling is two steps. Under Oslo's it passes each cell once.
    """
    at = checked_target(at, board)
    if rule == OSLO:
        return float(board.width)
    if isinstance(board, Board):
        return _on_a_grid(board, at, progress) * (board.threshold / 2 if rule == MANNA else 1)
    from core.sandpile.engine.graphs.solving import mean_topplings

    weights = board.threshold if rule == MANNA else np.full(board.width, 2)
    means = mean_topplings(board, weights, progress) / 2
    return float(means.mean() if at is None else means[at[0]])


def _on_a_grid(board: Board, at: Place | None, progress: Progress) -> float:
    if board.lattice == SQUARE and board.sinks is None:
        return _sum_of_sines(board, at, progress)
    if board.width * board.height > _MOST_SOLVED_CELLS:
        raise SandsawError(f"On such a board the limit is {_MOST_SOLVED_CELLS:,} cells.")
    if drains.serves(board):
        means = drains.solve(np.ones(board.shape), board, progress)
    else:
        live, grid = fold(live_cells(board), board, progress)
        odometer = solve_poisson(live * _DROPS_PER_CELL, grid, progress)
        means = unfold(odometer, grid, progress) / _DROPS_PER_CELL
    return float(means.sum() / cell_count(board) if at is None else means[at[1], at[0]])


def limit_mean_height(board: AnyBoard, at: Place | None = None) -> float | None:
    """17/8, the mean height on the endless square grid, if this rain should come near it."""
    return 17 / 8 if _is_near_the_limit(board, at) else None


def limit_height_shares(board: AnyBoard, at: Place | None = None) -> tuple[float, ...] | None:
    """The shares of heights 0 to 3 on the endless square grid, on the same condition."""
    if not _is_near_the_limit(board, at):
        return None
    p = 1 / math.pi
    return (
        2 * p**2 - 4 * p**3,
        1 / 4 - p / 2 - 3 * p**2 + 12 * p**3,
        3 / 8 + p - 12 * p**3,
        3 / 8 - p / 2 + p**2 + 4 * p**3,
    )


@lru_cache(maxsize=1)  # live plots ask again and again
def _is_near_the_limit(board: AnyBoard, at: Place | None) -> bool:
    """Only random rain visits every recurrent pile, and edges and sinks lower the heights."""
    if at is not None or not isinstance(board, Board):
        return False
    if board.lattice != SQUARE or min(board.width, board.height) < _LARGE_SIDE:
        return False
    return int(sink_links(board).sum()) * _LARGE_SIDE <= 4 * cell_count(board)


def _sum_of_sines(board: Board, at: Place | None, progress: Progress) -> float:
    """The closed form, which needs no array of the board's size: Δ's eigenvectors are sines."""

    def modes(length: int, place: int | None) -> tuple[Floats, Floats]:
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
