"""Sand on the endless plane, which is a board so wide that no grain leaves it."""

import math

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress
from core.sandpile.engine.folding.passes import Array, exact_sum, extremes, fill, onward
from core.sandpile.engine.settling import settle
from core.sandpile.engine.windows import box_around, find_excess
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.lattices import LATTICES, SQUARE, Lattice
from core.sandpile.model.window import Window

MAX_SOURCE = 2**30
"""The most grains on one cell of the square lattice: they spread over nearly MAX_SIDE cells."""

_FIRST_GAP = 64  # cells
_MOST_TALL_CELLS = 2 * 4096**2  # heights past a byte take eight, and are copied several times


def spread_out(
    listed: Counts, ys: Counts, xs: Counts, neighbours: int, progress: Progress
) -> tuple[Counts | None, Counts]:
    """The heights with just the empty cells around them that sand reaches, and the same settled.

    Heights are `listed` only in the sorted rows `ys` and columns `xs`.
    Wide gaps are closed up while the sand settles, as long as none reaches the middle of one. The
    first result is None if the sand is too tall to be held unsettled on so large a board.
    """
    lattice, progress, gap = LATTICES[neighbours], onward(progress), _FIRST_GAP
    listed = listed.astype(np.min_scalar_type(tallest := int(listed.max())))
    while True:
        (rows, row_cuts), (columns, column_cuts) = _closed_up(ys, gap), _closed_up(xs, gap)
        start, settled, (top, left) = _padded(
            _spaced(listed, rows, columns), lattice, int(ys[0]), progress
        )
        row_cuts[0] += top
        column_cuts[0] += left
        if not settled[row_cuts[0]].any() and not settled[:, column_cuts[0]].any():
            break
        gap = max(4 * gap, math.isqrt(tallest))
    rows, columns = _opened(len(settled), row_cuts), _opened(settled.shape[1], column_cuts)
    if max(rows[-1], columns[-1]) >= MAX_SIDE:
        raise too_wide(lattice)
    is_held = tallest < 256 or (rows[-1] + 1) * (columns[-1] + 1) <= _MOST_TALL_CELLS
    return _spaced(start, rows, columns) if is_held else None, _spaced(settled, rows, columns)


def _closed_up(places: Counts, gap: int) -> tuple[Counts, Counts]:
    """Where `places` lie with no gap much over `gap`; and the cuts: their places over widths."""
    losses = np.maximum(np.diff(places) - gap, 0) // 2 * 2  # hexagons must keep their stagger
    closed = places - places[0] - np.concatenate([[0], losses.cumsum()])
    return closed, np.array([closed[:-1] + gap // 2, losses])[:, losses > 0]


def _opened(length: int, cuts: Counts) -> Counts:
    """Where each of `length` closed-up places belongs."""
    losses = np.zeros(length, np.int64)
    losses[cuts[0]] = cuts[1]
    return np.cumsum(losses + 1) - 1


def _spaced(heights: Counts, rows: Counts, columns: Counts) -> Counts:
    shape = rows[-1] + 1, columns[-1] + 1
    if shape == heights.shape:
        return heights
    spaced = np.zeros(shape, heights.dtype)
    spaced[np.ix_(rows, columns)] = heights
    return spaced


def _padded(
    heights: Counts, lattice: Lattice, top: int, progress: Progress
) -> tuple[Counts, Counts, tuple[int, int]]:
    """`heights` with room, the same settled, and how many rows and columns were put before them.

    `top` is the y of the first row, which tells on hexagons which rows are shifted.
    """
    if shift := top % lattice.period:
        heights = np.pad(heights, ((1, 0), (0, 0)))
    if (excess := find_excess(heights, lattice.degree, progress)) is None:
        return heights, heights, (shift, 0)
    grains, margin, last = exact_sum(heights, progress), excess.reach, None
    too_tall = lattice == SQUARE and extremes(heights, progress)[1] > MAX_SOURCE
    may_fit = grains <= (lattice.degree - 1) * MAX_SIDE**2 and not too_tall
    while may_fit and (pads := _padding(heights, excess.box, margin, lattice.period)) != last:
        (above, below), (left, right) = last = pads
        given = Window(slice(above, above + len(heights)), slice(left, left + heights.shape[1]))
        board = Board(
            given.columns.stop + right, given.rows.stop + below, neighbours=lattice.degree
        )
        start = np.zeros(board.shape, heights.dtype)
        fill(start[given], heights.__getitem__, progress)
        settled = settle(start, board, progress=progress).heights
        if exact_sum(settled, progress) == grains:
            used = box_around(settled, 1, progress).joined(given).aligned(lattice.period)
            corner = shift + above - used.rows.start, left - used.columns.start
            return start[used], settled[used], corner
        margin *= 2
    raise too_wide(lattice)


def too_wide(lattice: Lattice) -> SandsawError:
    limit = f"would spread past the limit of {MAX_SIDE:,} cells a side."
    advice = f"On an endless table one cell can take up to {MAX_SOURCE:,} grains."
    return SandsawError(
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
