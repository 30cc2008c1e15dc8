"""A cascade on show: which step is seen, and how fast the steps should pass."""

import math
from typing import Any, Literal

import numpy as np

from core.sandpile.cascade import Cascade, Outcome
from core.sandpile.hand_cascade import HandCascade
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells
from core.sandpile.model.rules import BTW, MANNA
from core.sandpile.random_cascade import RandomCascade, cascade_of_drop
from core.sandpile.random_pile import Pile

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
        self.ending: Pile | None = None
        self.outcome: Outcome | None = None
        self.skipping = False
        self.is_part = False  # it may start in the middle of another, so only it has its figures
        self._steps_before = 0
        self._furthest = 0

    def with_drop(self, *drop: Any) -> "Timeline":
        """What follows when grains land on the step now seen. The order changes no result."""
        source = self.ending if self._skipped and self.ending else self.cascade
        joined = Timeline(cascade_of_drop(source, *drop))
        joined._steps_before = 0 if self.at_end else self._steps_before + self.step
        joined.is_part = True
        return joined

    @property
    def hand(self) -> HandCascade | None:
        """Its cascade, if that is toppled by hand."""
        return self.cascade if isinstance(self.cascade, HandCascade) else None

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
    def toppling(self) -> tuple[Cells, Cells]:
        return (_NO_CELLS, _NO_CELLS) if self._skipped else self.cascade.toppling

    @property
    def rule(self) -> str:
        return self.cascade.first.rule if isinstance(self.cascade, RandomCascade) else BTW

    @property
    def targets(self) -> Cells | None:
        """Under Manna's rule, where the two grains of each toppling cell go."""
        if isinstance(self.cascade, RandomCascade) and self.rule == MANNA and not self._skipped:
            return self.cascade.targets
        return None

    @property
    def grains(self) -> int:
        return self.ending.grains if self._skipped and self.ending else self.cascade.grains

    @property
    def steps_per_second(self) -> float:
        """Three steps take 1.3 seconds, 1,000 take 11 and a million take 25."""
        growing = _SLOWEST * (1 + (self._steps_before + self.step) / _EASY_STEPS)
        if not self.duration:
            return growing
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
