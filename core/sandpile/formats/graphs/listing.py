"""From what a graph file lists to sand on a checked graph."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.sandpile.boards.data import GraphData, Numbers, Vertex
from core.sandpile.boards.names import VertexFinder, vertex_in
from core.sandpile.formats.graphs.drawings import whole_drawing
from core.sandpile.model.edges import checked_vertex, numbered, shown, with_chosen_sinks
from core.sandpile.model.graph import graph_of
from core.sandpile.piles.sand import Sand
from core.text.literals import hashable
from core.text.notes import Notes
from core.text.numbers import is_whole, number_in

SINKS, DIRECTION = Alternative("sinks"), Alternative("directed")
COUNT_KEYS = ("count", "counts", "multiplicity", "weight")
"""What files call the number of times that an edge repeats."""

Edge = tuple[Any, Any, object, bool | None]
"""Its ends, its count, and whether it is one-way. None says that the file leaves that open."""

_PRINTED_WHOLE = re.compile(r"-?\d{1,15}\.0+|-?\d\.\d{6,}e\+(?:0\d|1[0-4])")


class GraphOptions(NamedTuple):
    """What the user says about a graph file."""

    sinks: Any = None  # a vertex, or several
    directed: bool | None = None
    format: str | None = None


class Listing(NamedTuple):
    """A graph as its file has it, with or without sinks, and nothing checked."""

    data: GraphData
    grains: Mapping[Vertex, object] = {}


def heap_of_listing(listing: Listing, options: GraphOptions, notes: Notes) -> Sand:
    data, grains = listing
    if options.directed is False and data.directed:
        data = undirected(data)[0]._replace(title="")
    elif options.directed and not data.directed:
        notes.add("The text itself says that the graph is undirected, and it was read so.")
    if options.sinks is not None:
        # They replace the file's own, except one that is not drawn, such as a tiling's outside.
        outer = [n for n in data.sinks if data.drawing and np.isnan(data.drawing.places[n, 0])]
        data = data._replace(sinks=(*outer, *sink_numbers(data.names, options.sinks)), title="")
    elif not data.sinks:
        data, notice = with_chosen_sinks(data)
        notes.add(notice, SINKS)
    try:
        graph = graph_of(data._replace(drawing=whole_drawing(data, notes)))
    except SandsawError as error:
        told = " ".join([str(error), *notes.notices])
        raise SandsawError(told, *notes.alternatives, SINKS) from None
    held = {name: grains.get(name, 0) for name in graph.vertices}
    for name, chips in held.items() if grains else ():
        if isinstance(chips, int | float) and chips < 0:
            raise SandsawError(
                f"The vertex {shown(name)} is in debt, with {chips} chips. "
                "A pile cannot hold fewer than 0 grains."
            )
    return Sand(held, graph)


def data_of(
    edges: Iterable[Edge], vertices: Iterable[Vertex], options: GraphOptions, notes: Notes
) -> GraphData:
    """Directed if any edge is one-way. Then one that says it is not runs both ways."""
    ways, is_weighted = bytearray(), options.format != "unweighted"

    def counted() -> Iterator[tuple[Any, Any, object]]:
        for tail, head, count, is_one_way in edges:
            ways.append(2 if is_one_way is None else is_one_way)
            if is_weighted and isinstance(count, float | str):
                count = _checked_count(tail, head, count)
            yield tail, head, count if is_weighted else 1

    data = numbered(counted(), vertices, False)
    if 1 in ways or (options.directed and 2 in ways):
        is_two_way = (np.frombuffer(ways, np.uint8) == 0) & (data.edges[:, 0] != data.edges[:, 1])
        returns = data.edges[is_two_way][:, [1, 0, 2]]
        return data._replace(edges=np.concatenate([data.edges, returns]), directed=True)
    return data if options.format == "edges" or 2 not in ways else _counted_once(data, notes)


def neighbours_data(
    edges: Iterable[tuple[Any, Any, object]],
    vertices: Iterable[Vertex],
    options: GraphOptions,
    notes: Notes,
) -> GraphData:
    """Of each vertex's own neighbours: undirected if both ends list every edge alike."""
    data = data_of(((*edge, True) for edge in edges), vertices, options, notes)._replace(
        directed=True
    )
    both_ways, is_alike = undirected(data)
    if options.directed is None and not is_alike:
        notes.add(
            "Some edges are listed from one end only, so all were read as directed.", DIRECTION
        )
    return both_ways if is_alike and not options.directed else data


def undirected(data: GraphData) -> tuple[GraphData, bool]:
    """Directed edges as undirected ones, and whether each was listed alike from both its ends."""
    size, (tails, heads, counts) = len(data.names), data.edges.T
    pairs, which = np.unique(
        np.minimum(tails, heads) * size + np.maximum(tails, heads), return_inverse=True
    )
    ways = np.zeros((2, len(pairs)), np.int64)
    np.add.at(ways, ((tails > heads).astype(np.intp), which), counts)
    edges: Numbers = np.stack([*np.divmod(pairs, max(size, 1)), ways.max(0)], 1)
    is_exempt = (edges[:, 0] == edges[:, 1]) | np.isin(edges[:, :2], data.sinks).any(1)
    return data._replace(edges=edges, directed=False), bool(
        ((ways[0] == ways[1]) | is_exempt).all()
    )


def as_vertex(value: object) -> Vertex:
    return checked_vertex(hashable(value))


def vertex_of(value: object) -> Vertex:
    """An accent may be written within its letter or after it, and is the same either way."""
    return normalize("NFC", value) if isinstance(value, str) else as_vertex(value)


@lru_cache(2**16)
def vertex_named(text: str) -> Vertex:
    """NumPy and pandas may write vertex 3 as 3.0."""
    is_integer = _PRINTED_WHOLE.fullmatch(text) and float(text).is_integer()
    return int(float(text)) if is_integer else vertex_in(normalize("NFC", text))


def as_number(value: object) -> object:
    """Some programs write every number as text. What is no number stays, for a message."""
    if not isinstance(value, str) or (number := number_in(value)) is None:
        return value
    return int(number) if is_whole(number) and abs(number) < 2**63 else float(number)


def count_among(attributes: Mapping[Any, Any]) -> object:
    return next((attributes[key] for key in COUNT_KEYS if key in attributes), 1)


def sink_numbers(names: Sequence[Vertex], sinks: Any) -> tuple[int, ...]:
    finder, numbers = VertexFinder(names), []
    is_one = isinstance(sinks, str) or not isinstance(sinks, Iterable)
    for sink in [sinks] if is_one or (isinstance(sinks, tuple) and sinks in names) else sinks:
        number = finder.by_value(as_vertex(sink))
        number = finder.by_value(vertex_of(sink)) if number is None else number
        if number is None:
            raise SandsawError(f"The sink {shown(sink)} is not a vertex of the graph.", SINKS)
        numbers.append(number)
    return tuple(numbers)


def _checked_count(tail: object, head: object, count: object) -> int:
    if isinstance(number := as_number(count), float) and number.is_integer():
        return int(number)
    if not isinstance(number, int):
        what = f"The count of the edge from {shown(tail)} to {shown(head)}"
        problem = f"{what} must be a whole number, not {shown(number)}."
        raise SandsawError(problem, Alternative("format", "unweighted"))
    return number


def _counted_once(data: GraphData, notes: Notes) -> GraphData:
    """Most public data sets list every edge from both its ends."""
    size, (tails, heads, _) = len(data.names), data.edges.T
    is_returned = (tails != heads) & np.isin(tails * size + heads, heads * size + tails)
    if not is_returned.any():
        return data
    once, is_alike = undirected(data)
    if is_alike:
        notes.add("Every edge is listed from both its ends, and was counted once.", "edges")
        return once
    first, second = (shown(data.names[end]) for end in data.edges[is_returned.argmax(), :2])
    notes.add(
        f"The edges were read as undirected, so a pair that is listed both ways, as {first} "
        f"and {second} are, is joined twice.",
        DIRECTION,
    )
    return data
