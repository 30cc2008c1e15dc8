"""Where in a big table the toppling happens, so that the quiet rest costs next to nothing."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.base.limits import MAX_SIDE
from core.base.progress import Progress
from core.sandpile.board import Board
from core.sandpile.engine.passes import Array, Shape, fill, over_rows
from core.sandpile.engine.survey import excess_of

Window = tuple[slice, slice]

# A heap of n grains on an empty table spreads about 0.365·√n cells each way.
_REACH_PER_ROOT = 0.37


class Unrest(NamedTuple):
    """The box around the unstable cells, and the grains that they hold above the stable limit."""

    box: Window
    excess: float

    @property
    def reach(self) -> int:
        """About how far past the box sand spreads if the table is otherwise empty."""
        return int(_REACH_PER_ROOT * math.sqrt(self.excess)) + 4


def find_unrest(heights: Array, neighbours: int, progress: Progress) -> Unrest | None:
    box = box_around(heights, neighbours, progress)
    if box is None:
        return None
    part = heights[box]
    excesses = over_rows(part.shape, lambda rows: excess_of(part[rows], neighbours), progress)
    return Unrest(box, sum(excesses))


def box_around(values: Array, least: int, progress: Progress) -> Window | None:
    """The smallest window that holds every value of at least `least`."""
    rows, columns = np.zeros(values.shape[0], np.bool_), np.zeros(values.shape[1], np.bool_)

    def mark(block: slice) -> None:
        if values[block].max() >= least:
            found = values[block] >= least
            rows[block] = found.any(1)
            columns[found.any(0)] = True

    over_rows(values.shape, mark, progress)
    if not rows.any():
        return None
    ys, xs = np.flatnonzero(rows), np.flatnonzero(columns)
    return slice(int(ys[0]), int(ys[-1]) + 1), slice(int(xs[0]), int(xs[-1]) + 1)


def widened(box: Window, margin: int, board: Board) -> Window | None:
    """The box and a margin around it, or None if the whole board would do as well."""
    top, left = box[0].start - margin, box[1].start - margin
    bottom, right = box[0].stop + margin, box[1].stop + margin
    if board.neighbours == 6:
        top -= top % 2  # keeps odd rows odd
    if board.wrap and (min(top, left) < 1 or bottom >= board.height or right >= board.width):
        return None
    top, left = max(top, 0), max(left, 0)
    bottom, right = min(bottom, board.height), min(right, board.width)
    if 2 * (bottom - top) * (right - left) > board.width * board.height:
        return None
    return slice(top, bottom), slice(left, right)


def board_within(window: Window, board: Board) -> Board:
    """The window as a board of its own, with open edges."""
    sinks = None if board.sinks is None else board.sinks[window]
    height, width = (side.stop - side.start for side in window)
    return Board(width, height, neighbours=board.neighbours, sinks=sinks)


def leaks(odometer: Array, window: Window, board: Board) -> bool:
    """Whether sand left the window, other than over an edge of the board."""
    rows, columns = window
    rims = [
        (odometer[0], rows.start > 0),
        (odometer[-1], rows.stop < board.height),
        (odometer[:, 0], columns.start > 0),
        (odometer[:, -1], columns.stop < board.width),
    ]
    return any(is_inside and rim.any() for rim, is_inside in rims)


def ever_wider(heights: Array, unrest: Unrest, progress: Progress) -> Iterator[Array]:
    """The pile with more and more empty cells around it, up to the limit on sides."""
    margin, last = unrest.reach, None
    while (padding := _padding(heights.shape, unrest.box, margin)) != last:
        (top, bottom), (left, right) = last = padding
        height, width = heights.shape
        table = np.zeros((top + height + bottom, left + width + right), heights.dtype)
        fill(table[top : top + height, left : left + width], heights.__getitem__, progress)
        yield table
        margin *= 2


def _padding(shape: Shape, box: Window, margin: int) -> list[tuple[int, int]]:
    """The cells to add before and after each axis: `margin` on each side that sand may reach."""
    padding = []
    for length, side in zip(shape, box, strict=True):
        room = MAX_SIDE - length
        before, after = (max(margin - gap, margin // 4) for gap in (side.start, length - side.stop))
        if before + after > room:
            before = min(before, max(room // 2, room - after))
            after = room - before
        padding.append((before, after))
    return padding
