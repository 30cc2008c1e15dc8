"""The baseline on graphs: a compiled queue of unstable vertices over sparse rows."""

from typing import Any

import numpy as np

from core.base.compiling import kernel
from core.sandpile.boards.data import Numbers
from core.sandpile.model.graph import Graph


def settle(heights: Numbers, graph: Graph) -> Numbers:
    """For a graph with no repeated edges, but for those to a sink."""
    tails, heads, _ = graph.arcs[graph.arcs[:, 1] < graph.size].T
    starts = np.searchsorted(tails, np.arange(graph.size + 1))
    heights = heights.copy()
    _settle(heights, graph.threshold.copy(), starts, heads.astype(np.int32))
    return heights


def identity(graph: Graph) -> Numbers:
    double = 2 * (graph.threshold - 1)
    return settle(double - settle(double, graph), graph)


@kernel
def _settle(heights: Any, degrees: Any, starts: Any, ends: Any) -> None:
    size = len(heights)
    queue, is_queued = np.arange(size + 1, dtype=np.int32), np.ones(size, np.bool_)
    head, tail = 0, size
    while head != tail:
        vertex = queue[head]
        head = head + 1 if head < size else 0
        is_queued[vertex] = False
        times = heights[vertex] // degrees[vertex]
        heights[vertex] -= times * degrees[vertex]
        for link in range(starts[vertex], starts[vertex + 1]):
            end = ends[link]
            heights[end] += times
            if heights[end] >= degrees[end] and not is_queued[end]:
                is_queued[end] = True
                queue[tail] = end
                tail = tail + 1 if tail < size else 0
