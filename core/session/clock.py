"""Time, as an argument."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    """Calls back again and again on the session's thread, from `start` until `stop`."""

    @property
    def is_running(self) -> bool: ...

    def start(self, seconds: float) -> None: ...

    def stop(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since some fixed moment."""

    def date(self) -> float:
        """Seconds since 1970, for a time that is written down."""

    def timer(self, call: Callable[[], object]) -> Timer: ...

    def soon(self, call: Callable[[], object]) -> None:
        """Run `call` once, after whatever is running now has returned."""
