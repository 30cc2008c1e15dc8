"""Sweeps over a graph's vertices, each toppling as often as it can at once.

A queue would scatter its visits over memory. A sweep goes in order, finds a block's unstable
vertices as the bits of one word, and covers only the blocks that the last sweep could reach.
"""

from typing import Any

import numpy as np
from numpy import uint32 as index

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.boards.data import Numbers
from core.sandpile.engine.graphs.laplacian import BLOCK, Laplacian, SparseRows

ALL = 2**62  # work: a budget that never runs out

# The powers of two up to 2⁶⁵ all differ modulo 67.
_BIT_BY_REMAINDER = np.zeros(67, np.uint8)
_BIT_BY_REMAINDER[[2**bit % 67 for bit in range(BLOCK)]] = range(BLOCK)

_BLOCK, _END, _NEXT_START, _NEXT_END, _SPENT = range(5)
_SWEEP = Loop(lambda: _sweep)


class Toppler:
    """Topples `heights` onwards from `odometer`. All arrays are in the Laplacian's order."""

    def __init__(self, laplacian: Laplacian, heights: Numbers, odometer: Numbers) -> None:
        self._laplacian, self.odometer = laplacian, odometer.copy()
        blocks = len(laplacian.rows.firsts)
        # A vertex is unstable from an excess of 0 up.
        self._excess = np.full(blocks * BLOCK, -1)
        self._excess[: len(heights)] = laplacian.excess(heights, odometer) - 1
        self._state = np.array([0, blocks, blocks, 0, 0])

    @property
    def heights(self) -> Numbers:
        return np.asarray(self._excess[: len(self.odometer)] + self._laplacian.fullest + 1)

    def run(self, budget: float, progress: Progress, forecast: float = ALL) -> bool:
        """Whether all became stable within `budget`. `Laplacian.work` is its unit."""
        arrays = self._excess, self.odometer, self._laplacian.rows, _BIT_BY_REMAINDER, self._state
        for _ in _SWEEP.slices(*arrays, int(min(budget, ALL))):
            # The forecast is rough, so the share slows down near the end and never gets there.
            progress(1 - (1 + int(self._state[_SPENT]) / forecast) ** -2)
        return bool(self._excess.max() < 0)


def _sweep(
    excess: Any, odometer: Any, rows: SparseRows, bits: Any, state: Any, budget: int, work: int
) -> bool:
    losses, starts, ends, counts, firsts, lasts = rows
    block, end, next_start, next_end, spent = state
    stop = min(spent + work, budget)
    while block < end and spent < stop:
        first, unstable = block * BLOCK, 0
        for bit in range(BLOCK):
            unstable |= (excess[index(first) + index(bit)] >= 0) << bit
        if unstable:
            next_start, next_end = min(next_start, firsts[block]), max(next_end, lasts[block] + 1)
            end = max(end, next_end)
        # A thin wave that runs against the sweep is followed, or it would take a sweep a step.
        others = unstable & (unstable - 1)
        move = -min(block, 1) if unstable and not others & (others - 1) else 1
        while unstable:
            vertex = index(first + bits[index((unstable & -unstable) % 67)])
            unstable &= unstable - 1
            grains, loss, times = excess[vertex], losses[vertex], 1
            if grains >= loss:  # rare, and dividing is slow
                times += grains // loss
            excess[vertex] = grains - times * loss
            odometer[vertex] += times
            start, finish = starts[vertex], starts[vertex + index(1)]
            for link in range(start, finish):
                excess[ends[link]] += times * counts[link]
            spent += 1 + int(finish) - int(start)
        spent += 2
        block += move
        if block == end:
            block, end, next_start, next_end = next_start, next_end, len(firsts), 0
    for slot, value in enumerate((block, end, next_start, next_end, spent)):
        state[slot] = value
    return bool(block >= end or spent >= budget)
