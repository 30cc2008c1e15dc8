"""The exact odometer on a graph, from a guess.

The guess is the real odometer that leaves each vertex a share of its fullest stable height. With
the whole of it the guess is never too high, and short trials find how much less is still safe.
Toppling finishes the job. As on a grid, the result is exact if every vertex then toppled, here as
often as the burning script says; if not, it starts again from lower down.
"""

import numpy as np

from core.base.progress import Progress, part_of
from core.sandpile.boards.data import Numbers, Points
from core.sandpile.engine.graphs.laplacian import Laplacian, laplacian_of
from core.sandpile.engine.graphs.toppler import Toppler
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph

MAX_ODOMETER = 2**62

_PLAIN_VISITS = 16  # a vertex, before a guess is worth its cost
_TRIAL_VISITS = 8  # a vertex
_ROUGH, _FINE = 1e-3, 1e-9
_NEAR = 2**10  # topplings a vertex, from which one more solve lands within a few


def settle(heights: Counts, graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """The stable heights and the odometer."""
    laplacian = laplacian_of(graph)
    start, none = heights[laplacian.order].astype(np.int64), np.zeros(graph.width, np.int64)
    toppler = Toppler(laplacian, start, none, none)
    if not toppler.run(_PLAIN_VISITS * graph.width, part_of(progress, 0, 0)):
        toppler = _solved(laplacian, start, toppler.odometer, progress)
    return laplacian.by_vertex(toppler.heights), laplacian.by_vertex(toppler.odometer)


def recurrent_form(heights: Counts, graph: Graph, progress: Progress) -> Numbers:
    laplacian = laplacian_of(graph)
    start, no_floor = heights[laplacian.order].astype(np.int64), np.int64(-2 * MAX_ODOMETER)
    return np.asarray(laplacian.by_vertex(_solved(laplacian, start, no_floor, progress).heights))


def burning_script(graph: Graph, progress: Progress) -> tuple[Numbers, Numbers]:
    """How often each vertex topples in the burning test, and the grains that make it do so."""
    laplacian = laplacian_of(graph)
    script = _script(laplacian, progress)
    return laplacian.by_vertex(script), laplacian.by_vertex(laplacian.matrix @ script)


def mean_topplings(graph: Graph, progress: Progress) -> Points:
    """By vertex, the mean topplings of a grain dropped there on a random recurrent pile."""
    laplacian, ones = laplacian_of(graph), np.ones(graph.width, np.int64)
    return np.asarray(laplacian.by_vertex(laplacian.solve(ones, 1e-12, progress, transposed=True)))


def _solved(
    laplacian: Laplacian, heights: Numbers, floor: Numbers | np.int64, progress: Progress
) -> Toppler:
    """The least odometer from `floor` up that leaves `heights` stable."""
    size, waiting = len(heights), part_of(progress, 0, 0)
    unit = laplacian.solve(laplacian.fullest, _ROUGH, waiting)
    base = _whole(
        -unit
        if not heights.any()
        else laplacian.solve(heights - laplacian.fullest, _ROUGH, waiting)
    )
    script = _script(laplacian, waiting)

    def guess(share: float, margin: int) -> Toppler:
        odometer = np.maximum(base + _whole(share * unit) - margin * script, floor)
        return Toppler(laplacian, heights, odometer, script * (odometer > floor))

    low, high, trial = 0.0, 0.6, _TRIAL_VISITS * int(script.sum())
    while (high - low) * unit.sum() > 4 * trial and high - low > 1e-3:
        middle = (low + high) / 2
        if guess(middle, 2).prove(trial, waiting):
            low = middle
        else:
            high = middle
    margin = 2
    while not (toppler := guess(low, margin)).settle(trial + 0.03 * unit.sum(), progress):
        margin *= 4
    return toppler


def _script(laplacian: Laplacian, progress: Progress) -> Numbers:
    """The fewest topplings, from one each, that leave no vertex with more than it had."""
    once = np.ones(len(laplacian.order), np.int64)
    toppler = Toppler(laplacian, laplacian.fullest, once, 0 * once)
    toppler.settle(len(once), progress)
    return toppler.odometer


def _whole(odometer: Points) -> Numbers:
    return np.floor(odometer).astype(np.int64)
