"""Rain and drops.

Speed: `Rain.run` on a random recurrent 128² pile, recording every figure and all statistics,
beside the plain stack, which makes the same drops and counts only topplings. The two take turns,
and each keeps its best rate in processor time. Their counts must agree.

Memory: Python's traced peak over a long rain in batches, beside its peak over the first tenth.

Drops and steps: best wall times, beside a 60 Hz frame.
"""

import argparse
import time
import tracemalloc
from collections.abc import Iterator

import numpy as np

from benchmarks import plain_stack
from benchmarks.report import Row, seconds
from core.base.compiling import kernel
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.recording import Rain

SIDE, DROPS = 128, 30_000
FRAME = 1 / 60


def rows(options: argparse.Namespace) -> Iterator[Row]:
    pile = Sandpile.random(SIDE, SIDE, seed=1, recurrent=True)
    yield _speed(pile)
    yield _memory(pile)
    empty = Sandpile.filled(2048, 2048)
    yield _in_a_frame("a drop that topples nothing, 2048²", seconds(lambda: empty.drop(9, 9)))
    large = Sandpile.random(512, 512, seed=1, recurrent=True)
    steps = seconds(lambda: Cascade.of_sum(large, large).advance(500))
    yield _in_a_frame("a step of the sum of two recurrent piles, 512²", steps / 500)
    drawing = seconds(lambda: Sandpile.random(512, 512, seed=2, recurrent=True))
    yield Row("a random recurrent pile, 512²", f"{drawing * 1000:.0f} ms")


def _speed(pile: Sandpile) -> Row:
    xs, ys = Rain(pile).run(DROPS)[:, :2].T
    cells, stack = ((ys + 1) * (SIDE + 2) + xs + 1).astype(np.uint64), np.zeros(SIDE**2, np.uint32)
    ours = plain = 0.0
    for _ in range(10):
        heights = np.pad(pile.heights.astype(np.int32), 1, constant_values=plain_stack.RIM)
        start = time.thread_time()
        topplings = kernel(plain_stack.btw)(heights.ravel(), stack, SIDE, cells)
        plain = max(plain, topplings / (time.thread_time() - start))
        rain, start = Rain(pile), time.thread_time()
        made = rain.run(DROPS)
        ours = max(ours, topplings / (time.thread_time() - start))
        if topplings != made[:, 2].sum():
            raise AssertionError("the two loops disagree")
    measured = f"{ours / plain:.1f}× ({ours / 1e6:.0f} against {plain / 1e6:.0f} million a second)"
    return Row("topplings while recording, 128²", measured, "1×", ours >= plain)


def _memory(pile: Sandpile) -> Row:
    rain, peaks = Rain(pile), []
    tracemalloc.start()
    for _ in range(100):
        rain.run(20_000)
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    growth = peaks[-1] / peaks[9]
    measured = f"{growth:.2f}× that of the first tenth ({peaks[-1] / 2**20:.1f} MiB)"
    return Row("peak memory over 2,000,000 drops, 128²", measured, "1.1× at most", growth <= 1.1)


def _in_a_frame(job: str, duration: float) -> Row:
    measured = f"{duration / FRAME:.2f} of a frame ({duration * 1000:.2f} ms)"
    return Row(job, measured, "0.25 of a frame", duration <= FRAME / 4)
