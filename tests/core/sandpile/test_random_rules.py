from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

from core import Board, Cascade, Graph, Sandpile, SandsawError, avalanches, read_pile
from core.base.progress import no_progress
from core.sandpile.engine import measuring
from core.sandpile.films.writing import Shooting
from core.sandpile.formats.document import document_parts, read_document
from core.sandpile.formats.reading import parse_work
from core.sandpile.formats.writing import write_any_pile
from core.sandpile.piles.cascade import cascade_of_drop
from core.sandpile.piles.combining import filled_sand, with_drop
from core.sandpile.piles.pile import after_drop
from core.sandpile.rain.recording import Rain
from core.sandpile.rain.stream import avalanche_batches
from core.sandpile.rain.warm_up import steady_pile
from core.sandpile.rules import RULES
from tests.pictures import write_cascade
from tests.sand import expected_topplings, under

LOPSIDED = Graph([("a", "b", 3), ("b", "b"), ("b", "c"), ("c", "s", 2), ("a", "d")], sinks=["s"])
BOARDS = [
    Board(7, 5),
    Board(1, 1),
    Board(6, 6, neighbours=6, wrap=True),
    Board(7, 7, neighbours=8, outline="disc"),
    Graph.named("directed:5"),
    Graph.named("penrose:5"),
    LOPSIDED,
]
CASES = [("manna", board) for board in BOARDS]
CASES += [("oslo", board) for board in (Board(9, 1), Board(1, 1), Graph.named("line:12"))]
every_case = pytest.mark.parametrize(("rule", "board"), CASES, ids=repr)


def played(cascade):
    """By the readable rule: a deadline keeps the compiled loop out of it."""
    while not cascade.finished:
        cascade.advance(seconds=1)
    return cascade


@every_case
def test_the_compiled_loop_makes_the_steps_of_the_readable_rule(rule, board):
    pile = steady_pile(RULES[rule], board, 3)
    for drop in avalanches(board, 60, seed=3, model=rule):
        cascade = played(cascade_of_drop(pile, board.checked_drop(drop.x, drop.y, 1)[0]))
        assert drop[2:] == (cascade.topplings, cascade.area, cascade.duration, cascade.lost)
        assert cascade.sand.grains == pile.grains + 1 - drop.lost == cascade.grains
        end = cascade.outcome()
        assert (end.pile, end.duration, end.lost) == (cascade.sand, drop.duration, drop.lost)
        assert np.array_equal(end.odometer, cascade.odometer)
        pile = end.pile


@every_case
def test_the_order_of_drops_changes_nothing_and_scrubbing_repeats_the_luck(rule, board):
    pile = steady_pile(RULES[rule], board, 1)
    first, second = (
        board.checked_drop(*drop[:2], 1)[0] for drop in avalanches(board, 2, seed=5, model=rule)
    )
    cascade = cascade_of_drop(pile, first, 40)
    cascade.seek(9, seconds=1)
    middle = cascade.sand
    joined = cascade_of_drop(cascade, second)
    assert joined.outcome().pile == after_drop(after_drop(pile, second, 1), first, 40)
    cascade.seek(10**9)
    assert cascade.sand == cascade.outcome().pile and cascade.lost == cascade.outcome().lost
    cascade.seek(9)
    assert cascade.sand == middle


def test_a_seed_fixes_a_run_and_another_changes_it():
    runs = [list(avalanches(Board(8, 8), 200, seed=seed, model="manna")) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_manna_sends_each_grain_to_any_neighbour_alike_and_independently():
    turns = np.arange(16_000)
    pairs = Counter(map(tuple, RULES["manna"].targets(Board(3, 3), 4 + 0 * turns, 0, turns)))
    assert set(pairs) == {(one, other) for one in (1, 3, 5, 7) for other in (1, 3, 5, 7)}
    assert chisquare(list(pairs.values())).pvalue > 0.01


def test_oslo_by_hand():
    end = played(Cascade(under("oslo", filled_sand(Board(1, 1), 3), 0)))
    assert end.heights.item() == 3 - end.topplings and end.lost == end.topplings in (1, 2)
    sand = under("oslo", filled_sand(Board(4, 1), 1), 0)
    assert sand.grains == 4 + 3 + 2 + 1 and with_drop(sand, 3, 1).heights.tolist() == [[2, 1, 1, 1]]


@pytest.mark.parametrize(
    ("rule", "board"),
    [("oslo", Board(3, 1)), ("manna", Board(2, 2)), ("manna", Graph.named("directed:2"))],
)
def test_the_warm_up_ends_in_the_state_that_long_rain_leaves(rule, board):
    warmed = Counter(
        steady_pile(RULES[rule], board, seed).heights.tobytes() for seed in range(1500)
    )
    rain, rained = Rain(under(rule, filled_sand(board, 0), 1), seed=1), Counter()
    for _ in range(1500):
        rain.run(31)
        rained[rain.pile.heights.tobytes()] += 1
    assert chi2_contingency([[warmed[key], rained[key]] for key in warmed | rained]).pvalue > 0.01


@pytest.mark.parametrize(
    ("rule", "board", "mean"),
    [
        ("btw", Board(128, 128), 593.8932),
        ("manna", Board(32, 32), 81.1606),
        ("manna", Board(64, 64), 306.0862),
        ("manna", Graph.named("line:64"), 65 * 66 / 12),
        ("oslo", Board(32, 1), 32),
    ],
)
def test_exact_means(rule, board, mean):
    assert expected_topplings(board, None, rule) == pytest.approx(mean, abs=1e-4)


@every_case
def test_rain_meets_the_exact_mean_on_any_board(rule, board):
    rows = np.vstack(list(avalanche_batches(board, 100_000, model=rule)))
    assert rows[:, 2].mean() == pytest.approx(expected_topplings(board, None, rule), rel=0.01)


@pytest.mark.parametrize("rule", RULES)
def test_pauses_in_an_avalanche_change_nothing(rule, monkeypatch):
    def rows():
        board = Board(12, 1 if rule == "oslo" else 12)
        return np.vstack(list(avalanche_batches(board, 300, model=rule, in_full=True))).tolist()

    whole = rows()
    monkeypatch.setattr(measuring, "WORK", 7)
    assert rows() == whole


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_more_columns_leave_the_others_alone_and_waves_are_the_origins_topplings(board):
    plain, full = (np.vstack(list(avalanche_batches(board, 80, in_full=each))) for each in (0, 1))
    assert full[:, :6].tolist() == plain.tolist()
    pile = Sandpile.random(board=board, seed=0, recurrent=True)
    for x, y, *_, waves, _ in full.tolist():
        end = Cascade.of_drop(pile, *board.place(y * board.shape[-1] + x)).outcome()
        assert waves == end.odometer.flat[y * board.shape[-1] + x]
        pile = end.pile


def test_the_radius_and_the_waves_of_a_grain_on_threes():
    start = Sandpile.filled(5, 5, 3)
    ((row,),) = avalanche_batches(start.board, 1, at=(2, 2), start=start, in_full=True)
    assert row[[2, 3, 6, 7]].tolist() == [25 + 9 + 1, 25, 5, 3]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": "rice"}, "manna"),
        ({"model": "oslo"}, "needs a line"),
        ({"model": "oslo", "board": Board(5000, 1)}, "limit of 4,096"),
        ({"model": "oslo", "board": Board(5, 1), "at": (2, 0)}, r"\(0, 0\)"),
        ({"model": "manna", "board": Board(16384, 16384)}, "the limit is"),
        ({"model": "manna", "board": Graph([("a", "s", 10**9)], sinks=["s"])}, "the limit is"),
        ({"start": Sandpile("12")}, "another board"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(SandsawError, match=words):
        avalanches(**{"board": Board(3, 3), "drops": 1, **options})


@pytest.mark.parametrize(("rule", "board"), CASES[:-1], ids=repr)
@pytest.mark.parametrize("suffix", [".sandpile", ".png"])
def test_a_saved_pile_goes_on_with_the_same_luck(rule, board, suffix, tmp_path):
    pile, path = steady_pile(RULES[rule], board, 2**63), tmp_path / f"pile{suffix}"
    assert write_any_pile(pile, path) == ()
    assert parse_work(path.read_bytes()) == pile
    with pytest.raises(SandsawError, match="has no group"):
        read_pile(path)


def test_other_formats_say_what_they_leave_out(tmp_path):
    pile = steady_pile(RULES["oslo"], Board(5, 1), 0)
    assert "slopes, but not the Oslo rule" in write_any_pile(pile, tmp_path / "a.csv")[0]
    assert write_cascade(cascade_of_drop(pile, 0, 3), tmp_path / "a.gif", Shooting()) == ()


def test_a_damaged_document_is_refused():
    data = b"".join(document_parts(steady_pile(RULES["manna"], Board(4, 4), 0), no_progress))
    edits = [(b"manna", b"btw"), (b"manna", b"oslo"), (b'"seed": 0', b'"seed": -1')]
    for damaged in [*(data[:end] for end in range(len(data))), *(data.replace(*e) for e in edits)]:
        with pytest.raises(SandsawError):
            read_document(damaged, no_progress)
