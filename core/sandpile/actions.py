"""What can be asked of the table, as values that wait in its queue."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np

from core.errors import SandsawError
from core.limits import MAX_GRAINS
from core.progress import Progress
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
    promise: Callable[[], Sandpile | Heap] | None = (
        None  # what `make` gives, if that is quick to tell
    )
    shown: bool = False


@dataclass(eq=False)
class Travel:
    """Undo, or redo."""

    back: bool


@dataclass(eq=False)
class Look:
    """Hands on the pile as it is once the actions before this one are done."""

    call: Callable[[Sandpile], object]


Action = Drop | Change | Travel | Look


Plan = tuple[Sandpile, tuple[Drop | Change, ...]]
"""A pile, and what is yet to be done to it."""


def promised_sand(
    piles: list[Sandpile], present: int, gesture: object, waiting: Iterable[Action]
) -> Callable[[], Heap]:
    """A function, safe on any thread, for sand that settles to the pile that `waiting` will leave.

    `piles[present]` was made by `gesture`, and the others are those that undo and redo can reach.
    Changes that make no promise are left out.
    """
    plans: list[Plan] = [(pile, ()) for pile in piles]
    for action in waiting:
        if isinstance(action, Travel):
            target = present + (-1 if action.back else 1)
            if 0 <= target < len(plans):
                present, gesture = target, None
        elif not isinstance(action, Look):
            pile, steps = plans[present]
            present += action.gesture is None or action.gesture is not gesture
            plans[present:], gesture = [(pile, (*steps, copy(action)))], action.gesture
    return partial(_carried_out, *plans[present])


def _carried_out(pile: Sandpile, steps: tuple[Drop | Change, ...]) -> Heap:
    board, heights = pile.board, cast(Counts, pile.heights)
    for step in steps:
        if isinstance(step, Change):
            with suppress(SandsawError):
                if step.promise is not None:
                    heap = step.promise()
                    board, heights = heap.board, heap.heights
        elif step.x < board.width and step.y < board.height:
            heights = heights if heights.flags.writeable else heights.astype(np.int64)
            heights[step.y, step.x] = min(heights[step.y, step.x] + step.grains, MAX_GRAINS)
    return Heap(heights, board)
