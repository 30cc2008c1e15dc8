import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.model.board import Board
from tests.random_piles import random_board, random_pile


@pytest.mark.parametrize(
    ("board", "shape", "diagonal"),
    [
        (Board(9, 9), (5, 5), True),
        (Board(10, 7), (4, 5), False),
        (Board(10, 10, neighbours=8, outline="disc"), (5, 5), True),
        (Board(10, 10, wrap=True), (6, 6), True),
        (Board(9, 9, neighbours=6), (5, 9), False),
        (Board(10, 10, neighbours=6), (10, 10), False),
        (Board(9, 9, sinks=[(4, 1)]), (9, 5), False),
        (Board(9, 9, sinks=[(1, 1)]), (9, 9), True),
    ],
    ids=repr,
)
def test_a_flat_pile_has_the_mirrors_of_its_board(board, shape, diagonal):
    _, grid = fold(np.ones((board.height, board.width), int), board, no_progress)
    assert (grid.shape, grid.diagonal) == (shape, diagonal)


def test_one_odd_cell_breaks_every_mirror():
    heights = np.ones((700, 700), np.uint8)
    heights[400, 650] = 2
    _, grid = fold(heights, Board(700, 700), no_progress)
    assert (grid.shape, grid.diagonal) == ((700, 700), False)


def test_folding_loses_nothing():
    rng = np.random.default_rng(0)
    for _ in range(200):
        board = random_board(rng, 9)
        heights = random_pile(rng, board)
        part, grid = fold(heights, board, no_progress)
        assert np.array_equal(unfold(part, grid, no_progress), heights)
