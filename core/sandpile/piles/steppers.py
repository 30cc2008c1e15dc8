"""The ways in which a cascade can go from one step to the next.

Arrays have rows and columns here, so that a window can index them. A graph's have a single row.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, part_of
from core.sandpile import engine
from core.sandpile.engine import stepping
from core.sandpile.engine.stepping import Front
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells
from core.sandpile.model.window import NOWHERE, Window
from core.sandpile.piles.pile import settled_in_steps, settled_pile
from core.sandpile.piles.sand import NO_CHANCE, Chance, Sand

# Up to both of these `outcome` counts the steps, even where the engine would be quicker.
_MOST_COUNTED_TOPPLINGS = 20_000_000
_TALLEST_COUNTED = 100_000


class Outcome(NamedTuple):
    """The end of a cascade. `duration` is None if there were too many steps to count."""

    pile: Sand
    odometer: NDArray[np.int64]
    topplings: int
    area: int
    lost: int
    duration: int | None


class Moment(NamedTuple):
    """A cascade after `step` steps. A stepper changes the arrays in place."""

    heights: Counts
    odometer: Counts
    step: int


class Stepper(ABC):
    can_leap = True  # whether `leap` works, and whether the steps are the same every time

    def __init__(self, board: AnyBoard, chance: Chance) -> None:
        self.board, self.chance = board, chance

    @abstractmethod
    def front_within(self, window: Window, now: Moment) -> Front:
        """The cells that can topple next, of heights that are stable outside `window`."""

    @abstractmethod
    def topple(self, front: Front, now: Moment) -> tuple[Front, int, int]:
        """Take one step. Give the next front, the area gained and the grains lost."""

    @abstractmethod
    def outcome(self, start: Counts, front: Front, progress: Progress) -> Outcome:
        """The end, by the quickest way. It changes nothing, so any thread may ask."""

    def leap(self, front: Front, now: Moment, steps: int, progress: Progress) -> Outcome:
        """Up to `steps` in one go. It changes nothing, and its pile may be unstable."""
        before = self.sand_at(now)
        after, taken = settled_in_steps(before, progress, steps)
        odometer = np.subtract(after.turns, before.turns).reshape(self.board.shape)
        figures = int(odometer.sum()), int(np.count_nonzero(odometer)), before.grains - after.grains
        return Outcome(after, odometer, *figures, taken)

    def toppling(self, front: Front, now: Moment) -> Cells:
        """The numbers of the cells that topple in the next step."""
        return front.listed(now.heights.shape[1])

    def turns(self, now: Moment, cells: Cells | slice = slice(None)) -> Counts:
        made, before = now.odometer.reshape(-1)[cells].astype(np.int64), self.chance.turns
        return made if before is None else made + before[cells]

    def sand_at(self, now: Moment) -> Sand:
        turns = None if self.chance.rule.has_group else self.turns(now)
        heights = now.heights.reshape(self.board.shape)
        return Sand(heights, self.board, self.chance._replace(turns=turns))


class Parallel(Stepper):
    """Every unstable cell topples once, by the engine's quick ways to the ordinary rule."""

    def front_within(self, window: Window, now: Moment) -> Front:
        return stepping.front_within(window, now.heights, self.board)

    def topple(self, front: Front, now: Moment) -> tuple[Front, int, int]:
        return stepping.step(front, now.heights, now.odometer, self.board)

    def leap(self, front: Front, now: Moment, steps: int, progress: Progress) -> Outcome:
        heights, unstable = now.heights.reshape(self.board.shape), front.few(now.heights.shape[1])
        run = engine.run_steps(heights, self.board, unstable, engine.Limits(steps=steps), progress)
        sand = Sand(run.heights, self.board)
        return Outcome(sand, run.odometer, run.topplings, run.area, run.lost, run.steps)

    def outcome(self, start: Counts, front: Front, progress: Progress) -> Outcome:
        board, unstable = self.board, front.few(start.shape[1])
        is_low = start[front.reach].max(initial=0) <= _TALLEST_COUNTED
        start, topplings = start.reshape(board.shape), _MOST_COUNTED_TOPPLINGS * bool(is_low)
        if run := engine.counted_in_steps(
            start, board, unstable, topplings, part_of(progress, 0, 0)
        ):
            pile = settled_pile(run.heights, board)
            return Outcome(pile, run.odometer, run.topplings, run.area, run.lost, run.steps)
        heights, counts = engine.settle_long(start, board, True, progress)
        assert counts is not None
        pile = settled_pile(heights, board)
        topplings = engine.exact_sum(counts, part_of(progress, 1, 1))
        lost = int(start.sum(dtype=np.int64)) - pile.grains
        return Outcome(pile, counts, topplings, int(np.count_nonzero(counts)), lost, None)


class ByRule(Stepper):
    """Every unstable cell topples once, as any rule says. Going back and on repeats its dice."""

    def front_within(self, window: Window, now: Moment) -> Front:
        tall = now.heights >= self.chance.rule.threshold(self.board)
        return self._front_among(np.flatnonzero(tall), now)

    def topple(self, front: Front, now: Moment) -> tuple[Front, int, int]:
        (rule, seed, _), cells = self.chance, self.toppling(front, now)
        heights, odometer = now.heights.reshape(-1), now.odometer.reshape(-1)
        reached, lost = rule.step(self.board, heights, cells, seed, self.turns(now, cells))
        new_area = cells.size - int(np.count_nonzero(odometer[cells]))
        odometer[cells] += 1
        return self._front_among(np.union1d(front.cells, reached), now), new_area, lost

    def outcome(self, start: Counts, front: Front, progress: Progress) -> Outcome:
        return self.leap(front, Moment(start, np.zeros_like(start), 0), 2**62, progress)

    def _front_among(self, cells: Cells, now: Moment) -> Front:
        rule, seed, _ = self.chance
        limits = rule.limits(self.board, cells, seed, self.turns(now, cells))
        cells = cells[now.heights.flat[cells] >= limits]
        return Front(cells, cells.size, Window.of(now.heights) if cells.size else NOWHERE)


class ByHand(ByRule):
    """One cell topples in a step: the one that was chosen, or else the first."""

    can_leap = False

    def __init__(self, board: AnyBoard, chance: Chance) -> None:
        super().__init__(board, chance)
        self._order: list[int] = []
        self._chosen: list[int] = []  # the steps whose cell the user picked

    def choose(self, step: int, cell: int) -> None:
        """Whatever was to follow is forgotten."""
        self._order[step:] = [cell]
        self._chosen = [*(each for each in self._chosen if each < step), step]

    def stop_beside(self, step: int, *, back: bool) -> int | None:
        """Where undo or redo leads. Topplings that were played, and not picked, go together."""
        stops = {0, len(self._order), *self._chosen, *(each + 1 for each in self._chosen)}
        if back:
            return max((stop for stop in stops if stop < step), default=None)
        return min((stop for stop in stops if stop > step), default=None)

    def toppling(self, front: Front, now: Moment) -> Cells:
        return np.array(self._order[now.step : now.step + 1] or front.cells[:1], np.intp)

    def topple(self, front: Front, now: Moment) -> tuple[Front, int, int]:
        self._order[now.step : now.step + 1] = self.toppling(front, now).tolist()
        return super().topple(front, now)

    def outcome(self, start: Counts, front: Front, progress: Progress) -> Outcome:
        """Every order has the same end, and this takes a step for each toppling."""
        at_once = stepper_for(self.board, self.chance)
        end = at_once.outcome(start, front._replace(size=len(front.cells)), progress)
        return end._replace(duration=end.topplings)

    def _front_among(self, cells: Cells, now: Moment) -> Front:
        front = super()._front_among(cells, now)
        return front._replace(size=min(front.size, 1))


class Frames(Stepper):
    """A film that plays on the table. Its steps are settled piles, in which nothing topples."""

    can_leap = False

    def __init__(
        self, board: AnyBoard, frames: Sequence[Counts], chance: Chance = NO_CHANCE
    ) -> None:
        super().__init__(board, chance)
        self._frames = frames

    def front_within(self, window: Window, now: Moment) -> Front:
        goes_on = now.step < len(self._frames) - 1
        return Front(np.zeros(0, np.intp), int(goes_on), Window.of(now.heights))

    def topple(self, front: Front, now: Moment) -> tuple[Front, int, int]:
        before, now = int(now.heights.sum()), now._replace(step=now.step + 1)
        now.heights[:] = self._frames[now.step]
        return self.front_within(front.reach, now), 0, before - int(now.heights.sum())

    def outcome(self, start: Counts, front: Front, progress: Progress) -> Outcome:
        end, steps = settled_pile(self._frames[-1], self.board), len(self._frames) - 1
        return Outcome(end, np.zeros(self.board.shape, np.int64), 0, 0, 0, steps)


def stepper_for(board: AnyBoard, chance: Chance) -> Stepper:
    return (Parallel if chance.rule.has_group else ByRule)(board, chance)
