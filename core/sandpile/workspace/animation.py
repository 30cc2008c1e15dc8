"""The cascade on show. It tells how the settled pile came about, and never changes that pile."""

from collections.abc import Callable

from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.cascade import Cascade, by_hand, cascade_of_drop, restarted
from core.sandpile.piles.sand import Sand
from core.sandpile.piles.steppers import Outcome
from core.sandpile.workspace.actions import Action, Drop
from core.sandpile.workspace.timeline import Timeline
from core.session import Event, Job, Runner

MAX_ANIMATED_CELLS = 4096**2
"""On larger boards one step would hold up the window, so only results are shown."""


def is_animated(board: AnyBoard) -> bool:
    return board.size <= MAX_ANIMATED_CELLS


class Animation:
    def __init__(self, runner: Runner) -> None:
        self.timeline: Timeline | None = None
        self.shown: Event[[]] = Event()  # `timeline` is new
        self.by_hand = False
        self._runner = runner
        self._last_action: Action | None = None  # of those that `timeline` holds
        self._measuring: Job | None = None

    def show(self, timeline: Timeline | None, action: Action | None = None) -> None:
        self._runner.cancel(self._measuring)
        is_waiting = timeline is not None and timeline.kind == "action" and not timeline.skipping
        if timeline and is_waiting and self.by_hand and timeline.rule.has_group:
            timeline.cascade = by_hand(timeline.cascade)
        self.timeline, self._last_action, self._measuring = timeline, action, None
        self.shown.emit()

    def show_again(self, cascade: Cascade | None, pile: Sand) -> None:
        """At its end, where it has left `pile`."""
        timeline = None if cascade is None else Timeline(cascade)
        if timeline is not None:
            timeline.ending, timeline.skipping, timeline.is_part = pile, True, True
        self.show(timeline)

    def switch_hand(self, is_on: bool) -> None:
        """A cascade on show goes on from where it stands, or if it has ended starts again."""
        self.by_hand, old = is_on, self.timeline
        if (
            old is None
            or old.kind != "action"
            or not old.rule.has_group
            or (old.at_end and not is_on)
        ):
            return
        cascade = old.cascade
        timeline = Timeline(restarted(cascade) if old.at_end else Cascade(cascade.sand))
        timeline.ending, timeline.is_part = old.ending, True
        self.show(timeline, self._last_action)

    def cascade_of(self, action: Action) -> Cascade | None:
        """The one on show, if it ends with this action."""
        return self.timeline.cascade if self.timeline and action is self._last_action else None

    def show_drop(self, drop: Drop, pile: Sand, *, behind_others: bool) -> None:
        """It lands in a cascade that is still playing, or else on `pile`."""
        running, timeline = self.timeline, None
        if (
            running is not None
            and running.kind == "action"
            and (behind_others or not running.at_end)
        ):
            timeline = running.with_drop(drop.cell_on(running.cascade.board), drop.grains)
        elif drop.topples(pile) and is_animated(pile.board):
            timeline = Timeline(cascade_of_drop(pile, drop.cell_on(pile.board), drop.grains))
        drop.shown = True
        self.show(timeline, drop)

    def note_end(self, action: Action, pile: Sand, outcome: Outcome | None) -> None:
        """`outcome` is that of the action alone, so not of a cascade that it joined."""
        if self.timeline is not None and action is self._last_action:
            if outcome is not None and not (self.timeline.is_part or self.timeline.hand):
                self.timeline.finish_with(outcome)
            self.timeline.ending = pile

    def measure(self, then: Callable[[], object]) -> None:
        """Find the end of a cascade that no action has settled as a whole."""
        timeline = self.timeline
        if timeline is None or timeline.outcome or self._measuring:
            return

        def measured(outcome: Outcome) -> None:
            timeline.finish_with(outcome)
            then()

        cascade = timeline.cascade
        self._measuring = self._runner.start(
            "", lambda progress: cascade.outcome(progress=progress), measured
        )
