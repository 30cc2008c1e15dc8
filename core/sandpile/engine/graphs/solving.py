"""The exact odometer on a graph, from a guess."""

import numpy as np

from core.base.progress import Progress
from core.sandpile.boards.data import Numbers, Points
from core.sandpile.model import toppling
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph


def settle(heights: Counts, graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """The stable heights and the odometer."""
    after = heights.astype(np.int64)
    return after, toppling.settle(after, graph.links).astype(np.int64)


def recurrent_form(heights: Counts, graph: Graph, progress: Progress) -> Numbers:
    full = 2 * graph.threshold
    zero = full - settle(full, graph, progress)[0]
    times = 1 + max(int((-heights // zero).max()) + 1, 0)
    return settle(heights + times * zero, graph, progress)[0]


def burning_script(graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """How often each vertex topples in the burning test, and the grains that make it do so."""
    _, heads, counts = graph.arcs[graph.arcs[:, 1] < graph.width].T
    arriving = np.zeros(graph.width, np.int64)
    np.add.at(arriving, heads, counts)
    after, more = settle(arriving - 1, graph, progress)
    return 1 + more, graph.threshold - 1 - after


def mean_topplings(graph: Graph, progress: Progress) -> Points:
    """By vertex, the mean topplings of a grain dropped there on a random recurrent pile."""
    tails, heads, counts = graph.arcs[graph.arcs[:, 1] < graph.width].T
    laplacian = np.diag(graph.threshold.astype(float))
    laplacian[tails, heads] -= counts
    return np.linalg.solve(laplacian, np.ones(graph.width)).astype(float)
