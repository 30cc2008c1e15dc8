"""Guessing a pile's odometer, mostly from the same pile at half the size, settled in the same way.

Nothing here decides an outcome: a poor guess only makes the repair take longer.
"""

from typing import NamedTuple

import numpy as np

from core.base.progress import Progress, part_of
from core.sandpile.engine.folding.domain import Domain
from core.sandpile.engine.folding.passes import Array, build, extremes, fill, over_rows
from core.sandpile.engine.folding.symmetry import copy_across_diagonal
from core.sandpile.engine.guessing.levels import area_ratio, coarser, resample
from core.sandpile.engine.guessing.poisson import Density, flat, odometer_for
from core.sandpile.engine.guessing.repair import Effort, Problem, repair
from core.sandpile.engine.guessing.survey import TYPICAL_HEIGHT, Survey, survey

_SMALLEST_SPAN = 24
_FEW_TOPPLINGS = 64  # of any one cell: cheaper to carry out than to guess
_SPAN_WORTH_ALGEBRA = 640  # from here on `_from_flat_pile` saves more than it costs
_TALL_ERROR = 0.75  # of the span: more than chance would make
_FOOT_GROWTH, _TOP_GROWTH = 1.5, 2.7  # of such an error from one level to the next, at least


class Solved(NamedTuple):
    heights: Array  # int8, since a coarse level may have negative heights
    odometer: Array
    effort: Effort
    error: Array | None  # how far the guess from a coarse pile was too high, in each cell


class _Guess(NamedTuple):
    odometer: Array
    forecast: Effort
    dome: Array | None = None  # how far it is expected to be too high, at least
    is_telling: bool = False  # whether its own error will tell of the next level's


def solve(problem: Problem, progress: Progress) -> Solved:
    odometer, forecast, dome, is_telling = _guess(problem, part_of(progress, 0, 0.25))
    error = None
    if is_telling:  # the counts may wrap around, but their difference comes out right
        error = build(odometer.shape, np.int32, lambda rows: odometer[rows].clip(0), progress)
    effort = repair(problem, odometer, forecast, part_of(progress, 0.25, 1), dome=dome)
    if error is not None:
        fill(error, lambda rows: error[rows] - odometer[rows], progress)
    heights = build(odometer.shape, np.int8, lambda rows: problem.after(odometer, rows), progress)
    progress(1.0)
    return Solved(heights, odometer, effort, error)


def _guess(problem: Problem, progress: Progress) -> _Guess:
    grid, typical = problem.grid, TYPICAL_HEIGHT[problem.grid.neighbours]
    coarse_grid = coarser(grid, _SMALLEST_SPAN, progress)
    if coarse_grid is None:
        # Too full an outcome makes too low a guess, which is the cheaper mistake.
        return _with_default_forecast(odometer_for(problem, flat(typical + 0.3), progress), grid)
    facts = survey(problem, progress)
    if not problem.recurrent and _has_few_spare_grains(facts, grid):
        return _with_default_forecast(np.zeros(grid.shape, np.int64), grid)
    if facts.is_empty and grid.sinks is None:
        return _stretched_identity(grid, coarse_grid, progress)
    if facts.is_noisy and (problem.recurrent or facts.mean > typical):
        odometer = odometer_for(problem, flat(typical), progress)
        if problem.recurrent or _is_hardly_negative(odometer, progress):
            return _from_flat_pile(problem, progress) or _with_default_forecast(odometer, grid)
    return _from_coarse_pile(problem, _shrunk(problem, coarse_grid, facts, progress), progress)


def _with_default_forecast(odometer: Array, grid: Domain) -> _Guess:
    return _Guess(odometer, Effort(0, grid.size * (16 + grid.span // 8)))


def _scaled_up(effort: Effort) -> Effort:
    """The error grows with the side, and so the work with its cube."""
    return Effort(2 * effort.overshoot, 8 * (effort.topplings + 1))


def _has_few_spare_grains(facts: Survey, grid: Domain) -> bool:
    """Whether plain toppling is the better bet.

    A patterned pile such as the identity is fuller than a random one can stay. It survives a good
    many grains, whereas a coarse copy of it would collapse.
    """
    return facts.excess <= (max(grid.size // 16, grid.span) if facts.is_overfull else grid.span)


def _is_hardly_negative(odometer: Array, progress: Progress) -> bool:
    counts = over_rows(odometer.shape, lambda rows: np.count_nonzero(odometer[rows] < 0), progress)
    return bool(sum(counts) < odometer.size // 32)


def _stretched_identity(grid: Domain, coarse_grid: Domain, progress: Progress) -> _Guess:
    """With no sand and no sinks to fit, the coarse odometer only needs stretching."""
    empty = np.zeros(coarse_grid.shape, np.int8)
    coarse = solve(Problem(empty, coarse_grid, recurrent=True), part_of(progress, 0, 0.7))
    ratio = area_ratio(grid, coarse_grid)

    def stretched(rows: slice) -> Array:
        return np.rint(ratio * resample(coarse.odometer, coarse_grid, grid, rows, fade=True))

    odometer = build(grid.shape, np.int64, stretched, progress)
    return _Guess(copy_across_diagonal(odometer, grid, progress), _scaled_up(coarse.effort))


def _from_flat_pile(problem: Problem, progress: Progress) -> _Guess | None:
    """A guess for a pile that only looks random, and is in the class of the empty or the full pile.

    Such are a pile plus its inverse, and the identity plus itself or plus the full pile.
    """
    grid = problem.grid
    if grid.span < _SPAN_WORTH_ALGEBRA:
        return None
    for height in (0, grid.neighbours - 1):
        odometer = odometer_for(problem, flat(height), progress)
        if _leaves_flat(problem, odometer, height, progress):
            break
    else:
        return None
    if height == 0:
        empty = Problem(np.zeros(grid.shape, np.int8), grid, recurrent=True)
        rest = solve(empty, progress).odometer
        fill(odometer, lambda rows: odometer[rows] + rest[rows], progress)
    return _with_default_forecast(odometer, grid)


def _leaves_flat(problem: Problem, odometer: Array, height: int, progress: Progress) -> bool:
    def is_flat(rows: slice) -> bool:
        return not problem.grid.off_sinks(problem.after(odometer, rows) != height, rows).any()

    return is_flat(slice(0, 1)) and all(over_rows(odometer.shape, is_flat, progress))


def _from_coarse_pile(problem: Problem, shrunk: Problem, progress: Progress) -> _Guess:
    """Expect the density that the coarse pile settles to."""
    grid = problem.grid
    coarse = solve(shrunk, part_of(progress, 0, 0.7))
    if not problem.recurrent and 4 * extremes(coarse.odometer, progress)[1] <= _FEW_TOPPLINGS:
        tallest = extremes(problem.heights, progress)[1]
        if tallest // grid.neighbours <= _FEW_TOPPLINGS:
            return _Guess(np.zeros(grid.shape, np.int64), _scaled_up(coarse.effort))
    odometer = odometer_for(problem, _enlarged(coarse.heights, shrunk.grid, grid), progress)
    dome = _dome(coarse.error, shrunk.grid, grid, progress)
    return _Guess(odometer, _scaled_up(coarse.effort), dome, not problem.recurrent)


def _dome(error: Array | None, coarse: Domain, grid: Domain, progress: Progress) -> Array | None:
    """Patterns grow denser from level to level, so a tall error returns in the same shape."""
    if error is None or (top := extremes(error, progress)[1]) < _TALL_ERROR * coarse.span:
        return None

    def stretched(rows: slice) -> Array:
        height = resample(error, coarse, grid, rows, fade=True).clip(0)
        return np.asarray(height * (_FOOT_GROWTH + (_TOP_GROWTH - _FOOT_GROWTH) / top * height) + 4)

    return copy_across_diagonal(build(grid.shape, np.int32, stretched, progress), grid, progress)


def _shrunk(problem: Problem, coarse: Domain, facts: Survey, progress: Progress) -> Problem:
    """The pile on the coarse grid, with the same sand in the same places."""

    def rounded(rows: slice) -> Array:
        means = resample(problem.heights, problem.grid, coarse, rows)
        whole = np.rint(means)
        # Passing each rounding error on to the next cell keeps the errors from adding up.
        carried = np.rint(np.cumsum(means - whole))
        if facts.is_noisy:  # averaging evens a pile out, and an even pile settles into patterns
            carried += np.random.default_rng(rows.start).integers(0, 2, len(carried))
        return coarse.off_sinks(whole + np.diff(carried, prepend=0).reshape(whole.shape), rows)

    heights = build(coarse.shape, np.int64, rounded, progress)
    return Problem(copy_across_diagonal(heights, coarse, progress), coarse, problem.recurrent)


def _enlarged(heights: Array, coarse: Domain, grid: Domain) -> Density:
    def density(rows: slice) -> Array:
        means = resample(heights, coarse, grid, rows)
        if coarse.sinks is not None:  # their zeros are not part of the mean
            means /= np.maximum(1 - resample(coarse.sinks, coarse, grid, rows), 1e-3)
        return means

    return density
