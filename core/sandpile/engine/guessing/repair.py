"""Turning any guess at the odometer into the exact one.

The true odometer is the least field that leaves every cell stable. Toppling from a start gives the
least stable field at or above that start. If every cell toppled, the start held nothing up, so the
outcome is the true odometer; if not, start again from lower down.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Domain
from core.sandpile.engine.folding.passes import Array, fill, over_rows
from core.sandpile.engine.sweeping.sweeps import topple

# A start that is too high costs only a round's passes over the arrays, and one too low costs
# topplings. So a dome is taken off in steps, whose best size is the root of its height times this.
_ROUND_COST = 7


@dataclass(frozen=True)
class Problem:
    """A pile to settle. With `recurrent`, cells may also topple a negative number of times,
    which leads to the one recurrent pile of its class."""

    heights: Array
    grid: Domain
    recurrent: bool = False

    def after(self, odometer: Array, rows: slice) -> Array:
        """The int64 heights of these rows once each cell has toppled `odometer` times."""
        start = self.grid.off_sinks(self.heights[rows], rows).astype(np.int64)
        start -= self.grid.laplacian(odometer, rows)
        return start


class Effort(NamedTuple):
    overshoot: int  # how far the guess was too high, at worst
    topplings: int


def repair(
    problem: Problem,
    guess: Array,
    forecast: Effort,
    progress: Progress,
    margin: int | None = None,
    dome: Array | None = None,
) -> Effort:
    """Make the int64 `guess` exact, in place. The other arguments affect only the time.

    The guess is lowered evenly, unless a positive `dome` says by how much at least it is too high.
    That is overwritten.
    """
    drop: Any = margin or forecast.overshoot + problem.grid.span // 16 + 4
    lowered = toppled = 0
    if dome is not None:
        drop, step = dome, math.sqrt(_ROUND_COST * int(dome.max()))

    def tally(more: int) -> None:
        # The forecast is rough, so the share slows down near the end and never gets there.
        progress(1 - (1 + (toppled + more) / forecast.topplings) ** -2)

    def next_drop(rows: slice) -> Array:
        """Mostly in the shape of what stayed down, which is where the start was too high."""
        stayed = np.maximum(drop[rows] - counts[rows], 0)
        return np.asarray(stayed * (step / deepest) + (step / 3 + 1))

    while True:
        _lower(problem, guess, np.broadcast_to(drop, guess.shape), progress)
        lowered += (deepest := int(np.max(drop)))
        counts = topple(lambda rows: problem.after(guess, rows), problem.grid, tally)
        fewest, added = _raise(problem, guess, counts, progress)
        toppled += added
        if fewest > 0:
            return Effort(max(lowered - fewest, 0), toppled)
        if dome is None:
            drop = lowered // 2
        else:
            step *= 1.02  # so that even a guess that is far out takes few rounds
            fill(drop, next_drop, progress)
        del counts  # frees the array before the next round makes another as large


def _lower(problem: Problem, odometer: Array, drop: Array, progress: Progress) -> None:
    def lowered(rows: slice) -> Array:
        block = problem.grid.off_sinks(odometer[rows] - drop[rows], rows)
        return block if problem.recurrent else np.maximum(block, 0)

    fill(odometer, lowered, progress)


def _raise(problem: Problem, odometer: Array, counts: Array, progress: Progress) -> tuple[int, int]:
    """Add `counts`. Give their least, among cells that could have started lower, and their sum."""
    sinks = problem.grid.sinks

    def add(rows: slice) -> tuple[int, int]:
        is_free = odometer[rows] > 0 if not problem.recurrent else sinks is None or ~sinks[rows]
        odometer[rows] += counts[rows]
        return int(counts[rows].min(where=is_free, initial=2**62)), int(counts[rows].sum())

    fewest, sums = zip(*over_rows(odometer.shape, add, progress), strict=True)
    return min(fewest), sum(sums)
