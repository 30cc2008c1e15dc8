"""The ways into the engine, and the choice of method for each pile."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.engine import graphs, windows, worklist
from core.sandpile.engine.counting.first_try import settled_quickly
from core.sandpile.engine.folding.passes import Array, build, onward
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing.guess import solve
from core.sandpile.engine.guessing.repair import Problem
from core.sandpile.engine.paths import GUESS_AND_REPAIR, SPARSE_SOLVE
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts

# On a larger board even a look at every cell is dear, so steps too are first taken in windows.
_MOST_CELLS_AT_ONCE = 4096**2


class Settled(NamedTuple):
    heights: Counts
    odometer: NDArray[np.int64] | None


def settle(
    heights: Counts,
    board: AnyBoard,
    *,
    unstable: worklist.Listed | None = None,
    odometer: bool = False,
    progress: Progress = no_progress,
) -> Settled:
    """Topple non-negative `heights` until all is stable. Grains on a sink are lost.

    If there are none on sinks, the numbers of all `unstable` cells may be given, to save a search.
    """
    progress = onward(progress)
    if unstable is None:
        heights = _off_sinks(heights, board, progress)
    # A graph's engine makes its own first try, which only a drop's is quicker than.
    is_tried = heights.size <= _MOST_CELLS_AT_ONCE and (
        not SPARSE_SOLVE.serves(board) or bool(unstable)
    )
    stepped = _by_steps(heights, board, unstable, odometer, progress) if is_tried else None
    return stepped or settle_long(heights, board, odometer, progress, is_tried=is_tried)


def settle_long(
    heights: Counts, board: AnyBoard, odometer: bool, progress: Progress, *, is_tried: bool = True
) -> Settled:
    """`settle`, for heights that are 0 on sinks, once plain steps have been tried in vain."""
    progress = onward(progress)
    if SPARSE_SOLVE.serves(board):
        return Settled(*graphs.settle(heights, board, progress))
    if not GUESS_AND_REPAIR.serves(board):
        after = heights.astype(np.int64, order="C")
        tally = worklist.topple(after, board.links, None, progress)
        return Settled(after.astype(board.height_type), tally.odometer if odometer else None)
    settled = _in_windows(heights, board, odometer, progress)
    if settled is None and not is_tried:
        settled = _by_steps(heights, board, None, odometer, progress)
    return settled or _by_guess(heights, board, odometer, progress)


def recurrent_form(heights: Counts, board: AnyBoard, *, progress: Progress = no_progress) -> Counts:
    """The recurrent pile that differs from `heights`, which may be negative, only by topplings."""
    progress = onward(progress)
    if SPARSE_SOLVE.serves(board):
        return graphs.recurrent_form(heights, board, progress)
    if not GUESS_AND_REPAIR.serves(board):
        raise SandsawError(f"There is no method for the group of a {board.description}.")
    part, grid = fold(_off_sinks(heights, board, progress), board, progress)
    solution = solve(Problem(part, grid, recurrent=True), progress)
    return unfold(solution.heights.view(np.uint8), grid, progress)


def _by_steps(
    heights: Array,
    board: AnyBoard,
    unstable: worklist.Listed | None,
    odometer: bool,
    progress: Progress,
) -> Settled | None:
    run = settled_quickly(heights, board, unstable, odometer, part_of(progress, 0, 0))
    if run is None:
        return None
    return Settled(
        run.heights.astype(board.height_type, copy=False), run.odometer if odometer else None
    )


def _by_guess(heights: Array, board: Board, odometer: bool, progress: Progress) -> Settled:
    part, grid = fold(heights, board, progress)
    solution = solve(Problem(part, grid), progress)
    counts = unfold(solution.odometer, grid, progress) if odometer else None
    return Settled(unfold(solution.heights.view(np.uint8), grid, progress), counts)


def _in_windows(heights: Array, board: Board, odometer: bool, progress: Progress) -> Settled | None:
    """Settle each patch of spare grains in a window of its own, unless the sand spreads too far.

    The order of topplings makes no difference, so a patch's grains can wait for their turn.
    """
    patches, full = windows.patches(heights, board.threshold, progress), board.threshold - 1
    if not all(windows.widened(patch.box, patch.margin, board) for patch in patches):
        return None
    stable = build(heights.shape, np.uint8, lambda rows: np.minimum(heights[rows], full), progress)
    counts, cells_left = np.zeros(heights.shape, np.int64) if odometer else None, heights.size
    for number, (box, margin) in enumerate((patch.box, patch.margin) for patch in patches):
        stage = part_of(progress, number / len(patches), (number + 1) / len(patches))
        while True:
            window = windows.widened(box, margin, board)
            if window is None or (cells_left := cells_left - window.cells) < 0:
                return None
            sand, part = stable[window].astype(heights.dtype), windows.board_within(window, board)
            sand[windows.within(box, window)] += np.maximum(heights[box], full) - full
            share = part_of(stage, 0, 0.6)  # leaves room for a wider try
            inner = _by_steps(sand, part, None, True, share) or _by_guess(sand, part, True, share)
            assert inner.odometer is not None
            if not windows.leaks(inner.odometer, window, board):
                break
            margin, stage = 4 * margin, part_of(stage, 0.3, 1)
        stable[window] = inner.heights
        if counts is not None:
            counts[window] += inner.odometer
    return Settled(stable, counts)


def _off_sinks(heights: Array, board: AnyBoard, progress: Progress) -> Array:
    if (sinks := board.sink_mask) is None:
        return heights
    return build(heights.shape, heights.dtype, lambda rows: heights[rows] * ~sinks[rows], progress)
