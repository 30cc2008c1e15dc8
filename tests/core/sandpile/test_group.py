import itertools
import math
from collections import Counter

import flint
import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.algebra.group import decimal, group_size, invariant_factors
from core.sandpile.model.board import Board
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
        group_size(Board(70, 70, sinks=np.indices((70, 70)).sum(axis=0) % 2 == 0))


def test_group_work_can_be_cancelled():
    with pytest.raises(CancelledError):
        invariant_factors(Board(20, 20), progress=cancel)


def test_long_numbers_print():
    assert decimal(10**5000) == "1" + "0" * 5000
