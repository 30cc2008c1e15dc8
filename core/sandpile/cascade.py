"""A pile settling step by step, with a cursor that moves both ways."""

import copy
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.algebra.recurrence import lit
from core.sandpile.avalanche import cell_and_grains, dropped
from core.sandpile.checkpoints import MAX_BYTES, Checkpoint, Checkpoints, Totals
from core.sandpile.engine import stepping
from core.sandpile.engine.worklist import ALL, steppable_type
from core.sandpile.model.board import AnyBoard
from core.sandpile.model.checks import Counts, read_only, whole_number
from core.sandpile.model.window import NOWHERE, Window
from core.sandpile.pile import Sandpile, checked_pile, heap_of, heap_of_sum, settled_pile

# Costs are those of `Front.cost`. This spaces checkpoints a few milliseconds apart at least.
_CHECKPOINT_COST = 4_000_000
# A run of many steps costs about this much to start and to end, and this much for each cell.
_RUN_COST, _RUN_CELL_COST = 400_000, 8
# Up to both of these `outcome` counts the steps, even where the engine would be quicker.
_MOST_COUNTED_TOPPLINGS = 20_000_000
_TALLEST_COUNTED = 100_000
_MOST_PLAYED_WORDS = 1_500_000_000  # about five seconds


class Outcome(NamedTuple):
    """The end of a cascade. `duration` is None if there were too many steps to count."""

    pile: Sandpile
    odometer: NDArray[np.int64]
    topplings: int
    area: int
    lost: int
    duration: int | None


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
        heap = heap_of(rows, board)
        start = heap.raw_heights
        if start.itemsize == 1:
            start = start.astype(steppable_type(int(start.max())), copy=False)
        self._begin(start, heap.board, whole_window(heap.board), lost=0)

    @staticmethod
    def of_drop(pile: "Sandpile | Cascade", x: Any, y: Any = None, grains: int = 1) -> "Cascade":
        """The cascade of `pile.drop`, on a pile or on another cascade as it stands.

        >>> Cascade.of_drop(Sandpile("33"), 0, 0).heights.tolist()
        [[4, 3]]
        """
        board = pile.board if isinstance(pile, Cascade) else checked_pile(pile).board
        drop = dropped(pile.raw_heights, board, *cell_and_grains(board, x, y, grains))
        cell = Window(slice(drop.y, drop.y + 1), slice(drop.x, drop.x + 1))
        at_rest = not isinstance(pile, Cascade) or pile.finished
        return _begun(drop.heights, board, cell if at_rest else whole_window(board), drop.lost)

    @staticmethod
    def of_sum(first: Sandpile, second: Sandpile) -> "Cascade":
        """The cascade of two piles added cell to cell.

        >>> Cascade.of_sum(Sandpile("33"), Sandpile("12")).heights.tolist()
        [[4, 5]]
        """
        return Cascade(heap_of_sum(checked_pile(first), checked_pile(second)))

    @property
    def board(self) -> AnyBoard:
        return self._board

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
        return self._front.places(self._board.width)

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
            self._all_grains = int(self._start.sum(dtype=np.int64)) + self._lost_at_start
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
        spent, run_cost = 0, self._run_cost
        while self.step < step and not self.finished:
            progress(self.step / step)
            # A run cannot keep to a deadline, and pays only if many steps are still to come.
            if seconds is None and min(4 * spent, (step - self.step) * self._front.cost) > run_cost:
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
        from core.sandpile.engine.counting.first_try import counted

        board, lost, front = self._board, self._lost_at_start, self._first_front
        start, unstable = self._start.reshape(board.shape), front.numbers(board.width)
        is_low = self._start[front.reach].max(initial=0) <= _TALLEST_COUNTED
        topplings, waiting = _MOST_COUNTED_TOPPLINGS * bool(is_low), part_of(progress, 0, 0)
        if run := counted(start, board, unstable, topplings, waiting):
            pile = settled_pile(run.heights, board)
            return Outcome(pile, run.odometer, run.topplings, run.area, lost + run.lost, run.steps)
        from core.sandpile.engine.folding.passes import exact_sum
        from core.sandpile.engine.settling import settle_long

        heights, counts = settle_long(start, board, True, progress)
        assert counts is not None
        pile, topplings = settled_pile(heights, board), exact_sum(counts, part_of(progress, 1, 1))
        lost += int(start.sum(dtype=np.int64)) - pile.grains
        return Outcome(pile, counts, topplings, int(np.count_nonzero(counts)), lost, None)

    def __copy__(self) -> Self:
        """A cursor of its own, at the same step. Only what never changes is shared."""
        return copy.deepcopy(self, {id(fixed): fixed for fixed in (self._board, self._start)})

    def __repr__(self) -> str:
        return f"<Cascade on {self._board!r} at step {self.step:,}>"

    def _begin(self, start: Counts, board: AnyBoard, window: Window, lost: int) -> None:
        """`start` is stable outside `window`."""
        start = start.reshape(board.height, board.width)  # for windows, a graph is one row
        self._start, self._board, self._lost_at_start = start, board, lost
        self._heights = start
        self._odometer: Counts = np.zeros(start.shape, np.uint8)  # widened when it must be
        self._first_front = self._front = front = self._front_within(window)
        if front.size:
            self._heights = start.copy()
        self._totals = Totals(step=0, topplings=0, area=0, lost=lost, touched=NOWHERE)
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
    def _run_cost(self) -> int:
        return _RUN_COST + _RUN_CELL_COST * self._start.size

    def _run(self, steps: int, progress: Progress) -> None:
        """Take many steps in one go. If that is cancelled, the cursor stays."""
        whole, before = whole_window(self._board), self._totals
        heights, odometer, steps, lost = self._leap(steps, progress)
        self._heights[:] = heights
        self._widen_odometer(np.int64)
        self._odometer += odometer.reshape(self._odometer.shape)
        self._front = self._front_within(whole)
        topplings, area = int(self._odometer.sum()), int(np.count_nonzero(self._odometer))
        self._totals = Totals(before.step + steps, topplings, area, before.lost + lost, whole)
        self._save_if_due(self._run_cost + _CHECKPOINT_COST + 1)

    # Another rule replaces these three.
    def _front_within(self, window: Window) -> stepping.Front:
        return stepping.front_within(window, self._heights, self._board)

    def _topple(self, front: stepping.Front) -> tuple[stepping.Front, int, int]:
        return stepping.step(front, self._heights, self._odometer, self._board)

    def _leap(self, steps: int, progress: Progress) -> tuple[Counts, Counts, int, int]:
        """The heights after up to `steps`, and the odometer, steps and lost grains of those."""
        from core.sandpile.engine.counting.runs import Limits, run_steps

        unstable = self._front.numbers(self._board.width)
        run = run_steps(self.raw_heights, self._board, unstable, Limits(steps=steps), progress)
        return run.heights, run.odometer, run.steps, run.lost

    def _starter(self) -> Callable[[], "Cascade"]:
        return partial(
            _begun, self._start, self._board, self._first_front.reach, self._lost_at_start
        )

    def _widen_odometer(self, kind: DTypeLike) -> None:
        if self._odometer.itemsize < np.dtype(kind).itemsize:
            wider, touched = np.zeros(self._start.shape, kind), self._totals.touched
            wider[touched] = self._odometer[touched]
            self._odometer = wider

    def _take_step(self) -> None:
        front, before = self._front, self._totals
        self._widen_odometer(np.min_scalar_type(before.step + 1))
        self._front, new_area, lost = self._topple(front)
        self._totals = Totals(
            before.step + 1,
            before.topplings + front.size,
            before.area + new_area,
            before.lost + lost,
            before.touched.joined(front.reach),
        )
        self._save_if_due(front.cost)

    def _save_if_due(self, cost: int) -> None:
        self._unsaved_cost += cost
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
    """The same cascade with a cursor of its own, at step 0."""
    return starter(cascade)()


def starter(cascade: Cascade) -> Callable[[], Cascade]:
    """What restarts it. This holds on to its start alone."""
    return cascade._starter()


def playable_steps(cascade: Cascade, progress: Progress) -> int:
    """The duration, unless playing the cascade would take too long. This may move its cursor."""
    from core.sandpile.engine.counting.runs import least_words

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
    if least_words(cascade.board, end.topplings, steps) > _MOST_PLAYED_WORDS:
        raise SandsawError(
            f"This cascade is too long to animate: it has {end.topplings:,} topplings in at least "
            f"{steps:,} steps. Save the settled pile as a picture, or use fewer grains."
        )
    return cascade.seek(ALL, progress=progress)


def burning(pile: Sandpile) -> Cascade:
    """The burning test as a cascade: cells burn as they topple, all once if it is recurrent."""
    return Cascade(lit(pile.raw_heights, pile.board), board=pile.board)


def _begun(start: Counts, board: AnyBoard, window: Window, lost: int) -> Cascade:
    cascade = object.__new__(Cascade)
    cascade._begin(start, board, window, lost)
    return cascade


def whole_window(board: AnyBoard) -> Window:
    return Window(slice(0, board.height), slice(0, board.width))
