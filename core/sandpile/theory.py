"""What theory predicts for rain."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.drops import Place, checked_target
from core.sandpile.geometry import cell_count, inner_neighbour_sum, live_cells, sink_links

Floats = NDArray[np.float64]

_TOLERANCE = 1e-10
_LARGE_SIDE = 32
_BAND_CELLS = 2**16  # worked on between two progress reports
_MOST_SOLVED_CELLS = 4096**2  # a solve holds about ten arrays of floats


def expected_topplings(
    board: Board, at: Place | None = None, *, progress: Progress = no_progress
) -> float:
    """Dhar's mean topplings per drop: L⁻¹·1 averaged over the live cells, or `at` one."""
    at = checked_target(at, board)
    if board.neighbours == 4 and board.sinks is None:
        return _sum_of_sines(board, at, progress)
    if board.width * board.height > _MOST_SOLVED_CELLS:
        raise SandsawError(f"On such a board the limit is {_MOST_SOLVED_CELLS:,} cells.")
    means = _solve_for_ones(board, progress)
    return float(means.sum() / cell_count(board) if at is None else means[at[1], at[0]])


def limit_mean_height(board: Board, at: Place | None = None) -> float | None:
    """17/8, the mean height on the endless square grid, if this rain should come near it."""
    return 17 / 8 if _is_near_the_limit(board, at) else None


def limit_height_shares(board: Board, at: Place | None = None) -> tuple[float, ...] | None:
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
def _is_near_the_limit(board: Board, at: Place | None) -> bool:
    """Only random rain visits every recurrent pile, and edges and sinks lower the heights."""
    if at is not None or board.neighbours != 4 or min(board.width, board.height) < _LARGE_SIDE:
        return False
    return int(sink_links(board).sum()) * _LARGE_SIDE <= 4 * cell_count(board)


def _sum_of_sines(board: Board, at: Place | None, progress: Progress) -> float:
    """On the classic rectangle, products of sines are the eigenvectors of L."""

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


def _solve_for_ones(board: Board, progress: Progress) -> Floats:
    """L⁻¹·1 by conjugate gradients, to ten digits. Each round is short, unlike a factorisation."""
    from scipy.sparse.linalg import LinearOperator, cg

    live = live_cells(board)
    share = 0.0
    near_inverse = _grid_solver(board, lambda: progress(share))
    ones = live.astype(np.float64).reshape(-1)

    def toppled(flat: Floats) -> Floats:
        field = flat.reshape(live.shape)
        padded = np.pad(field, 1, mode="wrap" if board.wrap else "constant")
        result = np.empty_like(field)
        for rows in _bands(field):
            progress(share)
            around = padded[rows.start : rows.stop + 2]
            gained = inner_neighbour_sum(around, board.neighbours, first_row=rows.start)
            result[rows] = (board.neighbours * field[rows] - gained) * live[rows]
        return result.reshape(-1)

    def improved(residual: Floats) -> Floats:
        nonlocal share
        left = max(math.sqrt(np.square(residual).mean()), _TOLERANCE)
        share = max(share, math.log(left) / math.log(_TOLERANCE))
        progress(share)
        return (near_inverse(residual.reshape(live.shape)) * live).reshape(-1)

    shape = ones.size, ones.size
    laplacian = LinearOperator(shape, toppled, dtype=np.float64)
    guide = LinearOperator(shape, improved, dtype=np.float64)
    solution, _ = cg(laplacian, ones, rtol=_TOLERANCE, M=guide)
    return np.asarray(solution, np.float64).reshape(live.shape)


def _grid_solver(board: Board, pause: Callable[[], None]) -> Callable[[Floats], Floats]:
    """L⁻¹ of the four-neighbour grid with no sinks: exact on a plain board, close on others."""
    from scipy import fft

    def line_spectrum(length: int) -> Floats:
        if board.wrap:
            angles = 2 * np.pi * np.arange(length) / length
        else:
            angles = np.pi * np.arange(1, length + 1) / (length + 1)
        return np.asarray(2 - 2 * np.cos(angles), np.float64)

    spectrum = line_spectrum(board.height)[:, None] + line_spectrum(board.width)
    if board.wrap:
        spectrum[0, 0] = 1 / spectrum.size  # stands for the sink, without which nothing drains

    forwards = fft.fft if board.wrap else partial(fft.dst, type=1)
    backwards = fft.ifft if board.wrap else partial(fft.idst, type=1)

    def solve(field: Floats) -> Floats:
        waves: NDArray[Any] = field.astype(complex if board.wrap else float)
        for rows in _bands(waves):
            pause()
            waves[rows] = forwards(waves[rows])
        for columns in _bands(waves.T):
            pause()
            waves.T[columns] = backwards(forwards(waves.T[columns]) / spectrum.T[columns])
        for rows in _bands(waves):
            pause()
            waves[rows] = backwards(waves[rows])
        return waves.real

    return solve


def _bands(field: NDArray[Any]) -> list[slice]:
    rows = max(_BAND_CELLS // field.shape[1], 1)
    return [slice(top, top + rows) for top in range(0, len(field), rows)]
