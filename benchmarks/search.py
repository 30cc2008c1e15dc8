"""The search beside a compiled row-by-row backtracker, on eleven families of ten seeds each.

Five families are like the Eternity community's benchmarks; in the others every seam's label is
drawn uniformly at random. Both programs get the same shuffled pieces, run warm and stop at their
first solution, which the checker verifies. The search is timed through `assemble_puzzle`, may use
two cores and must infer the size of a bordered set. The backtracker is told the size.

The backtracker gives up after a billion placements, and its time is then reported as "at least".
It sits out the family with unique IDs, for which its table would have a hundred million rows.
"""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.eternity_sets import eternity_like
from benchmarks.plain_backtracker import backtrack
from benchmarks.report import Row, seconds
from core import assemble_puzzle
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import SIDE_NAMES, Sides

SEEDS = range(1, 11)
PATIENCE = 10**9
TARGET = 2


class Family(NamedTuple):
    name: str
    size: Size
    sides: Callable[[int], list[Sides]]
    rotate: bool = True
    border: bool = True


def _eternity(size: Size, frame: int, inner: int) -> Family:
    name = f"{size[0]}×{size[1]}, {frame} + {inner} labels"
    return Family(name, size, partial(eternity_like, size, frame, inner))


def _uniform(
    name: str, side: int, labels: int | None, rotate: bool = False, border: bool = True
) -> Family:
    def sides(seed: int) -> list[Sides]:
        puzzle = cut(side, side, seed=seed, labels=labels, rotate=rotate, border=border)
        return list(gather(puzzle.pieces).sides)

    return Family(name, (side, side), sides, rotate, border)


ETERNITY_LIKE = (
    _eternity((7, 7), 2, 7),
    _eternity((7, 7), 3, 7),
    _eternity((8, 6), 2, 7),
    _eternity((12, 4), 3, 7),
    _eternity((12, 4), 4, 6),
)
UNIFORM = (
    _uniform("10×10, 10 labels", 10, 10),
    _uniform("20×20, 20 labels", 20, 20),
    _uniform("50×50, 100 labels", 50, 100),
    _uniform("borderless 6×6, 10 labels", 6, 10, border=False),
    _uniform("turned 7×7, 6 labels", 7, 6, rotate=True),
)
UNIQUE_IDS = _uniform("turned 50×50, unique IDs", 50, None, rotate=True)


def rows(options: Namespace) -> Iterator[Row]:
    _time_search(ETERNITY_LIKE[0], seed=1)  # long enough for both loops to be compiled
    _time_backtracker(UNIFORM[0], seed=1)
    yield from _race("Eternity-like", ETERNITY_LIKE, TARGET)
    yield from _race("uniform", UNIFORM, None)
    yield Row(UNIQUE_IDS.name, f"{sum(_time_search(UNIQUE_IDS, seed) for seed in SEEDS):.2f} s")


def _race(name: str, families: tuple[Family, ...], target: int | None) -> Iterator[Row]:
    total, plain_total, all_ended = 0.0, 0.0, True
    for family in families:
        own = sum(_time_search(family, seed) for seed in SEEDS)
        times, ended = zip(*(_time_backtracker(family, seed) for seed in SEEDS), strict=True)
        yield Row(family.name, _compared(own, sum(times), all(ended)))
        total, plain_total = total + own, plain_total + sum(times)
        all_ended &= all(ended)
    job, measured = f"all {name} families", _compared(total, plain_total, all_ended)
    met = plain_total >= target * total if target else None
    yield Row(job, measured, f"{target}×" if target else "", met)


def _compared(own: float, plain: float, ended: bool) -> str:
    at_least = "" if ended else "at least "
    return f"{own:.2f} s; backtracker {at_least}{plain:.3f} s: {at_least}{plain / own:.2f}×"


def _time_search(family: Family, seed: int) -> float:
    pieces = [dict(zip(SIDE_NAMES, own, strict=True)) for own in family.sides(seed)]
    size = None if family.border else family.size
    return seconds(lambda: assemble_puzzle(pieces, rotate=family.rotate, size=size), repeats=1)


def _time_backtracker(family: Family, seed: int) -> tuple[float, bool]:
    """The time taken, and whether it found a solution."""
    sides = family.sides(seed)
    start = time.perf_counter()
    layout = backtrack(sides, family.size, family.rotate, PATIENCE)
    spent = time.perf_counter() - start
    for fault in faults(sides, layout, rotate=family.rotate) if layout else ():
        raise AssertionError(f"The backtracker gave a wrong board. {fault}")
    return spent, layout is not None
