"""Runs the portfolio and the row sweep side by side, in rounds that no clock has a say in."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from core.base.progress import Progress
from core.puzzle.model.layout import Size
from core.puzzle.search.backtracking import BORDER
from core.puzzle.search.kinds import Kinds
from core.puzzle.search.moves import Moves
from core.puzzle.search.portfolio import Portfolio
from core.puzzle.search.sweeps import can_sweep, two_sweeps

_HEAD_START = 500_000  # about what the portfolio does in Python before Numba is loaded
_SWEEP_WORK = 1_000_000  # for each half in a round: a few milliseconds
# The portfolio's work in a round, if the halves have a core each, and if they share one.
_SIDE_WORK, _CORE_WORK = 60_000, 2_000_000
_SHORT_ROW = 8
_FRAME_SHARE = 2 / 3


def explore(
    kinds: Kinds, size: Size, pins: Moves, progress: Progress, *, races: bool = True
) -> Iterator[Moves]:
    """Each solution as it is found, and every few milliseconds a running search's best board.

    A board holds only until the next is asked for. If they end, every solution has come up, in at
    least one turn of the whole board. Unless it `races`, the one long search runs alone.
    """
    portfolio = Portfolio(kinds, size, pins, progress, restarts=races)
    will_sweep = races and can_sweep(kinds, size)
    if not (yield from portfolio.run(_HEAD_START if will_sweep else sys.maxsize)):
        return
    sweeps = two_sweeps(kinds, size, pins)
    for _ in sweeps[0].compiling():
        yield sweeps[0].best()
    threads, work = (2, _SIDE_WORK) if _suits_rows(kinds, size) else (1, _CORE_WORK)
    with ThreadPoolExecutor(threads) as pool:
        while sweeps:
            running = [(sweep, pool.submit(sweep.run, _SWEEP_WORK)) for sweep in sweeps]
            if not (yield from portfolio.run(work)):
                return
            for sweep, has_more in running:
                if not has_more.result():
                    sweeps.remove(sweep)
                yield sweep.best()


def _suits_rows(kinds: Kinds, size: Size) -> bool:
    """Whether rows are short, and the frame's seams bear only some of the IDs.

    Such a frame closes in countless ways, so the portfolio gains nothing by laying it early.
    """
    border = kinds.sides == BORDER
    in_frame = (np.roll(border, 1, axis=1) | np.roll(border, -1, axis=1)) & ~border
    frame_ids = len(np.unique(kinds.sides[in_frame]))
    return min(size) <= _SHORT_ROW and frame_ids <= _FRAME_SHARE * kinds.id_count
