import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.engine.folding.symmetry import copy_across_diagonal, fold, unfold
from core.sandpile.engine.guessing.repair import Effort, Problem, repair
from tests import reference
from tests.random_piles import random_board, random_pile

BAD_GUESSES = {
    "nothing": lambda true, rng: 0 * true,
    "exact": lambda true, rng: true,
    "one too many": lambda true, rng: true + 1,
    "double": lambda true, rng: 2 * true,
    "far too high": lambda true, rng: true + 700,
    "negative": lambda true, rng: -true - 300,
    "noise": lambda true, rng: true + rng.integers(-400, 400, true.shape),
    "spikes": lambda true, rng: true + 900 * (rng.random(true.shape) < 0.03),
}


def repaired(heights, board, guess, recurrent):
    part, grid = fold(heights, board, no_progress)
    guess = copy_across_diagonal(guess[: len(part), : part.shape[1]].copy(), grid, no_progress)
    problem = Problem(part, grid, recurrent)
    repair(problem, guess, Effort(overshoot=0, topplings=1), no_progress)
    after = problem.after(guess, slice(0, len(guess)))
    return unfold(after, grid, no_progress), unfold(guess, grid, no_progress)


@pytest.mark.usefixtures("each_toppler")
@pytest.mark.parametrize("kind", BAD_GUESSES)
def test_any_guess_is_repaired_to_the_true_odometer(kind):
    rng = np.random.default_rng(list(kind.encode()))
    for _ in range(8):
        board = random_board(rng, 10)
        heights = random_pile(rng, board)
        settled, odometer = reference.topple(heights, board)
        after, found = repaired(heights, board, BAD_GUESSES[kind](odometer, rng), recurrent=False)
        assert np.array_equal(found, odometer), board
        assert np.array_equal(after, settled), board


@pytest.mark.usefixtures("each_toppler")
@pytest.mark.parametrize("kind", BAD_GUESSES)
def test_any_guess_is_repaired_to_the_identity(kind):
    rng = np.random.default_rng(list(kind.encode()))
    for _ in range(4):
        board = random_board(rng, 10)
        empty = np.zeros((board.height, board.width), np.int64)
        after, _ = repaired(empty, board, BAD_GUESSES[kind](empty - 20, rng), recurrent=True)
        assert np.array_equal(after, reference.identity(board)), board
