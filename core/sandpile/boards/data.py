"""A graph and its drawing as plain arrays. Nothing here is checked: `Graph` does that."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vertex: TypeAlias = "str | int | float | tuple[Vertex, ...]"
Numbers = NDArray[np.int64]
Points = NDArray[np.float64]


class Tiles(NamedTuple):
    """The polygon of vertex `v` is `corners[starts[v] : starts[v + 1]]`; a sink may have none."""

    corners: Points
    starts: Numbers


class Drawing(NamedTuple):
    """Everything is by vertex number, sinks included, in any unit, with y running down."""

    places: Points  # (x, y); NaN for a sink that is not drawn, such as the space around a tiling
    tiles: Tiles | None = None  # without them, vertices are dots and edges are lines
    slices: Numbers | None = None  # from 0, for a board that is shown a slice at a time

    def taken(self, order: Numbers) -> "Drawing":
        """Of the vertices in `order`, numbered anew."""
        tiles = self.tiles
        if tiles is not None:
            sizes = np.diff(tiles.starts)[order]
            starts = np.concatenate([[0], sizes.cumsum()])
            shifts = np.repeat(tiles.starts[order] - starts[:-1], sizes)
            tiles = Tiles(tiles.corners[np.arange(starts[-1]) + shifts], starts)
        slices = None if self.slices is None else self.slices[order]
        return Drawing(self.places[order], tiles, slices)


class GraphData(NamedTuple):
    """A vertex's number is its position in `names`."""

    names: tuple[Vertex, ...]
    edges: Numbers  # a row (from, to, count) for each; an undirected edge needs only one
    sinks: tuple[int, ...]
    directed: bool = False
    drawing: Drawing | None = None
    title: str = ""  # of a named board, such as "wheel:7"
