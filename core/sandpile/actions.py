"""What can be asked of the table, as values that wait in its queue."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress, no_progress
from core.sandpile.checks import Counts
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile


@dataclass(eq=False)
class Subject:
    """What a line of work is called, and the document that Save may overwrite."""

    title: str = ""
    document: Path | None = None


@dataclass(eq=False)
class Drop:
    """Actions in a row with the same `gesture` make one undo step."""

    x: int
    y: int
    grains: int = 1
    gesture: object = None
    shown: bool = False
    joined: bool = False  # it landed in another cascade


@dataclass(eq=False)
class Change:
    """`make` runs in a job. If it gives an unstable heap, the cascade is played."""

    label: str
    make: Callable[[Sandpile, Progress], Sandpile | Heap]
    subject: Subject | None = None  # None carries on with the present one
    gesture: object = None
    on_shown: Callable[[], object] | None = None
    on_abandoned: Callable[[], object] | None = None
    promise: Callable[[], Sandpile | Heap] | None = None  # what `make` gives, if quick to tell
    shown: bool = False


@dataclass(eq=False)
class Travel:
    """Undo, or redo."""

    back: bool


@dataclass(eq=False)
class Peek:
    """Hands on the pile as it is once the actions before this one are done."""

    call: Callable[[Sandpile], object]


@dataclass(eq=False)
class Save(Peek):
    """A peek that writes the pile to `path`, or with None to its subject's document."""

    path: Path | None = None


Action = Drop | Change | Travel | Peek


class Plan(NamedTuple):
    """A pile, and what is yet to be done to it."""

    pile: Sandpile
    subject: Subject
    steps: tuple[Drop | Change, ...] = ()

    def then(self, step: Drop | Change) -> "Plan":
        subject = step.subject if isinstance(step, Change) else None
        return Plan(self.pile, subject or self.subject, (*self.steps, copy(step)))

    def sand(self, *, patient: bool = False) -> Heap:
        """Sand that settles to the pile that the steps will leave. Safe on any thread.

        A change that makes no promise may take long, so it is left out unless `patient`.
        """
        board, heights = self.pile.board, cast(Counts, self.pile.heights)
        for step in self.steps:
            if isinstance(step, Drop):
                if step.x < board.width and step.y < board.height:
                    heights = _with_drop(heights, step)
            elif step.promise or patient:
                with suppress(SandsawError):
                    made = (
                        step.promise()
                        if step.promise
                        else step.make(Sandpile(heights, board=board), no_progress)
                    )
                    board, heights = made.board, made.heights
        return Heap(heights, board)


def _with_drop(heights: Counts, drop: Drop) -> Counts:
    heights = heights if heights.flags.writeable else heights.astype(np.int64)
    heights[drop.y, drop.x] = min(heights[drop.y, drop.x] + drop.grains, MAX_GRAINS)
    return heights


def plan_after(plans: list[Plan], present: int, gesture: object, waiting: Iterable[Action]) -> Plan:
    """Where the `waiting` actions lead.

    `plans[present]` was made by `gesture`, and the others are those that undo and redo can reach.
    """
    for action in waiting:
        if isinstance(action, Travel):
            target = present + (-1 if action.back else 1)
            if 0 <= target < len(plans):
                present, gesture = target, None
        elif not isinstance(action, Peek):
            following = plans[present].then(action)
            if action.gesture is None or action.gesture is not gesture:
                present += 1
            plans, gesture = [*plans[:present], following], action.gesture
    return plans[present]
