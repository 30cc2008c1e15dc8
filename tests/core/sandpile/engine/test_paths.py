"""A lattice that no fast path serves still topples by the rule, through its links alone."""

import numpy as np
import pytest

from core.sandpile.model.board import Board
from core.sandpile.model.lattices import LATTICES, Lattice
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.stream import avalanches
from tests import reference

JUMPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (1, 1))


@pytest.fixture(params=[{}, {"wrap": True}, {"outline": "disc"}], ids=str)
def board(request, monkeypatch):
    monkeypatch.setitem(LATTICES, 5, Lattice("one corner", (JUMPS, JUMPS)))
    return Board(9, 8, neighbours=5, **request.param)


def test_settling_and_stepping(board):
    start = np.random.default_rng(0).integers(40, size=board.shape)
    end, odometer = reference.topple(start, board)
    assert np.array_equal(Sandpile(start, board=board).heights, end)
    cascade = Cascade(start, board=board)
    assert cascade.outcome().duration == cascade.advance(10**6)
    cascade.seek(cascade.step // 2)
    cascade.advance(10**6)
    assert np.array_equal(cascade.heights, end)
    assert np.array_equal(cascade.odometer, odometer)


def test_rain(board):
    heights = Sandpile.random(board=board, seed=1, recurrent=True).heights.astype(int)
    rows = np.array(list(avalanches(board, 2000, seed=1)))
    np.add.at(heights, (rows[:, 1], rows[:, 0]), 1)
    assert rows[:, 2].sum() == reference.topple(heights, board)[1].sum()
