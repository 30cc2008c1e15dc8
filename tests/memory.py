"""Work that was done shows in memory, which unlike time is the same on every machine."""

import math
import threading
import tracemalloc
from functools import partial

_RUNS = 5


def assert_memory(job, *makers, peak=math.inf, held=math.inf):
    """`job` stays below `peak` bytes, and what it returns below `held`.

    Each of `makers` makes an argument anew for each run, outside the count.

    Python also counts what a process pays only once: late imports, a loop compiled on another
    thread, and its own tables as they grow. Only a cost that comes in every run is the job's.
    """
    counts = []
    for _ in range(_RUNS):
        counts.append(_measured(partial(job, *(make() for make in makers))))
        if counts[-1]["held"] < held and counts[-1]["peak"] < peak:
            return
    raise AssertionError(f"Too many bytes in every run: {counts}")


def _measured(job):
    for thread in threading.enumerate():
        if thread.name == "compiler":
            thread.join()
    tracemalloc.start()
    try:
        _outcome = job()  # still held when the bytes are counted
        return dict(zip(("held", "peak"), tracemalloc.get_traced_memory(), strict=True))
    finally:
        tracemalloc.stop()
