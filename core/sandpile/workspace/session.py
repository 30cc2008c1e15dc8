"""The Sandpile tab's session: what its actions do, and the cascade that shows it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import Progress, no_progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.cascade import Cascade, cascade_of_drop, starter
from core.sandpile.piles.pile import Sandpile, after_drop, settled
from core.sandpile.piles.sand import Sand
from core.sandpile.piles.steppers import Outcome
from core.sandpile.workspace.actions import Action, Change, Drop, Edit, Work
from core.sandpile.workspace.animation import Animation, is_animated
from core.sandpile.workspace.figures import lay_out, needs_layout
from core.sandpile.workspace.state import (
    ExperimentState,
    GameState,
    PileState,
    State,
    Totals,
    forecast,
    history_from,
    state_of,
)
from core.sandpile.workspace.timeline import Kind, Timeline
from core.session import Call, Clock, Runner, Session, UndoRedo
from core.session.keeping import WorkLine, built_in

if TYPE_CHECKING:
    from core.sandpile.chips import DollarGame
    from core.sandpile.experiment.result import Result

_TOPPLING = "Toppling"

_Made: TypeAlias = "Work | tuple[Sand, Cascade]"
"""A settled pile, a draft, a result, or sand with the cascade that will settle it."""


class PileSession(Session[State, Action]):
    """`pile` is always settled. `timeline` only shows how it got there, so it may lag.

    While anything else is on show, only edits, undo and new work are carried out.
    """

    def __init__(self, pile: Sandpile, runner: Runner, clock: Clock) -> None:
        super().__init__(history_from(PileState(pile, built_in())), runner, clock)
        self._animation = Animation(runner)
        self.shown = self._animation.shown
        self.advanced.connect(self._measure)

    @property
    def timeline(self) -> Timeline | None:
        return self._animation.timeline

    @property
    def table(self) -> PileState:
        """The sand, even while an experiment or a game hides it."""
        return self.state.table

    @property
    def pile(self) -> Sand:
        return self.table.pile

    @property
    def draft(self) -> Sand | None:
        """The drawing on show, if it cannot topple yet."""
        return self.state.draft if isinstance(self.state, PileState) else None

    @property
    def result(self) -> "Result | None":
        """That of the experiment on show."""
        return self.state.result if isinstance(self.state, ExperimentState) else None

    @property
    def game(self) -> "DollarGame | None":
        return self.state.shown if isinstance(self.state, GameState) else None

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self._hand_goes(back=True)

    @property
    def can_redo(self) -> bool:
        return super().can_redo or self._hand_goes(back=False)

    @property
    def shown_board(self) -> AnyBoard:
        """The board that a drop is aimed at. A cascade shows a new one before it has settled."""
        timeline = self.timeline
        return timeline.cascade.board if timeline and timeline.kind == "action" else self.pile.board

    @property
    def hides_pile(self) -> bool:
        """Whether other sand is being played in place of the pile."""
        timeline = self.timeline
        return timeline is not None and timeline.kind in ("replay", "film") and not timeline.at_end

    def hand_step(self, step: int, *, back: bool) -> int | None:
        """Where undo or redo leads from `step` of a cascade by hand, if it stays in that."""
        timeline = self.timeline
        is_latest = all(isinstance(each, Drop | Change) and each.shown for each in self._queue)
        if timeline and timeline.hand and is_latest and not timeline.skipping:
            return timeline.hand.stop_beside(step, back=back)
        return None

    def _hand_goes(self, *, back: bool) -> bool:
        return bool(self.timeline and self.hand_step(self.timeline.step, back=back) is not None)

    def with_pile(self, call: Callable[[Sand], object]) -> None:
        """Hand on the pile as it is once the actions asked for so far are done."""
        self.when_done(lambda: call(self.pile))

    def begin_with(self, sand: Work, work_line: WorkLine) -> None:
        """Make `sand` the start of the undo history, once it has settled and has a layout."""
        self._animation.show(None)
        if not isinstance(sand, Sand) or (
            (sand.waits or sand.is_stable) and not needs_layout(sand.board)
        ):
            work = settled(sand) if isinstance(sand, Sand) and not sand.waits else sand
            self.history = history_from(state_of(work, work_line, self.table))
            self._advance()
            return
        # The first step holds the place until the sand, whose cascade is played, replaces it.
        gesture = object()
        first = self.pile if needs_layout(sand.board) else Sandpile(board=sand.board)
        self.history = history_from(PileState(first, built_in()), gesture)
        self.do(Change(_TOPPLING, lambda *_: sand, work_line, gesture, promise=lambda: sand))

    def demonstrate(self, cascade: Cascade, kind: Kind) -> None:
        """Show a cascade that leaves the pile alone, unless the pile has moved on."""
        if self.is_idle and not (self.draft or self.result):
            self._animation.show(Timeline(cascade, kind))
            self._advance()

    def demonstrate_soon(self, kind: Kind, label: str, work: Callable[[Progress], Cascade]) -> None:
        """Show the cascade that `work` makes in a job, unless the pile changes in the meantime."""
        state = self.state

        def show(cascade: Cascade) -> None:
            if self.state is state:
                self.demonstrate(cascade, kind)

        self.runner.start(label, work, show)

    def return_to_table(self) -> None:
        table = self.table
        self.do(Change("", lambda *_: table.shown, table.work_line))

    def switch_hand(self, by_hand: bool) -> None:
        """Whether cascades under the ordinary rule wait, to be toppled a cell at a time."""
        self._animation.switch_hand(by_hand)
        self._advance()

    def end_demonstration(self) -> None:
        if self.timeline is not None and self.timeline.kind != "action":
            self._animation.show(None)

    def forecast(self, *, patient: bool) -> list[State]:
        """Where the waiting actions lead, if there are any, for keeping the work now."""
        return forecast(self.history, self._queue, patient=patient) if self._queue else []

    def _measure(self) -> None:
        if self.is_idle:
            self._animation.measure(self.advanced.emit)

    def _start(self, action: Action) -> None:
        if isinstance(action, Drop):
            self._start_drop(action)
        elif isinstance(action, Change):
            self._run(action.label, partial(_make, action, self.state), partial(self._made, action))
        else:
            self._start_edit(action)

    def _announce(self, action: Action | UndoRedo) -> None:
        if isinstance(action, UndoRedo):
            again = self.table.cascade if self.state is self.table else None
            self._animation.show_again(again and again(), self.pile)
        super()._announce(action)

    def _look_ahead(self) -> None:
        """Drops commute, so they can land on screen before those ahead have settled."""
        behind = False
        for action in [each for each in self._queue if not isinstance(each, Call)]:
            if isinstance(action, Drop) and not action.shown:
                try:
                    _require_pile(self.state)
                    self._animation.show_drop(action, self.pile, behind_others=behind)
                except SandsawError as error:
                    self._queue.remove(action)
                    self.failed.emit(SandsawError(f"The grains could not be dropped. {error}"))
                    continue
            if isinstance(action, UndoRedo | Edit) or not action.shown or self.timeline is None:
                return
            behind = True

    def _start_drop(self, drop: Drop) -> None:
        drop = self._gather_pour(drop)
        pile, cell, grains = self.pile, drop.cell_on(self.pile.board), drop.grains
        finish = partial(self._record, drop)
        if not is_animated(pile.board):
            self._run(_TOPPLING, partial(after_drop, pile, cell, grains), finish)
        elif not drop.topples(pile):
            finish(after_drop(pile, cell, grains), Totals(0, 0, grains * pile.board.is_sink(cell)))
        else:
            self._settle(drop, cascade_of_drop(pile, cell, grains))

    def _gather_pour(self, drop: Drop) -> Drop:
        """Let a pour that has run ahead of the toppling catch up in one go."""
        while len(self._queue) > 1 and isinstance(following := self._queue[1], Drop):
            same = drop.pours_with(following) and following.cell == drop.cell
            if not (same and following.shown and drop.grains + following.grains <= MAX_GRAINS):
                break
            self._queue.popleft()
            following.grains += drop.grains
            drop = following
        return drop

    def _start_edit(self, edit: Edit) -> None:
        """It becomes a change. A quick one is made at once, so as to keep up with the hand."""
        draft = self.draft or self.game
        if edit.label:
            self._queue[0] = Change(
                edit.label,
                lambda pile, _: edit.apply(draft or Sandpile(pile)),
                self.state.work_line,
            )
            return
        try:
            sand = edit.apply(draft or Sandpile(self.pile))
        except SandsawError as error:
            self._abandon(error)
            return
        self._queue[0] = change = Change("", lambda *_: sand, None, edit.gesture, edit.on_shown)
        self._made(change, _prepared(sand, no_progress))

    def _made(self, change: Change, made: _Made) -> None:
        change.shown = True
        if not isinstance(made, tuple):
            self._animation.show(None)
            self._record(change, made)
        else:
            sand, cascade = made
            change.promise = lambda: sand
            self._animation.show(Timeline(cascade), change)
            self._settle(change, cascade)
        if change.on_shown is not None:
            change.on_shown()

    def _settle(self, action: Drop | Change, cascade: Cascade) -> None:
        def settled(outcome: Outcome) -> None:
            totals = Totals(outcome.topplings, outcome.duration, outcome.lost)
            self._record(action, outcome.pile, totals, outcome, cascade)

        self._run(_TOPPLING, lambda progress: cascade.outcome(progress=progress), settled)

    def _record(
        self,
        action: Drop | Change,
        sand: Work,
        totals: Totals | None = None,
        outcome: Outcome | None = None,
        cascade: Cascade | None = None,
    ) -> None:
        work_line = action.work_line if isinstance(action, Change) else None
        is_new = isinstance(sand, Sand) and sand.board is not self.table.shown.board
        info: dict[str, object] = {"avalanche": totals, "has_new_board": is_new}
        if cascade := self._animation.cascade_of(action) or cascade:
            info |= {"cascade": starter(cascade), "cascade_bytes": cascade.raw_heights.nbytes}
        state = state_of(sand, work_line or self.state.work_line, self.table, **info)
        self._animation.note_end(action, state.table.pile, outcome)
        self._finish(action, state, action.gesture)

    def _abandon(self, error: SandsawError | None = None) -> None:
        action = self._queue[0]
        while (
            isinstance(action, Drop) and len(self._queue) > 1 and action.pours_with(self._queue[1])
        ):
            del self._queue[1]
        for waiting in list(self._queue)[1:]:
            if isinstance(waiting, Drop):
                waiting.shown = False
        if isinstance(action, Drop | Change) and action.shown:
            self._animation.show(None)
        if isinstance(action, Change) and action.on_abandoned is not None:
            action.on_abandoned()
        if isinstance(action, Change) and action.on_refused and error:
            action.on_refused(error)
            error = None
        super()._abandon(error)


def _make(change: Change, state: State, progress: Progress) -> _Made:
    if change.work_line is None:
        _require_pile(state)
    sand = change.make(state.table.pile, progress)
    if not isinstance(sand, Sand):
        return sand
    lay_out(sand.board)
    return _prepared(sand, progress)


def _prepared(sand: Sand, progress: Progress) -> _Made:
    if sand.waits:
        return sand
    if sand.is_stable or not is_animated(sand.board):
        return settled(sand, progress)
    return sand, Cascade(sand)


def _require_pile(state: State) -> None:
    if state.refusal:
        raise SandsawError(state.refusal)
