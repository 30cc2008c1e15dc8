"""The search and its count, under every rule, against trying each piece in each place."""

import random
from dataclasses import replace

import pytest

from core.puzzle.assembly.solving import solve
from core.puzzle.making.cutting import cut
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import SIDE_NAMES, turned
from core.puzzle.model.solution import SolveStatus
from core.puzzle.search import race, solutions
from core.puzzle.search.solutions import count_solutions

# "bank" has two meanings, and "hotel" is its own answer.
PAIRS = (("bank", "Ufer"), ("bank", "Bank"), ("bench", "Bank"), ("hotel", "hotel"), ("4!", "24"))
RULES = {
    "equal": ({}, [("a", "a"), ("b", "b")]),
    "names": ({"halves": "head,tail"}, [("a/head", "a/tail"), ("b/head", "b/tail"), ("c", "c")]),
    "sign": ({"halves": "sign"}, [(1, -1), (2, -2)]),
    "case": ({"halves": "case"}, [("A", "a")]),
    "pairs": ({"pairs": PAIRS}, PAIRS),
}


def random_set(chance, size, seams, rotate, border):
    """One that was cut from a board; and one time in four, with a side changed."""
    made = cut(*size, seed=chance.getrandbits(30), rotate=rotate, border=border)
    halves = {}
    for piece in made.pieces:
        for name in (name for name in SIDE_NAMES if piece[name]):
            piece[name] = halves.setdefault(
                piece[name], chance.sample(chance.choice(seams), 2)
            ).pop()
    if chance.random() < 0.25:
        piece = chance.choice(made.pieces)
        piece[chance.choice([n for n in SIDE_NAMES if piece[n]])] = chance.choice(seams)[0]
    return gather(made.pieces)


def brute_force(sides, width, height, rotate, seams):
    fits, found = {*seams, *(seam[::-1] for seam in seams)}, set()
    bordered = any(None in own for own in sides)

    def extend(board, stock):
        if not stock:
            rows = [board[y * width : (y + 1) * width] for y in range(height)]
            ways = []
            for _ in range(4 if rotate else 1):
                ways.append(repr(rows))
                rows = [[turned(own, 1) for own in row] for row in zip(*rows[::-1], strict=True)]
            found.add(min(ways))
        y, x = divmod(len(board), width)
        rim = [y == 0, x == width - 1, y == height - 1, x == 0]
        for own in set(stock):
            rest = list(stock)
            rest.remove(own)
            for lying in {turned(own, turns) for turns in range(4 if rotate else 1)}:
                if (
                    (not bordered or [side is None for side in lying] == rim)
                    and (not x or (board[-1][1], lying[3]) in fits)
                    and (not y or (board[-width][2], lying[0]) in fits)
                ):
                    extend([*board, lying], rest)

    extend([], sides)
    return len(found)


def check(rule, size, rotate, border, seeds):
    options, seams = RULES[rule]
    counts = []
    for seed in seeds:
        pieces = replace(random_set(random.Random(seed), size, seams, rotate, border), **options)
        solution, count = solve(pieces, rotate=rotate, size=size), 0
        if solution.outcome is SolveStatus.SOLVED:
            found = count_solutions(pieces, solution, rotate=rotate)
            assert found.complete and len(set(found.boards)) == min(found.total, 1000)
            count = found.total
        else:
            assert solution.diagnosis.total
        assert count == brute_force(pieces.sides, *size, rotate, seams), seed
        counts.append(count)
    return counts


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("size", "rotate", "border"),
    [
        ((4, 3), False, True),
        ((3, 3), True, True),
        ((4, 2), True, True),
        ((3, 2), False, False),
        ((2, 2), True, False),
        ((3, 1), True, False),
    ],
)
def test_counts_agree_with_brute_force(rule, size, rotate, border):
    assert max(check(rule, size, rotate, border, range(12))) >= 1


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [(4, 3), (3, 3)])
def test_so_do_those_of_the_row_sweep_alone(monkeypatch, rule, size):
    for name in ("_HEAD_START", "_SIDE_WORK", "_CORE_WORK"):
        monkeypatch.setattr(race, name, 0)
    monkeypatch.setattr(solutions, "_FEW", 10**9)
    assert max(check(rule, size, True, True, range(3))) >= 1


def test_a_count_that_runs_out_of_time_says_at_least():
    pieces = gather(cut(7, 7, seed=1, labels=2).pieces)
    found = count_solutions(pieces, solve(pieces), time_limit=0)
    assert (found.complete, found.in_words()) == (False, f"at least {found.total}")
