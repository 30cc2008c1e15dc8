"""Grids of about half the size, and carrying values between a grid and its coarser level."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import OFF_BOARD, Axis, Domain
from core.sandpile.engine.folding.passes import Array


def coarser(grid: Domain, smallest_span: int, progress: Progress) -> Domain | None:
    """The next level, or None if this one is small enough or crowded with sinks."""
    if grid.span <= smallest_span:
        return None
    coarse = replace(grid, y=_halved(grid.y), x=_halved(grid.x), sinks=None)
    if grid.sinks is None:
        return coarse
    sinks = _coarse_sinks(grid.sinks, grid, coarse, progress)
    return None if sinks.all() else replace(coarse, sinks=sinks)


def area_ratio(fine: Domain, coarse: Domain) -> float:
    """How many cells of `fine` one cell of `coarse` stands for."""
    return _extent(fine.y) * _extent(fine.x) / (_extent(coarse.y) * _extent(coarse.x))


def resample(
    values: Array, source: Domain, target: Domain, rows: slice, *, fade: bool = False
) -> Array:
    """These rows of `target`, each cell a weighted mean of the nearest cells of `source`.

    With `fade` the values fall to zero past an open edge, as an odometer does; without, they go on.
    """
    down = zip(*_taps(source.y, target.y, fade), strict=True)
    between = sum(values[places[rows]] * weights[rows, None] for places, weights in down)
    across = zip(*_taps(source.x, target.x, fade), strict=True)
    return np.asarray(sum(np.take(between, places, 1) * weights for places, weights in across))


def _halved(axis: Axis) -> Axis:
    half = axis.length // 2
    if axis.wraps:
        return replace(axis, length=max(2, half + half % 2))  # hexagons need it even
    # A middle row shows in the pattern, so an odd side stays odd and an even one even.
    return replace(axis, length=half + (axis.length - half) % 2)


def _extent(axis: Axis) -> int:
    """The distance from edge to edge: an open axis has its sinks one step past each end."""
    return axis.length + (not axis.wraps)


def _centres(source: Axis, target: Axis) -> Array:
    """Where the stored cells of `target` lie on `source`."""
    first = int(not source.wraps)
    return (np.arange(target.stored) + first) * (_extent(source) / _extent(target)) - first


@lru_cache(maxsize=64)
def _taps(source: Axis, target: Axis, fade: bool) -> tuple[Array, Array]:
    """Indices and weights [tap, target cell] of a triangular filter as wide as a coarse cell.

    It keeps a flat pile flat, and a heap's centre of mass in place.
    """
    radius = max(1.0, _extent(source) / _extent(target))
    centres = _centres(source, target)
    places = np.floor(centres - radius).astype(np.intp) + 1
    places = places + np.arange(int(np.ceil(2 * radius)))[:, None]
    weights = np.maximum(radius - np.abs(places - centres), 0)
    weights /= weights.sum(0)
    if fade:
        weights[source.locate(places) == OFF_BOARD] = 0
    if not source.wraps:
        places = places.clip(0, source.length - 1)
    return source.locate(places), weights


def _coarse_sinks(sinks: Array, fine: Domain, coarse: Domain, progress: Progress) -> Array:
    """Each sink marks the coarse cell nearest to it, so that not even a single one is lost."""
    ys, xs = _nearest(coarse.y, fine.y), _nearest(coarse.x, fine.x)
    marked = np.zeros(coarse.shape, np.bool_)
    for y, row in zip(ys, sinks, strict=True):
        marked[y, xs[row]] = True
        progress(0.0)
    return marked


def _nearest(source: Axis, target: Axis) -> Array:
    return np.rint(_centres(source, target)).astype(np.intp).clip(0, source.stored - 1)
