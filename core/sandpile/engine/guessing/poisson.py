"""The odometer that would leave a pile at a given density, if cells could topple by fractions."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Domain
from core.sandpile.engine.folding.passes import Array, build, extremes, fill
from core.sandpile.engine.folding.symmetry import copy_across_diagonal
from core.sandpile.engine.guessing import multigrid, sine
from core.sandpile.engine.guessing.repair import Problem

Density = Callable[[slice], Array | float]
"""Gives the mean height expected at the end, for a block of rows."""

_TRUSTED_TO_FLOATS = 2**26
_LARGEST_ODOMETER = 2**62


def solve_poisson(loss: Array, grid: Domain, progress: Progress) -> Array:
    """The real field whose Laplacian is the float array `loss`, which it overwrites."""
    return (sine.solve if sine.serves(grid) else multigrid.solve)(loss, grid, progress)


def flat(height: float) -> Density:
    return lambda _: height


def odometer_for(problem: Problem, density: Density, progress: Progress) -> Array:
    """That odometer, rounded to whole numbers. It may be negative."""
    grid = problem.grid
    odometer = np.zeros(grid.shape, np.int64)
    heights_of: Callable[[slice], Array] = problem.heights.__getitem__

    def loss(rows: slice) -> Array:
        return grid.off_sinks(np.subtract(heights_of(rows), density(rows), dtype=float), rows)

    def improved(rows: slice) -> Array:
        return np.asarray(odometer[rows] + np.rint(field[rows]).astype(np.int64))

    # Floats get only the leading digits of a huge odometer right, so solve again for the rest.
    while True:
        field = solve_poisson(build(grid.shape, float, loss, progress), grid, progress)
        largest = max(map(abs, extremes(field, progress)))
        if largest >= _LARGEST_ODOMETER:
            raise SandsawError("This pile is too tall: a cell would topple over 2⁶² times.")
        fill(odometer, improved, progress)
        if largest < _TRUSTED_TO_FLOATS:
            return copy_across_diagonal(odometer, grid, progress)
        heights_of = partial(problem.after, odometer)
