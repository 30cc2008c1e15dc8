import itertools
import math
from collections import Counter

import flint
import networkx as nx
import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.algebra import relations
from core.sandpile.algebra.group import decimal, group_size, invariant_factors
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.cascade import burning
from core.sandpile.piles.pile import Sandpile
from tests.core.sandpile.cases import (
    BOARDS,
    KNOWN,
    TINY_BOARDS,
    CancelledError,
    cancel,
    laplacian,
    pile,
)


def board_of(size):
    return Board(*map(int, size.split("x")))


def stable_piles(board):
    heights = np.zeros((board.height, board.width), int)
    for counts in itertools.product(range(board.neighbours), repeat=board.cell_count):
        heights[board.live_cells] = counts
        yield Sandpile(heights, board=board)


@pytest.mark.parametrize(("size", "count"), KNOWN["group_size"].items())
def test_known_group_sizes(size, count):
    assert group_size(board_of(size)) == count


@pytest.mark.parametrize(("size", "factors"), KNOWN["invariant_factors"].items())
def test_known_invariant_factors(size, factors):
    assert invariant_factors(board_of(size)) == factors


@pytest.mark.parametrize(("side", "order"), KNOWN["order_of_all_twos"].items())
def test_known_orders(side, order):
    assert Sandpile.filled(int(side), int(side), 2).order() == order


@pytest.mark.parametrize(
    ("kind", "options"),
    [("identity_eight_neighbours", {"neighbours": 8}), ("identity_torus", {"wrap": True})],
)
def test_known_identities_on_other_boards(kind, options):
    for known in KNOWN[kind][:2]:
        identity = Sandpile.identity(board=Board(known["width"], known["height"], **options))
        assert str(identity).replace("x", "0").split() == known["rows"]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_the_reduced_matrix_agrees_with_the_whole_laplacian(board):
    whole = flint.fmpz_mat(laplacian(board).tolist())
    form = whole.snf()
    assert group_size(board) == whole.det()
    assert invariant_factors(board) == [form[i, i] for i in range(form.nrows()) if form[i, i] > 1]
    table = Sandpile.random(board=board, seed=3, recurrent=True)
    column = flint.fmpz_mat(table.heights[board.live_cells][:, None].tolist())
    assert table.order() == math.lcm(*(int(x.q) for x in whole.solve(column).entries()))


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_group_laws(board):
    identity = Sandpile.identity(board=board)
    table = Sandpile.random(board=board, seed=1, recurrent=True)
    assert identity.is_recurrent() and table.inverse().is_recurrent()
    assert table + identity == table
    assert table + table.inverse() == identity == table * table.order()
    assert identity.order() == 1
    any_pile = Sandpile.random(board=board, seed=1)
    assert any_pile.to_recurrent() == any_pile + identity


@pytest.mark.parametrize("board", TINY_BOARDS, ids=repr)
def test_burning_finds_as_many_piles_as_the_group_has(board):
    assert sum(table.is_recurrent() for table in stable_piles(board)) == group_size(board)


@pytest.mark.parametrize("recurrent", [False, True])
@pytest.mark.parametrize("board", [TINY_BOARDS[i] for i in (0, 4, 5, 6, 7)], ids=repr)
def test_random_piles_are_uniform(board, recurrent):
    piles = {table for table in stable_piles(board) if not recurrent or table.is_recurrent()}
    draws = 12 * len(piles)
    seen = Counter(Sandpile.random(board=board, seed=s, recurrent=recurrent) for s in range(draws))
    assert set(seen) <= piles
    chi_squared = sum((seen[table] - 12) ** 2 / 12 for table in piles)
    assert chi_squared < len(piles) + 4 * math.sqrt(2 * len(piles))


def test_a_large_random_recurrent_pile_has_the_known_mean_height():
    table = Sandpile.random(200, 200, seed=1, recurrent=True)
    assert table.is_recurrent()
    assert table.grains / 200**2 == pytest.approx(17 / 8, abs=0.015)


def test_the_fire_moves_inwards_and_spares_a_forbidden_patch():
    fire = burning(pile("212/101/212"))
    fronts = []
    while not fire.finished:
        fronts.append(len(fire.toppling[0]))
        fire.advance()
    assert fronts == [4, 4, 1]
    spared = burning(pile("3333/3003/3333")).outcome().odometer
    assert spared.tolist() == [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]]


@pytest.mark.parametrize("question", [Sandpile.order, Sandpile.inverse])
def test_a_pile_outside_the_group_gets_an_explanation(question):
    with pytest.raises(SandsawError, match=r"not recurrent.* 2 of its 12 cells"):
        question(pile("3333/3003/3333"))


def test_limits_are_named():
    with pytest.raises(SandsawError, match="up to 16,384 cells"):
        group_size(Board(129, 128))
    with pytest.raises(SandsawError, match="up to 16,384 cells"):
        Sandpile.filled(129, 128, 3).order()
    with pytest.raises(SandsawError, match="up to 4,096 cells"):
        invariant_factors(Board(65, 64))
    with pytest.raises(SandsawError, match="2,048"):
        group_size(Graph(nx.random_regular_graph(24, 3600, seed=0), sinks=[0]))


@pytest.mark.parametrize("longest", [0, 2, 4, 99])
@pytest.mark.parametrize("seed", range(12))
def test_elimination_agrees_with_the_whole_laplacian_wherever_it_stops(monkeypatch, seed, longest):
    monkeypatch.setattr(relations, "_longest_in_fractions", lambda _: longest)
    dice, size = np.random.default_rng(seed), 24
    weights = [[1], [1, 2, 3, 4, 6], [1, 2 * 100_003, 3 * 100_019]][seed % 3]
    ends = [(n, dice.integers(n)) for n in range(1, size)] + [
        *dice.integers(size, size=(5 * seed, 2))
    ]
    graph = Graph(
        [(int(a), int(b), int(dice.choice(weights))) for a, b in ends], [0], seed % 2 == 1
    )
    matrix = np.diag(graph.threshold)
    for tail, head, count in graph.arcs[graph.arcs[:, 1] < graph.size]:
        matrix[head, tail] -= count
    whole = flint.fmpz_mat(matrix.tolist())
    form = whole.snf()
    assert group_size(graph) == whole.det()
    assert invariant_factors(graph) == [form[i, i] for i in range(size - 1) if form[i, i] > 1]
    fullest = Sandpile(graph.threshold - 1, board=graph)
    column = flint.fmpz_mat(fullest.heights[:, None].tolist())
    assert fullest.order() == math.lcm(*(int(x.q) for x in whole.solve(column).entries()))


def test_stars_and_trees_need_no_generator_for_each_leaf():
    spokes = [("hub", n) for n in range(5000)]
    assert invariant_factors(Graph(spokes, sinks=[0])) == []
    # The complete bipartite graph K(2, n) has the group Z₂ⁿ⁻² × Z₂ₙ.
    two_hubs = Graph([*spokes, *(("sink", n) for n in range(5000))], sinks=["sink"])
    assert invariant_factors(two_hubs) == [2] * 4998 + [10_000]
    # The rank, the exponent and the size for a ball of the Bethe lattice have closed forms.
    factors, levels = invariant_factors(Graph.named("tree:12")), 12
    assert len(factors) == 2 ** (levels - 1)
    assert factors[-1] == 2 ** (levels - 1) * math.lcm(
        3 * (2**levels - 1), *(2**n - 1 for n in range(2, levels))
    )
    inner = math.prod((2**n - 1) ** (3 * 2 ** (levels - 1 - n)) for n in range(2, levels))
    assert math.prod(factors) == 3 * 2 ** (levels - 1) * (2**levels - 1) ** 2 * inner
    assert group_size(Board(70, 70, sinks=np.indices((70, 70)).sum(axis=0) % 2 == 0)) == 4**2450


def test_group_work_can_be_cancelled():
    with pytest.raises(CancelledError):
        invariant_factors(Board(20, 20), progress=cancel)


def test_long_numbers_print():
    assert decimal(10**5000) == "1" + "0" * 5000


@pytest.mark.parametrize("size", [(4, 5), (5, 6), (4, 6), (5, 8), (6, 7)])
def test_two_halves_have_each_factor_twice_however_large_it_is(size):
    width, height = size
    wall = [(width, y) for y in range(height)]
    halves = invariant_factors(Board(2 * width + 1, height, sinks=wall))
    assert halves == sorted(2 * invariant_factors(Board(width, height)))
