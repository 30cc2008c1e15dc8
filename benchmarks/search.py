"""The search beside a plain row-by-row backtracker, on six families of ten seeds each.

Every seam's label is drawn uniformly at random. Both programs get the same shuffled pieces and
stop at their first solution, which the checker then verifies. The search is timed warm, from the
list of sides to its verified answer, and must infer the size of a bordered set. The backtracker
is told the size. It is plain Python with a dictionary from (top, left) to the pieces that fit.

A backtracker run is capped at a minute, and a capped run counts as a minute. A family's runs end
early once they add up to ten times the search's total for all families, since the target is then
proved. Its time is reported as "at least" in both cases.
"""

import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from benchmarks.report import Row
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.layout import Layout
from core.puzzle.model.sides import BOTTOM, RIGHT, Sides, turned
from core.puzzle.search.solver import search

SEEDS = range(1, 11)
CAP_SECONDS = 60
TARGET = 10

Moves = list[tuple[int, int, Sides]]
"""Pieces as (index, turns, sides as they then lie)."""


class Family(NamedTuple):
    name: str
    side: int
    labels: int | None
    rotate: bool = False
    border: bool = True

    def sides(self, seed: int) -> list[Sides]:
        _, side, labels, rotate, border = self
        pieces = cut(side, side, seed=seed, labels=labels, rotate=rotate, border=border).pieces
        return [
            (p["top"] or None, p["right"] or None, p["bottom"] or None, p["left"] or None)
            for p in pieces
        ]


FAMILIES = (
    Family("10×10, 10 labels", 10, 10),
    Family("20×20, 20 labels", 20, 20),
    Family("50×50, 100 labels", 50, 100),
    Family("borderless 6×6, 10 labels", 6, 10, border=False),
    Family("turned 7×7, 6 labels", 7, 6, rotate=True),
    Family("turned 50×50, unique IDs", 50, None, rotate=True),
)


def rows(options: Namespace) -> Iterator[Row]:
    _time_search(FAMILIES[4], seed=1)  # long enough for the loop to be compiled
    runs = {family: [_time_search(family, seed) for seed in SEEDS] for family in FAMILIES}
    total = sum(seconds for results in runs.values() for seconds, _ in results)
    plain_total, all_exact = 0.0, True
    for family, results in runs.items():
        times, verdicts = zip(*results, strict=True)
        plain, exact = _time_backtracker(family, TARGET * total)
        plain_total, all_exact = plain_total + plain, all_exact and exact
        yield Row(
            family.name,
            f"{sum(verdicts)} of {len(SEEDS)} solved in {sum(times):.2f} s "
            f"(slowest {max(times):.3f} s); backtracker {_at_least(exact)}{plain:.2f} s",
            "all solved",
            all(verdicts),
        )
    yield Row(
        "all families",
        f"{total:.1f} s, {_at_least(all_exact)}{plain_total / total:.0f}× the backtracker's speed",
        f"{TARGET}×",
        plain_total >= TARGET * total,
    )


def backtrack(sides: list[Sides], family: Family, deadline: float) -> Moves | None:
    """The first solution in row order, or None once the deadline has passed."""
    width, count = family.side, len(sides)
    fitting = _index(sides, family)
    ends = [
        (family.border and place % width == width - 1, family.border and place >= count - width)
        for place in range(count)
    ]
    board: Moves = []
    used = [False] * count
    options = [iter(fitting[None, None, ends[0]])]
    steps = 0
    while len(board) < count:
        for move in options[-1]:
            if not used[move[0]]:
                used[move[0]] = True
                board.append(move)
                place = len(board)
                top = board[-width][2][BOTTOM] if place >= width else None
                left = move[2][RIGHT] if place % width else None
                options.append(iter(fitting[top, left, ends[place % count]]))
                break
        else:
            options.pop()
            used[board.pop()[0]] = False
            steps += 1
            if steps % 65_536 == 0 and time.perf_counter() > deadline:
                return None
    return board


def _index(sides: list[Sides], family: Family) -> dict[Hashable, Moves]:
    """By top, left, and whether right and bottom are borders. None stands for the rim."""
    fitting = defaultdict[Hashable, Moves](list)
    for piece, original in enumerate(sides):
        for turns in range(4 if family.rotate else 1):
            top, right, bottom, left = lying = turned(original, turns)
            starts = [(top, left)]
            if not family.border:
                starts += [(None, left), (top, None), (None, None)]
            for start in starts:
                fitting[*start, (right is None, bottom is None)].append((piece, turns, lying))
    return fitting


def _time_search(family: Family, seed: int) -> tuple[float, bool]:
    sides = family.sides(seed)
    size = family.side, family.side
    start = time.perf_counter()
    result = search(Census(sides), rotate=family.rotate, size=None if family.border else size)
    seconds = time.perf_counter() - start
    return seconds, not any(faults(sides, result.layout, rotate=family.rotate))


def _time_backtracker(family: Family, enough: float) -> tuple[float, bool]:
    """The family's summed time, and whether every run went to its end."""
    total, exact = 0.0, True
    for seed in SEEDS:
        if total >= enough:
            return total, False
        sides = family.sides(seed)
        start = time.perf_counter()
        board = backtrack(sides, family, start + CAP_SECONDS)
        total += time.perf_counter() - start
        if board is None:
            exact = False
            continue
        pieces, turns = (move[0] for move in board), (move[1] for move in sorted(board))
        layout = Layout(family.side, family.side, tuple(pieces), tuple(turns))
        for fault in faults(sides, layout, rotate=family.rotate):
            raise AssertionError(f"The backtracker gave a wrong board. {fault}")
    return total, exact


def _at_least(exact: bool) -> str:
    return "" if exact else "at least "
