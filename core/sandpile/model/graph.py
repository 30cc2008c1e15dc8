"""A graph as a board."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.words import counted
from core.sandpile.boards.data import GraphData, Numbers, Vertex, name_text
from core.sandpile.boards.named import named_data
from core.sandpile.model import edges as listing
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.checks import Counts, checked_grains, checked_row, frozen
from core.sandpile.model.links import Links, graph_links

MAX_EDITED_VERTICES, MAX_EDITED_EDGES = 2000, 10_000

_LONGEST_NAME = 40


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Graph(AnyBoard):
    """An immutable graph, on which a vertex topples at its out-degree.

    `edges` are (u, v) or (u, v, count), or a NetworkX graph, whose weights are counts. Edges may
    repeat, and a loop adds one to the degree. Every vertex must be able to reach one of `sinks`.
    With `sinks=[]` it is a graph all the same, though no pile can lie on it.

    Graphs are equal when their vertices, sinks and the ways that sand takes are the same, however
    they were listed or drawn.

    >>> Graph([("a", "b"), ("b", "s", 2)], sinks=["s"]).vertices
    ('a', 'b')
    """

    data: GraphData
    """With `vertices` numbered first and then `sinks`, and each edge in one row."""
    arcs: Numbers
    """The sorted rows (from, to, count) of all that leaves `vertices`, numbered as `data`."""

    height_type = np.int64  # a degree can pass any byte
    is_named = True

    def __init__(
        self, edges: Iterable[Any], sinks: Any = None, directed: bool | None = None
    ) -> None:
        self._build(listing.given_data(edges, sinks, directed))
        if self.sinks:
            checked_board(self)

    @staticmethod
    def named(name: str) -> "Graph":
        """A family or a tiling, and its size: "wheel:7", "penrose:40".

        >>> Graph.named("cycle:4").vertices
        (1, 2, 3)
        """
        return graph_of(named_data(name))

    @cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        """Those that hold sand, sorted, in the order of heights and odometers."""
        return self.data.names[: self.size]

    @property
    def sinks(self) -> tuple[Vertex, ...]:
        return self.data.names[self.size :]

    @property
    def edges(self) -> list[tuple[Vertex, Vertex, int]]:
        """Each edge once, as (u, v, count)."""
        names = self.data.names
        return [(names[u], names[v], count) for u, v, count in self.data.edges.tolist()]

    @property
    def directed(self) -> bool:
        return self.data.directed

    @property
    def is_editable(self) -> bool:
        """Whether it is a small graph of dots."""
        names, edges, _, _, drawing, _ = self.data
        is_small = len(names) <= MAX_EDITED_VERTICES and len(edges) <= MAX_EDITED_EDGES
        return is_small and (drawing is None or (drawing.tiles is None and drawing.slices is None))

    @property
    def kind(self) -> str:
        return "graph"

    @property
    def size(self) -> int:
        return len(self.data.names) - len(self.data.sinks)

    @property
    def shape(self) -> tuple[int]:
        return (self.size,)

    @property
    def threshold(self) -> Numbers:
        return np.asarray(self.links.thresholds)

    @cached_property
    def links(self) -> Links:
        return graph_links(self.size, self.arcs)

    @cached_property
    def stranded(self) -> list[int]:
        return listing.stranded(self.data)

    @cached_property
    def problem(self) -> str:
        return listing.problem_of(self.data, self.stranded)

    @cached_property
    def is_line(self) -> bool:
        return self == Graph.named(f"line:{self.size}")

    def is_sink(self, cell: int) -> bool:
        return cell >= self.size

    def number(self, address: object) -> int:
        if (number := self.find(address)) is None:
            raise SandsawError(f"The graph has no vertex {reprlib.repr(address)}.")
        return number

    def find(self, vertex: object) -> int | None:
        try:
            return None if isinstance(vertex, bool) else self._numbers.get(vertex)
        except TypeError:  # not hashable
            return None

    def address(self, cell: int) -> Vertex:
        return self.data.names[cell]

    def place(self, cell: int) -> tuple[Vertex, None]:
        return self.address(cell), None

    def checked_drop(self, x: Any, y: Any, grains: Any) -> tuple[int, int]:
        if y is not None and grains != 1:
            raise SandsawError("A drop on a graph takes one vertex, and then the grains.")
        return self.number(x), checked_grains(grains if y is None else y)

    def middle(self) -> int:
        if self.data.drawing is None or not self.size:
            return self.size // 2
        places = self.data.drawing.places[: self.size]
        distances = np.hypot(*(places - places.mean(axis=0)).T)
        tied = np.flatnonzero(np.isclose(distances, distances.min()))
        return int(tied[len(tied) // 2])  # in a cube, there is one in each slice

    def checked_heights(self, rows: object) -> Counts:
        return checked_row(rows, self.vertices)

    def literal_of(self, heights: Counts) -> dict[Vertex, int]:
        return dict(zip(self.vertices, heights.tolist(), strict=True))

    @property
    def noun(self) -> str:
        if (drawing := self.data.drawing) is None or drawing.tiles is None:
            return "vertex"
        return "tile" if drawing.slices is None else "cell"

    def cell_name(self, cell: int) -> str:
        text = " ".join(name_text(self.address(cell)).split())
        return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [self.data.title, counted(self.size, self.noun)]))

    @property
    def description(self) -> str:
        vertices = counted(self.size, "vertex")
        kind = "directed graph" if self.directed else "graph"
        return f"{kind} with {vertices} and {counted(len(self.sinks), 'sink')}"

    @property
    def nbytes(self) -> int:
        return 200 * len(self.data.names) + 100 * len(self.data.edges)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self is other or (self._hash == other._hash and self._key() == other._key())

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return any_graph, (self.data,)

    def __repr__(self) -> str:
        if self.data.title:
            return f"Graph.named({self.data.title!r})"
        if len(self.data.edges) > 20:
            return f"<{self.description.capitalize()}>"
        edges = [edge[:2] if edge[2] == 1 else edge for edge in self.edges]
        return f"Graph({edges}, sinks={list(self.sinks)}{', directed=True' * self.directed})"

    def _build(self, data: GraphData) -> None:
        data = listing.checked_data(data)
        vars(self).update(data=data, arcs=frozen(listing.arcs_of(data)))  # the class is frozen

    @cached_property
    def _numbers(self) -> dict[object, int]:
        return {name: number for number, name in enumerate(self.data.names)}

    @cached_property
    def _hash(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.size, self.data.names, self.arcs.base


def any_graph(data: GraphData) -> Graph:
    """It may lack sinks. Its vertices are numbered anew, so look them up by name afterwards."""
    graph = object.__new__(Graph)
    graph._build(data)
    return graph


def graph_of(data: GraphData) -> Graph:
    """`any_graph`, if sand can settle on it."""
    checked_board(graph := any_graph(data))
    return graph


def drawn_graph(data: GraphData) -> Graph:
    """`graph_of`, but a lack of edges or sinks is no error while the editor could mend it."""
    graph = any_graph(data)
    if data.drawing is None or not graph.is_editable:
        checked_board(graph)
    return graph
