"""A cascade on show: which step is seen, and how fast the steps should pass."""

import math
from typing import Literal

import numpy as np

from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule
from core.sandpile.piles.cascade import Cascade, cascade_of_drop
from core.sandpile.piles.sand import Sand
from core.sandpile.piles.steppers import ByHand, Outcome

Kind = Literal["action", "replay", "burning", "film"]
"""Only the cascade of an action ends in the session's pile; the others are shown over it."""

_SLOWEST = 2.0  # steps a second
_EASY_STEPS = 4  # up to about this many pass at the slowest rate

_NO_CELLS = np.zeros(0, np.intp)


class Timeline:
    """A cascade, and its end once somebody has worked that out. Skipping leaves the cursor."""

    def __init__(self, cascade: Cascade, kind: Kind = "action") -> None:
        self.cascade = cascade
        self.kind = kind
        self.ending: Sand | None = None
        self.outcome: Outcome | None = None
        self.skipping = False
        self.is_part = False  # it may start in the middle of another, so only it has its figures
        self.pace = 0.0  # steps a second, if they come with words to read
        self._steps_before = 0
        self._furthest = 0

    def with_drop(self, cell: int, grains: int) -> "Timeline":
        """What follows when grains land on the step now seen. The order changes no result."""
        source = self.ending if self._skipped and self.ending else self.cascade
        joined = Timeline(cascade_of_drop(source, cell, grains))
        joined._steps_before = 0 if self.at_end else self._steps_before + self.step
        joined.is_part = True
        return joined

    @property
    def hand(self) -> ByHand | None:
        """Its stepper, if it is toppled by hand."""
        return hand if isinstance(hand := self.cascade.stepper, ByHand) else None

    def finish_with(self, outcome: Outcome) -> None:
        self.outcome, self.ending = outcome, outcome.pile

    @property
    def duration(self) -> int | None:
        """The number of steps, if it is known yet."""
        counted = self.outcome.duration if self.outcome else None
        return self.cascade.duration if counted is None else counted

    @property
    def length(self) -> int:
        """The duration, or until that is known a round number of steps well ahead."""
        return 2 << self._furthest.bit_length() if self.duration is None else self.duration

    @property
    def step(self) -> int:
        return self.length if self._skipped else self.cascade.step

    @property
    def at_end(self) -> bool:
        return self._skipped or self.cascade.finished

    @property
    def heights(self) -> Counts:
        return (
            self.ending.raw_heights if self._skipped and self.ending else self.cascade.raw_heights
        )

    @property
    def odometer(self) -> Counts:
        return (
            self.outcome.odometer if self._skipped and self.outcome else self.cascade.raw_odometer
        )

    @property
    def toppling(self) -> Cells:
        return _NO_CELLS if self._skipped else self.cascade.next_cells

    @property
    def unstable(self) -> Cells:
        """Those of `toppling`, and in a cascade by hand the others that wait."""
        return _NO_CELLS if self._skipped else self.cascade.unstable_cells

    @property
    def rule(self) -> Rule:
        return self.cascade.stepper.chance.rule

    @property
    def grains(self) -> int:
        return self.ending.grains if self._skipped and self.ending else self.cascade.grains

    @property
    def steps_per_second(self) -> float:
        """Three steps take 1.3 seconds, 1,000 take 11 and a million take 25."""
        growing = _SLOWEST * (1 + (self._steps_before + self.step) / _EASY_STEPS)
        if self.pace or not self.duration:
            return self.pace or growing
        steps = (self._steps_before + self.duration) / _EASY_STEPS
        return _SLOWEST * steps / math.log1p(steps)

    def seek(self, step: int, seconds: float) -> bool:
        """Move towards `step` for about `seconds`; True once there, or at the end."""
        is_last = self.duration is not None and step >= self.duration
        self.skipping = is_last and bool(self.outcome) and not self.hand  # whose end is the point
        if self.skipping:
            return True
        reached = self.cascade.seek(step, seconds=seconds)
        self._furthest = max(self._furthest, reached)
        return reached == step or self.cascade.finished

    @property
    def _skipped(self) -> bool:
        return self.skipping and self.ending is not None
