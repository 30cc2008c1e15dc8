"""Saved moments of a cascade, so that it can go backwards in bounded memory."""

import math
from bisect import bisect_right, insort
from operator import attrgetter
from typing import NamedTuple

from core.sandpile.model.checks import Counts
from core.sandpile.model.window import Window

MAX_BYTES = 2**26
MAX_COUNT = 128

_STEP = attrgetter("step")


class StepTotals(NamedTuple):
    """How far a cascade has come. Only the cells of `touched` differ from the start."""

    step: int
    topplings: int
    area: int
    lost: int
    touched: Window


class Checkpoint(NamedTuple):
    """The totals of a step, with the heights and the odometer of its touched window."""

    totals: StepTotals
    heights: Counts
    odometer: Counts

    @property
    def step(self) -> int:
        return self.totals.step

    @property
    def bytes(self) -> int:
        return self.heights.nbytes + self.odometer.nbytes


class Checkpoints:
    """Keeps the first for ever, and thins out the rest, most of all far from the newest."""

    def __init__(self, first: Checkpoint) -> None:
        self._kept = [first]
        self._bytes = 0

    def at_or_before(self, step: int) -> Checkpoint:
        return self._kept[bisect_right(self._kept, step, key=_STEP) - 1]

    def add(self, checkpoint: Checkpoint) -> None:
        if self.at_or_before(checkpoint.step).step == checkpoint.step:
            return
        insort(self._kept, checkpoint, key=_STEP)
        self._bytes += checkpoint.bytes
        while self._bytes > MAX_BYTES or len(self._kept) > MAX_COUNT:
            self._bytes -= self._kept.pop(self._least_missed(checkpoint.step)).bytes

    def _least_missed(self, cursor: int) -> int:
        """Gaps grow with the root of the distance: short steps back are quick, long ones fair."""
        steps = [checkpoint.step for checkpoint in self._kept]
        costs = [
            (after - before) / math.sqrt(abs(step - cursor) + 1)
            for before, step, after in zip(steps, steps[1:], steps[2:], strict=False)
        ]
        return 1 + costs.index(min(costs)) if costs else 1
