"""The time limit of a search, and its reports of progress."""

import time

from core.base.progress import Progress

_GRACE_SECONDS = 0.1


class OutOfTimeError(Exception):
    """The time ran out while a set was still being prepared."""


class Deadline:
    """Nobody knows how far along a search is, so progress is the share of the time limit spent."""

    def __init__(self, limit: float | None, progress: Progress) -> None:
        self.limit = float("inf") if limit is None else limit
        self._progress = progress
        self._start = time.monotonic()

    def is_up(self) -> bool:
        return self._spent() >= self.limit

    def report(self, _share_of_stage: float = 0) -> None:
        self._progress(1 if self.is_up() else self._spent() / self.limit)

    def enforce(self, share_of_stage: float) -> None:
        """Report, and break off a long stage that overruns the limit. Small sets have none."""
        self.report()
        if share_of_stage > 0 and self._spent() > self.limit + _GRACE_SECONDS:
            raise OutOfTimeError

    def _spent(self) -> float:
        return time.monotonic() - self._start
