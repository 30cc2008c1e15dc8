import itertools

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.model.board import Board
from core.sandpile.piles.combining import filled_sand
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain import drops
from core.sandpile.rain.recording import Rain
from core.sandpile.rain.stream import avalanches
from tests.core.sandpile.cases import BOARDS, CancelledError, cancel, is_live, pile, plain_drop
from tests.sand import expected_topplings, under


@pytest.mark.parametrize("few_drops", [10**6, 0], ids=["work list", "kernel"])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_rows_follow_the_rules(board, few_drops, monkeypatch):
    monkeypatch.setattr(drops, "_FEW_DROPS", few_drops)
    monkeypatch.setattr(drops, "_LIGHT_WORK", 0)
    rain = Rain(Sandpile.random(board=board, seed=1, recurrent=True), seed=4)
    heights = rain.pile.heights
    for row in rain.run(150).tolist():
        assert is_live(*row[:2], board)
        heights, figures = plain_drop(heights, board, *row[:2])
        assert tuple(row) == figures
    assert np.array_equal(rain.pile.heights, heights)


def test_an_avalanche_longer_than_a_call_of_the_loop():
    table = Sandpile.filled(181, 181, 3)
    first = Rain(table, at=table.board.number((90, 90))).run(100)[0]
    assert tuple(first) == table.avalanche(90, 90)
    assert first[2] > 1_000_000


def test_batch_sizes_change_nothing():
    whole, cut = (Rain(Sandpile.filled(12, 9), seed=5) for _ in range(2))
    rows = whole.run(40_000)
    parts = [cut.run(count) for count in [1, 0, 7, 200, *[3] * 40, 20_000, 1, 19_671]]
    assert np.array_equal(rows, np.concatenate(parts))
    assert whole.pile == cut.pile
    one, other = whole.statistics, cut.statistics
    assert (one.left_out, one.largest, one.topplings) == (
        other.left_out,
        other.largest,
        other.topplings,
    )
    assert np.array_equal(one.bins, other.bins)
    assert np.array_equal(one.mean_heights, other.mean_heights)
    assert not np.array_equal(rows[:20], Rain(Sandpile.filled(12, 9), seed=6).run(20))


@pytest.mark.parametrize(
    "start",
    [
        lambda _: Sandpile.identity(21, 21),
        lambda _: Sandpile.filled(21, 21, 3),
        lambda _: Sandpile.filled(board=Board(9, 9, neighbours=8), grains=7),
        lambda seed: under("manna", filled_sand(Board(12, 12), 1), seed),
        lambda seed: under("oslo", filled_sand(Board(16, 1), 1), seed),
    ],
    ids=["identity", "full", "full with 8 neighbours", "manna", "oslo"],
)
def test_the_first_recorded_drops_are_typical(start):
    means = []
    for seed in range(40):
        rain = Rain(table := start(seed), seed=seed)
        rain.run(1500)
        means.append(np.concatenate(list(rain.recorded_rows()))[:100, 2].mean())
    exact = expected_topplings(table.board, None, table.rule.name)
    assert abs(np.mean(means) - exact) < 3 * np.std(means) / np.sqrt(len(means))


def test_drops_before_recurrence_and_two_more_for_each_cell_are_left_out():
    rain, table = Rain(Sandpile.filled(6, 6)), Sandpile.filled(6, 6)
    rows, early = rain.run(300), 0
    while not table.is_recurrent():
        table = table.drop(*rows[early, :2])
        early += 1
    early += 2 * 36
    assert (rain.statistics.left_out, rain.statistics.recorded) == (early, 300 - early)
    assert rain.statistics.mean_topplings == pytest.approx(rows[early:, 2].mean())
    assert np.array_equal(np.concatenate(list(rain.recorded_rows())), rows[early:])


def test_rain_behind_a_wall_records_nothing():
    rain = Rain(pile("0x00"), at=0)
    rain.run(50)
    assert (rain.statistics.left_out, rain.statistics.mean_topplings) == (50, None)
    assert list(rain.recorded_rows()) == []
    with pytest.raises(SandsawError, match="No avalanche"):
        rain.replay_largest()


def test_grains_added_while_it_rains():
    rain, counts, made = Rain(Sandpile.filled(8, 8), seed=2), np.zeros((8, 8), int), []
    for x in range(8):
        made.append(rain.run(40))
        for grains in 1, 9:
            rain.add(3 * 8 + x, grains)
            counts[3, x] += grains
    rows = np.concatenate(made)
    np.add.at(counts, (rows[:, 1], rows[:, 0]), 1)
    assert rain.pile == Sandpile(counts)
    assert 40 < rain.statistics.left_out < 280
    recorded = rows[rain.statistics.left_out :]
    assert np.array_equal(np.concatenate(list(rain.recorded_rows())), recorded)
    replay = rain.replay_largest().outcome()
    largest = recorded[recorded[:, 2].argmax()]
    assert rain.statistics.largest == tuple(largest)
    assert (replay.topplings, replay.area, replay.duration, replay.lost) == tuple(largest[2:])


def test_a_cancelled_or_timed_run_loses_no_drop():
    table = Sandpile.random(30, 30, seed=1, recurrent=True)
    rain = Rain(table)
    with pytest.raises(CancelledError):
        rain.run(100_000, progress=cancel)
    assert (rain.pile, rain.statistics.drops) == (table, 0)
    place, first = rain.next_cell, rain.run(100_000, seconds=0)
    assert 0 < len(first) < 100_000
    assert place == first[0, 1] * 30 + first[0, 0]
    assert np.array_equal(rain.run(10), Rain(table).run(len(first) + 10)[-10:])


def test_the_stream_is_lazy_and_starts_from_a_recurrent_pile():
    board = Board(9, 7, outline="disc")
    stream = itertools.islice(avalanches(board, 10**15, seed=3), 500)
    rain = Rain(Sandpile.random(board=board, seed=3, recurrent=True), seed=3)
    assert np.array_equal(list(stream), rain.run(500))
    assert [avalanche.x for avalanche in avalanches(board, 3, at=(4, 2))] == [4, 4, 4]
    assert list(avalanches(board, 0)) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"at": (0, 0)}, "is a sink"),
        ({"at": (5, 0)}, "off the"),
        ({"at": 3}, "a pair"),
        ({"seed": "a"}, "seed"),
        ({"drops": -1}, "at least 0"),
    ],
)
def test_refusals_come_before_the_first_row(options, message):
    with pytest.raises(SandsawError, match=message):
        avalanches(Board(3, 3, wrap=True), **{"drops": 1} | options)
