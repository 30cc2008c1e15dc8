"""A pile settling step by step, with a cursor that moves both ways."""

import copy
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile import algebra, engine
from core.sandpile.engine.stepping import Front
from core.sandpile.engine.worklist import ALL, steppable_type
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts, read_only, whole_number
from core.sandpile.model.links import Cells
from core.sandpile.model.window import NOWHERE, Window
from core.sandpile.piles.avalanche import dropped
from core.sandpile.piles.checkpoints import MAX_BYTES, Checkpoint, Checkpoints, StepTotals
from core.sandpile.piles.combining import sum_of, with_drop
from core.sandpile.piles.pile import Sandpile, checked_pile
from core.sandpile.piles.sand import Sand, sand_of
from core.sandpile.piles.steppers import ByHand, Moment, Outcome, Parallel, Stepper, stepper_for

# Costs are those of `Front.cost`. This spaces checkpoints a few milliseconds apart at least.
_CHECKPOINT_COST = 4_000_000
# A run of many steps costs about this much to start and to end, and this much for each cell.
_RUN_COST, _RUN_CELL_COST = 400_000, 8
_MOST_PLAYED_WORDS = 1_500_000_000  # about five seconds


class Cascade:
    """The steps by which sand settles. In a step every unstable cell topples exactly once.

    It starts at step 0 from `rows`, which are given as to `Sandpile`. What it hands out belongs
    to one step, and stays as it is when the cursor moves.

    >>> cascade = Cascade("43")
    >>> while cascade.advance():
    ...     print(cascade.heights.tolist())
    [[0, 4]]
    [[1, 0]]
    """

    _all_grains: int | None = None
    _duration: int | None
    _copies: dict[str, NDArray[np.int64]]

    def __init__(self, rows: object, *, board: AnyBoard | None = None) -> None:
        sand = sand_of(rows, board)
        self._begin(sand.raw_heights, stepper_for(sand.board, sand.chance))

    @staticmethod
    def of_drop(pile: "Sandpile | Cascade", x: Any, y: Any = None, grains: int = 1) -> "Cascade":
        """The cascade of `pile.drop`, on a pile or on another cascade as it stands.

        >>> Cascade.of_drop(Sandpile("33"), 0, 0).heights.tolist()
        [[4, 3]]
        """
        source = pile if isinstance(pile, Cascade) else checked_pile(pile)
        return cascade_of_drop(source, *source.board.checked_drop(x, y, grains))

    @staticmethod
    def of_sum(first: Sandpile, second: Sandpile) -> "Cascade":
        """The cascade of two piles added cell to cell.

        >>> Cascade.of_sum(Sandpile("33"), Sandpile("12")).heights.tolist()
        [[4, 5]]
        """
        return Cascade(sum_of(checked_pile(first), checked_pile(second)))

    @property
    def board(self) -> AnyBoard:
        return self._board

    @property
    def stepper(self) -> Stepper:
        """Internal: how it goes from step to step."""
        return self._stepper

    @property
    def sand(self) -> Sand:
        """Internal: the sand at the cursor."""
        return self._stepper.sand_at(self._now)

    @property
    def next_cells(self) -> Cells:
        """Internal: the numbers of the cells of `toppling`."""
        return self._stepper.toppling(self._front, self._now)

    @property
    def unstable_cells(self) -> Cells:
        """Internal: the numbers of all that could topple next."""
        return self._front.listed(self._start.shape[1])

    @property
    def next_targets(self) -> Cells | None:
        """Internal: where the grains of `next_cells` go, as the rule's `targets` says."""
        (rule, seed, _), cells = self._stepper.chance, self.next_cells
        return rule.targets(self._board, cells, seed, self._stepper.turns(self._now, cells))

    @property
    def step(self) -> int:
        """How many steps lie before the cursor."""
        return self._totals.step

    @property
    def heights(self) -> NDArray[np.int64]:
        """Read-only grain counts at the cursor: [y, x], or by a graph's `vertices`."""
        return self._handed_out("heights", self.raw_heights)

    @property
    def odometer(self) -> NDArray[np.int64]:
        """How often each cell has toppled so far, in the order of `heights`."""
        return self._handed_out("odometer", self.raw_odometer)

    @property
    def raw_heights(self) -> Counts:
        """Internal: the heights in their narrow type, as a view that follows the cursor."""
        return read_only(self._heights.reshape(self._board.shape))

    @property
    def raw_odometer(self) -> Counts:
        """Internal: the odometer, as a view that follows the cursor."""
        self._widen_odometer(np.int64)
        return read_only(self._odometer.reshape(self._board.shape))

    @property
    def toppling(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The xs and the ys of the cells that topple in the next step.

        On a graph the xs are positions in its `vertices`, and the ys are 0.
        """
        ys, xs = np.divmod(self.next_cells, self._start.shape[1])
        return xs, ys

    @property
    def finished(self) -> bool:
        return self._front.size == 0

    @property
    def topplings(self) -> int:
        return self._totals.topplings

    @property
    def area(self) -> int:
        """How many distinct cells have toppled so far."""
        return self._totals.area

    @property
    def lost(self) -> int:
        """How many grains have left the board so far."""
        return self._totals.lost

    @property
    def grains(self) -> int:
        """How many grains lie on the board at the cursor."""
        if self._all_grains is None:
            grains = self._stepper.chance.rule.grains(self._start)
            self._all_grains = int(grains.sum(dtype=np.int64)) + self._lost_at_start
        return self._all_grains - self.lost

    @property
    def duration(self) -> int | None:
        """The number of steps in all, once the cursor has been at the end."""
        return self._duration

    def advance(self, steps: int = 1, *, seconds: float | None = None) -> int:
        """Go forwards by up to `steps`, as `seek` does, and return how many were taken.

        >>> Cascade("43").advance(10)
        2
        """
        before = self.step
        return self.seek(before + whole_number(steps, "The step count"), seconds=seconds) - before

    def seek(
        self, step: int, *, seconds: float | None = None, progress: Progress = no_progress
    ) -> int:
        """Move to `step`, or to the end if that comes first, and return the step reached.

        After `seconds` it stops short, though always nearer: call it again to go on.

        >>> cascade = Cascade("43")
        >>> cascade.seek(10), cascade.seek(1), cascade.heights.tolist()
        (2, 1, [[0, 4]])
        """
        step = whole_number(step, "The step")
        self._copies = {}
        deadline = math.inf if seconds is None else time.perf_counter() + seconds
        nearest = self._checkpoints.at_or_before(step)
        if step < self.step or nearest.step > self.step:
            self._restore(nearest)
        spent, run_cost, may_leap = 0, self._run_cost, seconds is None and self._stepper.can_leap
        while self.step < step and not self.finished:
            progress(self.step / step)
            # A run cannot keep to a deadline, and pays only if many steps are still to come.
            if may_leap and min(4 * spent, (step - self.step) * self._front.cost) > run_cost:
                self._run(step - self.step, part_of(progress, self.step / step, 1))
                break
            spent += self._front.cost
            self._take_step()
            if time.perf_counter() >= deadline:
                break
        if self.finished:
            self._duration = self.step
        return self.step

    def outcome(self, *, progress: Progress = no_progress) -> Outcome:
        """The end, by the quickest way. The cursor stays, and another thread may be moving it.

        >>> Cascade("93").outcome().odometer.tolist()
        [[2, 1]]
        """
        end = self._stepper.outcome(self._start, self._first_front, progress)
        return end._replace(lost=end.lost + self._lost_at_start)

    def __copy__(self) -> Self:
        """A cursor of its own, at the same step. Only what never changes is shared."""
        return copy.deepcopy(self, {id(fixed): fixed for fixed in (self._board, self._start)})

    def __repr__(self) -> str:
        return f"<Cascade on {self._board!r} at step {self.step:,}>"

    def _begin(
        self, start: Counts, stepper: Stepper, window: Window | None = None, lost: int = 0
    ) -> None:
        """`start` is stable outside `window`."""
        if not isinstance(stepper, Parallel):  # one cell may gather all that the others give
            start = start.astype(np.int64, copy=False)
        elif start.itemsize == 1 and window is None:
            start = start.astype(steppable_type(int(start.max())), copy=False)
        start = np.atleast_2d(start)
        self._start, self._stepper, self._lost_at_start = start, stepper, lost
        self._heights, self._board = start, stepper.board
        self._odometer: Counts = np.zeros(start.shape, np.uint8)  # widened when it must be
        self._totals = StepTotals(step=0, topplings=0, area=0, lost=lost, touched=NOWHERE)
        self._first_front = self._front = front = self._front_within(window or Window.of(start))
        if front.size:
            self._heights = start.copy()
        self._checkpoints = Checkpoints(self._checkpoint())
        self._unsaved_cost = 0
        self._duration = None if front.size else 0
        self._copies = {}

    def _handed_out(self, name: str, raw: Counts) -> NDArray[np.int64]:
        """One copy serves until the cursor moves, so that reading cell by cell stays cheap."""
        if name not in self._copies:
            self._copies[name] = raw.astype(np.int64)
        return read_only(self._copies[name])

    @property
    def _now(self) -> Moment:
        return Moment(self._heights, self._odometer, self.step)

    @property
    def _run_cost(self) -> int:
        return _RUN_COST + _RUN_CELL_COST * self._start.size

    def _run(self, steps: int, progress: Progress) -> None:
        """Take many steps in one go. If that is cancelled, the cursor stays."""
        whole, before = Window.of(self._start), self._totals
        leap = self._stepper.leap(self._front, self._now, steps, progress)
        self._heights[:], steps, lost = leap.pile.raw_heights, leap.duration or 0, leap.lost
        self._widen_odometer(np.int64)
        self._odometer += leap.odometer.reshape(self._odometer.shape)
        self._front = self._front_within(whole)
        topplings, area = int(self._odometer.sum()), int(np.count_nonzero(self._odometer))
        self._totals = StepTotals(before.step + steps, topplings, area, before.lost + lost, whole)
        self._save_if_due(self._run_cost + _CHECKPOINT_COST + 1)

    def _front_within(self, window: Window) -> Front:
        return self._stepper.front_within(window, self._now)

    def _widen_odometer(self, kind: DTypeLike) -> None:
        if self._odometer.itemsize < np.dtype(kind).itemsize:
            wider, touched = np.zeros(self._start.shape, kind), self._totals.touched
            wider[touched] = self._odometer[touched]
            self._odometer = wider

    def _take_step(self) -> None:
        front, before = self._front, self._totals
        self._widen_odometer(np.min_scalar_type(before.step + 1))
        self._front, new_area, lost = self._stepper.topple(front, self._now)
        self._totals = StepTotals(
            before.step + 1,
            before.topplings + front.size,
            before.area + new_area,
            before.lost + lost,
            before.touched.joined(front.reach),
        )
        self._save_if_due(front.cost)

    def _save_if_due(self, cost: int) -> None:
        self._unsaved_cost += cost * self._stepper.can_leap  # or it might outlast a change of order
        cells = self._totals.touched.cells
        cell_bytes = self._heights.itemsize + np.min_scalar_type(self.step).itemsize
        if self._unsaved_cost > _CHECKPOINT_COST + 8 * cells and cells * cell_bytes <= MAX_BYTES:
            self._checkpoints.add(self._checkpoint())
            self._unsaved_cost = 0

    def _checkpoint(self) -> Checkpoint:
        window = self._totals.touched
        odometer = self._odometer[window].astype(np.min_scalar_type(self.step))
        return Checkpoint(self._totals, self._heights[window].copy(), odometer)

    def _restore(self, checkpoint: Checkpoint) -> None:
        stale, saved = self._totals.touched, checkpoint.totals.touched
        self._heights[stale], self._odometer[stale] = self._start[stale], 0
        self._heights[saved], self._odometer[saved] = checkpoint.heights, checkpoint.odometer
        self._totals, self._unsaved_cost = checkpoint.totals, 0
        self._front = self._front_within(saved.joined(self._first_front.reach))


def restarted(cascade: Cascade) -> Cascade:
    """The same start with a cursor of its own, at step 0. One by hand becomes an ordinary one."""
    return starter(cascade)()


def starter(cascade: Cascade) -> Callable[[], Cascade]:
    """What restarts it. This holds on to its start alone."""
    stepper, window = cascade.stepper, cascade._first_front.reach
    if isinstance(stepper, ByHand):
        stepper, window = stepper_for(stepper.board, stepper.chance), Window.of(cascade._start)
    return partial(cascade_by, stepper, cascade._start, window, cascade._lost_at_start)


def cascade_by(
    stepper: Stepper, start: Counts, window: Window | None = None, lost: int = 0
) -> Cascade:
    cascade = object.__new__(Cascade)
    cascade._begin(start, stepper, window, lost)
    return cascade


def cascade_of_drop(source: Sand | Cascade, cell: int, grains: int = 1) -> Cascade:
    """`Cascade.of_drop` under any rule. Sand must be stable, and a cascade is taken as it is."""
    board = source.board
    chance = source.chance if isinstance(source, Sand) else source.stepper.chance
    if not chance.rule.has_group:
        return Cascade(with_drop(source if isinstance(source, Sand) else source.sand, cell, grains))
    drop, (y, x) = dropped(source.raw_heights, board, cell, grains), divmod(cell, board.shape[-1])
    window = Window(slice(y, y + 1), slice(x, x + 1))
    if cell >= board.size or (isinstance(source, Cascade) and not source.finished):
        window = Window.of(np.atleast_2d(drop.heights))
    return cascade_by(Parallel(board, chance), drop.heights, window, drop.lost)


def by_hand(cascade: Cascade) -> Cascade:
    """The rest of it from its cursor on, a cell at a time."""
    sand = cascade.sand
    return cascade_by(ByHand(sand.board, sand.chance), sand.raw_heights, lost=cascade.lost)


def in_random_order(cascade: Cascade) -> Cascade:
    """The same start, played to its end by a hand that picks blindly."""
    played, picks = by_hand(restarted(cascade)), np.random.default_rng()
    while isinstance(hand := played.stepper, ByHand) and not played.finished:
        hand.choose(played.step, int(picks.choice(played.unstable_cells)))
        played.advance()
    return played


def playable_steps(cascade: Cascade, progress: Progress) -> int:
    """The duration, unless playing the cascade would take too long. This may move its cursor."""
    if cascade.duration is None:  # a few steps may spare a huge board the arrays of an outcome
        cascade.seek(
            cascade.step + cascade._run_cost // (4 * cascade._front.cost), progress=progress
        )
    if cascade.duration is not None:
        return cascade.duration
    end = cascade.outcome(progress=progress)
    if end.duration is not None:
        return end.duration
    steps = int(end.odometer.max())  # at least
    if engine.least_words(cascade.board, end.topplings, steps) > _MOST_PLAYED_WORDS:
        raise SandsawError(
            f"This cascade is too long to animate: it has {end.topplings:,} topplings in at least "
            f"{steps:,} steps. Save the settled pile as a picture, or use fewer grains."
        )
    return cascade.seek(ALL, progress=progress)


def burning(pile: Sandpile) -> Cascade:
    """The burning test as a cascade: cells burn as they topple, all once if it is recurrent."""
    return Cascade(algebra.lit(pile.raw_heights, pile.board), board=pile.board)
