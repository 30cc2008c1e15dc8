"""Families of graphs, each with its usual drawing, in which neighbours lie about 1 apart."""

import math
from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from core.sandpile.boards.data import (
    SINK,
    Drawing,
    GraphData,
    Numbers,
    Plane,
    TileShapes,
    Vertex,
    as_points,
    edge_rows,
)

_ROW_PITCH = math.sqrt(3) / 2
_LONGEST_ROW = 34


def complete(size: int) -> GraphData:
    return _with_first_as_sink(edge_rows(*np.triu_indices(size, 1)), _ring(size))


def cycle(size: int) -> GraphData:
    vertices = np.arange(size)
    return _with_first_as_sink(edge_rows(vertices, np.roll(vertices, 1)), _ring(size))


def wheel(spokes: int) -> GraphData:
    rim = np.arange(1, spokes + 1)
    return _with_first_as_sink(edge_rows(rim, [np.roll(rim, 1), 0 * rim]), np.r_[0, _ring(spokes)])


def hypercube(dimension: int) -> GraphData:
    """Two vertices are joined if their numbers differ in one bit."""
    axes = np.arange(dimension)
    bits = np.arange(2**dimension)[:, None] >> axes & 1
    vertices, unset = np.nonzero(bits == 0)
    # Four axes make a tesseract in an octagon. Each further one sets a copy beside or below, askew.
    eighths = 1.7 * np.exp(1j * math.tau / 8 * np.array([0, 2, 1, 3]))
    steps = np.r_[eighths, (5.2 + 0.4j) * 2 ** (axes // 2) * 1j ** (axes % 2)][:dimension]
    return _with_first_as_sink(edge_rows(vertices, vertices | 1 << unset), bits @ steps)


def line(cells: int) -> GraphData:
    """A long line winds to and fro, so that its cells can still be seen."""
    across = max(_LONGEST_ROW, math.isqrt(2 * cells))
    y, x = np.divmod(np.arange(cells + 2), across)
    places = np.where(y % 2, across - 1 - x, x) + 1.25j * y
    edges = edge_rows(np.arange(cells + 1), np.arange(1, cells + 2))
    names = ("left", *range(cells), "right")
    return GraphData(names, edges, (0, cells + 1), drawing=Drawing(as_points(places)))


def tree(levels: int) -> GraphData:
    """A ball of the Bethe lattice: every vertex has three edges, and the outermost lose two."""
    sizes = [1, *(3 * 2**level for level in range(levels - 1))]
    count = sum(sizes)
    children = np.arange(1, 2 * count + 2)
    edges = edge_rows(np.maximum(children // 2 - 1, 0), np.minimum(children, count))
    pitch = max(1.2, sizes[-1] / math.tau / max(levels - 1, 1))
    rings = [
        level * pitch * -1j * np.exp(1j * math.tau * ((np.arange(size) + 0.5) / size - 1 / 6))
        for level, size in enumerate(sizes)
    ]
    return _with_sink_around(range(count), edges, np.concatenate(rings))


def sierpinski(level: int) -> GraphData:
    """Each of the three corners has two edges to the sink, so that every degree is 4."""
    side = 2**level
    stride = side + 1
    triangle = np.array([0, stride, 1])  # the vertex (a, b) has the code a * stride + b
    codes = triangle
    for doubling in range(level):
        codes = (codes + (triangle << doubling)[:, None]).ravel()
    known, numbers = np.unique(codes, return_inverse=True)
    triangles = numbers.reshape(-1, 3)
    sides = edge_rows(triangles, np.roll(triangles, 1, axis=1))
    leaks = edge_rows(np.searchsorted(known, triangle * side), len(known), 2)
    a, b = np.divmod(known, stride)
    names = zip(a.tolist(), b.tolist(), strict=True)
    return _with_sink_around(names, np.r_[sides, leaks], a + b / 2 - 1j * _ROW_PITCH * b)


def directed(side: int) -> GraphData:
    """Dhar and Ramaswamy's lattice, on a cylinder: a vertex feeds the two below it."""
    vertices = np.arange(side**2)
    rows, columns = np.divmod(vertices, side)
    below = [(rows + 1) * side + (columns + shift) % side for shift in (0, 1)]
    edges = edge_rows(vertices, np.minimum(below, side**2))
    places = (columns - rows / 2) % side + 1j * _ROW_PITCH * rows
    data = _with_sink_around(product(range(side), repeat=2), edges, places, period=side)
    return data._replace(directed=True)


def cube(side: int) -> GraphData:
    count = side**3
    cells = np.arange(count).reshape(side, side, side)
    padded = np.pad(cells, 1, constant_values=count)
    edges = []
    for axis in range(3):
        rods = np.moveaxis(padded, axis, 0)[:, 1:-1, 1:-1]
        edges.append(edge_rows(rods[:-1], rods[1:]))
    x, y, z = np.indices(cells.shape).reshape(3, -1)
    corners = as_points(((x + 1j * y)[:, None] + [0, 1, 1 + 1j, 1j]).ravel())
    tiles = TileShapes(corners, 4 * np.r_[: count + 1, count])
    names: tuple[Vertex, ...] = (*product(range(side), repeat=3), SINK)
    drawing = Drawing(tiles.centres, tiles, np.r_[z, 0])
    return GraphData(names, np.concatenate(edges), (count,), drawing=drawing)


def _ring(size: int) -> Plane:
    """Clockwise from the top."""
    radius = max(size / math.tau, 1)
    return np.asarray(-1j * radius * np.exp(1j * math.tau * np.arange(size) / size))


def _with_first_as_sink(edges: Numbers, places: Plane) -> GraphData:
    return GraphData(tuple(range(len(places))), edges, (0,), drawing=Drawing(as_points(places)))


def _with_sink_around(
    names: Iterable[Vertex], edges: Numbers, places: ArrayLike, period: float = 0
) -> GraphData:
    """The sink is numbered last, and has no place of its own."""
    points = as_points(np.append(places, complex(np.nan, np.nan)))
    drawing = Drawing(points, period=period)
    return GraphData((*names, SINK), edges, (len(points) - 1,), drawing=drawing)
