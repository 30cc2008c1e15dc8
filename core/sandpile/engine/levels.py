"""Grids of about half the size, and carrying values between a grid and its coarser level."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from core.progress import Progress
from core.sandpile.engine.grid import Axis, Ends, Grid
from core.sandpile.engine.passes import Array

_SMALLEST_SIDE = 12


def coarser(grid: Grid, progress: Progress) -> Grid | None:
    """The next level, or None if every cell of this one is already near a sink or an edge."""
    lengths = grid.y.length, grid.x.length
    reach = max(lengths) if grid.y.ends is Ends.WRAPPED else min(lengths)
    if reach <= _SMALLEST_SIDE:
        return None
    coarse = replace(grid, y=_halved(grid.y), x=_halved(grid.x), sinks=None)
    if grid.sinks is None:
        return coarse
    sinks = _coarse_sinks(grid.sinks, grid, coarse, progress)
    return None if sinks.all() else replace(coarse, sinks=sinks)


def area_ratio(fine: Grid, coarse: Grid) -> float:
    """How many cells of `fine` one cell of `coarse` stands for."""
    return _span(fine.y) * _span(fine.x) / (_span(coarse.y) * _span(coarse.x))


def resample(values: Array, source: Grid, target: Grid, rows: slice) -> Array:
    """These rows of `target`, each cell a weighted mean of the nearest cells of `source`."""
    places, weights = _taps(source.y, target.y)
    between = sum(values[p[rows]] * w[rows, None] for p, w in zip(places, weights, strict=True))
    places, weights = _taps(source.x, target.x)
    return np.asarray(sum(np.take(between, p, 1) * w for p, w in zip(places, weights, strict=True)))


def _halved(axis: Axis) -> Axis:
    half = axis.length // 2
    if axis.ends is Ends.WRAPPED:
        return Axis(max(2, half + half % 2), axis.ends)  # hexagons wrap only on even lengths
    # A middle row shows in the pattern, so an odd side stays odd and an even one even.
    return Axis(half + (axis.length - half) % 2, axis.ends)


def _span(axis: Axis) -> int:
    """The distance from edge to edge: an open axis has its sinks one step past each end."""
    return axis.length + (axis.ends is not Ends.WRAPPED)


def _centres(source: Axis, target: Axis) -> Array:
    """Where the stored cells of `target` lie on `source`."""
    first = int(source.ends is not Ends.WRAPPED)
    return (np.arange(target.stored) + first) * (_span(source) / _span(target)) - first


@lru_cache(maxsize=64)
def _taps(source: Axis, target: Axis) -> tuple[Array, Array]:
    """Indices and weights [tap, target cell] of a triangular filter as wide as a coarse cell.

    It keeps a flat pile flat, and a heap's centre of mass in place.
    """
    radius = max(1.0, _span(source) / _span(target))
    centres = _centres(source, target)
    places = np.floor(centres - radius).astype(np.intp) + 1
    places = places + np.arange(int(np.ceil(2 * radius)))[:, None]
    weights = np.maximum(radius - np.abs(places - centres), 0)
    if source.ends is not Ends.WRAPPED:
        places = places.clip(0, source.length - 1)
    return source.locate(places), weights / weights.sum(0)


def _coarse_sinks(sinks: Array, fine: Grid, coarse: Grid, progress: Progress) -> Array:
    """Each sink marks the coarse cell nearest to it, so that not even a single one is lost."""
    ys, xs = _nearest(coarse.y, fine.y), _nearest(coarse.x, fine.x)
    marked = np.zeros(coarse.shape, np.bool_)
    for y, row in zip(ys, sinks, strict=True):
        marked[y, xs[row]] = True
        progress(0.0)
    return marked


def _nearest(source: Axis, target: Axis) -> Array:
    return np.rint(_centres(source, target)).astype(np.intp).clip(0, source.stored - 1)
