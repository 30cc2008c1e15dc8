"""The exact odometer on a graph, from a guess.

The guess is the real odometer that leaves the fullest stable pile, less some share of it. With no
share taken it is never too high, and short trials find how large a share is still safe. Toppling
finishes the job. As on a grid, the result is exact if every vertex then toppled, here as often as
the burning script says; if not, it starts again from lower down.
"""

import numpy as np
from scipy.sparse.csgraph import dijkstra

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
_LEAST_SWEEPS = 16  # that a solve costs
_MOST = 0.9  # of the vertices: as good as all


def settle(heights: Counts, graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """The stable heights and the odometer."""
    laplacian = laplacian_of(graph)
    start = heights[laplacian.order].astype(np.int64)
    toppler = Toppler(laplacian, start, np.zeros_like(start))
    waiting, glance = part_of(progress, 0, 0), _LEAST_SWEEPS * laplacian.matrix.nnz
    if not toppler.run(glance, waiting) and laplacian.is_balanced:
        toppler = _in_windows(laplacian, start, toppler, waiting)
    if not toppler.run(_cost_of_a_guess(laplacian), waiting):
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


def _in_windows(
    laplacian: Laplacian, start: Numbers, toppler: Toppler, progress: Progress
) -> Toppler:
    """Topple a tower that covers only a part of the graph, where a guess for all would be poor.

    Each window is at most twice the last, and has room for only most of the spare sand, since one
    that is too large is guessed poorly too. The topplings in a window are all due on the graph.
    """
    size, excess = int(np.count_nonzero(toppler.odometer)), toppler.heights - laplacian.fullest
    if 2 * size > len(start) or excess.clip(0).sum() < size:
        return toppler
    if (laplacian.solve(excess, _ROUGH, progress) > 0).mean() > _MOST:
        return toppler
    reached = np.flatnonzero((toppler.odometer > 0) | (excess > 0))
    distances = dijkstra(laplacian.given, indices=reached, unweighted=True, min_only=True)
    nearest, size = np.argsort(distances, kind="stable"), len(reached)
    while True:
        excess = toppler.heights - laplacian.fullest
        room = (-excess[nearest[size : 2 * size]]).clip(0).cumsum()
        size += 1 + max(size // 64, int(room.searchsorted(0.7 * excess.clip(0).sum())))
        if size > _MOST * len(start):
            return toppler
        window = laplacian.within(np.sort(nearest[:size]))
        heights, odometer = toppler.heights[window.order], toppler.odometer
        inner = _guess_and_repair(window, heights, np.zeros_like(heights), progress)
        odometer[window.order] += inner.odometer
        toppler = Toppler(laplacian, start, odometer)
        if toppler.run(_cost_of_a_guess(window), progress):
            return toppler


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
    return int(laplacian.matrix.nnz * (_LEAST_SWEEPS + min(2 * length, 500)))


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
