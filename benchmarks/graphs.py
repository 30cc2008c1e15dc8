"""Graphs, beside the plain work list, plain elimination and FLINT's dense determinant.

Sandsaw gets the best of three runs with its kernels loaded, each from the bare graph with nothing
cached. Its rival gets one run, and their results are compared. Both use one core.
"""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
from flint import fmpz_mat
from scipy.spatial import Delaunay

from benchmarks import plain_elimination, plain_worklist
from benchmarks.report import Row, seconds
from core.sandpile.algebra.group import group_size, invariant_factors
from core.sandpile.engine.graphs.laplacian import laplacian_of
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.stream import avalanche_batches


def rows(options: Namespace) -> Iterator[Row]:
    plain_worklist.identity(regular(4, 10))
    for name, graph, target in [
        ("a Delaunay graph", delaunay(40_000), 25),
        ("a square grid as a graph", square(200), 25),
        ("a random 4-regular graph", regular(4, 20_000), 25),
        ("cube:48", Graph.named("cube:48"), 15),
        ("a Penrose tiling", Graph.named("penrose:352"), 15),
    ]:
        job = f"identity of {name}, {graph.size:,} vertices"
        yield _race(job, graph, _identity, "plain work list", plain_worklist.identity, target)
    cubic = regular(3, 2000)
    job = "group size of a random 3-regular graph, 2,000 vertices"
    yield _race(job, cubic, group_size, "FLINT's dense determinant", _dense_determinant, 5)
    yield Row("its invariant factors", f"{seconds(lambda: invariant_factors(cubic), 1):.1f} s")
    for name, graph in (
        ("a sparse network", network(5000, 1700)),
        ("tree:12", Graph.named("tree:12")),
    ):
        job = f"group size of {name}, {graph.size:,} vertices"
        yield _race(job, graph, group_size, "plain elimination", plain_elimination.group_size, 1)
        factors = seconds(partial(invariant_factors, graph), 1)
        yield Row("its invariant factors", f"{factors:.1f} s")
    planar = delaunay(10_000)
    rain = seconds(lambda: list(avalanche_batches(planar, 50_000)))
    yield Row("50,000 drops of rain on a Delaunay graph, 10,000 vertices", f"{rain:.2f} s")


def delaunay(size: int) -> Graph:
    """Of random points in a square, with the points of its hull as the sinks."""
    mesh = Delaunay(np.random.default_rng(0).random((size, 2)))
    sides = np.sort(mesh.simplices[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2))
    return Graph(np.unique(sides, axis=0).tolist(), np.unique(mesh.convex_hull).tolist())


def network(size: int, extra: int) -> Graph:
    """Like a power grid: a random tree of short edges, and `extra` more of them."""
    dice = np.random.default_rng(0)
    later = np.r_[1 : size + 1, dice.integers(1, size + 1, extra)]
    return Graph(np.c_[later, dice.integers(np.maximum(later - 40, 0), later)].tolist(), [0])


def square(side: int) -> Graph:
    grid = nx.grid_2d_graph(side + 2, side + 2)
    return Graph(grid, [vertex for vertex, degree in grid.degree if degree < 4])


def regular(degree: int, size: int) -> Graph:
    return Graph(nx.random_regular_graph(degree, size, seed=0), sinks=[0])


def _identity(graph: Graph) -> Any:
    return Sandpile.identity(board=graph).raw_heights


def _dense_determinant(graph: Graph) -> int:
    return int(fmpz_mat(laplacian_of(graph).matrix.toarray().tolist()).det())


def _race(
    job: str,
    graph: Graph,
    ours: Callable[[Graph], Any],
    rival: str,
    theirs: Callable[[Graph], Any],
    target: int,
) -> Row:
    def afresh() -> Any:
        laplacian_of.cache_clear()
        return ours(graph)

    result, best = afresh(), seconds(afresh)
    start = time.perf_counter()
    expected = theirs(graph)
    taken = time.perf_counter() - start
    if not np.array_equal(result, expected):
        raise AssertionError(f"{job}: the result differs from that of the {rival}")
    measured = f"{best:.2f} s; {rival}, {taken:.2f} s: {taken / best:.1f}×"
    return Row(job, measured, f"{target}×", taken >= target * best)
