"""Sand on a table with no edges, given just the room that its cascade needs."""

import math

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress
from core.sandpile import engine
from core.sandpile.board import Board
from core.sandpile.checks import Counts

_TOO_WIDE = f"The sand would spread past the limit of {MAX_SIDE:,} cells a side."


def with_room(
    heights: Counts, neighbours: int, top: int, progress: Progress
) -> tuple[Counts, Counts]:
    """The heights, padded so that no grain leaves, and the same cells once settled.

    `top` is the y of the first row, which tells on hexagons which rows are shifted.
    """
    if neighbours == 6 and top % 2:
        heights = np.pad(heights, ((1, 0), (0, 0)))
    if heights.max() < neighbours:
        return heights, heights
    if _grains(heights) > (neighbours - 1) * MAX_SIDE**2:
        raise SandsawError(_TOO_WIDE)
    settled: Counts
    if neighbours == 4:
        settled = engine.settle_endless(heights, progress=progress).heights
        corner = _corner_of(settled, heights)
    else:
        settled, corner = _settle_with_margin(heights, neighbours, progress)
    before, after = [], []
    for axis, start in enumerate(corner):
        low = min(start, 0)
        low -= low % 2 if neighbours == 6 and axis == 0 else 0
        high = max(start + settled.shape[axis], heights.shape[axis])
        before.append((-low, high - heights.shape[axis]))
        after.append((start - low, high - start - settled.shape[axis]))
    return np.pad(heights, before), np.pad(settled, after)


def _corner_of(settled: Counts, heights: Counts) -> tuple[int, int]:
    """The row and column of `heights` where `settled` starts. Toppling keeps the centre of mass."""
    total = _grains(heights)
    row, column = ((_moment(heights, axis) - _moment(settled, axis)) // total for axis in (1, 0))
    return row, column


def _moment(heights: Counts, summed_axis: int) -> int:
    sums = heights.sum(axis=summed_axis, dtype=np.int64)
    return int(sums @ np.arange(len(sums)))


def _settle_with_margin(
    heights: Counts, neighbours: int, progress: Progress
) -> tuple[Counts, tuple[int, int]]:
    """The settled sand, cropped, and its corner. The margin doubles until nothing is lost."""
    excess = _grains(heights[heights >= neighbours])
    widest = (MAX_SIDE - max(heights.shape)) // 4 * 2
    margin = 2 * (math.isqrt(excess // (10 * neighbours)) + 1)  # even, to keep hexagons in step
    while True:
        margin = min(margin, widest)
        padded = np.pad(heights, margin)
        board = Board(padded.shape[1], padded.shape[0], neighbours=neighbours)
        settled = engine.settle(padded, board, progress=progress).heights
        if _grains(settled) == _grains(heights):
            ys, xs = np.flatnonzero(settled.any(axis=1)), np.flatnonzero(settled.any(axis=0))
            cropped = settled[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
            return cropped, (int(ys[0]) - margin, int(xs[0]) - margin)
        if margin == widest:
            raise SandsawError(_TOO_WIDE)
        margin *= 2


def _grains(heights: Counts) -> int:
    return int(heights.sum(dtype=np.int64))
