"""An undoable state, and a queue that carries out actions on it in the order asked."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.session.clock import Clock
from core.session.events import Event
from core.session.history import History
from core.session.jobs import Runner

State = TypeVar("State")
Action = TypeVar("Action")


@dataclass(eq=False)
class UndoRedo:
    """Undo, or redo."""

    back: bool


@dataclass(eq=False)
class Call:
    """Something to do once the actions before it are done. It changes no state."""

    call: Callable[[], object]


class Session(ABC, Generic[State, Action]):
    """A subclass says in `_start` what its actions do. Each stays first in the queue until done."""

    def __init__(self, history: History[State], runner: Runner, clock: Clock) -> None:
        self.history, self.runner, self.clock = history, runner, clock
        self.done: Event[[Action | UndoRedo]] = Event()  # `state` is new
        self.advanced: Event[[]] = Event()  # the queue has moved
        self.failed: Event[[SandsawError]] = Event()
        self._queue: deque[Action | UndoRedo | Call] = deque()
        self._working = False
        self._advancing = False

    @property
    def state(self) -> State:
        return self.history.current

    @property
    def is_idle(self) -> bool:
        return not self._queue

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or not self.is_idle

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo or any(isinstance(each, UndoRedo) for each in self._queue)

    def do(self, action: Action | UndoRedo | Call) -> None:
        self._queue.append(action)
        self._advance()

    def undo(self) -> None:
        self.do(UndoRedo(back=True))

    def redo(self) -> None:
        self.do(UndoRedo(back=False))

    def when_done(self, call: Callable[[], object]) -> None:
        """Run `call` once the actions asked for so far are done."""
        self.do(Call(call))

    @abstractmethod
    def _start(self, action: Action) -> None:
        """It ends with `_finish` or `_abandon`, at once or after `_run`."""

    def _look_ahead(self) -> None:
        """A chance to show waiting actions before their turn."""

    def _undo_or_redo(self, action: UndoRedo) -> None:
        if self.history.can_undo if action.back else self.history.can_redo:
            (self.history.undo if action.back else self.history.redo)()
            self._announce(action)

    def _announce(self, action: Action | UndoRedo) -> None:
        self.done.emit(action)

    def _finish(self, action: Action, state: State, gesture: object = None) -> None:
        self._queue.popleft()
        self.history.push(state, gesture)
        self._announce(action)

    def _abandon(self, error: SandsawError | None = None) -> None:
        """Give up the first action, and an undo that was meant to take it back."""
        self._queue.popleft()
        if self._queue and isinstance(following := self._queue[0], UndoRedo) and following.back:
            self._queue.popleft()
        if error is not None:
            self.failed.emit(error)

    def _run(self, label: str, work: Callable[[Progress], Any], then: Callable[..., None]) -> None:
        """Hold the queue while a job runs. If that fails or is cancelled, so is the action."""

        def resume(call: Callable[..., None], *arguments: Any) -> None:
            self._working = False
            call(*arguments)
            self._advance()

        self._working = True
        abandon = partial(resume, self._abandon)
        self.runner.start(label, work, partial(resume, then), on_error=abandon, on_cancel=abandon)

    def _advance(self) -> None:
        if self._advancing:  # a listener has asked for more
            return
        self._advancing = True
        try:
            self._look_ahead()
            while self._queue and not self._working:
                action = self._queue[0]
                if isinstance(action, UndoRedo):
                    self._queue.popleft()
                    self._undo_or_redo(action)
                elif isinstance(action, Call):
                    self._queue.popleft()
                    action.call()
                else:
                    self._start(action)
                self._look_ahead()
        finally:
            self._advancing = False
        self.advanced.emit()
