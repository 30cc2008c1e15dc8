"""Piles on graphs: against SageMath's results, the plain toppler, and the same piles on grids."""

import itertools
import json
import math
import pickle
from collections import Counter

import numpy as np
import pytest
from flint import fmpz_mat
from scipy.stats import chisquare

from core import Cascade, Graph, Sandpile, avalanches, group_size, invariant_factors
from core.base.compiling import Loop
from core.base.progress import no_progress
from core.sandpile.algebra.group import written
from core.sandpile.algebra.matrices import smith_factors
from core.sandpile.algebra.recurrence import FROM_SINK, UNBURNT, burning_tree
from core.sandpile.algebra.relations import Reduced
from core.sandpile.model.rule import MAX_HEIGHT_SHARES
from core.sandpile.piles.cascade import burning
from core.sandpile.rain.csv_rows import avalanche_csv_parts
from core.sandpile.rain.recording import Rain
from core.sandpile.rain.statistics import height_shares
from core.sandpile.rain.stream import avalanche_batches
from core.sandpile.rules import ORDINARY
from tests import DATA
from tests.core.sandpile.cases import BOARDS, random_counts, random_graph
from tests.reference import neighbours_of
from tests.sand import expected_topplings

KNOWN = json.loads((DATA / "known-graphs.json").read_text())["graphs"]
SMALL = [
    Graph([(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)], sinks=[0]),
    Graph([("a", "a", 2), ("a", "b", 2), ("b", "s"), ("a", "t")], sinks=["s", "t"]),
    Graph([("a", "b", 5), ("a", "s"), ("b", "a"), ("b", "s")], ["s"], directed=True),
    Graph([(1, 2, 3), (2, 3), (2, 2), (3, 1), (3, 0), (2, 1), (1, 0)], [0], directed=True),
]


def as_graph(board):
    edges = []
    for y, x in np.argwhere(board.live_cells).tolist():
        near = [(to_y, to_x) for to_x, to_y in neighbours_of(x, y, board)]
        edges += [((y, x), end) for end in near + ["sink"] * (board.neighbours - len(near))]
    return Graph(edges, sinks=["sink"], directed=True)


def stable_piles(graph):
    return [Sandpile(row, board=graph) for row in itertools.product(*map(range, graph.threshold))]


def reachable_from_the_fullest(graph):
    found = [Sandpile(graph.threshold - 1, board=graph)]
    for pile in found:
        found += {pile.drop(vertex) for vertex in graph.vertices}.difference(found)
    return set(found)


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["name"])
def test_known_graphs(known):
    graph = Graph(known["edges"], sinks=[known["sink"]], directed=known["directed"])
    assert group_size(graph) == int(known["group_size"])
    assert invariant_factors(graph) == list(map(int, known["invariant_factors"]))
    assert Sandpile.identity(board=graph).to_dict() == known["identity"]
    assert Sandpile(known["start"], board=graph).to_dict() == known["settled"]
    odometer = Cascade(known["start"], board=graph).outcome().odometer
    assert dict(zip(graph.vertices, odometer.tolist(), strict=True)) == known["odometer"]
    recurrent = Sandpile(known["recurrent"], board=graph)
    assert recurrent.is_recurrent()
    assert burning(recurrent).outcome().pile == recurrent
    assert recurrent.order() == int(known["order"])
    assert recurrent.inverse().to_dict() == known["inverse"]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
@pytest.mark.parametrize("directed", [False, True])
def test_a_grid_as_a_graph_gives_the_grids_results(board, directed):
    graph, live = as_graph(board), board.live_cells
    if not directed:
        graph = Graph([e for e in graph.edges if e[1] == "sink" or e[0] <= e[1]], sinks=["sink"])

    def same(on_grid, on_graph):
        return on_grid.heights[live].tolist() == on_graph.heights.tolist()

    assert invariant_factors(graph) == invariant_factors(board)
    assert group_size(graph) == group_size(board)
    assert expected_topplings(graph) == pytest.approx(expected_topplings(board), rel=1e-4)
    assert same(Sandpile.identity(board=board), Sandpile.identity(board=graph))
    for seed, below in enumerate((3, 12, 2**32)):
        start = random_counts(board, below, seed)
        grid, other = Sandpile(start, board=board), Sandpile(start[live], board=graph)
        assert same(grid, other) and same(grid + grid, other + other) and same(grid * 9, other * 9)
        assert grid.is_recurrent() == other.is_recurrent()
        grid, other = grid.to_recurrent(), other.to_recurrent()
        assert same(grid, other) and same(grid.inverse(), other.inverse())
        assert grid.order() == other.order()
        y, x = vertex = graph.vertices[seed % graph.size]
        assert same(grid.drop(x, y, 9), other.drop(vertex, 9))
        assert other.avalanche(vertex, 9) == (vertex, None, *grid.avalanche(x, y, 9)[2:])
        cascades = Cascade.of_drop(grid, x, y, 9), Cascade.of_drop(other, vertex, 9)
        for step in (1, 2, 7, 3, 500, 0):
            for cascade in cascades:
                cascade.seek(step)
            assert same(*cascades)
            assert cascades[0].odometer[live].tolist() == cascades[1].odometer.tolist()
            assert cascades[0].lost == cascades[1].lost


@pytest.mark.parametrize("graph", SMALL, ids=repr)
def test_the_recurrent_piles_are_those_that_every_pile_can_reach(graph):
    recurrent = {pile for pile in stable_piles(graph) if pile.is_recurrent()}
    assert recurrent == reachable_from_the_fullest(graph)
    assert len(recurrent) == group_size(graph)


@pytest.mark.parametrize("graph", SMALL, ids=repr)
def test_random_piles_are_uniform(graph):
    for recurrent, piles in (True, reachable_from_the_fullest(graph)), (False, stable_piles(graph)):
        seeds = range(15 * len(piles))
        drawn = Counter(Sandpile.random(board=graph, seed=s, recurrent=recurrent) for s in seeds)
        assert set(drawn) == set(piles)
        assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("graph", SMALL, ids=repr)
def test_dhars_mean_is_the_mean_over_all_recurrent_piles(graph):
    piles = reachable_from_the_fullest(graph)
    means = [np.mean([pile.avalanche(v).topplings for pile in piles]) for v in graph.vertices]
    assert expected_topplings(graph) == pytest.approx(np.mean(means))
    assert expected_topplings(graph, graph.vertices[1]) == pytest.approx(means[1])


@pytest.mark.parametrize("seed", range(24))
def test_the_group_has_the_smith_form_of_the_whole_laplacian(seed):
    graph = random_graph(seed, 4 + seed // 2)
    matrix = np.diag(graph.threshold)
    for tail, head, count in graph.arcs[graph.arcs[:, 1] < graph.size]:
        matrix[tail, head] -= count
    smith = fmpz_mat(matrix.tolist()).snf()
    factors = [int(smith[i, i]) for i in range(graph.size) if smith[i, i] > 1]
    assert invariant_factors(graph) == factors
    assert group_size(graph) == math.prod(factors)
    pile = Sandpile.random(board=graph, seed=seed, recurrent=True)
    assert pile * pile.order() == pile + pile.inverse() == Sandpile.identity(board=graph)


@pytest.mark.parametrize("order", [1, 2, 3, 8, 12, 72])
def test_the_factors_are_right_however_low_the_random_piles_order(order):
    matrix = fmpz_mat(np.diag([8, 9, 12, 4, 1]).tolist())
    assert smith_factors(Reduced(matrix, None, 0), 3456, order, no_progress) == [4, 12, 72]
    sparse = Reduced(None, None, 0, equations={n: {n: int(matrix[n, n])} for n in range(5)})
    assert smith_factors(sparse, 3456, order, no_progress) == [4, 12, 72]


@pytest.mark.parametrize("seed", range(6))
def test_rain_is_one_drop_after_another(seed):
    graph = random_graph(seed, 9)
    pile = Sandpile.random(board=graph, seed=seed, recurrent=True)
    for avalanche in avalanches(graph, 150, seed=seed):
        assert avalanche == pile.avalanche(avalanche.x)
        pile = pile.drop(avalanche.x)
    assert {each.x for each in avalanches(graph, 5, at=graph.vertices[2])} == {graph.vertices[2]}


def test_rain_with_avalanches_that_outlast_a_slice_of_work():
    graph = Graph.named("line:150")
    rain = Rain(pile := Sandpile.filled(board=graph, grains=1))
    for number, _, *figures in rain.run(8).tolist():
        assert pile.avalanche(graph.vertices[number])[2:] == tuple(figures)
        pile = pile.drop(graph.vertices[number])
    assert rain.pile == pile
    rain.run(100)  # past the warm-up
    assert rain.replay_largest().outcome().topplings == rain.statistics.largest.topplings > 2000


@pytest.mark.parametrize("seed", [2, 3])
def test_compiled_loops_give_what_python_gives(seed, monkeypatch):
    graph = random_graph(seed, 40)

    def results(turns):
        monkeypatch.setattr(Loop, "python_turns", lambda *_, **__: turns)
        pile = Sandpile.random(board=graph, seed=seed, recurrent=True)
        return pile, pile.inverse(), list(avalanches(graph, 100))

    assert results(itertools.repeat(True)) == results(())


def test_the_rains_csv_names_the_vertices():
    graph = Graph([('a,"b"', "s")], sinks=["s"])
    text = b"".join(avalanche_csv_parts(avalanche_batches(graph, 1), graph, ORDINARY))
    assert text == b'vertex,topplings,area,duration,lost\n"a,""b""",1,1,1,1\n'


def test_height_shares_stay_few_under_any_degree():
    graph = Graph([("a", "s", 10**9), ("b", "s", 2)], sinks=["s"])
    shares = height_shares(Sandpile({"a": 10**8, "b": 1}, board=graph))
    assert (len(shares), shares[1], shares[-1]) == (MAX_HEIGHT_SHARES, 0.5, 0.5)


def test_each_recurrent_pile_burns_into_a_spanning_tree_of_its_own():
    graph = SMALL[0]
    trees = {pile: burning_tree(pile.heights, graph).tolist() for pile in stable_piles(graph)}
    whole = {tuple(tree) for tree in trees.values() if UNBURNT not in tree}
    assert all((UNBURNT not in tree) == pile.is_recurrent() for pile, tree in trees.items())
    assert len(whole) == 8
    row = Sandpile("11002")
    assert burning_tree(row.heights, row.board).tolist() == [
        FROM_SINK,
        0,
        UNBURNT,
        UNBURNT,
        FROM_SINK,
    ]


@pytest.mark.parametrize(
    ("factors", "text"),
    [([4, 112, 224], "Z₄ × Z₁₁₂ × Z₂₂₄"), ([], "Z₁"), ([2] * 12 + [4, 4], "(Z₂)¹² × Z₄ × Z₄")],
)
def test_a_group_is_written_as_a_product(factors, text):
    assert written(factors) == text


def test_a_pickled_pile_keeps_its_graph_and_drawing():
    pile = Sandpile.identity(board=Graph.named("kagome:4"))
    copy = pickle.loads(pickle.dumps(pile))
    assert copy == pile and hash(copy) == hash(pile)
    assert np.array_equal(copy.board.data.drawing.tiles[0], pile.board.data.drawing.tiles[0])
    assert pickle.loads(pickle.dumps(Graph.named("directed:3"))).data.drawing.period == 3
