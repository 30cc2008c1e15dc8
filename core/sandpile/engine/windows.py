"""Where in a big table the toppling happens, so that the quiet rest costs next to nothing."""

import math
from typing import NamedTuple

import numpy as np

from core.progress import Progress
from core.sandpile.board import Board
from core.sandpile.engine.passes import Array, over_rows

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
    part, full = heights[box], neighbours - 1

    def excess(rows: slice) -> float:
        return float((np.maximum(part[rows], full) - full).sum(dtype=float))

    return Unrest(box, sum(over_rows(part.shape, excess, progress)))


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


def board_within(window: Window, board: Board) -> Board | None:
    """The window as a board of its own, with open edges; None if it has only sinks."""
    sinks = None if board.sinks is None else board.sinks[window]
    if sinks is not None and sinks.all():
        return None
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
