"""One step of a cascade in NumPy: by index while few cells topple, by window while many do."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.sandpile.board import Board, Mask
from core.sandpile.checks import Counts
from core.sandpile.geometry import OFFSETS, inner_neighbour_sum

# Costs, in what a window step spends on one cell.
_STEP_COST = 40_000
_INDEXED_CELL_COST = 200

_OFFSETS = {count: np.array(both, np.intp) for count, both in OFFSETS.items()}


class Window(NamedTuple):
    """A rectangle of cells; `bottom` and `right` lie just past it."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def cells(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def joined(self, other: "Window") -> "Window":
        if not self.cells:
            return other
        return Window(
            min(self.top, other.top),
            max(self.bottom, other.bottom),
            min(self.left, other.left),
            max(self.right, other.right),
        )


NOWHERE = Window(0, 0, 0, 0)


class Front(NamedTuple):
    """The unstable cells, as flat indices or as a mask of `reach`, the window a step can change."""

    cells: NDArray[Any]
    size: int
    reach: Window

    @property
    def cost(self) -> int:
        return _STEP_COST + min(self.reach.cells, self.size * _INDEXED_CELL_COST)


class Stepped(NamedTuple):
    """The next front, the cells that toppled for the first time, and the grains lost."""

    front: Front
    new_area: int
    lost: int


def front_within(window: Window, heights: Counts, board: Board) -> Front:
    """The front of heights that are stable outside `window`."""
    unstable = heights[window.slices] >= board.neighbours
    rows = np.flatnonzero(unstable.any(axis=1))
    if not rows.size:
        return front_at(rows, board)
    columns = np.flatnonzero(unstable.any(axis=0))
    reach = _reach(rows + window.top, columns + window.left, board)
    size = int(np.count_nonzero(unstable))
    if size * _INDEXED_CELL_COST < reach.cells:
        ys, xs = np.divmod(np.flatnonzero(unstable), unstable.shape[1])
        return Front((ys + window.top) * board.width + xs + window.left, size, reach)
    return Front(heights[reach.slices] >= board.neighbours, size, reach)


def front_at(cells: NDArray[np.intp], board: Board) -> Front:
    """The front whose unstable cells have these flat indices."""
    reach = _reach(*np.divmod(cells, board.width), board) if cells.size else NOWHERE
    return Front(cells, cells.size, reach)


def places(front: Front, board: Board) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The x and the y of each unstable cell, in row order."""
    if front.cells.ndim == 1:
        ys, xs = np.divmod(np.sort(front.cells), board.width)
        return xs, ys
    ys, xs = np.divmod(np.flatnonzero(front.cells), front.cells.shape[1])
    return xs + front.reach.left, ys + front.reach.top


def step(front: Front, heights: Counts, odometer: Counts, board: Board) -> Stepped:
    """Topple each cell of the front once, in place."""
    if front.cells.ndim == 2:
        return _step_window(front, front.cells, heights, odometer, board)
    if front.size * _INDEXED_CELL_COST >= front.reach.cells:
        toppling = heights[front.reach.slices] >= board.neighbours
        return _step_window(front, toppling, heights, odometer, board)
    return _step_indexed(front.cells, heights.reshape(-1), odometer.reshape(-1), board)


def _step_window(
    front: Front, toppling: Mask, heights: NDArray[Any], odometer: NDArray[Any], board: Board
) -> Stepped:
    window = front.reach.slices
    ones = toppling.view(np.uint8)
    padded = np.zeros((ones.shape[0] + 2, ones.shape[1] + 2), np.uint8)
    padded[1:-1, 1:-1] = ones
    if board.wrap:
        # A reach that does not span the torus has a quiet rim, so wrapping it adds nothing.
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    gains = inner_neighbour_sum(padded, board.neighbours, front.reach.top)
    if board.sinks is not None:
        gains *= ~board.sinks[window]
    kept = int(gains.sum(axis=0, dtype=np.uint16 if len(gains) < 2**13 else np.uint32).sum())
    heights[window] -= ones * np.uint8(board.neighbours)
    heights[window] += gains
    new_area = int(np.count_nonzero((odometer[window] == 0) & toppling))
    odometer[window] += ones
    lost = front.size * board.neighbours - kept
    return Stepped(front_within(front.reach, heights, board), new_area, lost)


def _step_indexed(
    cells: NDArray[np.intp], heights: NDArray[Any], odometer: NDArray[Any], board: Board
) -> Stepped:
    counts = odometer[cells]
    odometer[cells] = counts + 1
    heights[cells] -= board.neighbours
    unstable = [cells[heights[cells] >= board.neighbours]]
    lost = cells.size * board.neighbours
    # Along one link no two cells reach the same neighbour, so plain indexing adds every grain.
    for others in _neighbours(cells, board):
        after = heights[others] + 1
        heights[others] = after
        unstable.append(others[after == board.neighbours])
        lost -= others.size
    new_area = cells.size - int(np.count_nonzero(counts))
    return Stepped(front_at(np.concatenate(unstable), board), new_area, lost)


def _neighbours(cells: NDArray[np.intp], board: Board) -> list[NDArray[np.intp]]:
    """For each link, the live cells at its far end."""
    ys, xs = np.divmod(cells, board.width)
    offsets = _OFFSETS[board.neighbours]
    dx = offsets[:, :, 0].T[:, ys & 1] if board.neighbours == 6 else offsets[0, :, :1]
    xs, ys = xs + dx, ys + offsets[0, :, 1:]
    if board.wrap:
        xs, ys = xs % board.width, ys % board.height
    others = ys * board.width + xs
    live = (xs >= 0) & (xs < board.width) & (ys >= 0) & (ys < board.height)
    if board.sinks is not None:
        live &= ~board.sinks.take(others, mode="clip")
    return [row[keep] for row, keep in zip(others, live, strict=True)]


def _reach(rows: NDArray[np.intp], columns: NDArray[np.intp], board: Board) -> Window:
    return Window(*_span(rows, board.height, board.wrap), *_span(columns, board.width, board.wrap))


def _span(lines: NDArray[np.intp], length: int, wrap: bool) -> tuple[int, int]:
    start, end = int(lines.min()) - 1, int(lines.max()) + 2
    if wrap and (start < 0 or end > length):
        return 0, length
    return max(start, 0), min(end, length)
