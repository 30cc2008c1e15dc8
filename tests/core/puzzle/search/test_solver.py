import random
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.eternity_sets import eternity_like
from core.base.errors import SandsawError
from core.base.progress import no_progress
from core.puzzle.assembly.solving import solve
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import gather
from core.puzzle.model.pins import PIN
from core.puzzle.model.sides import SIDE_NAMES, turned
from core.puzzle.model.solution import SolveStatus, Uniqueness
from core.puzzle.search import deadline, indexing, orders, portfolio, race, solver, sweeps
from core.puzzle.search.kinds import group
from core.puzzle.search.moves import Moves, to_layout, to_moves
from core.puzzle.search.solutions import uniqueness_of

SMALL_SIZES = [(1, 1), (2, 1), (1, 3), (4, 1), (2, 2), (3, 2), (2, 3), (4, 2), (3, 3)]


def cut_sides(width, height, **options):
    pieces = cut(width, height, **options).pieces
    return [tuple(side or None for side in piece.values()) for piece in pieces]


def search(sides, *, size=None, pinned=None, rotate=False, **options):
    census = Census(sides)
    board = pinned or Layout.empty(len(sides), *(size or census.sizes(rotate)[0]))
    return solver.fill_board(census, [board], rotate, **options)


def uniqueness(sides, solution, **options):
    pieces = gather(dict(zip(SIDE_NAMES, own, strict=True)) for own in sides)
    return uniqueness_of(pieces, solution, **options)


def pinning(size, pins):
    """The layout with a (piece, turns) on each of some places."""
    places, turns = range(size[0] * size[1]), dict(pins.values())
    pieces = tuple(pins.get(place, [HOLE])[0] for place in places)
    return Layout(*size, pieces, tuple(turns.get(piece, 0) for piece in places))


def pins_of(layout, places):
    return {place: (layout.pieces[place], layout.turns[layout.pieces[place]]) for place in places}


def run_in_python(monkeypatch, in_python):
    monkeypatch.setattr(portfolio._LOOP, "python_turns", lambda *_, **__: repeat(in_python))


def too_hard():
    return cut_sides(16, 16, seed=1, labels=12, rotate=True)


def shown(sides, result):
    return tuple(turned(sides[p], result.layout.turns[p]) for p in result.layout.pieces)


def assert_solves(sides, result, rotate):
    assert result.outcome is SolveStatus.SOLVED
    assert list(faults(sides, result.layout, rotate=rotate)) == []


def all_boards(sides, width, height, rotate):
    """Brute force: every different-looking filled board, as the sides on each place."""
    bordered = any(None in piece for piece in sides)

    def extend(board, rest):
        if not rest:
            yield board
        y, x = divmod(len(board), width)
        rim = [bordered and edge for edge in (y == 0, x == width - 1, y == height - 1, x == 0)]
        ways = {turned(p, t): i for i, p in enumerate(rest) for t in range(4 if rotate else 1)}
        for piece, index in ways.items():
            if (
                [side is None for side in piece] == rim
                and (x == 0 or piece[3] == board[-1][1])
                and (y == 0 or piece[0] == board[-width][2])
            ):
                yield from extend((*board, piece), rest[:index] + rest[index + 1 :])

    return extend((), sides)


def board_turns(board, width, rotate):
    rows = [board[start : start + width] for start in range(0, len(board), width)]
    for _ in range(4 if rotate else 1):
        if len(rows[0]) == width:
            yield tuple(piece for row in rows for piece in row)
        rows = [[turned(piece, 1) for piece in row] for row in zip(*rows[::-1], strict=True)]


def small_set(seed):
    """A cut set; half of them have two sides swapped, which most counts do not notice."""
    chance = random.Random(seed)
    size, rotate = chance.choice(SMALL_SIZES), chance.random() < 0.5
    labels, border = chance.choice([1, 2, 3, 4, 6, None]), chance.random() < 0.6
    sides = list(
        map(list, cut_sides(*size, seed=seed, labels=labels, rotate=rotate, border=border))
    )
    if chance.random() < 0.5:
        one, other = chance.choice(sides), chance.choice(sides)
        here = chance.randrange(4)
        there = chance.choice([here, here, chance.randrange(4)])
        one[here], other[there] = other[there], one[here]
    return list(map(tuple, sides)), size, rotate


def only_sweep(monkeypatch):
    for work in "_HEAD_START", "_SIDE_WORK", "_CORE_WORK":
        monkeypatch.setattr(race, work, 0)


@pytest.fixture(
    params=["as shipped", "colliding slots", "constant restarts", "strict", "compiled", "swept"]
)
def variant(request, monkeypatch):
    if request.param == "swept":
        only_sweep(monkeypatch)
    if request.param == "colliding slots":
        monkeypatch.setattr(indexing, "_MAX_SLOT_BITS", 3)
    if request.param == "constant restarts":
        monkeypatch.setattr(portfolio, "_LEAST_WORK", 1)
        monkeypatch.setattr(portfolio, "_WORK_PER_PLACE", 10)
    if request.param == "strict":
        squares = orders.orders_for((1000, 1000), bordered=True)[:1]
        monkeypatch.setattr(portfolio, "orders_for", lambda size, bordered: squares)
    run_in_python(monkeypatch, request.param != "compiled")


def test_all_outcomes_agree_with_brute_force(variant):
    outcomes = Counter()
    for seed in range(300):
        sides, size, rotate = small_set(seed)
        result = search(sides, rotate=rotate, size=size)
        boards = all_boards(sides, *size, rotate)
        if result.outcome is SolveStatus.IMPOSSIBLE:
            assert next(boards, None) is None, seed
            outcomes["searched" if "ruled out" in str(result.diagnosis) else "counted"] += 1
            continue
        assert_solves(sides, result, rotate)
        same = set(board_turns(shown(sides, result), size[0], rotate))
        expected = Uniqueness.ONLY if same.issuperset(boards) else Uniqueness.SEVERAL
        assert uniqueness(sides, result, rotate=rotate) is expected, seed
        outcomes[expected] += 1
    assert len(outcomes) == 4
    assert min(outcomes.values()) >= 10


def test_pins_agree_with_brute_force(variant):
    outcomes = Counter()
    for seed in range(200):
        sides, size, rotate = small_set(seed)
        if rotate and len(sides) > 6:
            continue  # too many boards for brute force to rule out
        chance = random.Random(seed)
        number = min(len(sides), chance.randint(1, 2))
        places, pieces = (chance.sample(range(len(sides)), number) for _ in range(2))
        pinned = {
            place: (piece, chance.randrange(4) * rotate)
            for place, piece in zip(places, pieces, strict=True)
        }
        result = search(sides, rotate=rotate, pinned=pinning(size, pinned))
        possible = any(
            all(board[place] == turned(sides[p], t) for place, (p, t) in pinned.items())
            for board in all_boards(sides, *size, rotate)
        )
        assert result.outcome is (SolveStatus.SOLVED if possible else SolveStatus.IMPOSSIBLE), seed
        assert pins_of(result.layout, pinned) == pinned
        outcomes[possible] += 1
    assert min(outcomes[True], outcomes[False]) >= 20


def swept_boards(sides, rotate, pinned):
    kinds = group(sides, rotate, no_progress)
    for sweep in sweeps.two_sweeps(kinds, pinned.size, to_moves(pinned, kinds)):
        while sweep.run(10**9):
            layout = to_layout(sweep.best(), kinds, pinned)
            yield shown(sides, SimpleNamespace(layout=layout))


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize("size", [(2, 2), (5, 2), (3, 3), (3, 4), (4, 3), (4, 4)])
def test_the_sweep_finds_every_board_that_brute_force_finds(size, rotate):
    for seed in range(8):
        options = {"seed": seed, "labels": max(size) - 2 + rotate + seed % 2 or 1, "rotate": rotate}
        answer, sides = cut(*size, **options).layout, cut_sides(*size, **options)
        boards = set(all_boards(sides, *size, rotate))
        found = swept_boards(sides, rotate, Layout.empty(len(sides), *size))
        assert {turn for one in found for turn in board_turns(one, size[0], rotate)} == boards
        pins = pins_of(answer, random.Random(seed).sample(range(len(sides)), 2))
        held = {place: turned(sides[piece], turns) for place, (piece, turns) in pins.items()}
        found = swept_boards(sides, rotate, pinning(size, pins))
        assert Counter(found) == Counter(b for b in boards if held.items() <= set(enumerate(b)))


@pytest.mark.parametrize(
    ("size", "frame_ids", "inner_ids"),
    [((6, 6), 3, 5), ((12, 4), 4, 6), ((3, 20), 6, 5), ((9, 9), 6, 15), ((45, 3), 15, 16)],
)
def test_eternity_like_sets_take_few_rounds(size, frame_ids, inner_ids, ticking_clock, monkeypatch):
    monkeypatch.setattr(sweeps.Sweep, "compiling", lambda self: [])
    only_sweep(monkeypatch)
    sides = eternity_like(size, frame_ids, inner_ids, seed=1)
    assert_solves(sides, search(sides, rotate=True, size=size, time_limit=5), rotate=True)


def test_the_two_searches_agree_on_hard_sets(monkeypatch):
    sets = [list(map(list, eternity_like((5, 5), 3, 4 + seed % 2, seed))) for seed in range(16)]
    for sides in sets[8:]:  # a swap that no count notices
        one, other = [own for own in sides if None not in own][:2]
        one[0], other[0] = other[0], one[0]

    def verdicts():
        for sides in sets:
            result = search(sides := list(map(tuple, sides)), rotate=True)
            solved = result.outcome is SolveStatus.SOLVED
            yield uniqueness(sides, result, rotate=True) if solved else result.outcome

    monkeypatch.setattr(race, "can_sweep", lambda kinds, size: False)
    expected = list(verdicts())
    monkeypatch.undo()
    only_sweep(monkeypatch)
    assert list(verdicts()) == expected
    assert set(expected) == {SolveStatus.IMPOSSIBLE, Uniqueness.ONLY, Uniqueness.SEVERAL}


def test_a_pin_can_make_a_solution_the_only_one():
    sides = [(None, "a", None, None), (None, "a", None, "a"), (None, None, None, "a")]
    sides += [(None, "b", None, "a"), (None, "a", None, "b")]
    solution = search(sides)
    pieces = [dict(zip(SIDE_NAMES, own, strict=True)) for own in sides]
    assert uniqueness_of(gather(pieces), solution) is Uniqueness.SEVERAL
    pieces[1][PIN] = solution.layout.place_of(1) + 1
    assert uniqueness_of(gather(pieces), solution) is Uniqueness.ONLY


@pytest.mark.parametrize("pinned_count", [1, 20, 42])
@pytest.mark.parametrize("variant", ["as shipped", "swept"], indirect=True)
def test_the_rest_is_solved_around_a_part_of_the_answer(pinned_count, variant):
    options = {"seed": 2, "labels": 12, "rotate": True}
    answer, sides = cut(7, 6, **options), cut_sides(7, 6, **options)
    pinned = pins_of(answer.layout, answer.layout.places[:pinned_count])
    result = search(sides, rotate=True, pinned=pinning((7, 6), pinned))
    assert_solves(sides, result, rotate=True)
    assert pins_of(result.layout, pinned) == pinned


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (6, 1), (1, 6), (2, 2), (3, 8), (8, 3), (5, 5)])
def test_the_size_of_a_bordered_set_is_inferred(size, rotate):
    sides = cut_sides(*size, seed=1, labels=9, rotate=rotate)
    result = search(sides, rotate=rotate)
    assert_solves(sides, result, rotate)
    assert result.layout.size == ((max(size), min(size)) if rotate else size)


def test_a_turned_set_takes_either_orientation_of_its_size():
    sides = cut_sides(5, 3, seed=1, rotate=True)
    assert [search(sides, rotate=True, size=size).layout.width for size in [(5, 3), (3, 5)]] == [
        5,
        3,
    ]


@pytest.mark.parametrize(
    ("size", "labels", "rotate", "border"),
    [
        ((10, 10), 10, False, True),
        ((20, 20), 20, False, True),
        ((50, 50), 100, False, True),
        ((6, 6), 10, False, False),
        ((6, 6), 6, True, True),
        ((20, 20), 2, False, True),
        ((30, 30), 1, True, True),
        ((40, 30), None, True, False),
        ((190, 180), None, True, True),  # more IDs than a field of a pattern's key can hold
    ],
)
def test_larger_sets_are_solved(size, labels, rotate, border):
    sides = cut_sides(*size, seed=5, labels=labels, rotate=rotate, border=border)
    result = search(sides, rotate=rotate, size=size)
    assert_solves(sides, result, rotate)
    if labels is None:
        assert uniqueness(sides, result, rotate=rotate) is Uniqueness.ONLY


def test_ids_are_any_hashable_values_and_only_none_is_the_border():
    ids = [None, 0, "", "0", (1, 2), frozenset(), None]
    sides = [(None, ids[index + 1], None, ids[index]) for index in reversed(range(6))]
    assert search(sides).layout.pieces == (5, 4, 3, 2, 1, 0)


def test_two_borders_never_join():
    assert search([(None,) * 4] * 2, size=(2, 1)).outcome is SolveStatus.IMPOSSIBLE


def test_a_symmetric_piece_is_not_turned_for_nothing():
    assert search([("a",) * 4] * 4, rotate=True, size=(2, 2)).layout.turns == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("sides", "options", "reason"),
    [
        ([], {"size": (1, 1)}, "has 0 pieces"),
        (cut_sides(4, 3, seed=1), {"size": (100, 100)}, "but the set has 12"),
        (cut_sides(4, 3, seed=1), {"size": (3, 4)}, "2 pieces with a border at the left"),
        (cut_sides(4, 3, seed=1), {"size": (6, 2), "rotate": True}, "a border on one side"),
        ([(None, "a", None, None), (None, None, None, "b")], {}, "no partner"),
        ([(None, "a", None, None), (None, None, None, "b")], {"rotate": True}, "no partner"),
        ([(None, "a", "b", None)] * 4, {"rotate": True}, "no frame"),
        ([(1, 2, 3, 4), (5, 6, 7, 8)], {"size": (2, 1)}, "4 sides have no partner"),
        ([(1, 2, 3, 4), (5, 6, 7, 8)], {"size": (2, 1), "rotate": True}, "room for only 6"),
    ],
)
def test_counting_says_why_a_set_is_impossible(sides, options, reason):
    result = search(sides, **options)
    assert result.outcome is SolveStatus.IMPOSSIBLE
    assert reason in str(result.diagnosis)


@pytest.mark.parametrize(
    ("pieces", "turns"),
    [((0, 0), (0, 0)), ((HOLE, HOLE, 0), (0, 0)), ((2, HOLE), (0, 0)), ((0, HOLE), (1, 0))],
)
def test_bad_pins_are_refused(pieces, turns):
    with pytest.raises(SandsawError, match="cannot be pinned"):
        search([("a",) * 4] * 2, pinned=Layout(2, 1, pieces, turns))


@pytest.fixture
def ticking_clock(monkeypatch):
    """Time passes only when it is asked for, so a limit means the same on a busy machine."""
    ticking = SimpleNamespace(monotonic=count(step=0.005).__next__)
    monkeypatch.setattr(deadline, "time", ticking)
    monkeypatch.setattr(solver, "time", ticking)


@pytest.mark.parametrize(("size", "labels"), [((20, 20), 4), ((150, 150), 2), ((12, 60), 4)])
def test_sets_with_few_ids_are_solved_with_little_work(size, labels, ticking_clock, monkeypatch):
    run_in_python(monkeypatch, False)
    assert (
        search(cut_sides(*size, seed=2, labels=labels), time_limit=20).outcome is SolveStatus.SOLVED
    )


@pytest.mark.parametrize("swept", [False, True])
def test_a_stopped_search_gives_ever_fuller_sound_boards(swept, ticking_clock, monkeypatch):
    sides, boards = too_hard(), []
    if swept:
        sides = eternity_like((16, 8), 4, 10, seed=1)
        monkeypatch.setattr(sweeps.Sweep, "compiling", lambda self: [])
        only_sweep(monkeypatch)
    result = search(sides, rotate=True, time_limit=0.6, on_best=boards.append)
    assert result.outcome is SolveStatus.STOPPED
    placed = [board.placed for board in boards]
    assert placed == sorted(set(placed))
    assert 0 < placed[-1] <= result.layout.placed == len(set(result.layout.pieces) - {HOLE})
    lying = {
        at: piece
        for at, piece in enumerate(shown(sides, result))
        if result.layout.pieces[at] != HOLE
    }
    for place, (_, right, bottom, _) in lying.items():
        assert place + 1 not in lying or lying[place + 1][3] == right
        assert place + 16 not in lying or lying[place + 16][0] == bottom


def test_the_time_limit_holds_while_a_large_set_is_prepared(monkeypatch):
    monkeypatch.setattr(deadline, "_GRACE_SECONDS", 0)
    result = search(cut_sides(70, 70, seed=1), time_limit=0)
    assert (result.outcome, result.layout.pieces) == (SolveStatus.STOPPED, ())


def test_both_ways_round_of_a_pinned_board_share_one_time_limit(ticking_clock, monkeypatch):
    monkeypatch.setattr(solver, "explore", lambda *arguments, races: [Moves.of({})] * 50)
    pieces = cut(3, 2, seed=1, labels=2, rotate=True).pieces
    pinned = gather([pieces[0] | {PIN: 1}, *pieces[1:]])
    # Ruling out one way round takes 0.75 s on this clock.
    assert solve(pinned, rotate=True, time_limit=1).outcome is SolveStatus.STOPPED
    assert solve(pinned, rotate=True, time_limit=2).outcome is SolveStatus.IMPOSSIBLE


def test_a_wrong_board_is_never_given_as_an_answer(monkeypatch):
    wrong = Moves.of({place: 4 * place for place in range(9)})
    monkeypatch.setattr(solver, "explore", lambda *arguments, races: [wrong])
    with pytest.raises(AssertionError, match="wrong board"):
        search(cut_sides(3, 3, seed=1))


def test_the_uniqueness_question_can_run_out_of_time():
    options = {"seed": 1, "labels": 12, "rotate": True}
    answer, sides = cut(16, 16, **options), cut_sides(16, 16, **options)
    solution = search(sides, rotate=True, pinned=answer.layout)
    assert uniqueness(sides, solution, rotate=True, time_limit=0.05) is Uniqueness.STOPPED


def test_raising_from_progress_cancels():
    calls = count()

    def progress(share):
        assert 0 <= share <= 1
        if next(calls) == 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(too_hard(), rotate=True, time_limit=None, progress=progress)


def test_a_cancelled_race_leaves_no_thread(monkeypatch):
    monkeypatch.setattr(race, "_HEAD_START", 0)
    pool = ThreadPoolExecutor(2, "sweeping")
    monkeypatch.setattr(race, "ThreadPoolExecutor", lambda _: pool)

    def is_sweeping():
        return any(thread.name.startswith("sweeping") for thread in threading.enumerate())

    def progress(share):
        if is_sweeping():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(eternity_like((16, 8), 4, 10, seed=1), rotate=True, progress=progress)
    assert not is_sweeping()


def test_compiling_does_not_change_the_answer(monkeypatch):
    sides = cut_sides(6, 6, seed=3, labels=3)
    monkeypatch.setattr(portfolio, "_LEAST_WORK", 1)
    run_in_python(monkeypatch, False)
    compiled = search(sides)
    run_in_python(monkeypatch, True)
    assert search(sides) == compiled


def test_neither_threads_nor_compiling_change_the_answer_of_a_race(monkeypatch):
    sides = eternity_like((8, 6), 2, 7, seed=4)  # it has thousands of solutions
    monkeypatch.setattr(race, "_HEAD_START", 20_000)
    monkeypatch.setattr(race, "_SIDE_WORK", 5_000)
    run_in_python(monkeypatch, False)
    expected = search(sides, rotate=True)
    run_in_python(monkeypatch, True)
    monkeypatch.setattr(race, "ThreadPoolExecutor", lambda _: ThreadPoolExecutor(1))
    assert search(sides, rotate=True) == expected


def test_easy_sets_never_load_the_compiler():
    script = """
import sys
from core.base.progress import no_progress
from core.puzzle.making.cutting import cut
from core.puzzle.model.counting import Census
from core.puzzle.model.layout import Layout
from core.puzzle.search import fill_board

for size, options in [((3, 3), {"labels": 6, "border": False}), ((50, 50), {"rotate": True})]:
    pieces = cut(*size, seed=1, **options).pieces
    sides = [tuple(side or None for side in piece.values()) for piece in pieces]
    solution = fill_board(Census(sides), [Layout.empty(len(sides), *size)], "rotate" in options)
    print(solution.outcome, "numba" in sys.modules)
"""
    root = Path(__file__).parents[4]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert output.splitlines() == ["solved False"] * 2
