"""Turning any guess at the odometer into the exact one.

The true odometer is the least field that leaves every cell stable. Toppling from a start gives the
least stable field at or above that start. If every cell toppled, the start held nothing up, so the
outcome is the true odometer; if not, start again from lower down.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.progress import Progress
from core.sandpile.engine.grid import Grid
from core.sandpile.engine.passes import Array, fill, over_rows
from core.sandpile.engine.sweeps import topple


@dataclass(frozen=True)
class Problem:
    """A pile to settle. With `recurrent`, cells may also topple a negative number of times,
    which leads to the one recurrent pile of its class."""

    heights: Array
    grid: Grid
    recurrent: bool = False

    def after(self, odometer: Array, rows: slice) -> Array:
        """The int64 heights of these rows once each cell has toppled `odometer` times."""
        start = self.grid.off_sinks(self.heights[rows], rows).astype(np.int64)
        start -= self.grid.laplacian(odometer, rows)
        return start


@dataclass(frozen=True)
class Forecast:
    """What a repair is expected to take. It affects only the time and the progress shown."""

    overshoot: int  # how far the guess is too high, at most
    step: int  # how much lower to try next, if it was higher still
    topplings: float


def repair(problem: Problem, guess: Array, forecast: Forecast, progress: Progress) -> int:
    """Make the int64 `guess` exact, in place, and return the topplings that this took."""
    toppled = lowered = 0
    drop = forecast.overshoot

    def tally(more: int) -> None:
        progress(math.tanh((toppled + more) / forecast.topplings))

    while True:
        _lower(problem, guess, drop, progress)
        counts = topple(lambda rows: problem.after(guess, rows), problem.grid, tally)
        is_exact, added = _raise(problem, guess, counts, progress)
        del counts
        toppled += added
        if is_exact:
            return toppled
        lowered += drop
        drop = max(forecast.step, lowered // 3)


def _lower(problem: Problem, odometer: Array, drop: int, progress: Progress) -> None:
    def lowered(rows: slice) -> Array:
        block = problem.grid.off_sinks(odometer[rows] - drop, rows)
        return block if problem.recurrent else np.maximum(block, 0)

    fill(odometer, lowered, progress)


def _raise(
    problem: Problem, odometer: Array, counts: Array, progress: Progress
) -> tuple[bool, int]:
    """Add `counts`. Say whether every cell toppled that could have started lower, and how often."""

    def add(rows: slice) -> tuple[bool, int]:
        idle = counts[rows] == 0
        if not problem.recurrent:
            idle &= odometer[rows] > 0
        odometer[rows] += counts[rows]
        return not problem.grid.off_sinks(idle, rows).any(), int(counts[rows].sum())

    verdicts, sums = zip(*over_rows(odometer.shape, add, progress), strict=True)
    return all(verdicts), sum(sums)
