"""The ways into the engine, and the choice of method for each pile."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, no_progress, part_of
from core.sandpile import worklist
from core.sandpile.board import Board
from core.sandpile.checks import Counts, checked_grains
from core.sandpile.engine import windows
from core.sandpile.engine.guess import solve
from core.sandpile.engine.passes import Array, build, exact_sum, extremes, fill
from core.sandpile.engine.repair import Problem
from core.sandpile.engine.symmetry import fold, folded_sum, unfold
from core.sandpile.engine.windows import Unrest, Window

MAX_SOURCE = 500_000_000
"""The most grains on one cell of an endless table: they spread over nearly MAX_SIDE cells."""

# The work list gets the first try at a slight upset, and leaves a big avalanche to the sweeps.
_WORKLIST_GRAINS, _WORKLIST_VISITS, _WORKLIST_CELLS = 64, 2_000, 2**20
_LOW_BITS = 32


class Settled(NamedTuple):
    heights: NDArray[np.uint8]
    odometer: NDArray[np.int64] | None
    topplings: int


def settle(
    heights: Counts, board: Board, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """Topple non-negative `heights` until all is stable. Grains on a sink are lost."""
    progress = _onward(progress)
    heights = _off_sinks(heights, board, progress)
    unrest = windows.find_unrest(heights, board.neighbours, progress)
    if unrest is None:
        return _untouched(heights, odometer, progress)
    margin, start = unrest.reach + 8, 0.0
    while window := windows.widened(unrest.box, margin, board):
        part = windows.board_within(window, board)
        end = start + (1 - start) * 0.6  # leaves room for a wider try
        inner = _settle_whole(heights[window], part, unrest, True, part_of(progress, start, end))
        assert inner.odometer is not None
        if not windows.leaks(inner.odometer, window, board):
            return _pasted(inner, window, _untouched(heights, odometer, progress), progress)
        margin, start = 4 * margin, (start + end) / 2
    return _settle_whole(heights, board, unrest, odometer, part_of(progress, start, 1))


def settle_endless(
    heights: Counts, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """Settle on a four-neighbour table with no edge. The outcome is cropped to the sand."""
    progress = _onward(progress)
    unrest = windows.find_unrest(heights, 4, progress)
    if unrest is None:
        return _cropped(_untouched(heights, odometer, progress), progress)
    grains = exact_sum(heights, progress)
    if grains <= 3 * MAX_SIDE**2 and extremes(heights, progress)[1] <= MAX_SOURCE:
        for table in windows.ever_wider(heights, unrest, progress):
            settled = _settle_whole(table, Board(*table.shape[::-1]), unrest, odometer, progress)
            if exact_sum(settled.heights, progress) == grains:
                return _cropped(settled, progress)
    raise SandsawError(
        f"That much sand would spread past the limit of {MAX_SIDE:,} cells a side. "
        f"On an endless table one cell can take up to {MAX_SOURCE:,} grains."
    )


def single_source(
    grains: int, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """`grains` on one cell of an endless table, settled and cropped to the sand."""
    heap = np.array([[checked_grains(grains)]], np.int64)
    return settle_endless(heap, odometer=odometer, progress=progress)


def recurrent_form(
    heights: Counts, board: Board, *, progress: Progress = no_progress
) -> NDArray[np.uint8]:
    """The recurrent pile that differs from `heights`, which may be negative, only by topplings."""
    progress = _onward(progress)
    heights = _off_sinks(heights, board, progress)
    if max(map(abs, extremes(heights, progress))) > 2 << _LOW_BITS:
        heights = _without_high_bits(heights, board, part_of(progress, 0, 0.5))
        progress = part_of(progress, 0.5, 1)
    part, grid = fold(heights, board, progress)
    solution = solve(Problem(part, grid, recurrent=True), progress)
    return unfold(solution.heights.view(np.uint8), grid, progress)


def identity(board: Board, *, progress: Progress = no_progress) -> NDArray[np.uint8]:
    """The identity of the board's group: the recurrent form of the empty pile."""
    return recurrent_form(np.zeros((board.height, board.width), np.uint8), board, progress=progress)


def _settle_whole(
    heights: Array, board: Board, unrest: Unrest, odometer: bool, progress: Progress
) -> Settled:
    if unrest.excess <= _WORKLIST_GRAINS and heights.size <= _WORKLIST_CELLS:
        after, counts = heights.astype(np.int64, order="C"), np.zeros(heights.shape, np.int64)
        topplings = worklist.topple(after, board, odometer=counts, budget=_WORKLIST_VISITS)
        if after.max() < board.neighbours:
            return Settled(after.astype(np.uint8), counts if odometer else None, topplings)
    part, grid = fold(heights, board, progress)
    solution = solve(Problem(part, grid), progress)
    return Settled(
        unfold(solution.heights.view(np.uint8), grid, progress),
        unfold(solution.odometer, grid, progress) if odometer else None,
        folded_sum(solution.odometer, grid, progress),
    )


def _off_sinks(heights: Array, board: Board, progress: Progress) -> Array:
    if (sinks := board.sinks) is None:
        return heights
    return build(heights.shape, heights.dtype, lambda rows: heights[rows] * ~sinks[rows], progress)


def _without_high_bits(heights: Array, board: Board, progress: Progress) -> Array:
    """A pile of the same class that is low enough for its odometer to fit 64 bits."""
    high = build(heights.shape, np.int64, lambda rows: heights[rows] >> _LOW_BITS, progress)
    reduced = recurrent_form(high, board, progress=progress)

    def joined(rows: slice) -> Array:
        low = (heights[rows] % 2**_LOW_BITS).astype(np.int64)
        return np.asarray((reduced[rows].astype(np.int64) << _LOW_BITS) + low)

    return fill(high, joined, progress)


def _untouched(heights: Array, odometer: bool, progress: Progress) -> Settled:
    copy = build(heights.shape, np.uint8, heights.__getitem__, progress)
    return Settled(copy, np.zeros(heights.shape, np.int64) if odometer else None, 0)


def _pasted(inner: Settled, window: Window, outer: Settled, progress: Progress) -> Settled:
    for whole, part in ((outer.heights, inner.heights), (outer.odometer, inner.odometer)):
        if whole is not None and part is not None:
            fill(whole[window], part.__getitem__, progress)
    return outer._replace(topplings=inner.topplings)


def _cropped(settled: Settled, progress: Progress) -> Settled:
    box = windows.box_around(settled.heights, 1, progress) or (slice(0, 1), slice(0, 1))
    counts = None if settled.odometer is None else settled.odometer[box]
    return Settled(settled.heights[box], counts, settled.topplings)


def _onward(progress: Progress) -> Progress:
    """A callback that passes on the furthest share so far."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(furthest)

    return report
