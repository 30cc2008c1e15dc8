"""A graph and its drawing as plain arrays. Nothing here is checked: `Graph` does that."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

SINK = "sink"  # the name of the space around a board

Vertex: TypeAlias = "str | int | float | tuple[Vertex, ...]"
Numbers = NDArray[np.int64]
Points = NDArray[np.float64]
Plane = NDArray[np.complex128]
"""Points as x + iy, which are simpler to turn and to measure."""


def name_text(vertex: Vertex) -> str:
    return ",".join(map(str, vertex)) if isinstance(vertex, tuple) else str(vertex)


def as_plane(points: Points) -> Plane:
    return np.ascontiguousarray(points, np.float64).view(np.complex128)[..., 0]


def as_points(plane: NDArray[np.number]) -> Points:
    return np.stack([plane.real, plane.imag], -1, dtype=np.float64)


class TileShapes(NamedTuple):
    """The polygon of vertex `v` is `corners[starts[v] : starts[v + 1]]`; a sink may have none."""

    corners: Points
    starts: Numbers

    @property
    def owners(self) -> Numbers:
        """The vertex of each corner."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @property
    def following(self) -> Numbers:
        """For each corner, the number of the next one round its polygon."""
        owners, after = self.owners, np.arange(1, len(self.corners) + 1)
        return np.where(after == self.starts[owners + 1], self.starts[owners], after)

    @property
    def centres(self) -> Points:
        """The mean of each polygon's corners, or NaN if it has none."""
        owners, sizes = self.owners, np.diff(self.starts)
        sums = [np.bincount(owners, axis, len(sizes)) for axis in self.corners.T]
        return np.stack(sums, 1) / np.where(sizes, sizes, np.nan)[:, None]

    def taken(self, order: Numbers) -> "TileShapes":
        sizes = np.diff(self.starts)[order]
        starts = np.concatenate([[0], sizes.cumsum()])
        shifts = np.repeat(self.starts[order] - starts[:-1], sizes)
        return TileShapes(self.corners[np.arange(starts[-1]) + shifts], starts)


class Drawing(NamedTuple):
    """Everything is by vertex number, sinks included, in any unit, with y running down."""

    places: Points  # (x, y); NaN for a sink that is not drawn, such as the space around a tiling
    tiles: TileShapes | None = None  # without them, vertices are dots and edges are lines
    slices: Numbers | None = None  # from 0, for a board that is shown a slice at a time
    period: float = 0  # on a cylinder, the width after which x starts again

    def taken(self, order: Numbers) -> "Drawing":
        """Of the vertices in `order`, numbered anew."""
        tiles = self.tiles and self.tiles.taken(order)
        slices = None if self.slices is None else self.slices[order]
        return Drawing(self.places[order], tiles, slices, self.period)


class GraphData(NamedTuple):
    """A vertex's number is its position in `names`."""

    names: tuple[Vertex, ...]
    edges: Numbers  # a row (from, to, count) for each; an undirected edge needs only one
    sinks: tuple[int, ...]
    directed: bool = False
    drawing: Drawing | None = None
    title: str = ""  # of a named board, such as "wheel:7"


def edge_rows(tails: ArrayLike, heads: ArrayLike, count: int = 1) -> Numbers:
    """`GraphData.edges` from arrays of ends, which are broadcast together."""
    return np.stack(np.broadcast_arrays(tails, heads, count), -1, dtype=np.int64).reshape(-1, 3)
