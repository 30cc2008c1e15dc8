"""Sand on the endless plane, which is a board so wide that no grain leaves it."""

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress
from core.sandpile.engine.folding.passes import Array, exact_sum, extremes, fill, onward
from core.sandpile.engine.settling import settle
from core.sandpile.engine.windows import box_around, find_excess
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.lattices import LATTICES, SQUARE
from core.sandpile.model.window import Window

MAX_SOURCE = 500_000_000
"""The most grains on one cell of the square lattice: they spread over nearly MAX_SIDE cells."""


def with_room(
    heights: Counts, neighbours: int, top: int, progress: Progress
) -> tuple[Counts, Counts]:
    """The heights with just the empty cells around them that sand reaches, and the same settled.

    `top` is the y of the first row, which tells on hexagons which rows are shifted.
    """
    lattice, progress = LATTICES[neighbours], onward(progress)
    if top % lattice.period:
        heights = np.pad(heights, ((1, 0), (0, 0)))
    if (excess := find_excess(heights, lattice.degree, progress)) is None:
        return heights, heights
    grains, margin, last = exact_sum(heights, progress), excess.reach, None
    too_tall = lattice == SQUARE and extremes(heights, progress)[1] > MAX_SOURCE
    may_fit = grains <= (lattice.degree - 1) * MAX_SIDE**2 and not too_tall
    while may_fit and (pads := _padding(heights, excess.box, margin, lattice.period)) != last:
        (above, below), (left, right) = last = pads
        given = Window(slice(above, above + len(heights)), slice(left, left + heights.shape[1]))
        board = Board(given.columns.stop + right, given.rows.stop + below, neighbours=neighbours)
        start = np.zeros(board.shape, heights.dtype)
        fill(start[given], heights.__getitem__, progress)
        settled = settle(start, board, progress=progress).heights
        if exact_sum(settled, progress) == grains:
            used = box_around(settled, 1, progress).joined(given).aligned(lattice.period)
            return start[used], settled[used]
        margin *= 2
    limit = f"would spread past the limit of {MAX_SIDE:,} cells a side."
    advice = f"On an endless table one cell can take up to {MAX_SOURCE:,} grains."
    raise SandsawError(
        f"That much sand {limit} {advice}" if lattice == SQUARE else f"The sand {limit}"
    )


def _padding(heights: Array, box: Window, margin: int, period: int) -> list[tuple[int, int]]:
    """The cells to add before and after each axis: `margin` on each side that sand may reach."""
    padding = []
    for length, side in zip(heights.shape, box, strict=True):
        room = MAX_SIDE - length
        before, after = (max(margin - gap, margin // 4) for gap in (side.start, length - side.stop))
        if before + after > room:
            before = min(before, max(room // 2, room - after))
            after = room - before
        padding.append((before - before % period, after - after % period))
    return padding
