"""What a graph file lists, whatever its format, and the graph and the sand that this makes."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.base.limits import MAX_DEGREE
from core.sandpile.boards.data import GraphData, Vertex
from core.sandpile.boards.names import VertexFinder, vertex_in
from core.sandpile.chips import DollarGame
from core.sandpile.formats.graphs.drawings import drawing_in, whole_drawing
from core.sandpile.formats.options import PileOptions
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import check_size, checked_vertex, shown, with_chosen_sinks
from core.sandpile.model.graph import Graph, any_graph, graph_of
from core.sandpile.piles.sand import Sand
from core.text import Notes, TextSource, as_number, hashable, whole_in

SINKS, DIRECTION = Alternative("sinks"), Alternative("directed")
PILE_NEEDED = "This is a dollar game, and a pile is needed here."
COUNT_KEYS = ("count", "counts", "multiplicity", "weight")
"""What files call the number of times that an edge repeats."""

Attributes = Mapping[str, Any]  # with keys in lower case

_OPEN = 2  # in place of True or False, where a file does not say whether an edge is one-way


class Listing:
    """A reader gives it vertices and edges, and `data` decides what graph they are.

    `about` holds the attributes of each vertex, and `graph` those of the whole. `by_neighbours`
    says that each vertex lists its own edges, so that an undirected one comes from both its ends.
    """

    def __init__(self, source: TextSource, options: PileOptions) -> None:
        self.options, self._notes, self._each = options, source.notes, source.each
        self.graph: Attributes = {}
        self.by_neighbours = self._is_closed = self._has_weights = False
        self.names: list[Vertex] = []
        self._numbers: dict[Any, int] = {}
        self.about: list[Attributes] = []
        self._edges = array("q")

    def nodes(
        self, ids: Sequence[Any], about: Sequence[Attributes], names: Sequence[Vertex] = ()
    ) -> None:
        """All that there are, with their attributes, and their names if those are not the ids."""
        self.vertices(ids)
        self.names, self.about, self._is_closed = list(names or self.names), [*about], True

    def vertices(self, names: Iterable[Any]) -> None:
        """Some that there are. Edges may bring more."""
        for name in self._each(names):
            if len(self.names) != self._number(name):
                raise SandsawError(f"The vertex {shown(name)} is listed twice.")
            check_size(len(self.names), 0)

    def edge(self, tail: Any, head: Any, count: object = 1, one_way: bool | None = None) -> None:
        if self.options.format == "unweighted":
            count = 1
        if type(count) is not int or not 0 <= count <= MAX_DEGREE:
            what = f"The count of the edge from {shown(tail)} to {shown(head)}"
            try:
                count = whole_number(as_number(count), what, most=MAX_DEGREE)
            except SandsawError as error:
                raise SandsawError(error, Alternative("format", "unweighted")) from None
        way = _OPEN if one_way is None else one_way
        self._edges.extend((self._number(tail), self._number(head), count, way))
        check_size(len(self.names), len(self._edges) // 4)

    def link(self, tail: Any, head: Any, about: Attributes, one_way: bool | None) -> None:
        """An edge whose count is among its attributes."""
        self.edge(tail, head, count_among(about), one_way)
        self._has_weights |= self._edges[-2] != 1
        if as_number(about.get("value", 1)) != 1:
            self._notes.add('The edges’ "value" was not read as a count; name it "weight".')

    @property
    def grains(self) -> dict[Vertex, object]:
        """As they are written, so they may be debts."""
        vertices, keys = zip(self.names, self.about, strict=False), ("grains", "sand", "chips")
        return {name: as_number(x[key]) for name, x in vertices for key in keys if key in x}

    def data(self) -> GraphData:
        """The graph with the file's own sinks, if it has any."""
        if len(set(self.names)) < len(self.names):
            raise SandsawError("Two vertices have the same name.")
        flags = (is_true(each.get("sink", each.get("is_sink"))) for each in self.about)
        sinks = tuple(number for number, is_sink in enumerate(flags) if is_sink)
        rows = np.frombuffer(self._edges, np.int64).reshape(-1, 4)
        data = self._directed(GraphData(tuple(self.names), rows[:, :3], sinks), rows[:, 3])
        if "sink" in self.graph or "sinks" in self.graph:
            sinks += sink_numbers(self.names, self.graph.get("sinks", [self.graph.get("sink")]))
        if self._has_weights and not sinks:
            self._notes.add("Read each edge's weight as how often it repeats.", "unweighted")
        try:
            drawing = drawing_in(self._each(self.about), self.names, self.graph.get("period"))
        except SandsawError as error:  # the attributes may well mean something else
            drawing = None
            self._notes.add(f"{error} The graph was laid out afresh.")
        return data._replace(sinks=sinks, drawing=drawing)

    def _number(self, end: Any) -> int:
        if (number := self._numbers.get(end)) is None:
            number = self._numbers.setdefault(name := vertex_of(end), len(self.names))
            if number == len(self.names):
                if self._is_closed:
                    raise SandsawError(f"An edge ends at {shown(end)}, which is no listed vertex.")
                self.names.append(name)
        return number

    def _directed(self, data: GraphData, ways: Any) -> GraphData:
        """Directed if any edge is one-way. Then one that says it is not runs both ways."""
        asked, size, (tails, heads, _) = self.options.directed, len(data.names), data.edges.T
        if not self.by_neighbours and (1 in ways or (asked and _OPEN in ways)):
            returns = data.edges[(ways == 0) & (tails != heads)][:, [1, 0, 2]]
            return data._replace(edges=np.concatenate([data.edges, returns]), directed=True)
        once, is_alike = undirected(data)
        if self.by_neighbours:
            if asked is None and not is_alike:
                notice = "Some edges are listed from one end only, so all were read as directed."
                self._notes.add(notice, DIRECTION)
            return once if is_alike and not asked else data._replace(directed=True)
        is_returned = (tails != heads) & np.isin(tails * size + heads, heads * size + tails)
        if self.options.format == "edges" or _OPEN not in ways or not is_returned.any():
            return data
        if is_alike:  # as in most public data sets
            notice = "Every edge is listed from both its ends, and was counted once."
            self._notes.add(notice, "edges")
            return once
        pair = " and ".join(shown(data.names[end]) for end in data.edges[is_returned.argmax(), :2])
        notice = f"A pair that is listed both ways, as {pair} are, was joined twice."
        self._notes.add(notice, DIRECTION)
        return data


def sand_on(
    data: GraphData, grains: Mapping[Vertex, object], options: PileOptions, notes: Notes
) -> Sand:
    """A pile, which needs sinks, or else a game."""
    if options.directed is False and data.directed:
        data = undirected(data)[0]._replace(title="")
    elif options.directed and not data.directed:
        notes.add("The text itself says that the graph is undirected, and it was read so.")
    if is_game(grains, options):
        return DollarGame.on(any_graph(data._replace(drawing=whole_drawing(data, notes))), grains)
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
        raise notes.refusal(error, SINKS) from None
    return without_debt({name: grains.get(name, 0) for name in graph.vertices}, graph)


def is_game(grains: Mapping[Vertex, object], options: PileOptions) -> bool:
    return bool(_debtors(grains)) if options.game is None else options.game


def without_debt(grains: Mapping[Vertex, object], graph: Graph) -> Sand:
    for name in _debtors(grains):
        debt = f"A pile has no debt, but {shown(name)} holds {grains[name]} chips."
        raise SandsawError(f"{debt} {PILE_NEEDED}")
    return Sand(grains, graph)


def _debtors(grains: Mapping[Vertex, object]) -> list[Vertex]:
    return [name for name, count in grains.items() if isinstance(count, int | float) and count < 0]


def undirected(data: GraphData) -> tuple[GraphData, bool]:
    """Directed edges as undirected ones, and whether each was listed alike from both its ends."""
    size, (tails, heads, counts) = max(len(data.names), 1), data.edges.T
    keys = np.minimum(tails, heads) * size + np.maximum(tails, heads)
    pairs, which = np.unique(keys, return_inverse=True)
    ways = np.zeros((2, len(pairs)), np.int64)
    np.add.at(ways, ((tails > heads).astype(np.intp), which), counts)
    edges = np.stack([*np.divmod(pairs, size), ways.max(0)], 1)
    is_exempt = (edges[:, 0] == edges[:, 1]) | np.isin(edges[:, :2], data.sinks).any(1)
    is_alike = ((ways[0] == ways[1]) | is_exempt).all()
    return data._replace(edges=edges, directed=False), bool(is_alike)


def vertex_of(value: object) -> Vertex:
    """An accent may be written within its letter or after it, and is the same either way."""
    return normalize("NFC", value) if isinstance(value, str) else checked_vertex(hashable(value))


@lru_cache(2**16)
def vertex_named(text: str) -> Vertex:
    """NumPy and pandas may write vertex 3 as 3.0, or with many zeros and an exponent."""
    number = whole_in(text, 10**15) if text.endswith((".0", ".00")) or "000e+" in text else None
    return vertex_in(normalize("NFC", text)) if number is None else number


def names_of(ids: Sequence[Any], about: Sequence[Attributes], *keys: str) -> list[Vertex]:
    """The first of these attributes in which all nodes differ, or else their ids."""
    columns = ([str(each[key]) for each in about if key in each] for key in keys)
    labels = next((each for each in columns if len(set(each)) == len(ids)), ids)
    names = [vertex_of(vertex_in(name) if isinstance(name, str) else name) for name in labels]
    return names if len(set(names)) == len(names) else list(labels)


def sink_numbers(names: Sequence[Vertex], sinks: Any) -> tuple[int, ...]:
    finder, numbers = VertexFinder(names), []
    is_one = isinstance(sinks, str) or not isinstance(sinks, Iterable)
    for sink in [sinks] if is_one or (isinstance(sinks, tuple) and sinks in names) else sinks:
        number = finder.by_value(sink if sink in names else vertex_of(sink))
        if number is None:
            raise SandsawError(f"The sink {shown(sink)} is not a vertex of the graph.", SINKS)
        numbers.append(number)
    return tuple(numbers)


def count_among(about: Attributes) -> object:
    return next((about[key] for key in COUNT_KEYS if key in about), 1)


def lowered(data: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in data.items() if value not in (None, "")}


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0", "yes")
