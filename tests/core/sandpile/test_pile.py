import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.base.errors import SandsawError
from core.sandpile.model.board import Board
from core.sandpile.piles.pile import Sandpile
from tests import DATA, reference
from tests.core.sandpile.cases import BOARDS, KNOWN, pile, plain_drop, random_counts

boards, seeds = st.sampled_from(BOARDS), st.integers(0, 10**6)


def drops_on(board):
    xs, ys = st.integers(0, board.width - 1), st.integers(0, board.height - 1)
    return st.lists(st.tuples(xs, ys, st.integers(0, 20)), min_size=1, max_size=8)


@given(boards, seeds, st.data())
def test_the_order_of_drops_does_not_matter(board, seed, data):
    drops = data.draw(drops_on(board))
    one = other = Sandpile.random(board=board, seed=seed)
    for drop, shuffled in zip(drops, data.draw(st.permutations(drops)), strict=True):
        one, other = one.drop(*drop), other.drop(*shuffled)
    assert one == other


@given(boards, seeds, st.data())
def test_drops_follow_the_rules_and_grains_are_kept_or_lost(board, seed, data):
    table = Sandpile.random(board=board, seed=seed, recurrent=True)
    for x, y, grains in data.draw(drops_on(board)):
        heights, figures = plain_drop(table.heights, board, x, y, grains)
        avalanche, after = table.avalanche(x, y, grains), table.drop(x, y, grains)
        assert avalanche == figures
        assert np.array_equal(after.heights, heights)
        assert table.grains + grains == after.grains + avalanche.lost
        table = after


@given(boards, seeds)
def test_addition_commutes_and_associates(board, seed):
    a, b, c = (Sandpile.random(board=board, seed=seed + i) for i in range(3))
    assert a + b == b + a
    assert (a + b) + c == a + (b + c) == sum([a, b, c])


@given(boards, seeds, st.integers(0, 12))
def test_a_multiple_is_a_repeated_sum(board, seed, count):
    a = Sandpile.random(board=board, seed=seed)
    assert a * count == count * a == np.int64(count) * a == sum([a] * count, Sandpile(board=board))


def test_a_huge_multiple():
    twos = Sandpile.filled(3, 3, 2).to_recurrent()
    assert twos * (8 * 10**60 + 1) == twos


@pytest.mark.parametrize("grains", [244, 245, 252, 256, 1000])
def test_drops_around_the_size_of_a_byte(grains):
    table = Sandpile.filled(board=Board(3, 2, neighbours=8, wrap=True), grains=3)
    heights, figures = plain_drop(table.heights, table.board, 1, 1, grains)
    assert np.array_equal(table.drop(1, 1, grains).heights, heights)
    assert table.avalanche(1, 1, grains) == figures


def test_a_drop_at_the_limit():
    assert pile("3").drop(0, 0, 2**32) == pile("3")
    ones = pile("010/000")
    assert Sandpile.filled(3, 2).drop(1, 0, 2**32) == ones * 2**32


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_pile_is_a_value(board):
    counts = random_counts(board, 30)
    table = Sandpile(counts, board=board)
    assert np.array_equal(table.heights, reference.topple(counts, board)[0])
    for twin in (
        pickle.loads(pickle.dumps(table)),
        copy.copy(table),
        copy.deepcopy(table),
        eval(repr(table)),
        Sandpile(table),
        Sandpile(str(table), board=board),
        Sandpile(np.asfortranarray(counts, float), board=board),
        Sandpile(counts.tolist(), board=board),
    ):
        assert (twin, hash(twin)) == (table, hash(table))
        with pytest.raises(ValueError, match="WRITEABLE"):
            twin.heights.flags.writeable = True


def test_what_makes_piles_differ():
    assert pile("00/00") != pile("0000")
    assert pile("00/00") != pile("00/00", board=Board(2, 2, neighbours=8))
    assert pile("x0/00") != pile("00/00") != "00\n00"
    assert repr(Sandpile.filled(30, 20, 2)) == "<Sandpile of 1,200 grains on Board(30, 20)>"


def test_a_pile_cannot_be_changed():
    counts = np.ones((2, 2), np.uint8)
    table = Sandpile(counts)
    counts[0, 0] = 3
    table.drop(0, 0)
    assert str(table) == "11\n11"
    with pytest.raises(AttributeError):
        table.heights = counts


def test_moving_to_another_board():
    assert pile("123/321").on(Board(2, 3, sinks=[(1, 0)])) == pile("1x/32/00")
    assert pile("70", board=Board(2, 1, neighbours=8)).on(Board(2, 1)) == pile("31")


@pytest.mark.parametrize("known", KNOWN["filled"][:2])
def test_filled(known):
    assert (
        str(Sandpile.filled(known["width"], known["height"], known["each"])).split()
        == known["rows"]
    )


@pytest.mark.parametrize("known", KNOWN["single_source"][:3])
def test_single_source(known):
    assert str(Sandpile.single_source(known["dropped"])).split() == known["rows"]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Sandpile([[1, 2], [3]]), "Row 2 has 1 cell, but row 1 has 2"),
        (lambda: Sandpile([[1, True]]), r"\(1, 0\) must be a whole number, not True"),
        (lambda: Sandpile(np.ones((2, 2), bool)), "whole number"),
        (lambda: Sandpile([[1], [2.5]]), r"\(0, 1\) must be a whole number, not 2.5"),
        (lambda: Sandpile(np.array([[0, np.nan]])), "not nan"),
        (lambda: Sandpile(np.array([[0, -1]], np.int8)), r"\(1, 0\) must be at least 0"),
        (lambda: Sandpile([[2**32 + 1]]), "past the limit of 4,294,967,296"),
        (lambda: Sandpile(np.array([[2**64 - 1]], np.uint64)), "past the limit"),
        (lambda: Sandpile([[10**100]]), "past the limit"),
        (lambda: Sandpile([["1"]]), "whole number"),
        (lambda: Sandpile([1, 2]), "Row 1 must be a list"),
        (lambda: Sandpile([]), "at least one row"),
        (lambda: Sandpile([[]]), "width"),
        (lambda: Sandpile(5), "rows of grain counts"),
        (lambda: Sandpile(np.zeros(4)), "shape"),
        (lambda: Sandpile(np.broadcast_to(0, (10**6, 10**6))), "past the limit of 24,576"),
        (lambda: Sandpile([[0] * 10**5] * 10**4), "past the limit of 24,576"),
        (lambda: Sandpile("12", board=Board(3, 3)), "pile is 2×1, but the board is 3×3"),
        (lambda: Sandpile("1x", board=Board(2, 1)), r"sink at \(1, 0\)"),
        (lambda: Sandpile(board=(3, 3)), "must be a Board"),
        (lambda: Sandpile.filled(3), "width and a height, or a board"),
        (lambda: Sandpile.filled(2, 2, board=Board(3, 3)), "leave out the size"),
        (lambda: Sandpile.filled(16_384, 16_384, -1), "at least 0"),
        (lambda: Sandpile.identity(30_000, 3), "past the limit"),
        (lambda: Sandpile.single_source(2**32 + 1), "past the limit"),
        (lambda: Sandpile.random(3, 3, seed=-1), "seed"),
        (lambda: Sandpile().drop(-1, 0), "off the 3×3 board"),
        (lambda: Sandpile().drop(0, 3), "off the 3×3 board"),
        (lambda: Sandpile().drop(0.5, 0), "whole numbers"),
        (lambda: Sandpile().drop(0, 0, -1), "at least 0"),
        (lambda: Sandpile() * -1, "at least 0"),
        (lambda: Sandpile() * 1.5, "whole number"),
        (lambda: Sandpile().add("000"), "must be a Sandpile"),
        (lambda: Sandpile() + pile("00"), "3×3.*2×1"),
        (lambda: pile("00") + Sandpile(board=Board(2, 1, neighbours=8)), "8 neighbours"),
        (lambda: pile("x0") + pile("0x"), "different places"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(SandsawError, match=message):
        attempt()


def test_small_piles_load_no_heavy_library():
    script = """
import sys
from core.sandpile.piles.cascade import Cascade
from core.sandpile.workspace.gallery import opening_pile
from core.sandpile.rain.recording import Rain
pile = opening_pile()
cascade = Cascade.of_drop(pile.drop(3, 4) + pile, 10, 10, 50)
cascade.seek(1000), cascade.outcome(), pile.is_recurrent(), Rain(pile).run(20)
pile.random(20, 20, recurrent=True)
print(*{"numba", "scipy", "flint"} & set(sys.modules))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=DATA.parents[1])
    assert loaded.split() == []


def test_arithmetic_on_heights_does_not_wrap():
    pile = Sandpile("230\n311\n121")
    assert (pile.drop(0, 0, 4).heights - pile.heights).tolist() == [
        [-2, -2, 1],
        [-2, 2, 0],
        [1, 0, 0],
    ]
    assert Sandpile(pile.heights * 100) == Sandpile(np.asarray(pile) * 100) == pile * 100
    assert np.array(pile).dtype == np.int64


def test_numpy_functions_take_a_pile_and_numpy_integers_multiply_it():
    pile = Sandpile.filled(20, 20, 3)
    assert (np.sum(pile), np.max(pile), np.mean(pile)) == (1200, 3, 3)
    assert np.sum(pile, axis=0).tolist() == [60] * 20
    assert np.int64(2) * pile == pile * np.uint8(2) == pile + pile


def test_reading_heights_cell_by_cell_makes_one_array():
    pile = Sandpile("123")
    assert np.shares_memory(pile.heights, pile.heights)
