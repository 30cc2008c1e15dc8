import itertools

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.sandpile.engine import settling, worklist
from core.sandpile.engine.counting import first_try, packing, runs
from core.sandpile.engine.counting.runs import Limits, run_steps
from core.sandpile.model.board import Board
from core.sandpile.model.toppling import topple
from core.sandpile.piles.cascade import Cascade, playable_steps, restarted
from core.sandpile.piles.pile import Sandpile
from tests.core.sandpile.cases import BOARDS, CancelledError, cancel, random_counts, random_graph
from tests.random_piles import random_board, random_pile


def assert_follows_the_rule(run, start, board, most_steps=10**9):
    heights = start.astype(np.int64).reshape(-1)
    odometer, steps, lost = np.zeros_like(heights), 0, 0
    while (cells := np.flatnonzero(heights >= board.links.thresholds)).size and steps < most_steps:
        lost += topple(heights, board.links, cells, np.ones_like(cells))[1]
        odometer[cells] += 1
        steps += 1
    assert np.array_equal(run.heights.reshape(-1), heights), board
    assert (run.steps, run.finished) == (steps, not cells.size), board
    if run.odometer is not None:
        assert np.array_equal(run.odometer.reshape(-1), odometer), board
        figures = odometer.sum(), np.count_nonzero(odometer), lost
        assert (run.topplings, run.area, run.lost) == figures, board


@pytest.fixture(params=["numpy", "compiled", "compiled, by columns"])
def in_planes(request, monkeypatch):
    monkeypatch.setattr(packing, "_SHORTEST_STRIP", 10**6 * (request.param == "compiled"))
    monkeypatch.setattr(runs, "_widest", lambda _: 0)
    turns = itertools.repeat(True) if request.param == "numpy" else iter(())
    monkeypatch.setattr(runs._STEP, "python_turns", lambda *_, patience: turns)


@pytest.mark.usefixtures("in_planes")
@pytest.mark.parametrize("seed", range(4))
def test_planes_take_the_steps_of_any_pile(seed):
    rng = np.random.default_rng(seed)
    for largest in (9, 150) * 6:
        board, steps = random_board(rng, largest), int(rng.integers(1, 70))
        start = random_pile(rng, board) * board.live_cells * rng.choice([1, 1, 1, 2**21])
        run = run_steps(start, board, None, Limits(steps), no_progress, odometer=bool(seed))
        assert_follows_the_rule(run, start, board, steps)


@pytest.mark.usefixtures("in_planes")
@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("size", [(63, 64), (64, 64), (65, 66), (128, 70), (200, 4)], ids=str)
def test_sand_crosses_the_edges_of_strips(neighbours, wrap, size):
    board = Board(*size, neighbours=neighbours, wrap=wrap)
    start = np.full(board.shape, neighbours - 1, np.uint8)
    start[[1, -1], [62, 0]] = 255, 30
    start *= board.live_cells
    assert_follows_the_rule(
        run_steps(start, board, None, Limits(75), no_progress), start, board, 75
    )


@pytest.mark.usefixtures("in_planes")
@pytest.mark.parametrize("options", [{}, {"wrap": True}, {"neighbours": 8, "sinks": [(1, 90)]}])
def test_a_narrow_board_is_stepped_on_its_side(options):
    board = Board(5, 300, **options)
    start = random_counts(board, 30) * board.live_cells
    assert packing.is_packed_sideways(board)
    run = run_steps(start, board, None, Limits(40), no_progress)
    assert_follows_the_rule(run, start, board, 40)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_the_list_and_the_planes_hand_over_to_each_other(board, monkeypatch):
    monkeypatch.setattr(runs, "_widest", lambda _: 3)
    monkeypatch.setattr(runs, "_FIRST_LEG", 0)
    start = np.minimum(random_counts(board, 60), board.threshold - 1)
    start.flat[np.flatnonzero(board.live_cells)[-1]] += 150
    assert_follows_the_rule(run_steps(start, board, None, Limits(), no_progress), start, board)


def test_a_run_goes_on_until_both_its_limits_are_passed():
    start, board = np.full((60, 60), 9), Board(60, 60)
    whole = run_steps(start, board, None, Limits(), no_progress)
    assert not run_steps(start, board, None, Limits(words=1000), no_progress).finished
    limits = Limits(words=1000, topplings=whole.topplings)
    assert run_steps(start, board, None, limits, no_progress).steps == whole.steps


@pytest.mark.parametrize("pattern", [[[7], [0], [1]], [[4, 0], [0, 4]], [[3] * 299 + [4]]], ids=len)
def test_a_short_cascade_needs_no_guess(pattern, monkeypatch):
    monkeypatch.setattr(settling, "solve", lambda *_: pytest.fail("steps are quicker"))
    monkeypatch.setattr(first_try, "is_loaded", lambda: True)
    start = np.tile(pattern, (300, 300))[:200, :300]
    end = Cascade(start).outcome()
    assert end.duration
    assert Sandpile(start) == end.pile


@pytest.mark.parametrize("options", [{}, {"wrap": True}, {"outline": "disc"}], ids=str)
def test_a_heavy_pile_goes_straight_to_a_guess(options, monkeypatch):
    monkeypatch.setattr(first_try, "run_steps", lambda *_, **__: pytest.fail("they are too many"))
    board = Board(600, 600, **options)
    assert first_try.settled_quickly(6 * board.live_cells, board, None, False, no_progress) is None


def test_one_grain_on_threes_is_counted_to_the_end():
    pile = Sandpile.filled(700, 700, 3)
    heights = pile.heights.copy()
    heights[175, 233] += 1
    listed = worklist.topple(heights, pile.board.links, None, no_progress)
    end = Cascade.of_drop(pile, 233, 175).outcome()
    assert (end.topplings, end.area, end.duration, end.lost) == listed[1:5]
    assert pile.avalanche(233, 175)[2:] == listed[1:5]
    assert np.array_equal(end.odometer, listed.odometer)
    assert pile.drop(233, 175) == end.pile == Sandpile(heights)


@pytest.mark.parametrize("board", [*BOARDS[9::2], random_graph(1, 9), random_graph(2, 9)], ids=repr)
def test_a_far_seek_lands_where_single_steps_do(board):
    leaping = Cascade(np.full(board.shape, 3000), board=board)
    walking = restarted(leaping)
    for step in 300, 700, 290, 301:
        assert leaping.seek(step) == walking.seek(step, seconds=10**6) == step
        for name in ["heights", "odometer", "toppling", "topplings", "area", "lost", "grains"]:
            assert np.array_equal(getattr(leaping, name), getattr(walking, name)), name


def test_a_tall_cell_is_played_or_refused_at_once():
    cascade = Cascade([[1_000_000, 1], [1, 1]])
    steps = playable_steps(cascade, no_progress)
    assert cascade.seek(steps - 1) == steps - 1
    assert not cascade.finished
    assert cascade.advance(2) == 1
    with pytest.raises(SandsawError, match="too long to animate"):
        playable_steps(Cascade([[2**32, 1], [1, 1]]), no_progress)


def test_planes_can_be_cancelled():
    with pytest.raises(CancelledError):
        run_steps(np.full((99, 99), 2**32), Board(99, 99), None, Limits(), cancel)
