"""Poisson's equation on any board: conjugate gradients, with a multigrid cycle to steer them."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Domain
from core.sandpile.engine.folding.passes import Array, build, extremes, fill, over_rows
from core.sandpile.engine.guessing.levels import area_ratio, coarser, resample
from core.sandpile.model.lattices import HEXAGONAL, SQUARE

_CLOSE_ENOUGH = 0.25  # topplings
_RELATIVE_ERROR = 1e-9
_MOST_STEPS = 500
_SMALLEST_SPAN = 8
_DAMPING = 0.8


def solve(loss: Array, grid: Domain, progress: Progress) -> Array:
    """Nearly the real field whose Laplacian is the float array `loss`, which it overwrites."""
    levels = _levels(grid, progress)
    field, direction, effect = np.zeros(grid.shape), np.zeros(grid.shape), np.zeros(grid.shape)
    energy, largest = 1.0, 0.0
    for _ in range(_MOST_STEPS):
        hint = _cycle(loss, levels, progress)
        _add(hint, -_dot(hint, effect, grid, progress) / energy, direction, progress)
        direction = hint
        fill(effect, partial(grid.laplacian, direction), progress)
        energy = _dot(direction, effect, grid, progress)
        if energy <= 0:  # nothing is left to solve
            break
        stride = _dot(direction, loss, grid, progress) / energy
        _add(field, stride, direction, progress)
        _add(loss, -stride, effect, progress)
        change = max(map(abs, extremes(direction, progress))) * max(abs(stride), 1)
        largest = max(largest, change)
        if change < max(_CLOSE_ENOUGH, _RELATIVE_ERROR * largest):
            break
    return field


def _levels(grid: Domain, progress: Progress) -> list[Domain]:
    levels = [grid]
    while coarse := coarser(levels[-1], _SMALLEST_SPAN, progress):
        # A thin torus would stretch its hexagons, and their stagger would spoil the correction.
        is_staggered = grid.x.wraps and grid.neighbours == HEXAGONAL.degree
        levels.append(replace(coarse, neighbours=SQUARE.degree) if is_staggered else coarse)
    return levels


def _cycle(loss: Array, levels: list[Domain], progress: Progress) -> Array:
    """A rough solution: smooth the error here, and leave its long waves to the next level."""
    grid = levels[0]
    share = _DAMPING / grid.neighbours

    def left_over(field: Array, rows: slice) -> Array:
        return np.asarray(loss[rows] - grid.laplacian(field, rows))

    def smoothed(field: Array) -> Array:
        return build(grid.shape, float, lambda r: field[r] + share * left_over(field, r), progress)

    field = build(grid.shape, float, lambda rows: share * loss[rows], progress)
    if len(levels) > 1:
        rest = build(grid.shape, float, lambda rows: left_over(field, rows), progress)
        _correct(field, rest, levels, progress)
    return smoothed(field)


def _correct(field: Array, rest: Array, levels: list[Domain], progress: Progress) -> None:
    grid, coarse = levels[:2]
    # On a torus the longest waves run the long way, and a thin one shrinks only that way.
    ratio = (grid.span / coarse.span) ** 2 if grid.x.wraps else area_ratio(grid, coarse)
    if grid.neighbours != coarse.neighbours:
        ratio /= 3**0.5  # hexagons pass sand on that much faster than squares

    def shrunk(rows: slice) -> Array:
        return coarse.off_sinks(ratio * resample(rest, grid, coarse, rows, fade=True), rows)

    def corrected(rows: slice) -> Array:
        return field[rows] + grid.off_sinks(resample(answer, coarse, grid, rows, fade=True), rows)

    answer = _cycle(build(coarse.shape, float, shrunk, progress), levels[1:], progress)
    fill(field, corrected, progress)


def _add(total: Array, factor: float, values: Array, progress: Progress) -> None:
    fill(total, lambda rows: total[rows] + factor * values[rows], progress)


def _dot(one: Array, other: Array, grid: Domain, progress: Progress) -> float:
    """The scalar product over the whole board: a folded cell counts once for each image."""
    down, across = np.bincount(grid.y.unfolded), np.bincount(grid.x.unfolded)

    def block_dot(rows: slice) -> float:
        return float(((one[rows] * other[rows] * across).sum(1) * down[rows]).sum())

    return sum(over_rows(grid.shape, block_dot, progress))
