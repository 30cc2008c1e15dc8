"""Toppling step by step from a queue of the unstable cells, whose cost follows the avalanche."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Links

Listed = Sequence[int] | Counts
"""The numbers of some cells."""

ALL = 2**62  # topplings: a budget that never runs out

# What the loop carries from one slice to the next.
_HEAD, _TAIL, _LEFT_IN_STEP, _TOPPLINGS, _AREA, _STEPS, _LOST = _SLOTS = range(7)

_LONG_RUN = 32  # times `widest` topplings: a shorter run is not worth another toppler's start

# Toppling in steps can raise a cell by 8 before its own turn comes.
_TALLEST_IN_A_BYTE = 255 - 8

_VISIT = Loop(lambda: _visit)
_RAIN = Loop(lambda: _rain)


class Tally(NamedTuple):
    odometer: NDArray[np.int64]
    topplings: int
    area: int
    steps: int
    lost: int
    finished: bool


def steppable_type(tallest: int) -> type[np.integer[Any]]:
    """The type in which a grid's heights up to `tallest` can topple in steps."""
    return np.uint8 if tallest <= _TALLEST_IN_A_BYTE else np.int64


def topple(
    heights: Counts,
    links: Links,
    unstable: Listed | None,
    progress: Progress,
    budget: int = ALL,
    most_steps: int = ALL,
    widest: int = ALL,
) -> Tally:
    """Settle `heights` in place. The numbers of all `unstable` cells, if known, save a search.

    After `budget` topplings it stops, and leaves a legal, partly toppled state. It also stops
    after `most_steps`, and in a long run before a step of more cells than `widest`.
    """
    if unstable is None:
        unstable = np.flatnonzero(heights.reshape(-1) >= links.thresholds)
    odometer = np.zeros(heights.shape, np.int64)
    queue, state = np.empty(heights.size + 1, np.int32), np.zeros(len(_SLOTS), np.int64)
    queue[: len(unstable)], state[_TAIL] = unstable, len(unstable)
    flat = heights.reshape(-1, copy=False), odometer.reshape(-1)
    limits = budget, most_steps, widest
    for _ in _VISIT.slices(*flat, links, queue, np.empty(1, np.int32), state, limits):
        # The end is unknown, so the share only creeps towards it.
        progress(float(state[_TOPPLINGS] / (state[_TOPPLINGS] + 20 * heights.size)))
    head, tail, _, topplings, area, steps, lost = state.tolist()
    return Tally(odometer, topplings, area, steps, lost, finished=head == tail)


def rain(
    heights: Counts, links: Links, cells: Counts, figures: NDArray[np.int64], progress: Progress
) -> Iterator[int]:
    """Drop a grain on each of `cells` in turn, on stable `heights`, and settle it in place.

    Each drop's row of `figures` gets its topplings, area, steps and lost grains. Between
    avalanches, this now and then yields how many drops are done.
    """
    odometer, state = np.zeros(heights.size, np.int64), np.zeros(len(_SLOTS), np.int64)
    (queue, toppled), done = np.empty((2, heights.size + 1), np.int32), np.zeros(1, np.int64)
    board = heights.reshape(-1, copy=False), odometer, links
    for _ in _RAIN.slices(*board, queue, toppled, state, cells, figures, done):
        progress(int(done[0]) / len(cells))
        if state[_HEAD] == state[_TAIL]:
            yield int(done[0])
    yield len(cells)


def _rain(
    heights: Any,
    odometer: Any,
    links: Links,
    queue: Any,
    toppled: Any,
    state: Any,
    cells: Any,
    figures: Any,
    done: Any,
    work: int,
) -> bool:
    left = work if state[_HEAD] == state[_TAIL] else 1  # pause once a long avalanche has ended
    while done[0] < len(cells) and left > 0:
        if state[_HEAD] == state[_TAIL]:
            for slot in range(len(state)):
                state[slot] = 0
            queue[0] = cell = cells[done[0]]
            heights[cell] += 1
            state[_TAIL] = int(heights[cell] >= links.thresholds[cell])
        if not _visit(heights, odometer, links, queue, toppled, state, (ALL, ALL, ALL), work):
            break
        for place in range(state[_AREA]):
            odometer[toppled[place]] = 0
        for column in range(4):
            figures[done[0], column] = state[_TOPPLINGS + column]
        left -= state[_TOPPLINGS] + 4
        done[0] += 1
    return bool(done[0] == len(cells))


def _visit(
    heights: Any,
    odometer: Any,
    links: Links,
    queue: Any,
    toppled: Any,
    state: Any,
    limits: tuple[int, int, int],
    work: int,
) -> bool:
    """The ring `queue` holds each unstable cell once, those of this step before the next's.

    `toppled` lists the cells of the area, as far as it has room.
    """
    thresholds, sinks, kinds, starts, link_steps, counts = links
    head, tail, left, topplings, area, steps, lost = state
    budget, most_steps, widest = limits
    ring, stop = len(queue), min(topplings + work, budget)
    while head != tail and topplings < stop:
        if left == 0:
            size = (tail - head) % ring
            if steps == most_steps or min(size, topplings // _LONG_RUN) > widest:
                budget = 0
                break
            left = size
            steps += 1
        cell = queue[head]
        head = head + 1 if head + 1 < ring else 0
        left -= 1
        topplings += 1
        toppled[min(area, len(toppled) - 1)] = cell
        area += odometer[cell] == 0
        odometer[cell] += 1
        heights[cell] -= thresholds[cell]
        if heights[cell] >= thresholds[cell]:
            queue[tail] = cell
            tail = tail + 1 if tail + 1 < ring else 0
        for link in range(starts[kinds[cell]], starts[kinds[cell] + 1]):
            end = cell + link_steps[link]
            if end < 0 or sinks[end]:
                lost += counts[link]
                continue
            heights[end] = grains = heights[end] + counts[link]
            queue[tail] = end  # kept only if the cell has just become unstable
            tail += (grains >= thresholds[end]) & (grains < thresholds[end] + counts[link])
            if tail == ring:
                tail = 0
    for slot, value in enumerate((head, tail, left, topplings, area, steps, lost)):
        state[slot] = value
    return bool(head == tail or topplings >= budget)
