"""The baseline for gonality: every way to lay 1, 2, 3… chips, each tried by Dhar's fire."""

from typing import Any

import numpy as np

from core.base.compiling import kernel
from core.sandpile.model.graph import Graph


def gonality(graph: Graph) -> int:
    """For a graph with no sinks, loops or repeated edges."""
    tails, heads, _ = graph.arcs.T
    starts = np.searchsorted(tails, np.arange(graph.size + 1))
    return _search(starts.astype(np.uint32), heads.astype(np.uint32))


def _burn(starts: Any, ends: Any, chips: Any, source: int, spare: Any, queue: Any) -> bool:
    """Whether all burns. A vertex that does not is left with `spare` chips, 0 or more."""
    for vertex in range(len(chips)):
        spare[vertex] = chips[vertex]
    spare[source], queue[0], head, tail = -1, source, 0, 1
    while head < tail:
        vertex, head = queue[head], head + 1
        for link in range(starts[vertex], starts[vertex + 1]):
            end = ends[link]
            spare[end] -= 1
            queue[tail] = end
            tail += spare[end] == -1
    return tail == len(chips)


def _reaches_all(starts: Any, ends: Any, chips: Any, spare: Any, queue: Any) -> bool:
    for target in range(len(chips)):
        while not chips[target]:
            if _burn(starts, ends, chips, target, spare, queue):
                return False
            for vertex in range(len(chips)):
                if spare[vertex] >= 0:
                    for link in range(starts[vertex], starts[vertex + 1]):
                        chips[vertex] -= 1
                        chips[ends[link]] += 1
    return True


@kernel
def _search(starts: Any, ends: Any) -> int:
    size = len(starts) - 1
    chips, spare = np.zeros(size, np.int64), np.zeros(size, np.int64)
    queue = np.zeros(size + 1, np.uint32)
    for degree in range(1, size):
        places = np.zeros(degree, np.int64)  # of the chips, in rising order; the first stays on 0
        while not places[0]:
            chips[:] = 0
            for place in places:
                chips[place] += 1
            is_reduced = _burn(starts, ends, chips, 0, spare, queue)
            if is_reduced and _reaches_all(starts, ends, chips, spare, queue):
                return degree
            last = degree - 1
            while places[last] == size - 1:
                last -= 1
            places[last:] = places[last] + 1
    return size
