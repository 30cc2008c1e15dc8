"""How long work reports back, how it is stopped, and how it is cut up to allow both."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, islice, repeat
from typing import TypeVar

Progress = Callable[[float], None]
"""Called many times a second with the share done, 0 to 1. Raising from it cancels the work."""

_Item = TypeVar("_Item")

# A chunk takes a few milliseconds: this many array cells, or this many turns of a Python loop.
_CHUNK_CELLS = 2**20
_CHUNK_ITEMS = 2**11
_HALVINGS = 64  # after which what is left to do rounds to nothing


def no_progress(share: float) -> None:
    """The callback of a caller who neither watches nor cancels."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a stage that fills `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)


def chunks(count: int, progress: Progress, *, cells: int | None = None) -> Iterator[slice]:
    """Slices that cover `count` items, with a report before each.

    Items are taken to be handled one by one in Python, unless each is `cells` cells of an array.
    """
    size = _CHUNK_ITEMS if cells is None else max(_CHUNK_CELLS // cells, 1)
    for start in range(0, count, size):
        progress(start / count)
        yield slice(start, min(start + size, count))


def tracked(items: Iterable[_Item], progress: Progress, count: int) -> Iterator[_Item]:
    """`items`, with a report before each chunk of them. `count` may be an estimate."""

    def parts() -> Iterator[list[_Item]]:
        rest, done = iter(items), 0
        while part := list(islice(rest, _CHUNK_ITEMS)):
            progress(min(done / max(count, 1), 1))
            done += len(part)
            yield part

    return chain.from_iterable(parts())


class Tracker:
    """Progress for many loops of unknown length. Every `halfway` steps halve the share to do."""

    def __init__(self, progress: Progress, halfway: int) -> None:
        self._steps = tracked(
            repeat(True), lambda done: progress(1 - 0.5 ** (_HALVINGS * done)), _HALVINGS * halfway
        )

    def __call__(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """`items`, one step each. It does not read ahead, so they may be a queue that grows."""
        return compress(items, self._steps)
