import json
import random
from collections import Counter
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest

from core import (
    Board,
    Graph,
    Sandpile,
    SandsawError,
    group_generators,
    group_size,
    invariant_factors,
    laplacian,
    recurrents,
    superstables,
)
from core.sandpile.chips import elements, generators_text, laplacian_text, mean_height
from tests import DATA

KNOWN = json.loads((DATA / "known-divisors.json").read_text())["graphs"]


def random_graph(seed):
    dice, size = random.Random(seed), seed % 4 + 2
    edges = [(v, dice.randrange(v), dice.randint(1, 2)) for v in range(1, size)]
    edges += [(dice.randrange(size), dice.randrange(size)) for _ in range(5)]
    return Graph(edges, [0], directed=seed % 3 == 0)


SMALL = [Board(2, 2), Board(3, 1, sinks=[(1, 0)]), Board(2, 2, wrap=True)]
SMALL += [Graph.named("complete:2"), Graph.named("complete:5"), *map(random_graph, range(16))]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["name"])
def test_known_superstables(case):
    counts = Counter(pile.grains for pile in superstables(Graph(case["edges"], [0])))
    assert [counts[grains] for grains in range(len(counts))] == case["superstables_by_grains"]


@pytest.mark.parametrize("board", SMALL)
def test_small_groups_against_every_stable_pile(board):
    limits = np.where(board.live_cells, board.threshold, 1)
    stable = (np.reshape(each, board.shape) for each in product(*map(range, limits.flat)))
    wanted = {pile for each in stable if (pile := Sandpile(each, board=board)).is_recurrent()}
    found = elements(board)
    assert set(recurrents(board)) == {each.recurrent for each in found} == wanted
    assert len(found) == len(wanted) == round(np.linalg.det(laplacian(board).toarray()))
    assert set(superstables(board)) == {each.superstable for each in found}
    for recurrent, superstable, order in found[:: len(found) // 8 + 1]:
        assert recurrent.order() == order
        assert (recurrent.heights + superstable.heights == limits - 1).all()
    total = sum(pile.grains for pile in wanted)
    assert mean_height(board) == Fraction(total, len(wanted) * board.cell_count)

    generators, reached = group_generators(board), {Sandpile.identity(board=board)}
    assert [pile.order() for pile in generators] == invariant_factors(board)
    for pile in generators:
        coset = reached
        for _ in range(pile.order() - 1):
            coset = {each + pile for each in coset}
            reached = reached | coset
    assert reached == wanted


@pytest.mark.parametrize(
    "board", [Board(9, 9), Board(5, 6, wrap=True), *map(Graph.named, ["hypercube:5", "tree:4"])]
)
def test_generators_of_larger_groups_leave_nothing_out(board):
    from flint import fmpz_mat

    piles = group_generators(board)
    assert [pile.order() for pile in piles] == invariant_factors(board)
    rows = laplacian(board).toarray().tolist() + [
        p.heights[board.live_cells].tolist() for p in piles
    ]
    assert np.diag(np.array(fmpz_mat(rows).hnf().tolist(), object)).prod() == 1


def test_a_row_of_the_laplacian_is_a_toppling():
    graph = Graph([("a", "a"), ("a", "b", 2), ("b", "s"), ("b", "a")], ["s"], directed=True)
    assert laplacian(graph).toarray().tolist() == [[2, -2], [-1, 2]]


def test_recurrents_are_lazy_and_complete():
    assert all(pile.is_recurrent() for pile in islice(recurrents(Board(60, 60)), 5))
    assert len(set(recurrents(Board(3, 2)))) == group_size(Board(3, 2))
    for refused in (lambda: recurrents(Graph([(0, 1)], [])), lambda: elements(Board(4, 4))):
        with pytest.raises(SandsawError):
            refused()


def test_names_stay_text_in_every_notation():
    name = "\\input{x}$'"
    graph = Graph([(name, "b"), ("b", "s", 2)], ["s"])
    assert laplacian_text(graph, "Text").split() == [name, "b", name, "1", "-1", "b", "-1", "3"]
    assert "\\input" not in laplacian_text(graph, "LaTeX")
    names = {"ZZ": None, "matrix": lambda *given: given[-1]}
    exec(generators_text(graph, [Sandpile({"b": 1}, board=graph)], "Sage"), names)
    assert (names["vertices"], names["generators"]) == ([name, "b"], [[0, 1]])
