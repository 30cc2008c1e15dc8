"""Rain and drops.

Speed: `Rain.run` on a random recurrent 128² pile, recording every figure and all statistics,
beside a plain Python work list that makes the same first drops on nested lists and counts only
topplings. The two take turns, and each keeps its best rate in processor time. Their counts
must agree.

Memory: Python's traced peak over a long rain in batches, beside its peak over the first tenth.

Drops and steps: best wall times, beside a 60 Hz frame.
"""

import argparse
import time
import tracemalloc
from collections.abc import Iterator

from benchmarks.report import Row, seconds
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.recording import Rain

SIDE = 128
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


def plain_work_list(heights: list[list[int]], places: list[list[int]]) -> int:
    """Drop a grain on each place of a square pile, and count the topplings."""
    side, topplings = len(heights), 0
    for x, y in places:
        heights[y][x] += 1
        unstable = [(x, y)] if heights[y][x] == 4 else []
        while unstable:
            x, y = unstable.pop()
            heights[y][x] -= 4
            topplings += 1
            if heights[y][x] >= 4:
                unstable.append((x, y))
            for to_x, to_y in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if 0 <= to_x < side and 0 <= to_y < side:
                    heights[to_y][to_x] += 1
                    if heights[to_y][to_x] == 4:
                        unstable.append((to_x, to_y))
    return topplings


def _speed(pile: Sandpile) -> Row:
    first = Rain(pile).run(10_000)[:2000]
    ours = plain = 0.0
    for _ in range(5):
        start = time.thread_time()
        topplings = plain_work_list(pile.raw_heights.tolist(), first[:, :2].tolist())
        plain = max(plain, topplings / (time.thread_time() - start))
        if topplings != first[:, 2].sum():
            raise AssertionError("the two loops disagree")
        rain, start = Rain(pile), time.thread_time()
        rain.run(300_000)
        ours = max(ours, rain.statistics.topplings / (time.thread_time() - start))
    measured = f"{ours / plain:.0f}× ({ours / 1e6:.0f} against {plain / 1e6:.2f} million a second)"
    return Row("topplings while recording, 128²", measured, "100× Python", ours >= 100 * plain)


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
