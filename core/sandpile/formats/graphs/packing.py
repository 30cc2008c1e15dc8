"""A graph, its drawing and its sand as the arrays of a `.sandpile` document of version 2."""

import json
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from core.base.limits import MAX_DEGREE, MAX_EDGES, MAX_FILE_BYTES, MAX_VERTICES
from core.sandpile.boards.data import Drawing, GraphData, TileShapes, Vertex
from core.sandpile.formats.graphs.drawings import FARTHEST
from core.sandpile.model.checks import Counts
from core.sandpile.model.edges import checked_vertex
from core.sandpile.model.graph import Graph
from core.text import hashable


class GraphHead(Struct, forbid_unknown_fields=True):
    vertices: Annotated[int, Meta(ge=0, le=MAX_VERTICES)]
    sinks: Annotated[int, Meta(ge=0, le=MAX_VERTICES)]
    edges: Annotated[int, Meta(ge=0, le=MAX_EDGES)]
    directed: bool
    title: str
    names: Annotated[int, Meta(ge=0, le=MAX_FILE_BYTES)]
    places: bool
    corners: Annotated[int, Meta(ge=0, le=4 * MAX_EDGES)]
    slices: bool
    period: Annotated[float, Meta(ge=0, lt=FARTHEST)]

    @property
    def layout(self) -> np.dtype[np.void]:
        """The arrays, one after another."""
        size, corners = self.vertices + self.sinks, self.corners
        parts: list[Any] = [("names", "u1", (self.names,)), ("heights", "<i8", (self.vertices,))]
        parts += [("edges", "<i8", (self.edges, 3))] + [("places", "<f8", (size, 2))] * self.places
        parts += [("corners", "<f8", (corners, 2)), ("starts", "<i8", (size + 1,))] * bool(corners)
        return np.dtype(parts + [("slices", "<i8", (size,))] * self.slices)


def packed(heights: Counts, graph: Graph) -> tuple[GraphHead, bytes]:
    names, edges, sinks, directed, drawing, title = graph.data
    text = np.frombuffer(json.dumps(names, separators=(",", ":")).encode(), np.uint8)
    places, tiles, slices, period = drawing or (None, None, None, 0)
    drawn = places is not None, len(tiles.corners) if tiles else 0, slices is not None
    counts = graph.size, len(sinks), len(edges)
    head = GraphHead(*counts, directed, title, len(text), *drawn, float(period))
    arrays = {"names": text, "heights": heights, "edges": edges, "places": places, "slices": slices}
    arrays, layout = arrays | (tiles._asdict() if tiles else {}), head.layout
    parts = (np.asarray(arrays[key], layout[key].base).tobytes() for key in layout.names or ())
    return head, b"".join(parts)


def unpacked(head: GraphHead, content: bytearray) -> tuple[dict[Vertex, int], GraphData] | None:
    """The counts and their graph, or None if the arrays make no sense."""
    record, size = np.frombuffer(content, head.layout)[0], head.vertices + head.sinks
    arrays = {key: record[key].copy() for key in head.layout.names or ()}
    try:
        names = tuple(map(checked_vertex, hashable(json.loads(arrays["names"].tobytes()))))
    except (ValueError, TypeError, RecursionError):
        return None
    edges, drawing = arrays["edges"].astype(np.int64), None
    checks: list[Any] = [len(set(names)) == len(names) == size]
    checks += [edges >= 0, edges < [size, size, MAX_DEGREE + 1]]
    if head.places:  # Only a sink may lack a place or a polygon.
        tiles = TileShapes(arrays["corners"], arrays["starts"]) if head.corners else None
        drawing = Drawing(places := arrays["places"], tiles, arrays.get("slices"), head.period)
        is_absent = np.isnan(places).all(1) & (np.arange(size) >= head.vertices)
        checks += [abs(places[~is_absent]) < FARTHEST]
    if head.corners:
        starts = arrays["starts"]
        checks += [abs(arrays["corners"]) < FARTHEST, starts[[0, -1]] == [0, head.corners]]
        checks += [starts[1:] >= starts[:-1], np.diff(starts)[: head.vertices] >= 3]
    if head.slices:
        checks += [arrays["slices"] >= 0, arrays["slices"] <= size]
    if not all(map(np.all, checks)):
        return None
    sinks = tuple(range(head.vertices, size))
    counts = dict(zip(names, arrays["heights"].tolist(), strict=False))
    return counts, GraphData(names, edges, sinks, head.directed, drawing, head.title)
