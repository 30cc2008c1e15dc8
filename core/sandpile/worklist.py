"""Toppling by a queue of the unstable cells, whose cost follows the avalanche, on any board."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.checks import Counts
from core.sandpile.geometry import flat_geometry
from core.sandpile.tiered import slices

# What the loop carries from one slice to the next.
_HEAD, _TAIL, _LEFT_IN_STEP, _VISITS, _TOPPLINGS, _AREA, _STEPS, _LOST = range(8)

_NO_BUDGET = 2**62


class Tally(NamedTuple):
    topplings: int
    area: int
    steps: int
    lost: int
    finished: bool


def topple(
    heights: Counts,
    board: Board,
    *,
    odometer: NDArray[np.int64] | None = None,
    budget: int | None = None,
) -> int:
    """Settle int64 `heights` in place, add to `odometer`, and return the number of topplings.

    After `budget` visits to cells it stops, and leaves a legal, partly toppled state.
    """
    if odometer is None:
        odometer = np.zeros(heights.shape, np.int64)
    return _work(heights, board, odometer, None, budget, no_progress, in_steps=False).topplings


def topple_in_steps(
    heights: Counts,
    board: Board,
    odometer: NDArray[np.int64],
    *,
    unstable: Sequence[int] | Counts | None = None,
    budget: int | None = None,
    progress: Progress = no_progress,
) -> Tally:
    """Like `topple`, but each cell topples once a step, so no height grows by more than 8.

    `odometer` starts at zero. `unstable`, the flat indices of all unstable cells, saves a search.
    """
    return _work(heights, board, odometer, unstable, budget, progress, in_steps=True)


def _work(
    heights: Counts,
    board: Board,
    odometer: NDArray[np.int64],
    unstable: Sequence[int] | Counts | None,
    budget: int | None,
    progress: Progress,
    *,
    in_steps: bool,
) -> Tally:
    cells, counts = heights.reshape(-1, copy=False), odometer.reshape(-1, copy=False)
    first = np.flatnonzero(cells >= board.neighbours) if unstable is None else unstable
    queue = np.empty(cells.size + 1, np.int32)
    queue[: len(first)] = first
    state = np.zeros(8, np.int64)
    state[_TAIL] = len(first)
    limit = _NO_BUDGET if budget is None else min(budget, _NO_BUDGET)
    topplings = 0
    for _ in slices(_visit, cells, counts, queue, state, *flat_geometry(board), in_steps, limit):
        topplings += int(state[_TOPPLINGS])  # a Python int cannot overflow
        state[_TOPPLINGS] = 0
        # The end is unknown, so the share only creeps towards it.
        progress(float(state[_VISITS] / (state[_VISITS] + 20 * cells.size)))
    head, tail, _, _, last_topplings, area, steps, lost = state.tolist()
    return Tally(topplings + last_topplings, area, steps, lost, finished=head == tail)


def _visit(
    heights: Any,
    odometer: Any,
    queue: Any,
    state: Any,
    sinks: Any,
    offsets: Any,
    width: int,
    height: int,
    wrap: bool,
    in_steps: bool,
    limit: int,
    work: int,
) -> bool:
    """The ring `queue` holds each unstable cell once, those of this step before the next's."""
    neighbours, ring, has_sinks = len(offsets) // 4, len(queue), len(sinks) > 0
    head, tail, left, visits, topplings, area, steps, lost = state
    stop = min(visits + work, limit)
    while head != tail and visits < stop:
        if left == 0:
            left = (tail - head) % ring
            steps += 1
        cell = queue[head]
        head = head + 1 if head + 1 < ring else 0
        left -= 1
        visits += 1
        times = 1 if in_steps else heights[cell] // neighbours
        topplings += times
        area += odometer[cell] == 0
        odometer[cell] += times
        heights[cell] -= times * neighbours
        if heights[cell] >= neighbours:
            queue[tail] = cell
            tail = tail + 1 if tail + 1 < ring else 0
        row, column = divmod(cell, width)
        first = (row & 1) * 2 * neighbours
        for link in range(first, first + 2 * neighbours, 2):
            x, y = column + offsets[link], row + offsets[link + 1]
            if x < 0 or x >= width or y < 0 or y >= height:
                if not wrap:
                    lost += times
                    continue
                x, y = x % width, y % height
            other = y * width + x
            if has_sinks and sinks[other]:
                lost += times
                continue
            before = heights[other]
            heights[other] = before + times
            queue[tail] = other  # kept only if the cell has just become unstable
            tail += (before < neighbours) & (before + times >= neighbours)
            if tail == ring:
                tail = 0
    for slot, value in enumerate((head, tail, left, visits, topplings, area, steps, lost)):
        state[slot] = value
    return bool(head == tail or visits >= limit)
