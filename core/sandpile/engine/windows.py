"""Where in a big board the toppling happens, so that the quiet rest costs next to nothing."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.passes import Array, over_rows
from core.sandpile.engine.guessing.survey import excess_of
from core.sandpile.model.board import Board
from core.sandpile.model.window import NOWHERE, Window

# A heap of n grains on an empty board spreads about 0.365·√n cells each way.
_REACH_PER_ROOT = 0.37
_PATCH_SIDE = 1024


class Excess(NamedTuple):
    """The box around the unstable cells, and the grains that they hold above the stable limit."""

    box: Window
    grains: float

    @property
    def reach(self) -> int:
        """About how far past the box sand spreads if the board is otherwise empty."""
        return int(_REACH_PER_ROOT * math.sqrt(self.grains)) + 4

    @property
    def margin(self) -> int:
        return self.reach + 8


def patches(heights: Array, threshold: int, progress: Progress) -> list[Excess]:
    """All the spare grains: as one patch, or square by square if they are few and far apart."""
    if (whole := find_excess(heights, threshold, progress)) is None:
        return []
    if whole.box.cells <= max(4 * _PATCH_SIDE**2, 4 * whole.grains):
        return [whole]
    found = []
    for top, left in product(*(range(side.start, side.stop, _PATCH_SIDE) for side in whole.box)):
        square = heights[top : top + _PATCH_SIDE, left : left + _PATCH_SIDE]
        if excess := find_excess(square, threshold, progress):
            found.append(excess._replace(box=_moved(excess.box, top, left)))
    return found


def find_excess(heights: Array, threshold: int, progress: Progress) -> Excess | None:
    box = box_around(heights, threshold, progress)
    if not box.cells:
        return None
    part = heights[box]
    excesses = over_rows(part.shape, lambda rows: excess_of(part[rows], threshold), progress)
    return Excess(box, sum(excesses))


def box_around(values: Array, least: int, progress: Progress) -> Window:
    """The smallest window that holds every value of at least `least`."""
    rows, columns = np.zeros(values.shape[0], np.bool_), np.zeros(values.shape[1], np.bool_)

    def mark(block: slice) -> None:
        if values[block].max() >= least:
            found = values[block] >= least
            rows[block] = found.any(1)
            columns[found.any(0)] = True

    over_rows(values.shape, mark, progress)
    return Window.around(np.flatnonzero(rows), np.flatnonzero(columns)) if rows.any() else NOWHERE


def widened(box: Window, margin: int, board: Board) -> Window | None:
    """The box and a margin around it, or None if the whole board would do as well."""
    window = box.grown(margin, board.shape, board.wrap).aligned(board.lattice.period)
    at_edge = any(
        side.start == 0 or side.stop == n for side, n in zip(window, board.shape, strict=True)
    )
    too_large = 2 * window.cells > board.width * board.height
    return None if too_large or (board.wrap and at_edge) else window


def board_within(window: Window, board: Board) -> Board:
    """The window as a board of its own, with open edges."""
    sinks = None if board.sinks is None else board.sinks[window]
    height, width = (side.stop - side.start for side in window)
    return Board(width, height, neighbours=board.neighbours, sinks=sinks)


def within(box: Window, window: Window) -> Window:
    """Where `box` lies in an array of `window`."""
    return _moved(box, -window.rows.start, -window.columns.start)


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


def _moved(box: Window, down: int, across: int) -> Window:
    rows, columns = box
    return Window(
        slice(rows.start + down, rows.stop + down),
        slice(columns.start + across, columns.stop + across),
    )
