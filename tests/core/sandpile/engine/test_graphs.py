"""Guess and repair on graphs, against the plain toppler."""

import networkx as nx
import numpy as np
import pytest

from core import Cascade, Graph, Sandpile, SandsawError
from core.base.progress import no_progress
from core.sandpile.engine.graphs import laplacian, solving
from core.sandpile.model import toppling
from tests.core.sandpile.cases import CancelledError, cancel, random_graph
from tests.sand import expected_topplings

LARGER = {
    "directed": lambda: random_graph(1, 600),
    "undirected": lambda: random_graph(4, 510),
    "cube": lambda: Graph.named("cube:9"),
    "tiling": lambda: Graph.named("penrose:20"),
    "acyclic": lambda: Graph.named("directed:25"),
    "thin": lambda: Graph(nx.ladder_graph(300), sinks=range(0, 600, 40)),
    "parts": lambda: Graph([(v, v + 1) for v in range(700)], sinks=range(0, 700, 9)),
    "hub": lambda: Graph(nx.wheel_graph(600), sinks=range(1, 600, 3)),
}


def plainly(heights, graph):
    heights = np.array(heights, np.int64)
    return heights, toppling.settle(heights, graph.links)


def plain_identity(graph):
    return plainly(2 * graph.threshold - plainly(2 * graph.threshold, graph)[0], graph)[0]


def check(graph, *starts):
    for start in starts:
        assert np.array_equal(solving.settle(start, graph, no_progress), plainly(start, graph))
    assert np.array_equal(Sandpile.identity(board=graph).heights, plain_identity(graph))


def piles_on(graph):
    dice, tower = np.random.default_rng(0), np.zeros(graph.size, np.int64)
    tower[graph.size // 2] = graph.threshold.sum()
    return dice.integers(2**32, size=graph.size), 2 * graph.threshold, tower


def biased_path(length):
    edges = [(v, v - 1) for v in range(1, length + 1)] + [(v, v + 1, 2) for v in range(1, length)]
    return Graph(edges, sinks=[0], directed=True)


@pytest.fixture
def always_guessing(monkeypatch):
    monkeypatch.setattr(solving, "_cost_of_a_guess", lambda laplacian: 1)


@pytest.mark.parametrize("seed", range(24))
def test_small_graphs(seed, always_guessing):
    graph = random_graph(seed, 1 + seed)
    check(graph, *piles_on(graph))


@pytest.mark.parametrize("name", LARGER)
def test_larger_graphs(name, always_guessing):
    graph = LARGER[name]()
    check(graph, *piles_on(graph)[1:])


@pytest.mark.parametrize("name", ["cube", "acyclic", "parts"])
def test_tall_piles_need_no_factoring(name, monkeypatch):
    monkeypatch.setattr(laplacian, "_WIDEST_FACTORED", 0)
    laplacian.laplacian_of.cache_clear()
    graph = LARGER[name]()
    check(graph, piles_on(graph)[0])


@pytest.mark.parametrize("seed", range(8))
def test_any_guess_is_repaired(seed, always_guessing, monkeypatch):
    graph, filling = random_graph(seed, 12), solving._filling
    errors = np.random.default_rng(seed).integers(-50, 300, graph.size)
    monkeypatch.setattr(solving, "_filling", lambda *arguments: filling(*arguments) + errors)
    check(graph, *piles_on(graph))


def test_a_narrow_way_out_of_heavy_edges():
    graph = Graph([("a", "b", 10**8), ("b", "s")], sinks=["s"])
    identity = Sandpile.identity(board=graph)
    assert identity.is_recurrent()
    assert identity + identity == identity
    assert identity.to_dict() == {"a": 0, "b": 10**8}


def test_the_burning_script_of_a_biased_path():
    script, _ = solving.burning_script(biased_path(8), no_progress)
    assert script.tolist() == [1, 2, 4, 8, 16, 32, 64, 128]


@pytest.mark.parametrize("length", [45, 70, 400, 2000])
def test_a_graph_that_would_topple_for_ever_is_refused(length):
    graph = biased_path(length)
    assert Sandpile({length // 2: 30}, board=graph).grains == 30
    with pytest.raises(SandsawError, match="too slowly"):
        Sandpile.identity(board=graph)


def test_counts_past_a_word_are_refused_or_exact():
    with pytest.raises(SandsawError, match="too slowly"):
        Sandpile.filled(board=Graph.named("line:60000"), grains=2**32)
    line = Graph.named("line:3000")
    outcome = Cascade([2**32] * 3000, board=line).outcome()
    assert outcome.topplings == sum(outcome.odometer.tolist()) > 2**63


def test_dhars_mean_on_a_long_line():
    assert expected_topplings(Graph.named("line:5000")) == pytest.approx(5001 * 5002 / 12)


def test_it_can_be_cancelled():
    with pytest.raises(CancelledError):
        Sandpile.identity(board=LARGER["cube"](), progress=cancel)


def test_factoring_that_runs_out_of_memory_says_so(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("SUPERLU_MALLOC fails for buf in intCalloc() at line 173")

    monkeypatch.setattr("scipy.sparse.linalg.splu", fail)
    with pytest.raises(MemoryError):
        solving.recurrent_form(np.zeros(37, np.int64), Graph.named("wheel:37"), no_progress)


@pytest.mark.parametrize(
    ("name", "grains"),
    [("line:700", 20_000), ("cycle:900", 30_000), ("penrose:40", 1500), ("directed:60", 1500)],
)
@pytest.mark.parametrize("background", [0, 1])
def test_a_tower_that_covers_part_of_a_graph(name, grains, background):
    graph = Graph.named(name)
    heights = background * (np.arange(graph.size) % 3 == 0).astype(np.int64)
    heights[graph.middle() if "penrose" in name else 0] = grains
    stable, odometer = solving.settle(heights, graph, no_progress)
    assert np.array_equal(odometer, toppling.settle(heights, graph.links))
    assert np.array_equal(stable, heights)


@pytest.mark.parametrize("length", [3000, 30_000])
def test_a_tower_at_the_end_of_a_line_is_mostly_guessed(monkeypatch, length):
    swept, run = [], solving.Toppler.run

    def counting(toppler, *arguments, **options):
        before = toppler.odometer.sum()
        is_stable = run(toppler, *arguments, **options)
        swept.append(toppler.odometer.sum() - before)
        return is_stable

    monkeypatch.setattr(solving.Toppler, "run", counting)
    heights = np.r_[10**6, np.zeros(length - 1, np.int64)]
    _, odometer = solving.settle(heights, Graph.named(f"line:{length}"), no_progress)
    assert sum(swept) < odometer.sum() / 4
