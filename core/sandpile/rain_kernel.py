"""The compiled loop of heavy rain. Importing it loads Numba.

Nearly every toppling happens away from edges and sinks, where the neighbours lie at fixed
distances and the queue is fed without a branch. Indices are unsigned, so Numba checks no signs.
A cell gives up its own grains as soon as it is queued. It gains at most a toppling's worth in a
step, so the steps stay exact.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy import uint64 as index
from numpy.typing import NDArray

from core.base.compiling import kernel
from core.base.progress import Progress
from core.sandpile.board import Board
from core.sandpile.geometry import flat_geometry, sink_links

_EVEN_ROW, _ODD_ROW, _RIM = 0, 1, 2
_KIND = 3  # a mark's low bits hold one of the above, and the rest the last drop to topple it
_STAMP_STEP = 4
_LAST_STAMP = 2**16 - _STAMP_STEP

_DROP, _START, _END, _STAMP = range(4)
_X, _Y, _TOPPLINGS, _AREA, _DURATION, _LOST = range(6)

_SLICE = 500_000  # topplings a call


def cell_kinds(board: Board) -> NDArray[np.uint8]:
    kinds = np.full((board.height, board.width), _EVEN_ROW, np.uint8)
    kinds[1::2] = _ODD_ROW
    kinds[[0, -1]] = kinds[:, [0, -1]] = kinds[sink_links(board) > 0] = _RIM
    return kinds.reshape(-1)


def make_drops(
    heights: NDArray[np.uint8],
    board: Board,
    kinds: NDArray[np.uint8],
    rows: NDArray[np.int64],
    progress: Progress,
) -> Iterator[int]:
    """Make the drops in place and fill in `rows`. Between avalanches, yield how many are done."""
    marks = kinds.astype(np.uint16)
    queue = np.empty(2 * (heights.size + 1), np.uint32)
    state = np.zeros(4, np.int64)
    sinks, offsets, width, height, wrap = flat_geometry(board)
    # A tuple's length is part of its type, so each neighbourhood compiles to a loop of its own.
    geometry = sinks, tuple(offsets.tolist()), width, height, wrap
    cells = heights.reshape(-1, copy=False)
    while state[_DROP] < len(rows):
        _rain(cells, marks, queue, state, rows, len(rows), *geometry)
        while state[_START] != state[_END]:
            progress(int(state[_DROP]) / len(rows))
            _rain(cells, marks, queue, state, rows, int(state[_DROP]) + 1, *geometry)
        yield int(state[_DROP])


@kernel
def _rain(
    heights: Any,
    marks: Any,
    queue: Any,
    state: Any,
    rows: Any,
    last: int,
    sinks: Any,
    offsets: Any,
    width: int,
    height: int,
    wrap: bool,
) -> None:
    """One half of `queue` holds this step's cells, from `start` to `end`; the other fills up."""
    neighbours, half = len(offsets) // 4, index(len(queue) // 2)
    drop, start, end, stamp = state[_DROP], index(state[_START]), index(state[_END]), state[_STAMP]
    one, row, work = index(1), index(width), np.int64(_SLICE)
    while drop < last and work > 0:
        if start == end:
            queue[0] = cell = index(rows[drop, _Y] * width + rows[drop, _X])
            start, end = index(0), _gain(heights, cell, neighbours)
            stamp = _next_stamp(marks, stamp)
        topplings, area, steps, lost = np.int64(0), 0, 0, 0
        while start != end and topplings < work:
            tail = half - start
            for place in range(start, end):
                cell = index(queue[place])
                mark = marks[cell]
                area += mark < stamp
                marks[cell] = stamp | mark & _KIND
                if mark & _RIM:
                    y, x = divmod(np.int64(cell), width)
                    first = (y & 1) * 2 * neighbours
                    for link in range(first, first + 2 * neighbours, 2):
                        to_x, to_y = x + offsets[link], y + offsets[link + 1]
                        inside = 0 <= to_x < width and 0 <= to_y < height
                        if wrap and not inside:
                            to_x, to_y, inside = to_x % width, to_y % height, True
                        queue[tail] = other = index(to_y * width + to_x)
                        if inside and not (len(sinks) and sinks[other]):
                            tail += _gain(heights, other, neighbours)
                        else:
                            lost += 1
                    continue
                tail = _give(heights, queue, tail, cell - row, cell + row, neighbours)
                tail = _give(heights, queue, tail, cell - one, cell + one, neighbours)
                if neighbours > 4:
                    side = cell - one + index(2 * (mark & _ODD_ROW))
                    tail = _give(heights, queue, tail, side - row, side + row, neighbours)
                    if neighbours > 6:
                        side = cell + cell - side
                        tail = _give(heights, queue, tail, side - row, side + row, neighbours)
            topplings += np.int64(end - start)
            steps += 1
            start, end = half - start, tail
        rows[drop, _TOPPLINGS] += topplings
        rows[drop, _AREA] += area
        rows[drop, _DURATION] += steps
        rows[drop, _LOST] += lost
        work -= topplings + 4
        drop += start == end
    state[_DROP], state[_START], state[_END], state[_STAMP] = drop, start, end, stamp


@kernel
def _give(heights: Any, queue: Any, tail: Any, first: Any, second: Any, neighbours: int) -> Any:
    """Give two cells a grain each. The queue keeps a cell only if its end moves past it."""
    first_topples = _gain(heights, first, neighbours)
    second_topples = _gain(heights, second, neighbours)
    queue[tail] = first
    queue[tail + first_topples] = second
    return tail + first_topples + second_topples


@kernel
def _gain(heights: Any, cell: Any, neighbours: int) -> Any:
    """Add a grain. If that fills the cell, empty it and return 1."""
    grains = heights[cell] + 1
    if neighbours == 6:
        heights[cell] = grains * (grains != 6)
        return index(grains == 6)
    # Spelled as % and //, these compile to comparisons that cost a third more.
    heights[cell] = grains & (neighbours - 1)
    return index(grains) >> index(2 if neighbours == 4 else 3)


@kernel
def _next_stamp(marks: Any, stamp: int) -> int:
    if stamp < _LAST_STAMP:
        return stamp + _STAMP_STEP
    for cell in range(len(marks)):
        marks[cell] &= _KIND
    return _STAMP_STEP
