"""Experiments under the random rules, beside the plain stack.

Both rain on the steady state, the stack for a twentieth as many drops. Ours is a whole experiment
of one size, with its warm-up in the time but not in the topplings; the stack gets its steady pile
for nothing. They take turns, and each keeps its best rate in wall time.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks import plain_stack
from benchmarks.plain_stack import RIM
from benchmarks.report import Row
from core.base.compiling import kernel
from core.sandpile.experiment.executors import own_threads
from core.sandpile.experiment.running import experiment
from core.sandpile.model.board import Board
from core.sandpile.rain.warm_up import steady_pile
from core.sandpile.rules import RULES

SIDE = 128


def rows(options: argparse.Namespace) -> Iterator[Row]:
    for rule, drops, plain in (("manna", 2_000_000, _manna), ("oslo", 8_000_000, _oslo)):
        experiment([8], 100, model=rule)
        plain(100)
        stack, ours = 0.0, {1: 0.0, 2: 0.0}
        for _ in range(2):
            stack = max(stack, plain(drops // 20))
            for cores in ours:
                ours[cores] = max(ours[cores], _ours(rule, drops, cores))
        for cores, target in ((1, 0.75), (2, 1.5)):
            ratio = ours[cores] / stack
            measured = (
                f"{ratio:.1f}× ({ours[cores] / 1e6:.0f} against {stack / 1e6:.0f} million a second)"
            )
            yield Row(
                f"{rule}, size {SIDE}, on {cores} of 2 cores",
                measured,
                f"{target:g}×",
                ratio >= target,
            )
    few, many = _peak(1_000_000), _peak(10_000_000)
    measured = f"{many / few:.2f}× that of a tenth ({many / 2**20:.1f} MiB)"
    yield Row("peak memory over 10,000,000 drops", measured, "1.1× at most", many <= 1.1 * few)


def _rate(work: Callable[[], float]) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def _ours(rule: str, drops: int, cores: int) -> float:
    with own_threads(cores) as pool:
        return _rate(
            lambda: (
                drops
                * experiment([SIDE], drops, model=rule, executor=pool).runs[0].mean_topplings.value
            )
        )


def _manna(drops: int) -> float:
    heights = np.pad(
        steady_pile(RULES["manna"], Board(SIDE, SIDE), 0).raw_heights.astype(np.int32),
        1,
        constant_values=RIM,
    )
    xs, ys = np.random.default_rng(0).integers(1, SIDE + 1, (2, drops))
    arguments = heights.ravel(), np.zeros(heights.size, np.uint32), SIDE, ys * (SIDE + 2) + xs
    return _rate(lambda: kernel(plain_stack.manna, inline=True)(*arguments, np.ones(1, np.uint64)))


def _oslo(drops: int) -> float:
    slopes = np.pad(
        steady_pile(RULES["oslo"], Board(SIDE, 1), 0).raw_heights[0].astype(np.int32),
        1,
        constant_values=RIM,
    )
    arguments = slopes, np.full_like(slopes, 3), np.zeros(len(slopes), np.uint32), drops
    return _rate(lambda: kernel(plain_stack.oslo, inline=True)(*arguments, np.ones(1, np.uint64)))


def _peak(drops: int) -> int:
    tracemalloc.start()
    with own_threads(1) as pool:
        experiment([16], drops, model="manna", executor=pool)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
