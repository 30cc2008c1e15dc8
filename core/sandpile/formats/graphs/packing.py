"""A graph, its drawing and its sand as the arrays of a `.sandpile` document of version 2."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.base.limits import MAX_DEGREE, MAX_EDGES, MAX_FILE_BYTES, MAX_VERTICES
from core.base.progress import Progress, chunks
from core.sandpile.boards.data import Drawing, GraphData, Tiles
from core.sandpile.formats.graphs.drawings import FARTHEST
from core.sandpile.formats.graphs.listing import as_vertex
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.graph import Graph, drawn_graph
from core.sandpile.piles.sand import Sand

_COUNTED = ("vertices", "sinks", "edges", "names", "corners")
GRAPH_KEYS = {*_COUNTED, "directed", "title", "places", "slices", "period"}

_LIMITS = (MAX_VERTICES, MAX_VERTICES, MAX_EDGES, MAX_FILE_BYTES, 4 * MAX_EDGES)
_INTEGER, _REAL = "<i8", "<f8"


def packed(
    heights: Counts, graph: Graph, progress: Progress
) -> tuple[dict[str, Any], Iterator[bytes]]:
    """The header, and the bytes that it describes."""
    data = graph.data
    names = json.dumps(data.names, separators=(",", ":")).encode()
    places, tiles, slices, period = data.drawing or (None, None, None, 0)
    header = {
        "vertices": graph.size,
        "sinks": len(data.sinks),
        "edges": len(data.edges),
        "directed": data.directed,
        "title": data.title,
        "names": len(names),
        "places": places is not None,
        "corners": 0 if tiles is None else len(tiles.corners),
        "slices": slices is not None,
        "period": float(period),
    }
    arrays = {"heights": heights, "edges": data.edges, "places": places, "slices": slices}
    arrays |= {"names": np.frombuffer(names, np.uint8), **(tiles._asdict() if tiles else {})}
    layout = layout_of(header)
    content = b"".join(
        np.asarray(arrays[key], layout[key].base).tobytes() for key in layout.names or ()
    )
    return header, (content[part] for part in chunks(len(content), progress, cells=1))


def layout_of(header: dict[str, Any]) -> np.dtype[np.void]:
    """The arrays, one after another."""
    vertices, sinks, edges, names, corners = (
        whole_number(header[key], f"The number of {key}", most=most)
        for key, most in zip(_COUNTED, _LIMITS, strict=True)
    )
    size = vertices + sinks
    parts: list[Any] = [("names", "u1", (names,)), ("heights", _INTEGER, (vertices,))]
    parts += [("edges", _INTEGER, (edges, 3))]
    parts += [("places", _REAL, (size, 2))] * bool(header["places"])
    parts += [("corners", _REAL, (corners, 2)), ("starts", _INTEGER, (size + 1,))] * bool(corners)
    parts += [("slices", _INTEGER, (size,))] * bool(header["slices"])
    return np.dtype(parts)


def unpacked(header: dict[str, Any], content: bytearray) -> Sand | None:
    """None if the arrays make no sense."""
    arrays = np.frombuffer(content, layout_of(header))[0]
    heights, edges = arrays["heights"], arrays["edges"].astype(np.int64)
    size = len(heights) + int(header["sinks"])
    try:
        names = tuple(map(as_vertex, json.loads(arrays["names"].tobytes())))
    except (ValueError, TypeError, RecursionError):
        return None
    drawing = _drawing(header, arrays) if header["places"] else None
    if not (
        len(set(names)) == len(names) == size
        and ((edges >= 0) & (edges < [size, size, MAX_DEGREE + 1])).all()
        and isinstance(header["title"], str)
        and (drawing is None or _is_sound(drawing, len(heights)))
    ):
        return None
    sinks = tuple(range(len(heights), size))
    data = GraphData(names, edges, sinks, bool(header["directed"]), drawing, header["title"])
    return Sand(dict(zip(names, heights.tolist(), strict=False)), drawn_graph(data))


def _drawing(header: dict[str, Any], arrays: np.void) -> Drawing:
    tiles = Tiles(arrays["corners"].copy(), arrays["starts"].copy()) if header["corners"] else None
    slices = arrays["slices"].copy() if header["slices"] else None
    return Drawing(arrays["places"].copy(), tiles, slices, header["period"])


def _is_sound(drawing: Drawing, vertices: int) -> bool:
    """Only a sink may lack a place or a polygon."""
    places, tiles, slices, period = drawing
    is_absent = np.isnan(places).all(1) & (np.arange(len(places)) >= vertices)
    checks = [np.abs(places[~is_absent]) < FARTHEST]
    if tiles is not None:
        corners, starts = tiles
        checks += [np.abs(corners) < FARTHEST, starts[[0, -1]] == [0, len(corners)]]
        checks += [starts[1:] >= starts[:-1], np.diff(starts)[:vertices] >= 3]
    if slices is not None:
        checks += [(slices >= 0) & (slices <= len(places))]
    return isinstance(period, float) and 0 <= period < FARTHEST and all(map(np.all, checks))
