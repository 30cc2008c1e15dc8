"""Chip-firing: gonality beside the plain search, ranks, and reduced forms beside the identity.

Everything starts from a bare `Graph` with kernels loaded, on one core. Sandsaw gets the best of
three runs, and so does the plain search if it takes under a second. Their results are compared.
"""

import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

from benchmarks import plain_gonality
from benchmarks.graphs import regular
from benchmarks.report import Row, seconds
from core.sandpile.chips import Divisor, gonality
from core.sandpile.engine.graphs.laplacian import laplacian_of
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile


def rows(options: Namespace) -> Iterator[Row]:
    plain_gonality.gonality(Graph(nx.petersen_graph(), sinks=[]))
    yield _gonality("the 5×5 torus", nx.grid_2d_graph(5, 5, periodic=True))
    yield _gonality("Tutte–Coxeter", nx.LCF_graph(30, [-13, -9, 7, -7, 9, 13], 5))
    for degree, size, seeds in (3, 22, 16), (3, 26, 3), (3, 30, 1), (3, 34, 1), (4, 22, 1):
        for seed in range(seeds):
            name = f"a random {degree}-regular graph, {size} vertices, seed {seed}"
            yield _gonality(name, nx.random_regular_graph(degree, size, seed))
    for size in 26, 30, 34:  # the plain search would take from minutes to days
        taken = seconds(partial(gonality, nx.random_regular_graph(4, size, 0)), 1)
        yield Row(f"gonality of a random 4-regular graph, {size} vertices", f"{taken:.2f} s")
    Divisor([3] * 11, nx.complete_graph(11)).rank()  # long enough to load the kernel
    yield _ranks("the Petersen graph", Graph(nx.petersen_graph(), sinks=[]))
    yield _ranks("the cube", Graph.named("hypercube:3"))
    yield _ranks("a 4×4 grid", Graph(nx.grid_2d_graph(4, 4), sinks=[]))
    yield _ranks("a 4×4 board with its sink", Divisor({}, Board(4, 4)).graph)
    yield from _reductions("a square grid", Divisor({}, Board(316, 316)).graph)
    yield from _reductions("a random 4-regular graph", regular(4, 100_000))


def _gonality(name: str, given: Any) -> Row:
    graph = Graph(given, sinks=[])
    result, best = gonality(graph), seconds(lambda: gonality(graph))
    start = time.perf_counter()
    if plain_gonality.gonality(graph) != result:
        raise AssertionError(f"The gonality of {name} differs from that of the plain search")
    if (taken := time.perf_counter() - start) < 1:
        taken = seconds(lambda: plain_gonality.gonality(graph))
    measured = f"{1e3 * best:.1f} ms; plain search, {1e3 * taken:,.0f} ms: {taken / best:.0f}×"
    return Row(f"gonality {result} of {name}", measured, "10×", taken >= 10 * best)


def _ranks(name: str, graph: Graph) -> Row:
    """Up to twice the genus: ten random divisors of each degree, and multiples of one of rank 1."""
    size, dice = len(graph.data.names), np.random.default_rng(0)
    degrees = np.arange(2 * Divisor({}, graph).genus).repeat(10)
    games = [np.bincount(dice.integers(size, size=degree), minlength=size) for degree in degrees]
    best = Divisor.of_gonality(graph).chips
    games += [best * times for times in range(1, degrees.max() // best.sum() + 1)]
    worst = max(seconds(partial(lambda c: Divisor(c, graph).rank(), chips)) for chips in games)
    return Row(f"the slowest rank on {name}", f"{1e3 * worst:.1f} ms", "50 ms", worst < 0.05)


def _reductions(name: str, given: Graph) -> Iterator[Row]:
    """The identity has its sink where the divisor is reduced."""
    size, at = len(given.data.names), given.sinks[0]
    graph, bare = Graph(given.edges, sinks=[at]), Graph(given.edges, sinks=[])

    def identity() -> None:
        laplacian_of.cache_clear()
        Sandpile.identity(board=graph)

    def reduce(chips: list[int]) -> None:
        laplacian_of.cache_clear()
        Divisor(chips, bare).reduced(at)

    taken = seconds(identity, 2)
    for most in 5, 10**9:
        chips = np.random.default_rng(0).integers(-most, most, size).tolist()
        best = seconds(partial(reduce, chips), 2)
        job = f"reduced form on {name}, {size:,} vertices, debts up to {most:,}"
        measured = f"{best:.2f} s; identity, {taken:.2f} s: {best / taken:.1f}×"
        yield Row(job, measured, "within 3×", best <= 3 * taken)
