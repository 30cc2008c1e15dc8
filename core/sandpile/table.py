"""The table: an undoable pile, and a queue that carries out actions on it in the order asked."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress
from core.documents.subject import Subject, built_in
from core.sandpile.actions import Action, Change, Drop, Peek, Travel
from core.sandpile.board import Board
from core.sandpile.cascade import Cascade, Outcome
from core.sandpile.checks import checked_place
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile
from core.sandpile.signals import Event, Runner
from core.sandpile.timeline import Kind, Timeline
from core.sandpile.undo import Figures as Figures
from core.sandpile.undo import State, UndoSteps

MAX_ANIMATED_CELLS = 4096**2
"""On larger boards one step would hold up the window, so only results are shown."""

_TOPPLING = "Toppling"


class Table:
    """`pile` is always settled. `timeline` only shows how it got there, so it may lag."""

    def __init__(self, pile: Sandpile, runner: Runner) -> None:
        self.timeline: Timeline | None = None
        self.done: Event[[Action]] = Event()  # `state` is new
        self.shown: Event[[]] = Event()  # `timeline` is new
        self.stirred: Event[[]] = Event()  # the queue moved, or the timeline's end was found
        self.failed: Event[[str]] = Event()
        self._runner = runner
        self._steps = UndoSteps(State(pile, built_in()))
        self._queue: deque[Action] = deque()
        self._working = False
        self._advancing = False
        self._on_show: Action | None = None  # the last action that `timeline` holds
        self._measuring: Any = None

    @property
    def state(self) -> State[Sandpile]:
        return self._steps.history.current

    @property
    def pile(self) -> Sandpile:
        return self.state.pile

    @property
    def is_idle(self) -> bool:
        return not self._queue

    @property
    def can_undo(self) -> bool:
        return self._steps.history.can_undo or not self.is_idle

    @property
    def can_redo(self) -> bool:
        return self._steps.history.can_redo or any(isinstance(each, Travel) for each in self._queue)

    def do(self, action: Action) -> None:
        self._queue.append(action)
        self._advance()

    def begin_with(self, sand: Heap, subject: Subject) -> None:
        """Make `sand` the start of the undo history, once it has settled."""
        self._show(None)
        if sand.is_stable:
            self._steps = UndoSteps(State(Sandpile(sand), subject))
            self._advance()
            return
        gesture = object()
        stand_in = Heap(sand.heights.clip(0, sand.board.neighbours - 1), sand.board)
        self._steps = UndoSteps(State(Sandpile(stand_in), built_in()), gesture)
        self.do(Change(_TOPPLING, lambda *_: sand, subject, gesture, promise=lambda: sand))

    def demonstrate(self, cascade: Cascade, kind: Kind) -> None:
        """Show a cascade that leaves the pile alone, unless the table has moved on."""
        if self.is_idle:
            self._show(Timeline(cascade, kind))
            self._advance()

    def end_demonstration(self) -> None:
        if self.timeline is not None and self.timeline.kind != "table":
            self._show(None)

    def forecast(self, *, patient: bool) -> list[State[Sandpile | Heap]]:
        """Where the waiting actions lead, if there are any, for keeping the work now."""
        return self._steps.forecast(self._queue, patient=patient) if self._queue else []

    def _advance(self) -> None:
        if self._advancing:  # a listener has asked for more
            return
        self._advancing = True
        try:
            self._show_leading_drops()
            while self._queue and not self._working:
                self._start(self._queue[0])
                self._show_leading_drops()
        finally:
            self._advancing = False
        self._measure()
        self.stirred.emit()

    def _start(self, action: Action) -> None:
        if isinstance(action, Drop):
            self._start_drop(action)
        elif isinstance(action, Change):
            work = partial(_make, action, self.pile)
            self._run(action.label, work, partial(self._made, action))
        elif isinstance(action, Peek):
            self._queue.popleft()
            action.call(self.pile)
        else:
            self._queue.popleft()
            if self._steps.travel(action):
                self._show(None)
                self.done.emit(action)

    def _show_leading_drops(self) -> None:
        """Drops commute, so they can land on screen before those ahead have settled."""
        behind = False
        for action in [each for each in self._queue if not isinstance(each, Peek)]:
            if isinstance(action, Drop) and not action.shown:
                try:
                    self._show_drop(action, behind)
                except SandsawError as error:
                    self._queue.remove(action)
                    self.failed.emit(f"The grains could not be dropped. {error}")
                    continue
            if isinstance(action, Travel) or not action.shown or self.timeline is None:
                return
            behind = True

    def _show_drop(self, drop: Drop, behind: bool) -> None:
        running = self.timeline
        if running is not None and running.kind == "table" and (behind or not running.at_end):
            timeline, drop.joined = running.with_drop(drop.x, drop.y, drop.grains), True
        elif _topples(self.pile, drop) and _is_animated(self.pile.board):
            timeline = Timeline(Cascade.of_drop(self.pile, drop.x, drop.y, drop.grains))
        else:
            timeline = None
        drop.shown = True
        self._show(timeline, drop)

    def _start_drop(self, drop: Drop) -> None:
        drop = self._gather_pour(drop)
        pile, place = self.pile, (drop.x, drop.y, drop.grains)
        finish = partial(self._finish, drop)
        if not _is_animated(pile.board):
            self._run(_TOPPLING, lambda progress: pile.drop(*place, progress=progress), finish)
        elif not _topples(pile, drop):
            finish(pile.drop(*place), Figures(0, 0, drop.grains * _is_sink(pile, drop)))
        else:
            self._settle(drop, Cascade.of_drop(pile, *place))

    def _gather_pour(self, drop: Drop) -> Drop:
        """Let a pour that has run ahead of the toppling catch up in one go."""
        while len(self._queue) > 1 and isinstance(following := self._queue[1], Drop):
            same = _same_pour(drop, following) and (following.x, following.y) == (drop.x, drop.y)
            if not (same and following.shown and drop.grains + following.grains <= MAX_GRAINS):
                break
            self._queue.popleft()
            following.grains += drop.grains
            drop = following
        return drop

    def _made(self, change: Change, made: Sandpile | tuple[Heap, Cascade]) -> None:
        change.shown = True
        if isinstance(made, Sandpile):
            self._show(None)
            self._finish(change, made)
        else:
            heap, cascade = made
            change.promise = lambda: heap
            self._show(Timeline(cascade), change)
            self._settle(change, cascade)
        if change.on_shown is not None:
            change.on_shown()

    def _settle(self, action: Drop | Change, cascade: Cascade) -> None:
        def settled(outcome: Outcome) -> None:
            joined = isinstance(action, Drop) and action.joined
            if self.timeline is not None and action is self._on_show and not joined:
                self.timeline.finish_with(outcome)
            figures = Figures(outcome.topplings, outcome.duration, outcome.lost)
            self._finish(action, outcome.pile, figures)

        self._run(_TOPPLING, lambda progress: cascade.outcome(progress=progress), settled)

    def _finish(
        self, action: Drop | Change, pile: Sandpile, figures: Figures | None = None
    ) -> None:
        self._queue.popleft()
        subject = action.subject if isinstance(action, Change) else None
        self._steps.record(action, State(pile, subject or self.state.subject, figures))
        if self.timeline is not None and action is self._on_show:
            self.timeline.ending = pile
        self.done.emit(action)

    def _abandon(self, error: SandsawError | None = None) -> None:
        """Give up the action at the head, and an undo that was meant to take it back."""
        action = self._queue.popleft()
        while self._queue and _same_pour(self._queue[0], action):
            self._queue.popleft()
        if self._queue and isinstance(following := self._queue[0], Travel) and following.back:
            self._queue.popleft()
        for waiting in self._queue:
            if isinstance(waiting, Drop):
                waiting.shown = waiting.joined = False
        if isinstance(action, Drop | Change) and action.shown:
            self._show(None)
        if isinstance(action, Change) and action.on_abandoned is not None:
            action.on_abandoned()
        if error is not None:
            self.failed.emit(str(error))

    def _run(self, label: str, work: Callable[[Progress], Any], then: Callable[..., None]) -> None:
        def resume(call: Callable[..., None], *arguments: Any) -> None:
            self._working = False
            call(*arguments)
            self._advance()

        self._working = True
        abandon = partial(resume, self._abandon)
        self._runner.start(label, work, partial(resume, then), on_error=abandon, on_cancel=abandon)

    def _show(self, timeline: Timeline | None, action: Action | None = None) -> None:
        self._runner.cancel(self._measuring)
        self.timeline, self._on_show, self._measuring = timeline, action, None
        self.shown.emit()

    def _measure(self) -> None:
        """Find the end of a cascade that no action has settled as a whole."""
        timeline = self.timeline
        if timeline is None or timeline.outcome or self._measuring or not self.is_idle:
            return

        def measured(outcome: Outcome) -> None:
            timeline.finish_with(outcome)
            self.stirred.emit()

        cascade = timeline.cascade
        self._measuring = self._runner.start(
            "", lambda tell: cascade.outcome(progress=tell), measured
        )


def _make(change: Change, pile: Sandpile, progress: Progress) -> Sandpile | tuple[Heap, Cascade]:
    sand = change.make(pile, progress)
    if isinstance(sand, Sandpile):
        return sand
    if sand.is_stable or not _is_animated(sand.board):
        return Sandpile(sand, progress=progress)
    return sand, Cascade(sand)


def _is_animated(board: Board) -> bool:
    return board.width * board.height <= MAX_ANIMATED_CELLS


def _is_sink(pile: Sandpile, drop: Drop) -> bool:
    return pile.board.sinks is not None and bool(pile.board.sinks[drop.y, drop.x])


def _topples(pile: Sandpile, drop: Drop) -> bool:
    x, y = checked_place(drop.x, drop.y, pile.width, pile.height)
    height = int(pile.heights[y, x]) + drop.grains
    return height >= pile.board.neighbours and not _is_sink(pile, drop)


def _same_pour(one: Action, other: Action) -> bool:
    if not (isinstance(one, Drop) and isinstance(other, Drop)):
        return False
    return one.gesture is not None and one.gesture is other.gesture
