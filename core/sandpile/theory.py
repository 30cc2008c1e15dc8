"""What theory predicts for rain."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from core.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.drops import Place, checked_target
from core.sandpile.geometry import cell_count, live_cells, neighbour_sum, sink_links

Floats = NDArray[np.float64]

_TOLERANCE = 1e-10
_LARGE_SIDE = 32


def expected_topplings(
    board: Board, at: Place | None = None, *, progress: Progress = no_progress
) -> float:
    """Dhar's mean topplings per drop: L⁻¹·1 averaged over the live cells, or `at` one."""
    at = checked_target(at, board)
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


def _is_near_the_limit(board: Board, at: Place | None) -> bool:
    """Only random rain visits every recurrent pile, and edges and sinks lower the heights."""
    if at is not None or board.neighbours != 4 or min(board.width, board.height) < _LARGE_SIDE:
        return False
    return int(sink_links(board).sum()) * _LARGE_SIDE <= 4 * cell_count(board)


def _solve_for_ones(board: Board, progress: Progress) -> Floats:
    """L⁻¹·1 by conjugate gradients, to ten digits. Each round is short, unlike a factorisation."""
    from scipy.sparse.linalg import LinearOperator, cg

    live = live_cells(board)
    near_inverse = _grid_solver(board)
    ones = live.astype(np.float64).reshape(-1)

    def toppled(flat: Floats) -> Floats:
        field = flat.reshape(live.shape)
        return np.ravel((board.neighbours * field - neighbour_sum(field, board)) * live)

    share = 0.0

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


def _grid_solver(board: Board) -> Callable[[Floats], Floats]:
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

    def solve(field: Floats) -> Floats:
        solution: Floats
        if board.wrap:
            solution = fft.ifft2(fft.fft2(field) / spectrum).real
        else:
            solution = fft.idstn(fft.dstn(field, type=1) / spectrum, type=1)
        return solution

    return solve
