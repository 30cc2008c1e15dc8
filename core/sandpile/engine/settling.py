"""The ways into the engine, and the choice of method for each pile."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress, part_of
from core.sandpile.engine import windows, worklist
from core.sandpile.engine.folding.passes import Array, build, fill, onward
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing.guess import solve
from core.sandpile.engine.guessing.repair import Problem
from core.sandpile.engine.paths import GUESS_AND_REPAIR
from core.sandpile.engine.windows import Excess
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.window import Window

# The work list gets the first try at a few spare grains, and leaves a big avalanche to the sweeps.
_WORKLIST_GRAINS, _WORKLIST_TOPPLINGS, _WORKLIST_CELLS = 64, 2_000, 2**20


class Settled(NamedTuple):
    heights: Counts
    odometer: NDArray[np.int64] | None


def settle(
    heights: Counts, board: AnyBoard, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """Topple non-negative `heights` until all is stable. Grains on a sink are lost."""
    progress = onward(progress)
    if not isinstance(board, Board):
        from core.sandpile.engine.graphs import solving

        return Settled(*solving.settle(heights, board, progress))
    heights = _off_sinks(heights, board, progress)
    excess = windows.find_excess(heights, board.threshold, progress)
    if excess is None:
        return _unchanged(heights, odometer, progress)
    margin, start = excess.reach + 8, 0.0
    while window := windows.widened(excess.box, margin, board):
        part = windows.board_within(window, board)
        end = start + (1 - start) * 0.6  # leaves room for a wider try
        inner = _settle_whole(heights[window], part, excess, True, part_of(progress, start, end))
        assert inner.odometer is not None
        if not windows.leaks(inner.odometer, window, board):
            return _pasted(inner, window, _unchanged(heights, odometer, progress), progress)
        margin, start = 4 * margin, (start + end) / 2
    return _settle_whole(heights, board, excess, odometer, part_of(progress, start, 1))


def recurrent_form(heights: Counts, board: AnyBoard, *, progress: Progress = no_progress) -> Counts:
    """The recurrent pile that differs from `heights`, which may be negative, only by topplings."""
    progress = onward(progress)
    if not isinstance(board, Board):
        from core.sandpile.engine.graphs import solving

        return solving.recurrent_form(heights, board, progress)
    part, grid = fold(_off_sinks(heights, board, progress), board, progress)
    solution = solve(Problem(part, grid, recurrent=True), progress)
    return unfold(solution.heights.view(np.uint8), grid, progress)


def _settle_whole(
    heights: Array, board: Board, excess: Excess, odometer: bool, progress: Progress
) -> Settled:
    is_slight = excess.grains <= _WORKLIST_GRAINS and heights.size <= _WORKLIST_CELLS
    budget = _WORKLIST_TOPPLINGS * is_slight if GUESS_AND_REPAIR.serves(board) else worklist.ALL
    if budget:
        after = heights.astype(np.int64, order="C")
        tally = worklist.topple(after, board.links, None, part_of(progress, 0, 0), budget)
        if tally.finished:
            return Settled(after.astype(np.uint8), tally.odometer if odometer else None)
    part, grid = fold(heights, board, progress)
    solution = solve(Problem(part, grid), progress)
    counts = unfold(solution.odometer, grid, progress) if odometer else None
    return Settled(unfold(solution.heights.view(np.uint8), grid, progress), counts)


def _off_sinks(heights: Array, board: Board, progress: Progress) -> Array:
    if (sinks := board.sinks) is None:
        return heights
    return build(heights.shape, heights.dtype, lambda rows: heights[rows] * ~sinks[rows], progress)


def _unchanged(heights: Array, odometer: bool, progress: Progress) -> Settled:
    copy = build(heights.shape, np.uint8, heights.__getitem__, progress)
    return Settled(copy, np.zeros(heights.shape, np.int64) if odometer else None)


def _pasted(inner: Settled, window: Window, outer: Settled, progress: Progress) -> Settled:
    for whole, part in zip(outer, inner, strict=True):
        if whole is not None and part is not None:
            fill(whole[window], part.__getitem__, progress)
    return outer
