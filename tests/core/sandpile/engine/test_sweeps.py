import itertools

import numpy as np
import pytest

from core.base.compiling import Loop
from core.base.progress import no_progress
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing.repair import Problem
from core.sandpile.engine.sweeping import sweeps
from core.sandpile.model.board import Board
from tests import reference


def swept(heights, board):
    part, grid = fold(heights, board, no_progress)
    nothing = np.zeros(grid.shape, np.int64)
    counts = sweeps.topple(lambda rows: Problem(part, grid).after(nothing, rows), grid, no_progress)
    return unfold(counts, grid, no_progress)


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("size", [(63, 16), (64, 18), (65, 32), (130, 14)])
@pytest.mark.usefixtures("compiled")
def test_sand_crosses_the_edges_of_tiles(neighbours, wrap, size):
    board = Board(*size, neighbours=neighbours, wrap=wrap)
    rng = np.random.default_rng(size)
    heights = rng.integers(-1, neighbours, size[::-1])
    heights[[0, -1, 5], [-1, 62, 0]] += 300
    heights[1, -2] = -300
    found = swept(heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("side", [127, 128, 131])
@pytest.mark.usefixtures("compiled")
def test_sand_crosses_mirrors_at_the_edges_of_tiles(neighbours, side):
    board = Board(side, side, neighbours=neighbours)
    heights = np.random.default_rng(side).integers(0, neighbours // 2 + 1, (side, side))
    heights[[15, 63, 63], [16, 30, 62]] = 80
    for mirror in (np.flipud, np.fliplr, np.transpose):
        heights = np.maximum(heights, mirror(heights))
    assert fold(heights, board, no_progress)[1].diagonal
    found = swept(heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.usefixtures("compiled")
def test_threads_share_the_blocks(neighbours, monkeypatch):
    monkeypatch.setattr(sweeps, "_TILES_WORTH_THREADS", 1)
    monkeypatch.setattr(sweeps, "_TILES_PER_CALL", 50)
    monkeypatch.setattr(sweeps, "thread_count", lambda: 4)
    board = Board(600, 20, neighbours=neighbours)
    heights = np.random.default_rng(0).integers(0, 2 * neighbours, (20, 600))
    found = swept(heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


def test_numpy_hands_long_work_to_the_compiled_loop(monkeypatch):
    monkeypatch.setattr(sweeps, "_SWEEP", Loop(sweeps._find_sweep))
    monkeypatch.setattr(sweeps, "_NUMPY_SECONDS", 1e-9)
    board, heights = Board(20, 20), np.full((20, 20), 9)
    monkeypatch.setattr(sweeps, "_numpy_sweeps", lambda *_: itertools.repeat(None))  # never ends
    found = swept(heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])
