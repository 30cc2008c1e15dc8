"""The ways into the engine, and the choice of method for each pile."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import SandsawError
from core.limits import MAX_SIDE
from core.progress import Progress, no_progress, part_of
from core.sandpile import worklist
from core.sandpile.board import Board
from core.sandpile.checks import Counts, checked_grains
from core.sandpile.engine import windows
from core.sandpile.engine.guess import solve
from core.sandpile.engine.passes import Array, build, exact_sum, extremes, fill
from core.sandpile.engine.repair import Problem
from core.sandpile.engine.symmetry import fold, folded_sum, unfold

MAX_SOURCE = 500_000_000
"""The most grains on one cell of an endless table: they spread over nearly MAX_SIDE cells."""

_FEW_GRAINS = 64
_WORKLIST_VISITS = 2_000
_WORKLIST_CELLS = 2**20
_DIGIT_BITS = 32


class Settled(NamedTuple):
    heights: NDArray[np.uint8]
    odometer: NDArray[np.int64] | None
    topplings: int


def settle(
    heights: Counts, board: Board, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """Topple non-negative `heights` until all is stable. Grains on a sink are lost."""
    progress = _onward(progress)
    if (sinks := board.sinks) is not None:
        heights = build(
            heights.shape, heights.dtype, lambda r, h=heights: h[r] * ~sinks[r], progress
        )
    unrest = windows.find_unrest(heights, board.neighbours, progress)
    if unrest is None:
        counts = np.zeros(heights.shape, np.int64) if odometer else None
        return Settled(_as_bytes(heights, progress), counts, 0)
    margin, start = unrest.reach + 8, 0.0
    while window := windows.widened(unrest.box, margin, board):
        end = (start + 1) / 2
        part = windows.board_within(window, board)
        inner = _settle_whole(heights[window], part, unrest, True, part_of(progress, start, end))
        if not windows.leaks(inner.odometer, window, board):
            return _put_back(inner, window, heights, odometer, progress)
        margin, start = 4 * margin, max(start, end / 2)
    return _settle_whole(heights, board, unrest, odometer, part_of(progress, start, 1))


def settle_endless(
    heights: Counts, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """Settle on a four-neighbour table with no edge. The outcome is cropped to the sand."""
    progress = _onward(progress)
    unrest = windows.find_unrest(heights, 4, progress)
    if unrest is None:
        return _cropped(settle(heights, Board(*heights.shape[::-1]), odometer=odometer), progress)
    if extremes(heights, progress)[1] > MAX_SOURCE or unrest.excess > 3 * MAX_SIDE**2:
        raise _too_wide()
    margin, grains = unrest.reach, exact_sum(heights, progress)
    while True:
        table = _padded(heights, unrest.box, margin, progress)
        settled = _settle_whole(table, Board(*table.shape[::-1]), unrest, odometer, progress)
        if exact_sum(settled.heights, progress) == grains:
            return _cropped(settled, progress)
        if margin >= MAX_SIDE:
            raise _too_wide()
        margin *= 2


def single_source(
    grains: int, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    """`grains` on one cell of an endless table, settled and cropped to the sand."""
    return settle_endless(
        np.array([[checked_grains(grains)]]), odometer=odometer, progress=progress
    )


def recurrent_form(
    heights: Counts, board: Board, *, progress: Progress = no_progress
) -> NDArray[np.uint8]:
    """The recurrent pile that differs from `heights`, which may be negative, only by topplings."""
    progress = _onward(progress)
    if max(map(abs, extremes(heights, progress))) >> _DIGIT_BITS + 1:
        # The odometer could overflow, so reduce the high digits first.
        high = recurrent_form(heights >> _DIGIT_BITS, board, progress=part_of(progress, 0, 0.5))
        heights = (high.astype(np.int64) << _DIGIT_BITS) + heights % 2**_DIGIT_BITS
        progress = part_of(progress, 0.5, 1)
    part, grid = fold(heights, board, progress)
    solution = solve(Problem(part, grid, recurrent=True), progress)
    return unfold(solution.heights.view(np.uint8), grid, progress)


def identity(board: Board, *, progress: Progress = no_progress) -> NDArray[np.uint8]:
    """The identity of the board's group: the recurrent form of the empty pile."""
    empty = np.zeros((board.height, board.width), np.uint8)
    return recurrent_form(empty, board, progress=progress)


def _settle_whole(
    heights: Array, board: Board, unrest: windows.Unrest, odometer: bool, progress: Progress
) -> Settled:
    if unrest.excess <= _FEW_GRAINS and heights.size <= _WORKLIST_CELLS:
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


def _put_back(
    inner: Settled, window: windows.Window, heights: Array, odometer: bool, progress: Progress
) -> Settled:
    after, counts = (
        _as_bytes(heights, progress),
        np.zeros(heights.shape, np.int64) if odometer else None,
    )
    for whole, part in ((after, inner.heights), (counts, inner.odometer)):
        if whole is not None and part is not None:
            fill(whole[window], part.__getitem__, progress)
    return Settled(after, counts, inner.topplings)


def _padded(heights: Array, box: windows.Window, margin: int, progress: Progress) -> Array:
    """The pile with room for `margin` cells around `box`, as far as the limit on sides allows."""
    window, shape = [], []
    for length, side in zip(heights.shape, box, strict=True):
        before, after = max(margin - side.start, 1), max(side.stop + margin - length, 1)
        before, after = (min(room, (MAX_SIDE - length) // 2) for room in (before, after))
        window.append(slice(before, before + length))
        shape.append(before + length + after)
    table = np.zeros(shape, heights.dtype)
    fill(table[tuple(window)], heights.__getitem__, progress)
    return table


def _cropped(settled: Settled, progress: Progress) -> Settled:
    box = windows.box_around(settled.heights, 1, progress) or (slice(0, 1), slice(0, 1))
    counts = None if settled.odometer is None else settled.odometer[box]
    return Settled(settled.heights[box], counts, settled.topplings)


def _as_bytes(heights: Array, progress: Progress) -> Array:
    return build(heights.shape, np.uint8, heights.__getitem__, progress)


def _too_wide() -> SandsawError:
    return SandsawError(
        f"That much sand would spread past the limit of {MAX_SIDE:,} cells a side. "
        f"On an endless table one cell can take up to {MAX_SOURCE:,} grains."
    )


def _onward(progress: Progress) -> Progress:
    """A callback that passes on the furthest share so far."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(furthest)

    return report
