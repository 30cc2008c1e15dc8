"""A pile settling step by step, with a cursor that moves both ways."""

import math
import time
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress, part_of
from core.sandpile.algebra.recurrence import lit
from core.sandpile.avalanche import cell_and_grains, dropped, steppable_type
from core.sandpile.checkpoints import MAX_BYTES, Checkpoint, Checkpoints, Totals
from core.sandpile.engine import stepping, worklist
from core.sandpile.model.board import AnyBoard
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.window import NOWHERE, Window
from core.sandpile.pile import Sandpile, checked_pile, heap_of, heap_of_sum, settled_pile

# Costs are those of `Front.cost`. This spaces checkpoints a few milliseconds apart at least.
_CHECKPOINT_COST = 4_000_000
# Past either of these `outcome` turns to the engine, which takes no steps.
_MOST_COUNTED_TOPPLINGS = 20_000_000
_TALLEST_COUNTED = 100_000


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

    It starts at step 0 from `rows`, which are given as to `Sandpile`. `heights` and `odometer`
    are read-only views that follow the cursor: copy them to keep a step.
    """

    _all_grains: int | None = None
    _duration: int | None

    def __init__(self, rows: object, *, board: AnyBoard | None = None) -> None:
        heap = heap_of(rows, board)
        start = heap.heights
        if start.itemsize == 1:
            start = start.astype(steppable_type(int(start.max())), copy=False)
        self._begin(start, heap.board, _whole(heap.board), lost=0)

    @staticmethod
    def of_drop(
        pile: "Sandpile | Cascade", x: Any, y: Any = None, grains: int | None = None
    ) -> "Cascade":
        """The cascade of `pile.drop`, on a pile or on another cascade as it stands."""
        board = pile.board if isinstance(pile, Cascade) else checked_pile(pile).board
        drop = dropped(pile.heights, board, *cell_and_grains(board, x, y, grains))
        cell = Window(slice(drop.y, drop.y + 1), slice(drop.x, drop.x + 1))
        at_rest = not isinstance(pile, Cascade) or pile.finished
        return _begun(drop.heights, board, cell if at_rest else _whole(board), drop.lost)

    @staticmethod
    def of_sum(first: Sandpile, second: Sandpile) -> "Cascade":
        """The cascade of two piles added cell to cell."""
        return Cascade(heap_of_sum(checked_pile(first), checked_pile(second)))

    @property
    def board(self) -> AnyBoard:
        return self._board

    @property
    def step(self) -> int:
        """How many steps lie before the cursor."""
        return self._totals.step

    @property
    def heights(self) -> Counts:
        """Grain counts at the cursor: [y, x], or by a graph's `vertices`."""
        return _read_only(self._heights, self._board)

    @property
    def odometer(self) -> Counts:
        """How often each cell has toppled so far, in the order of `heights`."""
        return _read_only(self._odometer, self._board)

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
        """Go forwards by up to `steps`, as `seek` does, and return how many were taken."""
        before = self.step
        return self.seek(before + whole_number(steps, "The step count"), seconds=seconds) - before

    def seek(
        self, step: int, *, seconds: float | None = None, progress: Progress = no_progress
    ) -> int:
        """Move to `step`, or to the end if that comes first, and return the step reached.

        After `seconds` it stops short, though always nearer: call it again to go on.
        """
        step = whole_number(step, "The step")
        deadline = math.inf if seconds is None else time.perf_counter() + seconds
        nearest = self._checkpoints.at_or_before(step)
        if step < self.step or nearest.step > self.step:
            self._restore(nearest)
        while self.step < step and not self.finished:
            progress(self.step / step)
            self._take_step()
            if time.perf_counter() >= deadline:
                break
        if self.finished:
            self._duration = self.step
        return self.step

    def outcome(self, *, progress: Progress = no_progress) -> Outcome:
        """The end, by the quickest way. The cursor stays, and another thread may be moving it."""
        start, board, lost = self._start, self._board, self._lost_at_start
        xs, ys = self._first_front.places(board.width)
        budget = _MOST_COUNTED_TOPPLINGS * bool((start[ys, xs] <= _TALLEST_COUNTED).all())
        start = start.reshape(board.shape)
        heights = start.copy()
        odometer, topplings, area, steps, more_lost, finished = worklist.topple(
            heights, board.links, ys * board.width + xs, part_of(progress, 0, 0), budget
        )
        if finished:
            pile = settled_pile(heights, board)
            return Outcome(pile, odometer, topplings, area, lost + more_lost, steps)
        from core.sandpile.engine.folding.passes import exact_sum
        from core.sandpile.engine.settling import settle

        heights, counts = settle(start, board, odometer=True, progress=progress)
        assert counts is not None
        pile, topplings = settled_pile(heights, board), exact_sum(counts, part_of(progress, 1, 1))
        lost += int(start.sum(dtype=np.int64)) - pile.grains
        return Outcome(pile, counts, topplings, int(np.count_nonzero(counts)), lost, None)

    def __repr__(self) -> str:
        return f"<Cascade on {self._board!r} at step {self.step:,}>"

    def _begin(self, start: Counts, board: AnyBoard, window: Window, lost: int) -> None:
        """`start` is stable outside `window`."""
        start = start.reshape(board.height, board.width)  # for windows, a graph is one row
        self._start, self._board, self._lost_at_start = start, board, lost
        self._first_front = self._front = front = stepping.front_within(window, start, board)
        self._heights = start.copy() if front.size else start
        self._odometer = np.zeros(start.shape, np.int64)
        self._totals = Totals(step=0, topplings=0, area=0, lost=lost, touched=NOWHERE)
        self._checkpoints = Checkpoints(self._checkpoint())
        self._unsaved_cost = 0
        self._duration = None if front.size else 0

    def _take_step(self) -> None:
        front, before = self._front, self._totals
        self._front, new_area, lost = stepping.step(
            front, self._heights, self._odometer, self._board
        )
        self._totals = Totals(
            before.step + 1,
            before.topplings + front.size,
            before.area + new_area,
            before.lost + lost,
            before.touched.joined(front.reach),
        )
        self._unsaved_cost += front.cost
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
        window = saved.joined(self._first_front.reach)
        self._front = stepping.front_within(window, self._heights, self._board)


def restarted(cascade: Cascade) -> Cascade:
    """The same cascade with a cursor of its own, at step 0."""
    window = cascade._first_front.reach
    return _begun(cascade._start, cascade._board, window, cascade._lost_at_start)


def playable_steps(cascade: Cascade, progress: Progress) -> int:
    """The cascade's duration. This may move its cursor."""
    return cascade.duration or cascade.seek(worklist.ALL, progress=progress)


def burning(pile: Sandpile) -> Cascade:
    """The burning test as a cascade: cells burn as they topple, all once if it is recurrent."""
    return Cascade(lit(pile.heights, pile.board), board=pile.board)


def _begun(start: Counts, board: AnyBoard, window: Window, lost: int) -> Cascade:
    cascade = object.__new__(Cascade)
    cascade._begin(start, board, window, lost)
    return cascade


def _whole(board: AnyBoard) -> Window:
    return Window(slice(0, board.height), slice(0, board.width))


def _read_only(array: Counts, board: AnyBoard) -> Counts:
    view = array.reshape(board.shape)
    view.flags.writeable = False
    return view
