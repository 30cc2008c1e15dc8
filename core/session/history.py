"""Undo and redo: a list of immutable values with a cursor, capped by bytes."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")

DEFAULT_MAX_BYTES = 2**28


class History(Generic[Value]):
    """The oldest values go once `size_of` adds up past the cap; one undo always remains."""

    def __init__(
        self, first: Value, size_of: Callable[[Value], int], max_bytes: int = DEFAULT_MAX_BYTES
    ) -> None:
        self._size_of = size_of
        self._max_bytes = max_bytes
        self._entries = deque([(first, size_of(first))])
        self._bytes = self._entries[0][1]
        self._cursor = 0
        self.gesture: object = None  # of the last value pushed, until an undo or a redo

    def __copy__(self) -> "History[Value]":
        twin = History.__new__(History)
        vars(twin).update(vars(self), _entries=self._entries.copy())
        return twin

    @property
    def current(self) -> Value:
        return self._entries[self._cursor][0]

    @property
    def can_undo(self) -> bool:
        return self._cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._cursor < len(self._entries) - 1

    def push(self, value: Value, gesture: object = None) -> None:
        """Make `value` current. Values in a row with the same `gesture` are one undo step."""
        self._cursor += gesture is None or gesture is not self.gesture
        self.gesture = gesture
        self.replace(value)

    def replace(self, value: Value) -> None:
        """Make `value` current within the same undo step."""
        while len(self._entries) > self._cursor:
            self._bytes -= self._entries.pop()[1]
        self._entries.append((value, self._size_of(value)))
        self._bytes += self._entries[-1][1]
        while self._bytes > self._max_bytes and len(self._entries) > 2:
            self._bytes -= self._entries.popleft()[1]
            self._cursor -= 1

    def undo(self) -> Value:
        self._cursor, self.gesture = self._cursor - self.can_undo, None
        return self.current

    def redo(self) -> Value:
        self._cursor, self.gesture = self._cursor + self.can_redo, None
        return self.current
