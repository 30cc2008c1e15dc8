import numpy as np
import pytest

from core.sandpile import tiered
from core.sandpile.board import Board
from core.sandpile.pile import Sandpile
from core.sandpile.worklist import topple, topple_in_steps
from tests.core.sandpile.cases import BOARDS, CancelledError, cancel, plain_steps, random_counts


@pytest.fixture(params=[10**9, 7], ids=["python", "compiled midway"])
def tier(request, monkeypatch):
    monkeypatch.setattr(tiered, "_compiled_for", set())
    monkeypatch.setattr(tiered, "_PYTHON_WORK", request.param)
    monkeypatch.setattr(tiered, "_PYTHON_SLICE", 7)
    monkeypatch.setattr(tiered, "_COMPILED_SLICE", 5)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_both_tiers_follow_the_rules(board, tier):
    start = random_counts(board, 20)
    steps = plain_steps(start, board)
    end, counts = steps[-1]
    heights, odometer = start.copy(), np.zeros_like(start)
    tally = topple_in_steps(heights, board, odometer)
    lost = start.sum() - end.sum()
    assert tally == (counts.sum(), np.count_nonzero(counts), len(steps) - 1, lost, True)
    assert np.array_equal(heights, end)
    assert topple(start, board, odometer=odometer) == counts.sum()
    assert np.array_equal(start, end)
    assert np.array_equal(odometer, 2 * counts)


def test_a_seed_gives_the_same_recurrent_pile_in_both_tiers(tier):
    assert str(Sandpile.random(6, 2, seed=7, recurrent=True)) == "122130\n021302"


def test_a_budget_leaves_a_state_that_settles_to_the_same_end():
    heights, board = np.full((3, 3), 9), Board(3, 3)
    first = topple(heights, board, budget=4)
    assert heights.max() >= 4
    assert first + topple(heights, board) == 52
    assert heights.tolist() == [[1, 3, 1], [3, 1, 3], [1, 3, 1]]


def test_an_endless_looking_avalanche_can_be_cancelled():
    with pytest.raises(CancelledError):
        Sandpile().avalanche(1, 1, 2**32, progress=cancel)
