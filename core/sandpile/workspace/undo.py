"""How actions become undo steps, both as they are done and ahead of time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, cast

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.documents.subject import Subject
from core.sandpile.cascade import Cascade
from core.sandpile.heap import Heap, Sketch
from core.sandpile.model.checks import Counts
from core.sandpile.model.draft import Draft
from core.sandpile.model.graph import Graph
from core.sandpile.random_pile import Pile, RandomPile, landing, sand_of
from core.sandpile.workspace.actions import Action, Change, Drop, Edit, Work
from core.session import Call, History, Travel

if TYPE_CHECKING:
    from core.sandpile.experiment.result import Result

Sand = TypeVar("Sand", bound=Pile | Heap, covariant=True)


class Figures(NamedTuple):
    """Of an avalanche. `steps` is None if it was too heavy to follow step by step."""

    topplings: int
    steps: int | None
    lost: int


@dataclass(frozen=True)
class State(Generic[Sand]):
    """One undo step. Only in a forecast can it have unsettled sand, or `drops` yet to land."""

    pile: Sand
    subject: Subject
    avalanche: Figures | None = None
    drops: tuple[Drop, ...] = ()
    is_first: bool = False  # of its subject
    draft: Heap | None = None  # a drawing that cannot topple yet; `pile` is the last that could
    has_new_board: bool = False  # so its memory counts towards this step
    result: "Result | None" = None  # of an experiment, which is then what is on show
    cascade: Callable[[], Cascade] | None = None  # restarts the one that led here
    cascade_bytes: int = 0
    beneath: "State[Sand] | None" = None  # the last step before `result`

    @property
    def shown(self) -> Pile | Heap:
        return self.draft or self.pile

    @property
    def mark(self) -> object:
        """Equal for two states whose work is the same."""
        if self.result is not None:
            return self.result
        board = self.shown.board
        # Graphs that are drawn differently are equal, so they are told apart by identity.
        # A tuple looks for the same object before it compares cells.
        return isinstance(board, Graph) and id(board), self.shown

    def covered_by(self, result: "Result", subject: Subject) -> "State[Sand]":
        return State(self.pile, subject, result=result, beneath=self.beneath or self)

    def work(self) -> Work:
        return self.result or self.sand()

    def sand(self) -> Pile | Heap:
        """What is shown, with its drops. Safe on any thread."""
        if self.draft or not self.drops:
            return self.shown
        board, heights = self.pile.board, cast(Counts, self.pile.raw_heights.astype(np.int64))
        for drop in self.drops:
            if drop.x < board.width and drop.y < board.height:
                x, y = landing(self.pile, drop.x, drop.y)
                cell = y * board.width + x
                heights.flat[cell] = min(heights.flat[cell] + drop.grains, MAX_GRAINS)
        return (
            self.pile.with_sand(heights)
            if isinstance(self.pile, RandomPile)
            else Heap(heights, board)
        )


def draft_in(sand: Pile | Heap) -> Heap | None:
    is_draft = isinstance(sand, Sketch) or isinstance(sand.board, Draft)
    return sand if is_draft and isinstance(sand, Heap) else None


def history_from(first: State[Sand], gesture: object = None) -> History[State[Sand]]:
    history = History(first, _bytes_of)
    history.gesture = gesture
    return history


def forecast(
    past: History[State[Pile]], waiting: Iterable[Action | Travel | Call], *, patient: bool
) -> list[State[Pile | Heap]]:
    """Each subject's last state once `waiting` is done, ending with the one then on show.

    Nothing is toppled. A change counts only if it has made its sand, or if it promises it and
    the caller is `patient`. Other work that would take long to make is left out.
    """
    history = cast(History[State[Pile | Heap]], copy(past))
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


def _foreseen(
    action: Action, state: State[Pile | Heap], patient: bool
) -> State[Pile | Heap] | None:
    if isinstance(action, Drop):
        (drop := copy(action)).aim_at(state.pile.board)
        return replace(state, drops=(*state.drops, drop))
    if isinstance(action, Edit):
        return State(action.apply(sand_of(state.sand())), state.subject)
    if action.promise is None or not (patient or action.shown):
        return None
    work, subject = action.promise(), action.subject or state.subject
    if isinstance(work, Pile | Heap):
        return State(work, subject, is_first=subject is not state.subject)
    return state.covered_by(work, subject)


def _bytes_of(state: State[Pile | Heap]) -> int:
    board, board_bytes = state.shown.board, 0
    if state.has_new_board and isinstance(board, Graph):
        board_bytes = 200 * len(board.data.names) + 100 * len(board.data.edges)
    turns = state.pile.turns.nbytes if isinstance(state.pile, RandomPile) else 0
    return state.shown.raw_heights.nbytes + turns + state.cascade_bytes + board_bytes + 500
