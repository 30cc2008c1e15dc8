"""The exact odometer on a graph, from a guess.

The guess is the real odometer that leaves the fullest stable pile, less some share of it. With no
share taken it is never too high, and short trials find how large a share is still safe. Toppling
finishes the job. As on a grid, the result is exact if every vertex then toppled, here as often as
the burning script says; if not, it starts again from lower down.
"""

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.boards.data import Numbers, Points
from core.sandpile.engine.graphs.laplacian import Laplacian, laplacian_of
from core.sandpile.engine.graphs.toppler import ALL, Toppler
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph

MAX_ODOMETER = 2**60
MAX_SCRIPT = 2**40  # no guess shortens these topplings

_TRIAL_TOPPLINGS = 8  # a vertex, at least
_TRIAL_STAKE = 1 / 16  # of the work that a trial could save
_LARGEST_SHARE = 0.6  # a recurrent pile is seldom under half full
_ROUGH, _FINE = 1e-2, 1e-6
_PRECISE_UP_TO = 2**15  # topplings in one solve, however badly it fares on the graph
_MOST_SOLVES = 12


def settle(heights: Counts, graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """The stable heights and the odometer."""
    laplacian = laplacian_of(graph)
    start = heights[laplacian.order].astype(np.int64)
    toppler = Toppler(laplacian, start, np.zeros_like(start))
    if not toppler.run(_cost_of_a_guess(laplacian), part_of(progress, 0, 0)):
        # Unless the graph is balanced, its script can cost more than a pile that it can hold.
        if laplacian.is_balanced or start.sum() > laplacian.fullest.sum():
            toppler = _guess_and_repair(laplacian, start, toppler.odometer, progress)
        else:
            toppler.run(ALL, progress, forecast=100 * _cost_of_a_guess(laplacian))
    return laplacian.by_vertex(toppler.heights), laplacian.by_vertex(toppler.odometer)


def recurrent_form(heights: Counts, graph: Graph, progress: Progress) -> Numbers:
    """The same, if vertices may also topple a negative number of times."""
    laplacian = laplacian_of(graph)
    start = heights[laplacian.order].astype(np.int64)
    toppler = _guess_and_repair(laplacian, start, np.full_like(start, -ALL), progress)
    return np.asarray(laplacian.by_vertex(toppler.heights))


def burning_script(graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """How often each vertex topples in the burning test, and the grains that make it do so."""
    laplacian = laplacian_of(graph)
    script = _script(laplacian, progress)
    return laplacian.by_vertex(script), laplacian.by_vertex(laplacian.matrix @ script)


def mean_topplings(graph: Graph, weights: Numbers, progress: Progress) -> Points:
    """By vertex, the mean topplings of a grain dropped there on a random recurrent pile.

    Each toppling counts as much as the weight of its vertex.
    """
    laplacian = laplacian_of(graph)
    means = _checked(laplacian.solve(weights[laplacian.order], 1e-9, progress, transposed=True))
    return np.asarray(laplacian.by_vertex(means))


def _guess_and_repair(
    laplacian: Laplacian, heights: Numbers, floor: Numbers, progress: Progress
) -> Toppler:
    """Find the least odometer, from `floor` up, that leaves `heights` stable."""
    waiting = part_of(progress, 0, 0)
    whole = _emptying(laplacian, waiting)
    least, script = _filling(laplacian, heights, whole, waiting), _script(laplacian, waiting)
    trial, span = _TRIAL_TOPPLINGS * laplacian.work(script), laplacian.work(whole)

    def guess(share: float, margin: int) -> tuple[Toppler, Numbers]:
        """Also the odometer that it must reach to prove that it did not start too high."""
        start = np.maximum(least + _floored(share * whole) - script - margin, floor)
        return Toppler(laplacian, heights, start), start + script * (start > floor)

    def is_safe(share: float, most_work: float) -> bool:
        (toppler, due), budget = guess(share, 1), trial
        while True:
            is_over = toppler.run(budget, waiting) or budget >= most_work
            if (is_proven := bool((toppler.odometer >= due).all())) or is_over:
                return is_proven
            budget *= 2

    safe, unsafe = 0.0, _LARGEST_SHARE
    while (unsafe - safe) * span > 4 * trial and safe < (share := (safe + unsafe) / 2) < unsafe:
        if is_safe(share, _TRIAL_STAKE * (share - safe) * span):
            safe = share
        else:
            unsafe = share
    margin = 1
    while True:
        toppler, due = guess(safe, margin)
        toppler.run(ALL, progress, forecast=trial + span / 30)
        if (toppler.odometer >= due).all():
            return toppler
        margin *= 8


def _emptying(laplacian: Laplacian, progress: Progress, most: int = MAX_ODOMETER) -> Points:
    """The real odometer that empties the fullest stable pile."""
    return _checked(laplacian.solve(laplacian.fullest, _ROUGH, progress), most)


def _filling(laplacian: Laplacian, heights: Numbers, whole: Points, progress: Progress) -> Numbers:
    """The odometer that leaves about the fullest stable pile. Each solve corrects the last."""
    odometer, step = np.zeros_like(heights), -whole
    for solves in range(_MOST_SOLVES):
        if solves or heights.any():
            step = laplacian.solve(laplacian.excess(heights, odometer), _FINE, progress)
        sizes = _checked(np.abs(step))
        odometer += _floored(step)
        if sizes.max() <= _PRECISE_UP_TO:
            break
    return odometer


def _script(laplacian: Laplacian, progress: Progress) -> Numbers:
    """The fewest topplings, from one each, that leave no vertex with more than it had."""
    if laplacian.script is None:
        toppler = Toppler(laplacian, laplacian.fullest, np.ones_like(laplacian.fullest))
        if not toppler.run(_cost_of_a_guess(laplacian), progress):
            _emptying(laplacian, progress, MAX_SCRIPT)  # refuses one that would never end
            toppler.run(ALL, progress)
        laplacian.script = toppler.odometer
    return laplacian.script


def _cost_of_a_guess(laplacian: Laplacian) -> int:
    """A solve takes about as many iterations as the graph is long, each like a toppling of all."""
    length = len(laplacian.order) // laplacian.width
    return int(laplacian.matrix.nnz * (16 + min(2 * length, 500)))


def _checked(odometer: Points, most: int = MAX_ODOMETER) -> Points:
    """None should be negative: one far below 0 shows that floats could not hold the true one."""
    if not -1 - odometer.min() <= odometer.max() <= most:
        raise SandsawError(
            "Sand leaves this graph too slowly: a vertex would have to topple more often than "
            "can be counted. Add sinks, or use fewer grains."
        )
    return odometer


def _floored(odometer: Points) -> Numbers:
    return np.floor(odometer).astype(np.int64)
