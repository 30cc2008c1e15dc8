import copy
import random

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.engine import stepping
from core.sandpile.engine.counting import first_try
from core.sandpile.model.board import Board
from core.sandpile.piles import cascade as cascade_module, checkpoints, steppers
from core.sandpile.piles.cascade import Cascade, restarted
from core.sandpile.piles.pile import Sandpile
from tests.core.sandpile.cases import BOARDS, pile, plain_steps, random_counts
from tests.memory import assert_memory


def assert_at(cascade, steps, step):
    heights, odometer = steps[step]
    assert cascade.step == step
    assert np.array_equal(cascade.heights, heights)
    assert np.array_equal(cascade.odometer, odometer)
    assert np.array_equal(cascade.toppling[::-1], np.nonzero(heights >= cascade.board.neighbours))
    assert (cascade.topplings, cascade.area) == (odometer.sum(), np.count_nonzero(odometer))
    assert (cascade.grains, cascade.lost) == (heights.sum(), steps[0][0].sum() - heights.sum())
    assert cascade.finished == (step == len(steps) - 1)


@pytest.mark.parametrize("index_cost", [0, 5, 10**6], ids=["by index", "mixed", "by window"])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_every_step_forwards_and_then_in_any_order(board, index_cost, monkeypatch):
    monkeypatch.setattr(stepping, "_LISTED_CELL_COST", index_cost)
    monkeypatch.setattr(cascade_module, "_CHECKPOINT_COST", 100_000)
    monkeypatch.setattr(checkpoints, "MAX_COUNT", 5)
    start = Sandpile.random(board=board, seed=2, recurrent=True).heights.astype(int)
    start[board.height // 2, -(board.width + 1) // 2] += 40
    cascade = Cascade(start, board=board)
    steps = plain_steps(cascade.heights, board)
    for step in [*range(len(steps)), *random.Random(0).choices(range(len(steps)), k=10)]:
        assert cascade.seek(step) == step
        assert_at(cascade, steps, step)
    assert cascade.duration == len(steps) - 1


@pytest.mark.parametrize("most_counted", [10**6, 0])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_the_outcome_is_the_last_step(board, most_counted, monkeypatch):
    monkeypatch.setattr(steppers, "_MOST_COUNTED_TOPPLINGS", most_counted)
    monkeypatch.setattr(first_try, "_worth", lambda *_: 0)
    cascade = Cascade(random_counts(board, 9) + 8, board=board)
    cascade.advance(1)
    end = cascade.outcome()
    assert cascade.step == 1
    cascade.advance(10**9)
    assert np.array_equal(end.pile.heights, cascade.heights)
    assert np.array_equal(end.odometer, cascade.odometer)
    assert (end.topplings, end.area, end.lost) == (cascade.topplings, cascade.area, cascade.lost)
    assert end.duration == (cascade.duration if most_counted else None)


@pytest.mark.parametrize("tall", [247, 255, 256])
def test_heights_around_the_size_of_a_byte(tall):
    cascade = Cascade([[tall] * 3] * 3, board=Board(3, 3, neighbours=8))
    steps = plain_steps(cascade.heights, cascade.board)
    assert cascade.outcome().duration == cascade.seek(10**6)
    assert_at(cascade, steps, len(steps) - 1)


def test_a_cell_at_the_limit_topples_once_a_step():
    cascade = Cascade.of_drop(pile("30"), 0, 0, 2**32)
    cascade.advance(2)
    assert cascade.heights.tolist() == [[2**32 + 3 - 8, 2]]
    assert cascade.outcome().pile == pile("30").drop(0, 0, 2**32)


def test_a_time_budget_stops_short_but_always_gains():
    cascade = Cascade("999\n999\n999")
    assert [cascade.advance(5, seconds=0) for _ in range(10)] == [1] * 9 + [0]
    assert [cascade.seek(2, seconds=0) for _ in range(3)] == [1, 2, 2]


def test_a_drop_on_a_running_cascade_loses_no_grain():
    table = Sandpile.filled(5, 5, 3)
    running = Cascade.of_drop(table, 2, 2)
    running.advance(2)
    both = Cascade.of_drop(running, 0, 4, 3)
    both.advance(100)
    assert Sandpile(both.heights) == table.drop(2, 2).drop(0, 4, 3)
    assert running.step == 2


def test_a_drop_on_a_sink_is_lost():
    cascade = Cascade.of_drop(pile("3x"), 1, 0, 5)
    assert (cascade.duration, cascade.lost, cascade.grains) == (0, 5, 3)
    assert cascade.outcome().lost == 5


def test_a_restarted_cascade_has_its_own_cursor():
    cascade = Cascade("99\n99")
    cascade.advance(2)
    twin, steps = restarted(cascade), plain_steps([[9, 9], [9, 9]], cascade.board)
    twin.advance()
    assert_at(twin, steps, 1)
    assert_at(cascade, steps, 2)


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(cascade_module, "_CHECKPOINT_COST", 0)
    monkeypatch.setattr(checkpoints, "MAX_BYTES", 200_000)

    def advanced():
        cascade = Cascade(np.full((64, 64), 200))
        for _ in range(300):  # one long stride would save few checkpoints
            cascade.advance()
        assert cascade.step == 300
        return cascade

    assert_memory(advanced, held=400_000)


def test_refusals():
    cascade = Cascade("9")
    with pytest.raises(SandsawError, match="at least 0"):
        cascade.seek(-1)
    with pytest.raises(ValueError, match="read-only"):
        cascade.heights[0, 0] = 1


def test_collected_frames_are_the_steps():
    cascade, frames = Cascade("43"), []
    while cascade.advance():
        frames.append((cascade.heights, cascade.odometer))
    cascade.seek(0)
    assert np.array(frames).tolist() == [[[[0, 4]], [[1, 0]]], [[[1, 0]], [[1, 1]]]]
    assert (frames[0][0] - cascade.heights).tolist() == [[-4, 1]]


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_has_a_cursor_of_its_own(copied):
    cascade, untouched = Cascade("999\n999\n999"), Cascade("999\n999\n999")
    cascade.advance()
    twin = copied(cascade)
    twin.advance(3)
    assert (cascade.step, twin.step) == (1, 4)
    for each in (cascade, twin, cascade):
        untouched.seek(each.step)
        assert each.heights.tolist() == untouched.heights.tolist()
        assert each.odometer.tolist() == untouched.odometer.tolist()
        each.advance()
