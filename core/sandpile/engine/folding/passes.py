"""Passes over big arrays, a few rows at a time.

That keeps temporaries small, uses every core, and leaves room to cancel. A pass reports a share of
0, which means "no news": the engine never lets its progress run backwards.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.base.cores import core_count
from core.base.progress import Progress

Array = NDArray[Any]
Shape = tuple[int, ...]
Result = TypeVar("Result")

_BLOCK_CELLS = 2**14  # so that a block and its temporaries stay in a core's cache
_BLOCKS_WORTH_THREADS = 32
_BLOCKS_JOINED_FOR_THREADS = 4  # so that they seldom wait for the GIL
_BLOCKS_QUEUED_PER_THREAD = 16
_MOST_THREADS = 16


def onward(progress: Progress) -> Progress:
    """A callback that passes on the furthest share so far."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(furthest)

    return report


def thread_count() -> int:
    return min(core_count(), _MOST_THREADS)


@contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """Threads that drop the jobs not yet begun, and are gone, when the block is left."""
    pool = ThreadPoolExecutor(thread_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def over_rows(shape: Shape, work: Callable[[slice], Result], progress: Progress) -> list[Result]:
    """What `work` returns for each block of rows, in order. Blocks may run at the same time."""
    is_big = shape[0] * shape[1] >= _BLOCKS_WORTH_THREADS * _BLOCK_CELLS
    step = max(1, _BLOCK_CELLS * (_BLOCKS_JOINED_FOR_THREADS if is_big else 1) // shape[1])
    blocks = [slice(top, min(top + step, shape[0])) for top in range(0, shape[0], step)]
    results = []
    if not is_big:
        for rows in blocks:
            results.append(work(rows))
            progress(0.0)
        return results
    batch = _BLOCKS_QUEUED_PER_THREAD * thread_count()
    with thread_pool() as pool:
        for first in range(0, len(blocks), batch):
            for result in pool.map(work, blocks[first : first + batch]):
                results.append(result)
                progress(0.0)
    return results


def fill(out: Array, work: Callable[[slice], Array], progress: Progress) -> Array:
    """Overwrite each block of rows of `out` with what `work` returns for it."""

    def store(rows: slice) -> None:
        out[rows] = work(rows)

    over_rows(out.shape, store, progress)
    return out


def build(
    shape: Shape, dtype: DTypeLike, work: Callable[[slice], Array], progress: Progress
) -> Array:
    return fill(np.empty(shape, dtype), work, progress)


def extremes(values: Array, progress: Progress) -> tuple[Any, Any]:
    """The least and the greatest value, as Python numbers."""
    found = over_rows(values.shape, lambda rows: (values[rows].min(), values[rows].max()), progress)
    return min(low for low, _ in found).item(), max(high for _, high in found).item()


def are_equal(one: Array, other: Array, progress: Progress) -> bool:
    if not np.array_equal(one[0], other[0]):
        return False
    return all(over_rows(one.shape, lambda rows: np.array_equal(one[rows], other[rows]), progress))


def exact_sum(values: Array, progress: Progress) -> int:
    """The sum of non-negative integers, which may be far past 64 bits."""

    def block_sum(rows: slice) -> int:
        block = values[rows].astype(np.int64, copy=False)
        return (int((block >> 32).sum()) << 32) + int((block & 0xFFFFFFFF).sum())

    values = np.atleast_2d(values)  # a graph has one row
    return sum(over_rows(values.shape, block_sum, progress))
