"""A run of steps: by the work list while few cells topple in each, in bit planes while many do.

Work is counted in *words*, of which the planes get through about 300 million a second. So where a
run stops does not depend on the machine.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from core.base.compiling import Loop, usual_patience
from core.base.progress import Progress
from core.sandpile.engine import worklist
from core.sandpile.engine.counting import packing, planes
from core.sandpile.engine.paths import BIT_PLANES
from core.sandpile.engine.worklist import ALL, Listed, steppable_type
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts

_FIRST_LEG, _LONGEST_LEG = 400_000, 300_000_000  # words between two looks at the front
_PYTHON_SLICE, _COMPILED_SLICE = 100_000, 5_000_000  # words between two reports

_STEP = Loop(lambda: planes.take_steps, inline=True)

# glibc keeps freed memory up to twice the largest block that it has seen. Without a large one, a
# short run would spend most of its time getting its pages from the system again.
np.empty(2**24, np.uint8)


class Limits(NamedTuple):
    """A run stops after `steps`, or once it is past both `words` and `topplings`."""

    steps: int = ALL
    words: int = ALL
    topplings: int = 0


class Run(NamedTuple):
    """If the odometer was not asked for, only `heights`, `steps` and `finished` mean anything."""

    heights: Counts
    odometer: Any
    topplings: int
    area: int
    steps: int
    lost: int
    finished: bool
    words: int


def run_steps(
    heights: Counts,
    board: AnyBoard,
    unstable: Listed | None,
    limits: Limits,
    progress: Progress,
    *,
    odometer: bool = True,
) -> Run:
    """`heights` are 0 on sinks, and stay as they are. Known `unstable` cells save a search.

    Only the limit on steps leaves a whole number of them.
    """
    done = None
    while True:
        if unstable is None and not _is_wide(_front_size(heights, board), board):
            unstable = np.flatnonzero(heights >= board.threshold)
        if unstable is not None and not _is_wide(len(unstable), board):
            more = _by_list(heights, board, unstable, limits, progress)
        else:
            assert BIT_PLANES.serves(board)
            way = _sideways if packing.is_packed_sideways(board) else _by_planes
            more = way(heights, board, limits, progress, odometer)
        done = more if done is None else _joined(done, more, odometer)
        heights, unstable = done.heights, None
        limits = Limits(
            limits.steps - more.steps, limits.words - more.words, limits.topplings - more.topplings
        )
        if done.finished or not limits.steps or max(limits.words, limits.topplings) <= 0:
            break
    return done._replace(odometer=_wide(done.odometer) if odometer else None)


def least_words(board: AnyBoard, topplings: int, steps: int) -> int:
    """About the work of a run with so many topplings and steps."""
    by_list = topplings * _words_per_toppling(board)
    return min(by_list, steps * packing.step_words(board)) if BIT_PLANES.serves(board) else by_list


def _words_per_toppling(board: AnyBoard) -> int:
    """The work list takes about two words' time for each link."""
    return math.ceil(2 * len(board.links.steps) / (len(board.links.starts) - 1))


def _widest(board: AnyBoard) -> int:
    """The largest front for which the work list is as quick as the planes."""
    return 20 + packing.step_words(board) // 12 if BIT_PLANES.serves(board) else ALL


def _is_wide(front: int, board: AnyBoard) -> bool:
    return front > _widest(board)


def _front_size(heights: Counts, board: AnyBoard) -> int:
    return int(np.count_nonzero(heights >= board.threshold))


def _by_list(
    start: Counts, board: AnyBoard, unstable: Listed, limits: Limits, progress: Progress
) -> Run:
    cost = _words_per_toppling(board)
    tallest = int(start.flat[unstable].max(initial=0))
    kind = steppable_type(tallest) if board.height_type is np.uint8 else np.int64
    heights, budget = start.astype(kind, order="C"), max(-(-limits.words // cost), limits.topplings)
    tally = worklist.topple(
        heights, board.links, unstable, progress, budget, limits.steps, _widest(board)
    )
    return Run(heights, *tally, words=tally.topplings * cost)


def _by_planes(
    start: Counts, board: Board, limits: Limits, progress: Progress, odometer: bool
) -> Run:
    """This also stops when the front has become narrow."""
    packed = packing.pack(start, board, progress)
    grains = packing.grains(packed) if odometer else 0
    state, end, leg = packed.state, 0, _FIRST_LEG + 16 * packing.step_words(board)
    while True:
        if odometer and state[planes.STEPS] == 2 ** len(packed.counts) - 1:
            packed = packing.with_more_counts(packed)
        if (words := int(state[planes.WORDS])) >= end:
            end = words + leg if words >= limits.words else min(words + leg, limits.words)
            leg = min(2 * leg, _LONGEST_LEG)
        last_step = min(limits.steps, 2 ** len(packed.counts) - 1 if odometer else ALL)
        finished = _take_steps(packed, last_step, end, progress)
        words = int(state[planes.WORDS])
        if finished or state[planes.STEPS] == limits.steps:
            break
        if words < end:
            continue
        if words >= limits.words and packing.topplings(packed) >= limits.topplings:
            break
        if not _is_wide(4 * packing.front_size(packed), board):
            break
    heights, steps = packing.read_heights(packed, board, progress), int(state[planes.STEPS])
    if not odometer:
        return Run(heights, None, 0, 0, steps, 0, finished, words)
    counts, topplings, area = packing.read_counts(packed, board, progress)
    lost = grains - packing.grains(packed)
    return Run(heights, counts, topplings, area, steps, lost, finished, words)


def _sideways(
    start: Counts, board: Board, limits: Limits, progress: Progress, odometer: bool
) -> Run:
    sinks = None if board.sinks is None else board.sinks.T
    turned = Board(*board.shape, neighbours=board.neighbours, wrap=board.wrap, sinks=sinks)
    run = _by_planes(start.T.copy(), turned, limits, progress, odometer)
    counts = run.odometer.T.copy() if odometer else None
    return run._replace(heights=run.heights.T.copy(), odometer=counts)


def _take_steps(packed: planes.Planes, last_step: int, words: int, progress: Progress) -> bool:
    state = packed.state
    in_python = _STEP.python_turns(packed, 0, 0, patience=usual_patience())
    while state[planes.STEPS] < last_step and (done := int(state[planes.WORDS])) < words:
        if next(in_python, False):
            slice_words = min(_PYTHON_SLICE, 10 * packed.live.size)
            finished = planes.take_steps(packed, last_step, min(done + slice_words, words))
        else:
            finished = _STEP.compiled(packed, last_step, min(done + _COMPILED_SLICE, words))
        if finished:
            return True
        # The end is unknown, so the share only creeps towards it.
        progress(done / (done + 1000 * packed.live.size))
    return False


def _joined(first: Run, second: Run, odometer: bool) -> Run:
    counts = _wide(first.odometer) if odometer else None
    if counts is not None:
        counts += second.odometer
    return Run(
        second.heights,
        counts,
        first.topplings + second.topplings,
        0 if counts is None else int(np.count_nonzero(counts)),
        first.steps + second.steps,
        first.lost + second.lost,
        second.finished,
        first.words + second.words,
    )


def _wide(odometer: Counts) -> Counts:
    return odometer.astype(np.int64, copy=False)
