"""The yardstick for a sparse graph's group: least-degree elimination, in exact fractions.

Nearly all its time goes to long integers, so compiling it would gain little.
"""

from fractions import Fraction
from heapq import heappop, heappush

from core.sandpile.model.graph import Graph


def group_size(graph: Graph) -> int:
    """For an undirected graph with one sink. Taking a vertex joins each two of its neighbours.

    Any vertex may be the one that is left at the end, so the sink is taken like the rest.
    """
    edges: list[dict[int, Fraction]] = [{} for _ in range(graph.size + 1)]
    for tail, head, count in graph.arcs.tolist():
        if tail != head:
            edges[tail][head] = edges[head][tail] = Fraction(count)
    size, heap = Fraction(1), sorted((len(weights), vertex) for vertex, weights in enumerate(edges))
    while heap:
        degree, vertex = heappop(heap)
        if not 0 < degree == len(edges[vertex]):
            continue
        weights, edges[vertex] = edges[vertex], {}
        size *= (total := sum(weights.values()))
        while weights:
            one, weight = weights.popitem()
            share = weight / total if weights else 0
            for other, second in weights.items():
                edges[one][other] = edges[other][one] = edges[one].get(other, 0) + share * second
            del edges[one][vertex]
            heappush(heap, (len(edges[one]), one))
    return int(size)
