"""How the session talks to a window without knowing Qt."""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, Protocol

from core.base.errors import SandsawError
from core.base.progress import Progress

_Arguments = ParamSpec("_Arguments")


class Event(Generic[_Arguments]):
    def __init__(self) -> None:
        self._listeners: list[Callable[_Arguments, object]] = []

    def connect(self, listener: Callable[_Arguments, object]) -> None:
        self._listeners.append(listener)

    def emit(self, *arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **options)


class Runner(Protocol):
    """Runs work elsewhere, and later calls one of the callbacks on the session's thread."""

    def start(
        self,
        label: str,
        work: Callable[[Progress], Any],
        on_done: Callable[[Any], object],
        *,
        on_error: Callable[[SandsawError], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
    ) -> Any: ...

    def cancel(self, job: Any) -> None: ...
