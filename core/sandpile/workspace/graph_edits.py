"""Drawing a graph by hand. Each edit gives the same sand on a new graph, which may be a draft."""

from collections.abc import Iterable
from itertools import chain, count
from string import ascii_lowercase

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.boards.data import SINK, Drawing, GraphData, Vertex, name_text
from core.sandpile.boards.names import vertex_in
from core.sandpile.model.edges import checked_vertex, shown
from core.sandpile.model.graph import MAX_EDITED_VERTICES, Graph, drawn_graph
from core.sandpile.pictures.figure import drawing_of
from core.sandpile.piles.sand import Sand

Place = tuple[float, float]


def blank_drawing() -> Sand:
    """A sink, and nothing else yet."""
    data = GraphData((SINK,), np.zeros((0, 3), np.int64), (0,), drawing=Drawing(np.zeros((1, 2))))
    return Sand({}, drawn_graph(data))


def add_vertex(sand: Sand, place: Place) -> Sand:
    graph, drawing = _drawn(sand)
    if len(graph.data.names) >= MAX_EDITED_VERTICES:
        raise SandsawError(f"A graph drawn by hand has up to {MAX_EDITED_VERTICES:,} vertices.")
    drawing = drawing._replace(places=np.vstack([drawing.places, place]))
    names = (*graph.data.names, _free_name(graph))
    return _changed(sand, graph.data._replace(names=names, drawing=drawing))


def move_vertex(sand: Sand, vertex: Vertex, place: Place) -> Sand:
    graph, drawing = _drawn(sand)
    places = drawing.places.copy()
    places[graph.number(vertex)] = place
    return _changed(sand, graph.data._replace(drawing=drawing._replace(places=places)))


def remove_vertex(sand: Sand, vertex: Vertex) -> Sand:
    """Its edges and its sand go with it."""
    graph, drawing = _drawn(sand)
    gone, data = graph.number(vertex), graph.data
    edges = data.edges[(data.edges[:, :2] != gone).all(1)]
    edges[:, :2] -= edges[:, :2] > gone
    data = data._replace(
        names=data.names[:gone] + data.names[gone + 1 :],
        edges=edges,
        sinks=tuple(sink - (sink > gone) for sink in data.sinks if sink != gone),
        drawing=drawing.taken(np.delete(np.arange(len(data.names)), gone)),
    )
    return _changed(sand, data, {name: n for name, n in _grains(sand).items() if name != vertex})


def rename_vertex(sand: Sand, vertex: Vertex, text: str) -> Sand:
    graph = _drawn(sand)[0]
    name = checked_name(graph, vertex, text)
    names = tuple(name if each == vertex else each for each in graph.data.names)
    grains = dict(zip(names, sand.raw_heights.tolist(), strict=False))
    return _changed(sand, graph.data._replace(names=names), grains)


def checked_name(graph: Graph, vertex: Vertex, text: str) -> Vertex:
    """The name that `text` gives `vertex`: one that no other vertex goes by."""
    if not (text := text.strip()):
        raise SandsawError("A vertex needs a name.")
    if text == name_text(vertex):
        return vertex
    name = checked_vertex(vertex_in(text))
    others = set(graph.data.names) - {vertex}
    if name in others or name_text(name) in map(name_text, others):
        raise SandsawError(f"Another vertex is called {shown(name)}.")
    return name


def add_edge(sand: Sand, tail: Vertex, head: Vertex) -> Sand:
    """One more, if there is one already. An edge from a vertex to itself is a loop."""
    graph = _drawn(sand)[0]
    edges = np.vstack([graph.data.edges, (graph.number(tail), graph.number(head), 1)])
    return _changed(sand, graph.data._replace(edges=edges))


def remove_edge(sand: Sand, tail: Vertex, head: Vertex) -> Sand:
    """One fewer, if it repeats."""
    graph = _drawn(sand)[0]
    ends, edges = [graph.number(tail), graph.number(head)], graph.data.edges.copy()
    found = (edges[:, :2] == (ends if graph.directed else sorted(ends))).all(1)
    if not found.any():
        raise SandsawError(f"There is no edge from {shown(tail)} to {shown(head)}.")
    edges[found, 2] -= 1
    return _changed(sand, graph.data._replace(edges=edges))


def mark_sinks(sand: Sand, vertices: Iterable[Vertex], sink: bool) -> Sand:
    """Make sinks of them, which swallow their sand, or else ordinary vertices."""
    graph = _drawn(sand)[0]
    before, chosen = set(graph.data.sinks), set(map(graph.number, vertices))
    sinks = before | chosen if sink else before - chosen
    return _changed(sand, graph.data._replace(sinks=tuple(sinks)))


def set_directed(sand: Sand, directed: bool) -> Sand:
    """An edge becomes an arrow each way, but none out of a sink; opposite arrows become an edge."""
    graph = _drawn(sand)[0]
    edges = graph.data.edges
    if directed and not graph.directed:
        edges = np.vstack([graph.arcs, edges[edges[:, 0] >= graph.size]])
    elif not directed:
        edges = np.c_[np.sort(edges[:, :2]), edges[:, 2]]
        edges = edges[np.argsort(-edges[:, 2])]
        edges = edges[np.unique(edges[:, :2], axis=0, return_index=True)[1]]
    return _changed(sand, graph.data._replace(edges=edges, directed=directed))


def _drawn(sand: Sand) -> tuple[Graph, Drawing]:
    if not isinstance(sand.board, Graph):
        raise SandsawError("The board is no longer a graph, so it was not changed.")
    return sand.board, drawing_of(sand.board)


def _grains(sand: Sand) -> dict[Vertex, int]:
    return dict(zip(_drawn(sand)[0].vertices, sand.raw_heights.tolist(), strict=True))


def _changed(sand: Sand, data: GraphData, grains: dict[Vertex, int] | None = None) -> Sand:
    """A layout becomes the graph's own drawing, so that no edit moves the other vertices."""
    data = data._replace(drawing=data.drawing or _drawn(sand)[1], title="")
    return sand.on_board(drawn_graph(data), _grains(sand) if grains is None else grains)


def _free_name(graph: Graph) -> Vertex:
    """The next number if the vertices are numbered, or else the first free letter."""
    numbers = [name for name in graph.data.names if isinstance(name, int)]
    letters = chain(ascii_lowercase, (f"v{n}" for n in count(len(ascii_lowercase) + 1)))
    names: Iterable[Vertex] = count(max(numbers)) if numbers else letters
    spelled = set(map(name_text, graph.data.names))
    return next(
        name for name in names if name_text(name) not in spelled and graph.find(name) is None
    )
