import numpy as np
import pytest

from core.base import compiling
from core.base.progress import no_progress
from core.sandpile.algebra import sampling
from core.sandpile.engine import worklist
from core.sandpile.model.board import Board
from core.sandpile.piles.pile import Sandpile
from tests import reference
from tests.core.sandpile.cases import BOARDS, CancelledError, cancel, plain_steps, random_counts


@pytest.fixture(params=[None, 1], ids=["python", "compiled midway"])
def tier(request, monkeypatch):
    turns = [True] * (request.param or 10**5)
    for loop in worklist._VISIT, sampling._GROW:
        monkeypatch.setattr(loop, "python_turns", lambda *_, patience: iter(turns))
    monkeypatch.setattr(compiling, "_PYTHON_WORK", 7)
    monkeypatch.setattr(compiling, "_COMPILED_WORK", 5)


def topple(heights, board, **options):
    return worklist.topple(heights, board.links, None, no_progress, **options)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_both_tiers_follow_the_rules(board, tier):
    heights = random_counts(board, 20)
    steps, (end, counts) = plain_steps(heights, board), reference.topple(heights, board)
    lost = heights.sum() - end.sum()
    odometer, *figures = topple(heights, board)
    assert figures == [counts.sum(), np.count_nonzero(counts), len(steps) - 1, lost, True]
    assert np.array_equal(heights, end)
    assert np.array_equal(odometer, counts)


def test_a_seed_gives_the_same_recurrent_pile_in_both_tiers(tier):
    assert str(Sandpile.random(6, 2, seed=7, recurrent=True)) == "122130\n021302"


def test_a_budget_leaves_a_state_that_settles_to_the_same_end():
    heights, board = np.full((3, 3), 9), Board(3, 3)
    first = topple(heights, board, budget=4).topplings
    assert heights.max() >= 4
    assert first + topple(heights, board).topplings == 52
    assert heights.tolist() == [[1, 3, 1], [3, 1, 3], [1, 3, 1]]


def test_an_endless_looking_avalanche_can_be_cancelled():
    with pytest.raises(CancelledError):
        Sandpile().avalanche(1, 1, 2**32, progress=cancel)
