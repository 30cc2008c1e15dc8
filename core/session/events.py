"""How a session tells a window of changes without knowing Qt."""

from collections.abc import Callable
from typing import Generic, ParamSpec

_Arguments = ParamSpec("_Arguments")


class Event(Generic[_Arguments]):
    def __init__(self) -> None:
        self._listeners: list[Callable[_Arguments, object]] = []

    def connect(self, listener: Callable[_Arguments, object]) -> None:
        self._listeners.append(listener)

    def emit(self, *arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **options)
