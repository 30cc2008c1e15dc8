"""Tilings of the plane, cut to a patch from whose rim the sand falls.

A pattern gives the tiles that lie within a radius of the origin, and may give more. Their mean
area is 1, and a corner that several tiles share has the very same coordinates in each.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from core.sandpile.boards.data import (
    SINK,
    Drawing,
    GraphData,
    Plane,
    TileShapes,
    as_plane,
    as_points,
    edge_rows,
)

Pattern = Callable[[float], TileShapes]

_SPARE = 3  # more than any tile reaches from its centre
_ROUNDING = 1e-6


def patch(pattern: Pattern, rim_sides: int, across: int) -> GraphData:
    """The tiles inside a regular polygon, or with no `rim_sides` a circle, in reading order."""
    limit = (across + 1) / 2
    tiles = pattern(limit / (math.cos(math.pi / rim_sides) if rim_sides else 1) + _SPARE)
    corners = as_plane(tiles.corners)
    distances = np.abs(corners)
    if rim_sides:  # the top is flat
        sector = math.tau / rim_sides
        distances *= np.cos((np.angle(corners * 1j) + sector / 2) % sector - sector / 2)
    reaches = np.maximum.reduceat(distances, tiles.starts[:-1])
    kept = np.flatnonzero(reaches < max(limit, reaches.min()) + _ROUNDING)
    return tiled(tiles.taken(kept[np.lexsort(tiles.centres[kept].round(4).T)]))


def tiled(tiles: TileShapes) -> GraphData:
    """An edge for each side: to the other tile with the same two corners, or else to the sink."""
    count = len(tiles.starts) - 1
    _, starts = np.unique(as_plane(tiles.corners), return_inverse=True)
    ends = starts[tiles.following]
    sides = np.minimum(starts, ends) * len(starts) + np.maximum(starts, ends)
    order = np.argsort(sides)
    sides, owners = sides[order], tiles.owners[order]
    is_first = np.diff(sides, prepend=-1) != 0
    across = np.where(np.roll(is_first, -1), count, np.roll(owners, -1))
    tiles = tiles._replace(starts=np.r_[tiles.starts, tiles.starts[-1]])
    edges = edge_rows(owners[is_first], across[is_first])
    return GraphData((*range(count), SINK), edges, (count,), drawing=Drawing(tiles.centres, tiles))


def _periodic(
    motif: Sequence[Sequence[complex]], steps: tuple[complex, complex], tall: float, radius: float
) -> TileShapes:
    """Copies of `motif` by two `steps`, all in whole numbers, with y then stretched by `tall`."""
    first, second = (complex(step.real, step.imag * tall) for step in steps)
    area = abs((first.conjugate() * second).imag)
    scale = math.sqrt(len(motif) / area)
    most = math.ceil(radius / scale * max(abs(first), abs(second)) / area)
    counts = np.arange(-most, most + 1)
    shifts = (counts[:, None] * steps[0] + counts * steps[1]).ravel()
    shifts = shifts[np.hypot(shifts.real, shifts.imag * tall) * scale < radius, None]
    corners = as_points((shifts + np.concatenate(motif)).ravel()) * [scale, scale * tall]
    sizes = np.tile([len(polygon) for polygon in motif], len(shifts))
    return TileShapes(corners, np.r_[0, sizes.cumsum()])


def _multigrid(grids: int, turn: float, offset: float, radius: float) -> TileShapes:
    """De Bruijn's method: a rhombus for each crossing in `grids` families of parallel lines."""
    normals = -1j * np.exp(1j * turn * np.arange(grids))
    pairs = list(combinations(range(grids), 2))
    sines = np.array([math.sin(turn * (second - first)) for first, second in pairs])
    side = math.sqrt(np.abs(sines).sum() / (sines**2).sum())
    reach = radius / side / (grids / 2)  # a tile lies grids / 2 times as far out as its crossing
    lines = np.arange(-math.ceil(reach), math.ceil(reach) + 1)
    rhombi: list[Plane] = []
    for (first, second), sine in zip(pairs, sines, strict=True):
        a, b = (axis.ravel() for axis in np.meshgrid(lines, lines))
        crossings = 1j * ((b - offset) * normals[first] - (a - offset) * normals[second]) / sine
        near = np.abs(crossings) <= reach
        corners = np.zeros((np.count_nonzero(near), 4), np.complex128)
        # A corner is named by the strip of each family that it stands for.
        own = {first: a[near, None] + [0, 1, 1, 0], second: b[near, None] + [0, 0, 1, 1]}
        for grid, normal in enumerate(normals):
            strips = np.ceil((crossings[near, None] / normal).real + offset)
            corners += (own.get(grid, strips) - 1) * (side * normal)
        rhombi.append(corners)
    points = as_points(np.concatenate(rhombi).ravel())
    return TileShapes(points, np.arange(0, len(points) + 1, 4))


def voronoi(radius: float) -> TileShapes:
    """The cells of one random point in each unit square."""
    from scipy.spatial import Delaunay

    steps = np.arange(-math.ceil(radius) - _SPARE, math.ceil(radius) + _SPARE)
    squares = (steps[:, None] * 1j + steps).ravel()
    squares = squares[np.abs(squares) < radius + _SPARE]
    # NumPy promises that a seed always gives the same raw bits, but not the same floats.
    jitter = np.random.PCG64(0).random_raw((len(squares), 2)) / 2**64
    sites = squares + as_plane(0.05 + 0.9 * jitter)
    triangles = Delaunay(as_points(sites)).simplices
    a, b, c = sites[triangles].T
    b, c = b - a, c - a
    centres = a + (abs(b) ** 2 * c - abs(c) ** 2 * b) / (2j * (b.conj() * c).imag)
    owners, corners = triangles.ravel(), centres.repeat(3)
    order = np.lexsort([np.angle(corners - sites[owners]), owners])
    cells = TileShapes(as_points(corners[order]), np.r_[0, np.bincount(owners).cumsum()])
    return cells.taken(np.flatnonzero(np.abs(sites) < radius))


triangles = partial(_periodic, [[0, 2, 1 + 1j], [0, 1 + 1j, -1 + 1j]], (2, 1 + 1j), math.sqrt(3))
kagome = partial(
    _periodic,
    [[2, 1 + 1j, -1 + 1j, -2, -1 - 1j, 1 - 1j], [2, 3 + 1j, 1 + 1j], [2, 1 - 1j, 3 - 1j]],
    (4, 2 + 2j),
    math.sqrt(3),
)
_PENTAGON = np.array([0, 7 - 4j, 14, 10 + 7j, 4 + 7j])  # four of them meet at a right angle
cairo = partial(_periodic, [_PENTAGON * turn for turn in (1, 1j, -1, -1j)], (14 + 14j, 14 - 14j), 1)
penrose = partial(_multigrid, 5, math.tau / 5, 0.2)
ammann_beenker = partial(_multigrid, 4, math.tau / 8, 0.5)
