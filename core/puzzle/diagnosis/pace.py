"""Progress for work that is made of many loops of unknown length."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from core.base.progress import Progress

_Item = TypeVar("_Item")
_STEPS_PER_REPORT = 2048


class Pace:
    """Counts the steps of all loops, and reports a share that is a half after `halfway` steps."""

    def __init__(self, progress: Progress, halfway: int) -> None:
        self._progress, self._halfway, self._steps = progress, halfway, 0

    def __call__(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for item in items:
            self._steps += 1
            if not self._steps % _STEPS_PER_REPORT:
                self._progress(1 - 0.5 ** (self._steps / self._halfway))
            yield item
