import threading

import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.board import Board
from core.sandpile.engine import sweeps
from core.sandpile.engine.repair import Problem
from core.sandpile.engine.symmetry import fold, unfold
from tests import reference


def odometer_by(toppler, heights, board):
    part, grid = fold(heights, board, no_progress)
    nothing = np.zeros(grid.shape, np.int64)
    counts = toppler(lambda rows: Problem(part, grid).after(nothing, rows), grid, no_progress)
    return unfold(counts, grid, no_progress)


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("size", [(63, 16), (64, 18), (65, 32), (130, 14)])
def test_sand_crosses_the_edges_of_tiles(neighbours, wrap, size):
    board = Board(*size, neighbours=neighbours, wrap=wrap)
    rng = np.random.default_rng(size)
    heights = rng.integers(-1, neighbours, size[::-1])
    heights[[0, -1, 5], [-1, 62, 0]] += 300
    heights[1, -2] = -300
    found = odometer_by(sweeps.topple_compiled, heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("side", [127, 128, 131])
def test_sand_crosses_mirrors_at_the_edges_of_tiles(neighbours, side):
    board = Board(side, side, neighbours=neighbours)
    heights = np.random.default_rng(side).integers(0, neighbours // 2 + 1, (side, side))
    heights[[15, 63, 63], [16, 30, 62]] = 80
    for mirror in (np.flipud, np.fliplr, np.transpose):
        heights = np.maximum(heights, mirror(heights))
    assert fold(heights, board, no_progress)[1].diagonal
    found = odometer_by(sweeps.topple_compiled, heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


@pytest.mark.parametrize("neighbours", [4, 6, 8])
def test_threads_share_the_blocks(neighbours, monkeypatch):
    monkeypatch.setattr(sweeps, "_TILES_WORTH_THREADS", 1)
    monkeypatch.setattr(sweeps, "_TILES_PER_CALL", 50)
    monkeypatch.setattr(sweeps, "thread_count", lambda: 4)
    board = Board(600, 20, neighbours=neighbours)
    heights = np.random.default_rng(0).integers(0, 2 * neighbours, (20, 600))
    found = odometer_by(sweeps.topple_compiled, heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])


def test_numpy_hands_long_work_to_the_compiled_loop(monkeypatch):
    monkeypatch.setattr(sweeps, "_loaded", threading.Event())
    monkeypatch.setattr(sweeps, "_NUMPY_WORK", 50_000)
    board, heights = Board(20, 20), np.full((20, 20), 9)
    found = odometer_by(sweeps.topple, heights, board)
    assert np.array_equal(found, reference.topple(heights, board)[1])
    assert sweeps._loaded.is_set()
