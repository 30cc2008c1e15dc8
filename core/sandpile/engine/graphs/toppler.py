"""A work list that keeps no count of steps, so a vertex topples as often as it can at once."""

from typing import Any

import numpy as np
from numpy import uint64 as index

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.boards.data import Numbers
from core.sandpile.engine.graphs.laplacian import Laplacian

_HEAD, _TAIL, _VISITS, _OWING = range(4)
_VISIT = Loop(lambda: _visit)


class Toppler:
    """Topples `heights` onwards from `odometer`. All arrays are in the Laplacian's order.

    `due` says how often each vertex has to topple to prove that the odometer was not too high.
    """

    def __init__(
        self, laplacian: Laplacian, heights: Numbers, odometer: Numbers, due: Numbers
    ) -> None:
        self._laplacian, self._target = laplacian, odometer + due
        self._excess = heights - laplacian.matrix @ odometer - laplacian.fullest - 1
        self._owed = due.copy()
        unstable = np.flatnonzero(self._excess >= 0)
        self._queue = np.empty(2 ** len(heights).bit_length(), np.uint32)
        self._queue[: len(unstable)] = unstable
        self._state = np.array([0, len(unstable), 0, np.count_nonzero(due)])

    @property
    def heights(self) -> Numbers:
        return np.asarray(self._excess + self._laplacian.fullest + 1)

    @property
    def odometer(self) -> Numbers:
        return np.asarray(self._target - self._owed)

    def run(self, visits: int, progress: Progress) -> bool:
        """Whether all is stable within so many `visits`."""
        self._run(visits, -1, visits, progress)
        return bool(self._state[_HEAD] == self._state[_TAIL])

    def prove(self, visits: int, progress: Progress) -> bool:
        """Whether all that is due topples within so many `visits`. It stops once it has."""
        self._run(visits, 0, 1, progress)
        return not self._state[_OWING]

    def settle(self, forecast: float, progress: Progress) -> bool:
        """Topple to the end, in about `forecast` visits. Tell whether all that was due toppled."""
        self._run(2**62, -1, forecast, progress)
        return not self._state[_OWING]

    def _run(self, visits: int, owing: int, forecast: float, progress: Progress) -> None:
        arrays = self._excess, self._owed, *self._laplacian.links, self._queue, self._state
        for _ in _VISIT.slices(*arrays, visits, owing):
            progress(1 - (1 + int(self._state[_VISITS]) / forecast) ** -2)


def _visit(
    excess: Any,
    owed: Any,
    losses: Any,
    starts: Any,
    ends: Any,
    counts: Any,
    queue: Any,
    state: Any,
    most_visits: int,
    enough: int,
    work: int,
) -> bool:
    """A vertex is unstable from an excess of 0 up, and is then in the ring `queue` once."""
    head, tail, visits, owing = state
    mask, stop = len(queue) - 1, min(visits + work, most_visits)
    while head != tail and visits < stop and owing > enough:
        vertex = queue[index(head & mask)]
        head += 1
        visits += 1
        grains, loss, times = excess[vertex], losses[vertex], 1
        if grains >= loss:  # rare, and dividing is slow
            times += grains // loss
        excess[vertex] = grains - times * loss
        debt = owed[vertex]
        owed[vertex] = debt - times
        owing -= (debt > 0) & (debt <= times)
        for link in range(starts[vertex], starts[vertex + 1]):
            end = ends[link]
            before = excess[end]
            excess[end] = after = before + times * counts[link]
            queue[index(tail & mask)] = end  # kept only if the sign has changed
            tail -= (before ^ after) >> 63
    state[_HEAD], state[_TAIL], state[_VISITS], state[_OWING] = head, tail, visits, owing
    return bool(head == tail or visits >= most_visits or owing <= enough)
