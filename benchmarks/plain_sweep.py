"""The baseline: a compiled, vectorised sweep of the whole grid, repeated until all is stable."""

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import kernel
from core.sandpile.model.board import Board

Heights = NDArray[np.uint8]


def settle(heights: NDArray[np.integer]) -> Heights:
    """Settle heights of up to 255 on a four-neighbour rectangle."""
    old = np.pad(heights.astype(np.uint8), 1)
    new = np.zeros_like(old)
    # A test for stability inside the loop would keep it from vectorising.
    while old.max() > 3:
        for _ in range(32):
            _sweep(old, new)
            _sweep(new, old)
    return old[1:-1, 1:-1]


def settle_on(heights: NDArray[np.integer], board: Board) -> Heights:
    """The same on any grid."""
    if board.neighbours == 4 and board.sinks is None:
        return settle(heights)
    live = board.live_cells * np.uint8(255)
    old = np.pad(heights.astype(np.uint8) & live, 1)
    new, sweep = np.zeros_like(old), {4: _sweep_4, 6: _sweep_6, 8: _sweep_8}[board.neighbours]
    while old[1:-1, 1:-1].max() >= board.neighbours:
        for _ in range(32):
            sweep(old, new, live, board.wrap)
            sweep(new, old, live, board.wrap)
    return old[1:-1, 1:-1]


def identity(width: int, height: int) -> Heights:
    sixes = np.full((height, width), 6, np.uint8)
    return settle(sixes - settle(sixes))


@kernel
def _sweep(old: Heights, new: Heights) -> None:
    height, width = old.shape
    for y in range(1, height - 1):
        for x in range(width - 2):
            beside = (old[y, x] >> 2) + (old[y, x + 2] >> 2)
            above_and_below = (old[y - 1, x + 1] >> 2) + (old[y + 1, x + 1] >> 2)
            new[y, x + 1] = (old[y, x + 1] & 3) + beside + above_and_below


def _sixth(height: np.uint8) -> np.uint8:
    return np.uint8(np.uint16(np.uint16(height) * 171) >> 10)


def _copy_edges(cells: Heights, wrap: bool) -> None:
    if wrap:
        for x in range(cells.shape[1]):
            cells[0, x], cells[-1, x] = cells[-2, x], cells[1, x]
        for y in range(len(cells)):
            cells[y, 0], cells[y, -1] = cells[y, -2], cells[y, 1]


@kernel
def _sweep_4(old: Heights, new: Heights, live: Heights, wrap: bool) -> None:
    _copy_edges(old, wrap)
    for y in range(len(live)):
        above, row, below = old[y], old[y + 1], old[y + 2]
        for x in range(live.shape[1]):
            gained = (row[x] >> 2) + (row[x + 2] >> 2) + (above[x + 1] >> 2) + (below[x + 1] >> 2)
            new[y + 1, x + 1] = (row[x + 1] & 3) + gained & live[y, x]


@kernel
def _sweep_6(old: Heights, new: Heights, live: Heights, wrap: bool) -> None:
    _copy_edges(old, wrap)
    for y in range(len(live)):
        above, row, below = old[y, y % 2 :], old[y + 1], old[y + 2, y % 2 :]
        for x in range(live.shape[1]):
            gained = _sixth(row[x]) + _sixth(above[x]) + _sixth(below[x])
            gained += _sixth(row[x + 2]) + _sixth(above[x + 1]) + _sixth(below[x + 1])
            new[y + 1, x + 1] = row[x + 1] - 6 * _sixth(row[x + 1]) + gained & live[y, x]


@kernel
def _sweep_8(old: Heights, new: Heights, live: Heights, wrap: bool) -> None:
    _copy_edges(old, wrap)
    for y in range(len(live)):
        above, row, below = old[y], old[y + 1], old[y + 2]
        for x in range(live.shape[1]):
            gained = (row[x] >> 3) + (row[x + 2] >> 3)
            gained += (above[x] >> 3) + (above[x + 1] >> 3) + (above[x + 2] >> 3)
            gained += (below[x] >> 3) + (below[x + 1] >> 3) + (below[x + 2] >> 3)
            new[y + 1, x + 1] = (row[x + 1] & 7) + gained & live[y, x]
