"""Progress for work that is made of many loops of unknown length."""

from collections.abc import Iterable, Iterator
from itertools import compress, repeat
from typing import TypeVar

from core.base.progress import Progress, tracked

_Item = TypeVar("_Item")
_HALVINGS = 64  # after which what is left to do rounds to nothing


class Tracker:
    """Counts the steps of all loops together. Every `halfway` steps halve the share still to do."""

    def __init__(self, progress: Progress, halfway: int) -> None:
        self._steps = tracked(
            repeat(True), lambda done: progress(1 - 0.5 ** (_HALVINGS * done)), _HALVINGS * halfway
        )

    def __call__(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """`items`, one step each. It does not read ahead, so they may be a queue that grows."""
        return compress(items, self._steps)
