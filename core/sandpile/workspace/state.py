"""The documents that the tab can show, and what waiting actions will make of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.sandpile.model.graph import Graph
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.actions import Action, Change, Drop, Edit, Work
from core.session import Call, History, UndoRedo
from core.session.keeping import WorkLine

if TYPE_CHECKING:
    from core.sandpile.chips import DollarGame
    from core.sandpile.experiment.result import Result

_BYTES_A_STEP = 500


class Totals(NamedTuple):
    """Of an avalanche. `steps` is None if it was too heavy to follow step by step."""

    topplings: int
    steps: int | None
    lost: int


@dataclass(frozen=True)
class PileState:
    """One undo step. Only in a forecast can it have unsettled sand, or `drops` yet to land."""

    pile: Sand
    work_line: WorkLine
    avalanche: Totals | None = None
    drops: tuple[Drop, ...] = ()
    is_first: bool = False  # of its line of work
    draft: Sand | None = None  # a drawing that cannot topple yet; `pile` is the last that could
    has_new_board: bool = False  # so its memory counts towards this step
    cascade: Callable[[], Cascade] | None = None  # restarts the one that led here
    cascade_bytes: int = 0

    @property
    def shown(self) -> Sand:
        return self.draft or self.pile

    @property
    def mark(self) -> object:
        """Equal for two states whose work is the same."""
        if self.drops or self.is_first:  # it is still on its way
            return object() if self.drops else self.work_line
        return _mark(self.shown)

    @property
    def table(self) -> "PileState":
        return self

    @property
    def pictured(self) -> Sand:
        return self.shown

    @property
    def refusal(self) -> str:
        """Why the pile cannot take a drop or a change now, if it cannot."""
        return f"Finish the drawing first. {self.draft.board.problem}".strip() if self.draft else ""

    @property
    def nbytes(self) -> int:
        board_bytes, turns = self.shown.board.nbytes * self.has_new_board, self.pile.chance.turns
        turn_bytes = 0 if turns is None else turns.nbytes
        return self.shown.raw_heights.nbytes + turn_bytes + self.cascade_bytes + board_bytes

    def work(self) -> Sand:
        """What is shown, with its drops. Safe on any thread."""
        if self.draft or not self.drops:
            return self.shown
        heights = self.pile.raw_heights.astype(np.int64).reshape(-1)
        for drop in self.drops:
            if (cell := self.pile.landing(drop.cell)) < len(heights):
                heights[cell] = min(heights[cell] + drop.grains, MAX_GRAINS)
        return self.pile.with_heights(heights)


@dataclass(frozen=True)
class ExperimentState:
    """An experiment, which hides the `table` until the user goes back to that."""

    result: "Result"
    work_line: WorkLine
    table: PileState

    refusal = "An experiment is on show. Go back to the pile first."

    @property
    def shown(self) -> Sand:
        return self.table.shown

    @property
    def nbytes(self) -> int:
        return self.table.nbytes

    def work(self) -> "Result":
        return self.result

    mark = pictured = property(work)


@dataclass(frozen=True)
class GameState:
    """A dollar game, which likewise hides the `table`."""

    shown: "DollarGame"
    work_line: WorkLine
    table: PileState

    refusal = "A dollar game is on show. Go back to the pile first."

    @property
    def mark(self) -> object:
        return _mark(self.shown)

    @property
    def nbytes(self) -> int:
        return 6 * self.shown.raw_heights.nbytes + self.shown.board.nbytes * (not self.shown.moves)

    def work(self) -> Sand:
        return self.shown

    pictured = property(work)


State = PileState | ExperimentState | GameState


def state_of(work: Work, work_line: WorkLine, table: PileState, **about_pile: Any) -> State:
    """The one that holds `work`, where `table` was the sand before it."""
    if not isinstance(work, Sand):
        return ExperimentState(work, work_line, table)
    if not work.rule.topples:
        return GameState(cast("DollarGame", work), work_line, table)
    pile, draft = (table.pile, work) if work.waits else (work, None)
    return PileState(pile, work_line, draft=draft, **about_pile)


def _mark(sand: Sand) -> object:
    # Graphs that are drawn differently are equal, so they are told apart by identity.
    # A tuple looks for the same object before it compares cells.
    return isinstance(sand.board, Graph) and id(sand.board), sand.waits, sand


def history_from(first: State, gesture: object = None) -> History[State]:
    history = History(first, lambda state: state.nbytes + _BYTES_A_STEP)
    history.gesture = gesture
    return history


def forecast(
    past: History[State], waiting: Iterable[Action | UndoRedo | Call], *, patient: bool
) -> list[State]:
    """Each line's last state once `waiting` is done, ending with the one then on show.

    Nothing is toppled. A change counts only if it has made its sand, or if it promises it and
    the caller is `patient`. Other work that would take long to make is left out.
    """
    history = copy(past)
    last, unknown = {history.current.work_line: history.current}, set()
    for action in waiting:
        state = history.current
        if isinstance(action, UndoRedo):
            (history.undo if action.back else history.redo)()
        elif not isinstance(action, Call):
            with suppress(SandsawError):  # it will fail, and change nothing
                if (after := _foreseen(action, state, patient)) is None:
                    after = replace(
                        state, work_line=cast(Change, action).work_line or state.work_line
                    )
                    unknown |= {after.work_line} - {state.work_line}
                history.push(after, action.gesture)
        last.pop(history.current.work_line, None)
        last[history.current.work_line] = history.current
    return [state for work_line, state in last.items() if work_line not in unknown]


def _foreseen(action: Action, state: State, patient: bool) -> State | None:
    if isinstance(action, Edit):
        if not isinstance(sand := state.work(), Sand):
            return state
        return state_of(action.apply(sand), state.work_line, state.table)
    if isinstance(action, Drop):
        if not isinstance(state, PileState):
            return state
        drop = Drop(action.cell_on(state.pile.board), state.pile.board, action.grains)
        return replace(state, drops=(*state.drops, drop))
    if action.promise is None or not (patient or action.shown):
        return None
    work, work_line = action.promise(), action.work_line or state.work_line
    return state_of(work, work_line, state.table, is_first=work_line is not state.work_line)
