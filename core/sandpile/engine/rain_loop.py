"""The work list tuned for heavy rain, on a grid whose heights are stable before each drop.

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

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.model.board import Board, sink_links
from core.sandpile.model.links import Links

MOST_DROPS = 2**15
"""In one call, so that a cell's stamp, which names the last drop to topple it, fits 16 bits."""

_EVEN_ROW, _ODD_ROW, _RIM = 0, 1, 2
_DROP, _START, _END = range(3)
_X, _Y, _TOPPLINGS, _AREA, _DURATION, _LOST = range(6)

_TOPPLINGS_PER_CALL = 500_000
_RAIN = Loop(lambda: _rain)


class RainLoop:
    """Makes the drops of `rows` on `heights`, in place, and fills in their figures."""

    def __init__(self, board: Board) -> None:
        zones = np.full(board.shape, _EVEN_ROW, np.uint8)
        zones[1::2] = _ODD_ROW
        zones[[0, -1]] = zones[:, [0, -1]] = zones[sink_links(board) > 0] = _RIM
        # A tuple's length is part of its type, so each lattice compiles to a loop of its own.
        self._board = board.links, zones.reshape(-1), board.width, board.lattice.offsets[0]

    def run(
        self, heights: NDArray[np.uint8], rows: NDArray[np.int64], progress: Progress
    ) -> Iterator[int]:
        """Between avalanches, yield how many drops are done."""
        stamps, state = np.zeros(heights.size, np.uint16), np.zeros(3, np.int64)
        queue = np.empty(2 * (heights.size + 1), np.uint32)
        arguments = heights.reshape(-1, copy=False), stamps, queue, state, rows, *self._board
        for _ in _RAIN.python_turns(*arguments, 0, patience=0):
            progress(0)
        while state[_DROP] < len(rows):
            _RAIN.compiled(*arguments, len(rows))
            while state[_START] != state[_END]:
                progress(int(state[_DROP]) / len(rows))
                _RAIN.compiled(*arguments, int(state[_DROP]) + 1)
            yield int(state[_DROP])


def _rain(
    heights: Any,
    stamps: Any,
    queue: Any,
    state: Any,
    rows: Any,
    links: Links,
    zones: Any,
    width: int,
    offsets: Any,
    last: int,
) -> None:
    """One half of `queue` holds this step's cells, from `start` to `end`; the other fills up."""
    degree, half = len(offsets), index(len(queue) // 2)
    drop, start, end = state[_DROP], index(state[_START]), index(state[_END])
    one, row, work = index(1), index(width), np.int64(_TOPPLINGS_PER_CALL)
    while drop < last and work > 0:
        if start == end:
            queue[0] = cell = index(rows[drop, _Y] * width + rows[drop, _X])
            start, end = index(0), _gain(heights, cell, degree)
        topplings, area, steps, lost = np.int64(0), 0, 0, 0
        while start != end and topplings < work:
            tail = half - start
            for place in range(start, end):
                cell = index(queue[place])
                area += stamps[cell] <= drop
                stamps[cell] = drop + 1
                zone = zones[cell]
                if zone == _RIM:
                    first = links.starts[links.kinds[cell]]
                    for link in range(first, first + degree):
                        queue[tail] = other = np.int64(cell) + links.steps[index(link)]
                        if other < 0 or links.sinks[other]:
                            lost += 1
                        else:
                            tail += _gain(heights, other, degree)
                    continue
                tail = _give(heights, queue, tail, cell - row, cell + row, degree)
                tail = _give(heights, queue, tail, cell - one, cell + one, degree)
                if degree > 4:  # the corners on the side to which the row leans
                    side = cell - one + index(2 * zone)
                    tail = _give(heights, queue, tail, side - row, side + row, degree)
                    if degree > 6:  # and those on the other side
                        side = cell + cell - side
                        tail = _give(heights, queue, tail, side - row, side + row, degree)
            topplings += np.int64(end - start)
            steps += 1
            start, end = half - start, tail
        rows[drop, _TOPPLINGS] += topplings
        rows[drop, _AREA] += area
        rows[drop, _DURATION] += steps
        rows[drop, _LOST] += lost
        work -= topplings + 4
        drop += start == end
    state[_DROP], state[_START], state[_END] = drop, start, end


def _give(heights: Any, queue: Any, tail: Any, first: Any, second: Any, degree: int) -> Any:
    """Give two cells a grain each. The queue keeps a cell only if its end moves past it."""
    first_topples = _gain(heights, first, degree)
    second_topples = _gain(heights, second, degree)
    queue[tail] = first
    queue[tail + first_topples] = second
    return tail + first_topples + second_topples


def _gain(heights: Any, cell: Any, degree: int) -> Any:
    """Add a grain. If that fills the cell, empty it and return 1."""
    grains = heights[cell] + 1
    if degree == 6:
        heights[cell] = grains * (grains != 6)
        return index(grains == 6)
    # Spelled as % and //, these compile to comparisons that cost a third more.
    heights[cell] = grains & (degree - 1)
    return index(grains) >> index(2 if degree == 4 else 3)
