"""Turning any guess at the odometer into the exact one.

The true odometer is the least field that leaves every cell stable. Toppling from a start gives the
least stable field at or above that start. If every cell toppled, the start held nothing up, so the
outcome is the true odometer; if not, start again from lower down.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Domain
from core.sandpile.engine.folding.passes import Array, fill, over_rows
from core.sandpile.engine.sweeping.sweeps import topple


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
    problem: Problem, guess: Array, forecast: Effort, progress: Progress, margin: int | None = None
) -> Effort:
    """Make the int64 `guess` exact, in place. `forecast` and `margin` affect only the time."""
    drop = margin or forecast.overshoot + problem.grid.span // 16 + 4
    lowered = toppled = 0

    def tally(more: int) -> None:
        # The forecast is rough, so the share slows down near the end and never gets there.
        progress(1 - (1 + (toppled + more) / forecast.topplings) ** -2)

    while True:
        _lower(problem, guess, drop, progress)
        lowered += drop
        counts = topple(lambda rows: problem.after(guess, rows), problem.grid, tally)
        fewest, added = _raise(problem, guess, counts, progress)
        del counts  # frees the array before the next round makes another as large
        toppled += added
        if fewest > 0:
            return Effort(max(lowered - fewest, 0), toppled)
        drop = lowered // 2


def _lower(problem: Problem, odometer: Array, drop: int, progress: Progress) -> None:
    def lowered(rows: slice) -> Array:
        block = problem.grid.off_sinks(odometer[rows] - drop, rows)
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
