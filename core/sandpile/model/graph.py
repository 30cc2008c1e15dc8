"""A graph as a board."""

import reprlib
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile.boards.data import GraphData, Numbers, Vertex
from core.sandpile.model.checks import frozen
from core.sandpile.model.links import Links, graph_links


class Graph:
    """An immutable graph, on which a vertex topples at its out-degree.

    `edges` are (u, v) or (u, v, count), or a NetworkX graph, whose weights are counts. Edges may
    repeat, and a loop adds one to the degree. Every vertex must be able to reach one of `sinks`.

    Graphs are equal when their vertices, sinks and the ways that sand takes are the same, however
    they were listed or drawn.

    >>> Graph([("a", "b"), ("b", "s", 2)], sinks=["s"]).vertices
    ('a', 'b')
    """

    # To code that addresses cells by (x, y), the vertices are a single row.
    height = 1

    def __init__(
        self, edges: Iterable[Any], sinks: Any = None, directed: bool | None = None
    ) -> None:
        from core.sandpile.model.edges import given_data

        self._build(given_data(edges, sinks, directed))

    @staticmethod
    def named(name: str) -> "Graph":
        """A family or a tiling, and its size: "wheel:7", "penrose:40".

        >>> Graph.named("cycle:4").vertices
        (1, 2, 3)
        """
        from core.sandpile.boards.named import named_data

        return graph_of(named_data(name))

    @cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        """Those that hold sand, sorted, in the order of heights and odometers."""
        return self._data.names[: self.width]

    @property
    def sinks(self) -> tuple[Vertex, ...]:
        return self._data.names[self.width :]

    @property
    def edges(self) -> list[tuple[Vertex, Vertex, int]]:
        """Each edge once, as (u, v, count)."""
        names = self._data.names
        return [(names[u], names[v], count) for u, v, count in self._data.edges.tolist()]

    @property
    def directed(self) -> bool:
        return self._data.directed

    @property
    def data(self) -> GraphData:
        """With `vertices` numbered first and then `sinks`, and each edge in one row."""
        return self._data

    @property
    def arcs(self) -> Numbers:
        """The sorted rows (from, to, count) of all that leaves `vertices`, numbered as `data`."""
        return self._arcs

    @property
    def width(self) -> int:
        return len(self._data.names) - len(self._data.sinks)

    @property
    def shape(self) -> tuple[int]:
        return (self.width,)

    @property
    def threshold(self) -> Numbers:
        """The height at which each vertex topples."""
        return np.asarray(self.links.thresholds)

    @cached_property
    def links(self) -> Links:
        return graph_links(self.width, self._arcs)

    def is_sink(self, x: int, y: int) -> bool:
        return x >= self.width  # the sinks are numbered past the end of the row

    def address(self, x: int, y: int) -> tuple[Any, Any]:
        """The arguments by which `Sandpile.drop` knows this cell."""
        return self._data.names[x], None

    def number(self, vertex: object) -> int:
        """The vertex's position in `vertices`, or past them for a sink."""
        if (number := self.find(vertex)) is None:
            raise SandsawError(f"The graph has no vertex {reprlib.repr(vertex)}.")
        return number

    def find(self, vertex: object) -> int | None:
        try:
            return None if isinstance(vertex, bool) else self._numbers.get(vertex)
        except TypeError:  # not hashable
            return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self is other or (self._hash == other._hash and self._key() == other._key())

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return graph_of, (self._data,)

    def __repr__(self) -> str:
        if self._data.title:
            return f"Graph.named({self._data.title!r})"
        if len(self._data.edges) > 20:
            return f"<{describe_graph(self).capitalize()}>"
        edges = [edge[:2] if edge[2] == 1 else edge for edge in self.edges]
        return f"Graph({edges}, sinks={list(self.sinks)}{', directed=True' * self.directed})"

    def _build(self, data: GraphData) -> None:
        from core.sandpile.model.edges import arcs_of, checked_data

        self._data = checked_data(data)
        self._arcs: Numbers = frozen(arcs_of(self._data))

    @cached_property
    def _numbers(self) -> dict[object, int]:
        return {name: number for number, name in enumerate(self._data.names)}

    @cached_property
    def _hash(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.width, self._data.names, self._arcs.base


def graph_of(data: GraphData) -> Graph:
    """Check `data` and number it anew: look vertices up by name afterwards."""
    graph = object.__new__(Graph)
    graph._build(data)
    return graph


def describe_graph(graph: Graph) -> str:
    """A phrase for messages, such as "directed graph with 5 vertices and 1 sink"."""
    vertices = "1 vertex" if graph.width == 1 else f"{graph.width:,} vertices"
    kind = "directed graph" if graph.directed else "graph"
    return f"{kind} with {vertices} and {counted(len(graph.data.sinks), 'sink')}"
