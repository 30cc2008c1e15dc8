"""From what a graph file lists to sand on a checked graph."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.boards.data import Drawing, GraphData, Numbers, Tiles, Vertex
from core.sandpile.boards.names import VertexFinder
from core.sandpile.formats.hints import SINK_HINT
from core.sandpile.model.edges import checked_vertex, numbered, shown, with_chosen_sinks
from core.sandpile.model.graph import graph_of
from core.sandpile.piles.sand import Sand
from core.text.notes import Notes

FARTHEST = 1e15  # of a place in a drawing


class GraphOptions(NamedTuple):
    """What the user says about a graph file."""

    sinks: Any = None  # a vertex, or several
    directed: bool | None = None
    weighted: bool = True

    def numbered(
        self, edges: Iterable[Sequence[Any]], vertices: Iterable[Any], directed: bool
    ) -> GraphData:
        return numbered(edges if self.weighted else (e[:2] for e in edges), vertices, directed)


class Listing(NamedTuple):
    """A graph as its file has it, with or without sinks, and nothing checked."""

    data: GraphData
    grains: Mapping[Vertex, object] = {}


def heap_of_listing(listing: Listing, options: GraphOptions, notes: Notes) -> Sand:
    data = listing.data
    if options.directed is False and data.directed:
        data = undirected(data)[0]._replace(title="")
    elif options.directed and not data.directed:
        notes.add("The text itself says that the graph is undirected, and it was read so.")
    if options.sinks is not None:
        data = _with_sinks(data, options.sinks)
    elif not data.sinks:
        data, notice = with_chosen_sinks(data)
        notes.add(f"{notice} You can choose another{SINK_HINT}.")
    try:
        graph = graph_of(data._replace(drawing=_whole_drawing(data, notes)))
    except SandsawError as error:
        advice = [f"Choose the sinks{SINK_HINT}."] * (SINK_HINT not in "".join(notes.notices))
        raise SandsawError(" ".join([str(error), *notes.notices, *advice])) from None
    return Sand({name: listing.grains.get(name, 0) for name in graph.vertices}, graph)


def as_vertex(value: object) -> Vertex:
    """JSON writes a tuple as a list."""
    return checked_vertex(tuple(map(as_vertex, value)) if isinstance(value, list) else value)


def sink_numbers(names: Sequence[Vertex], sinks: Any) -> tuple[int, ...]:
    finder = VertexFinder(names)
    is_one = isinstance(sinks, str) or not isinstance(sinks, Iterable)
    if is_one or (isinstance(sinks, tuple) and sinks in names):
        sinks = [sinks]
    numbers = []
    for sink in map(as_vertex, sinks):
        if (number := finder.by_value(sink)) is None:
            raise SandsawError(
                f"The sink {shown(sink)} is not a vertex of the graph. Choose another{SINK_HINT}."
            )
        numbers.append(number)
    return tuple(numbers)


def drawing_with(
    places: Sequence[Sequence[float] | None], polygons: Sequence[Sequence[float]]
) -> Drawing | None:
    """Of each vertex, (x, y) or None, and the x, y, x, y… of its corners, if it has any."""
    sizes = np.array([len(polygon) // 2 for polygon in polygons], np.int64)
    corners = np.fromiter(chain(*polygons), np.float64).reshape(-1, 2)
    tiles = Tiles(corners, np.append(0, sizes.cumsum()))
    given = np.array([place or (np.nan, np.nan) for place in places], np.float64).reshape(-1, 2)
    centres = np.where(np.isnan(given), tiles.centres, given)
    return None if np.isnan(centres).all() else Drawing(centres, tiles if sizes.any() else None)


def coordinates(value: object, vertex: Vertex) -> list[float]:
    """The numbers of a place or of a polygon, from a list or from text such as `1.5,2`."""
    parts: Any = value.strip("([!])").replace(",", " ").split() if isinstance(value, str) else value
    try:
        numbers = [float(part) for part in parts]
    except (TypeError, ValueError, OverflowError):
        numbers = []
    if len(numbers) < 2 or not all(abs(number) < FARTHEST for number in numbers):
        raise SandsawError(f"The vertex {shown(vertex)} cannot be drawn at {shown(value)}.")
    return numbers


def polygon_of(value: object, vertex: Vertex) -> list[float]:
    numbers = coordinates(value, vertex) if value else []
    if len(numbers) % 2 or len(numbers) in (2, 4):
        raise SandsawError(f"The polygon of {shown(vertex)} needs x and y for 3 corners or more.")
    return numbers


def undirected(data: GraphData) -> tuple[GraphData, bool]:
    """Directed edges as undirected ones, and whether each was listed alike from both its ends."""
    size, (tails, heads, counts) = len(data.names), data.edges.T
    lows, highs = np.minimum(tails, heads), np.maximum(tails, heads)
    pairs, which = np.unique(lows * size + highs, return_inverse=True)
    ways = np.zeros((2, len(pairs)), np.int64)
    np.add.at(ways, ((tails > heads).astype(np.intp), which), counts)
    edges: Numbers = np.stack([*np.divmod(pairs, max(size, 1)), ways.max(0)], 1)
    is_exempt = (edges[:, 0] == edges[:, 1]) | np.isin(edges[:, :2], data.sinks).any(1)
    is_alike = (ways[0] == ways[1]) | is_exempt
    return data._replace(edges=edges, directed=False), bool(is_alike.all())


def _with_sinks(data: GraphData, sinks: Any) -> GraphData:
    """They replace the file's own, except one that is not drawn, such as a tiling's outside."""
    drawing = data.drawing
    outer = [sink for sink in data.sinks if drawing and np.isnan(drawing.places[sink, 0])]
    return data._replace(sinks=(*outer, *sink_numbers(data.names, sinks)), title="")


def _whole_drawing(data: GraphData, notes: Notes) -> Drawing | None:
    """As much of the drawing as covers every vertex that holds sand."""
    if (drawing := data.drawing) is None:
        return None
    is_live = np.isin(np.arange(len(data.names)), data.sinks, invert=True)
    if (lacking := np.flatnonzero(is_live & np.isnan(drawing.places[:, 0]))).size:
        name = shown(data.names[lacking[0]])
        notes.add(f"The vertex {name} has no position, so the whole graph was laid out afresh.")
        return None
    is_tiled = drawing.tiles is not None and np.diff(drawing.tiles.starts)[is_live].all()
    return drawing if is_tiled else drawing._replace(tiles=None)
