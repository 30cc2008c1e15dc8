"""How actions become undo steps, both as they are done and ahead of time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.sandpile.model.graph import Graph
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.actions import Action, Change, Drop, Edit, Work
from core.session import Call, History, Travel
from core.session.keeping import Subject

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result


class Figures(NamedTuple):
    """Of an avalanche. `steps` is None if it was too heavy to follow step by step."""

    topplings: int
    steps: int | None
    lost: int


@dataclass(frozen=True)
class State:
    """One undo step. Only in a forecast can it have unsettled sand, or `drops` yet to land."""

    pile: Sand
    subject: Subject
    avalanche: Figures | None = None
    drops: tuple[Drop, ...] = ()
    is_first: bool = False  # of its subject
    draft: Sand | None = None  # a drawing that cannot topple yet; `pile` is the last that could
    has_new_board: bool = False  # so its memory counts towards this step
    result: "Result | None" = None  # of an experiment, which is then what is on show
    cascade: Callable[[], Cascade] | None = None  # restarts the one that led here
    cascade_bytes: int = 0
    beneath: "State | None" = None  # the last step before `result`

    @property
    def shown(self) -> Sand:
        return self.draft or self.pile

    @property
    def mark(self) -> object:
        """Equal for two states whose work is the same."""
        if self.result is not None:
            return self.result
        board = self.shown.board
        # Graphs that are drawn differently are equal, so they are told apart by identity.
        # A tuple looks for the same object before it compares cells.
        return isinstance(board, Graph) and id(board), self.shown.waits, self.shown

    def covered_by(self, result: "Result", subject: Subject) -> "State":
        return State(self.pile, subject, result=result, beneath=self.beneath or self)

    def work(self) -> Work:
        return self.result or self.sand()

    def sand(self) -> Sand:
        """What is shown, with its drops. Safe on any thread."""
        if self.draft or not self.drops:
            return self.shown
        heights = self.pile.raw_heights.astype(np.int64).reshape(-1)
        for drop in self.drops:
            if (cell := self.pile.landing(drop.cell)) < len(heights):
                heights[cell] = min(heights[cell] + drop.grains, MAX_GRAINS)
        return self.pile.with_heights(heights)


def history_from(first: State, gesture: object = None) -> History[State]:
    history = History(first, _bytes_of)
    history.gesture = gesture
    return history


def forecast(
    past: History[State], waiting: Iterable[Action | Travel | Call], *, patient: bool
) -> list[State]:
    """Each subject's last state once `waiting` is done, ending with the one then on show.

    Nothing is toppled. A change counts only if it has made its sand, or if it promises it and
    the caller is `patient`. Other work that would take long to make is left out.
    """
    history = copy(past)
    last, unknown = {history.current.subject: history.current}, set()
    for action in waiting:
        state = history.current
        if isinstance(action, Travel):
            (history.undo if action.back else history.redo)()
        elif not isinstance(action, Call):
            with suppress(SandsawError):  # it will fail, and change nothing
                if (after := _foreseen(action, state, patient)) is None:
                    after = replace(state, subject=cast(Change, action).subject or state.subject)
                    unknown |= {after.subject} - {state.subject}
                history.push(after, action.gesture)
        last.pop(history.current.subject, None)
        last[history.current.subject] = history.current
    return [state for subject, state in last.items() if subject not in unknown]


def _foreseen(action: Action, state: State, patient: bool) -> State | None:
    if isinstance(action, Drop):
        drop = Drop(action.cell_on(state.pile.board), state.pile.board, action.grains)
        return replace(state, drops=(*state.drops, drop))
    if isinstance(action, Edit):
        return State(action.apply(state.sand()), state.subject)
    if action.promise is None or not (patient or action.shown):
        return None
    work, subject = action.promise(), action.subject or state.subject
    if isinstance(work, Sand):
        return State(work, subject, is_first=subject is not state.subject)
    return state.covered_by(work, subject)


def _bytes_of(state: State) -> int:
    board_bytes, turns = state.shown.board.nbytes * state.has_new_board, state.pile.chance.turns
    turn_bytes = 0 if turns is None else turns.nbytes
    return state.shown.raw_heights.nbytes + turn_bytes + state.cascade_bytes + board_bytes + 500
