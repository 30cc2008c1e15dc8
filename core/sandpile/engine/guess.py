"""Guessing a pile's odometer from the same pile at half the size, settled in the same way."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.errors import SandsawError
from core.progress import Progress, part_of
from core.sandpile.engine import multigrid, sine
from core.sandpile.engine.grid import Grid
from core.sandpile.engine.levels import coarser, resample
from core.sandpile.engine.passes import Array, build, extremes, fill, over_rows
from core.sandpile.engine.repair import Forecast, Problem, repair
from core.sandpile.engine.symmetry import copy_across_diagonal

_FEW_TOPPLINGS = 64  # of any one cell: cheaper to carry out than to guess
_TRUSTED_BY_FLOATS = 2**26
_LARGEST_ODOMETER = 2**62
_NOISY_SHARE = 0.1


class Solution(NamedTuple):
    heights: Array
    odometer: Array
    overshoot: int
    repair_topplings: int


def solve(problem: Problem, progress: Progress) -> Solution:
    grid = problem.grid
    guess, forecast = _guess(problem, part_of(progress, 0, 0.25))
    progress(0.25)
    odometer = build(grid.shape, np.int64, lambda r: guess[r], progress)
    work = repair(problem, odometer, forecast, part_of(progress, 0.25, 1))
    heights = build(grid.shape, np.int8, lambda rows: problem.after(odometer, rows), progress)
    over = max(over_rows(grid.shape, lambda r: int((guess[r] - odometer[r]).max()), progress))
    return Solution(heights, odometer, over, work)


def _guess(problem: Problem, progress: Progress) -> tuple[Array, Forecast]:
    grid = problem.grid
    step = 2 + min(grid.y.length, grid.x.length) // 12
    coarse_grid = coarser(grid, progress)
    if coarse_grid is None:
        # No cell ends fuller than this, so the guess cannot be too high.
        guess = _odometer_for(problem, lambda _: grid.neighbours - 1, progress)
        return guess, Forecast(2, step, 20 * grid.size)
    coarse = solve(_shrunk(problem, coarse_grid, progress), part_of(progress, 0, 0.7))
    if not problem.recurrent:
        tallest = extremes(problem.heights, progress)[1] // grid.neighbours
        if 4 * extremes(coarse.odometer, progress)[1] + tallest <= _FEW_TOPPLINGS:
            return np.zeros(grid.shape, np.int64), Forecast(0, step, 4 * grid.size)
    density = _enlarged(coarse.heights, coarse_grid, grid)
    overshoot = int(1.5 * max(coarse.overshoot, 0)) + step
    return _odometer_for(problem, density, progress), Forecast(
        overshoot, step, 8 * coarse.repair_topplings + grid.size
    )


def _shrunk(problem: Problem, coarse: Grid, progress: Progress) -> Problem:
    """The pile on the coarse grid, with the same sand in the same places."""
    is_noisy = _is_noisy(problem.heights)

    def rounded(rows: slice) -> Array:
        means = resample(problem.heights, problem.grid, coarse, rows)
        whole = np.rint(means)
        # Passing each rounding error on to the next cell keeps the errors from adding up.
        carried = np.rint(np.cumsum(means - whole))
        if is_noisy:
            carried += np.random.default_rng(rows.start).integers(0, 2, len(carried))
        return coarse.off_sinks(whole + np.diff(carried, prepend=0).reshape(whole.shape), rows)

    heights = copy_across_diagonal(
        build(coarse.shape, np.int64, rounded, progress), coarse, progress
    )
    return Problem(heights, coarse, problem.recurrent)


def _is_noisy(heights: Array) -> bool:
    sample = heights[:: len(heights) // 32 + 1]
    return bool(np.count_nonzero(sample[:, 1:] != sample[:, :-1]) > _NOISY_SHARE * sample.size)


def _enlarged(heights: Array, coarse: Grid, grid: Grid) -> Callable[[slice], Array]:
    if coarse.sinks is None:
        return lambda rows: resample(heights, coarse, grid, rows)
    live = ~coarse.sinks
    return lambda rows: (
        resample(heights, coarse, grid, rows) / resample(live, coarse, grid, rows).clip(1e-9)
    )


def _odometer_for(
    problem: Problem, density: Callable[[slice], Array | int], progress: Progress
) -> Array:
    """The whole-number field that comes nearest to leaving these mean heights."""
    grid = problem.grid
    poisson = sine.solve if grid.is_plain else multigrid.solve
    odometer = np.zeros(grid.shape, np.int64)
    while True:
        loss = build(
            grid.shape,
            float,
            lambda r: grid.off_sinks(problem.after(odometer, r) - density(r), r),
            progress,
        )
        field = poisson(loss, grid, progress)
        largest = max(map(abs, extremes(field, progress)))
        if largest >= _LARGEST_ODOMETER:
            raise SandsawError("This pile is too tall: a cell would topple over 2⁶² times.")
        fill(odometer, lambda r: odometer[r] + np.rint(field[r]).astype(np.int64), progress)
        if largest < _TRUSTED_BY_FLOATS:
            return copy_across_diagonal(odometer, grid, progress)
