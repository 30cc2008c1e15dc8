"""From the edges that a caller lists to checked `GraphData` in its one standard order."""

import re
import reprlib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_DEGREE, MAX_EDGES, MAX_NESTING, MAX_VERTICES
from core.base.words import MOST_LISTED, listed
from core.sandpile.boards.data import GraphData, Numbers, Vertex
from core.sandpile.model.checks import frozen, whole_number

_EMPTY = "A graph needs at least one edge."
_DIGITS = re.compile(r"[0-9]+")


def given_data(edges: Any, sinks: Any, directed: object) -> GraphData:
    """What the arguments of `Graph` say."""
    if not isinstance(directed, bool | np.bool_ | None):
        raise SandsawError(f"directed must be True or False, not {reprlib.repr(directed)}.")
    if hasattr(edges, "is_directed"):  # NetworkX's
        if directed and not edges.is_directed():
            edges = edges.to_directed(as_view=True)
        directed = edges.is_directed() if directed is None else directed
        data = numbered(edges.edges(data="weight", default=1), edges.nodes, bool(directed))
    else:
        is_view = isinstance(edges, Mapping) and callable(edges)  # its `edges`
        data = numbered(edges(data="weight", default=1) if is_view else edges, (), bool(directed))
    if sinks is not None:
        is_one = not isinstance(sinks, Iterable) or isinstance(sinks, str)
        is_one = is_one or (isinstance(sinks, tuple) and sinks in data.names)
        return _with_sinks_named(data, [sinks] if is_one else sinks)
    data, notice = with_chosen_sinks(data)
    warnings.warn(notice, stacklevel=3)
    return data


def numbered(edges: Any, vertices: Iterable[Any], directed: bool) -> GraphData:
    """Edges (u, v) or (u, v, count), and any more `vertices`, as a graph with no sinks yet."""
    if not isinstance(edges, Iterable) or isinstance(edges, str | bytes | Mapping):
        raise SandsawError(f"A graph is made from a list of edges, not {reprlib.repr(edges)}.")
    names: dict[Vertex, int] = {}

    def number(given: object) -> int:
        found = names.setdefault(checked_vertex(given), len(names))
        if found > MAX_VERTICES:
            check_size(found + 1, 0)
        return found

    for vertex in vertices:
        number(vertex)
    rows: list[int] = []
    for edge in edges:
        if not _is_edge(edge):
            raise SandsawError(f"An edge is (u, v) or (u, v, count), not {reprlib.repr(edge)}.")
        count = edge[2] if len(edge) == 3 else 1
        if type(count) is not int or not 0 <= count <= MAX_DEGREE:
            what = f"The count of the edge from {shown(edge[0])} to {shown(edge[1])}"
            plain = count.item() if isinstance(count, np.generic) else count
            count = whole_number(plain, what, most=MAX_DEGREE)
        rows += number(edge[0]), number(edge[1]), count
        if len(rows) > 3 * MAX_EDGES:
            check_size(0, len(rows) // 3)
    return GraphData(tuple(names), np.array(rows, np.int64).reshape(-1, 3), (), directed)


def checked_vertex(vertex: Any, depth: int = 0) -> Vertex:
    if type(vertex) in (str, int):
        return vertex  # type: ignore[no-any-return]
    if isinstance(vertex, np.generic):
        vertex = vertex.item()
    if isinstance(vertex, tuple) and depth < MAX_NESTING:
        return tuple([checked_vertex(part, depth + 1) for part in vertex])
    is_number = isinstance(vertex, int | float) and not isinstance(vertex, bool)
    if isinstance(vertex, str) or (is_number and vertex - vertex == 0):  # not NaN or infinity
        return vertex  # type: ignore[no-any-return]
    raise SandsawError(
        f"A vertex is a string, a number or a tuple of them, not {reprlib.repr(vertex)}."
    )


def check_size(vertices: int, edges: int) -> None:
    if vertices > MAX_VERTICES + 1 or edges > MAX_EDGES:
        raise SandsawError(
            f"This graph is past the limit of {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges."
        )


def _with_sinks_named(data: GraphData, sinks: Iterable[Any]) -> GraphData:
    known = {name: number for number, name in enumerate(data.names)}
    names = [checked_vertex(sink) for sink in sinks]
    for name in names:
        if name not in known:
            raise SandsawError(f"The sink {shown(name)} is not a vertex of the graph.")
    return data._replace(sinks=tuple({known[name] for name in names}))


def with_chosen_sinks(data: GraphData) -> tuple[GraphData, str]:
    """The graph with the likeliest sinks, and a notice that names them."""
    if not data.names:
        raise SandsawError(_EMPTY)
    size, (tails, heads, counts) = len(data.names), _both_ways(data).T
    leaving = np.bincount(tails[tails != heads], minlength=size)
    arriving = np.bincount(heads, counts, size)
    called = [n for n, name in enumerate(data.names) if name in ("sink", "Sink", "SINK")]
    if called:
        sinks, why = called[:1], "by its name"
    elif data.directed and (ends := np.flatnonzero((leaving == 0) & (arriving > 0))).size:
        sinks, why = ends.tolist(), "because no edge leads on from there"
    else:
        from scipy.sparse.csgraph import connected_components

        # Only in a part that sand cannot leave can a vertex be within reach of all.
        _, parts = connected_components(_matrix(tails, heads, size), connection="strong")
        arriving[np.isin(parts, parts[tails[parts[tails] != parts[heads]]])] = -1
        best = np.flatnonzero(arriving == arriving.max()).tolist()
        sinks, why = [min(best, key=lambda n: _rank(data.names[n]))], "for its many edges"
    taken = "was taken as the sink" if len(sinks) == 1 else "were taken as the sinks"
    notice = f"No sink was given, so {_listed(data, sinks)} {taken}, {why}."
    return data._replace(sinks=tuple(sinks)), notice


def checked_data(data: GraphData) -> GraphData:
    """In its standard order, if it is within the limits."""
    check_size(len(data.names), len(data.edges))
    data = _ordered(data)
    tails, _, counts = _both_ways(data).T
    degrees = np.bincount(tails, counts, len(data.names))[: len(data.names) - len(data.sinks)]
    if degrees.max(initial=0) > MAX_DEGREE:
        name = shown(data.names[int(degrees.argmax())])
        raise SandsawError(f"The degree of {name} is past the limit of {MAX_DEGREE:,}.")
    return data


def problem_of(data: GraphData, stuck: list[int]) -> str:
    """Why sand cannot settle on the graph, if it cannot."""
    if not data.names:
        return _EMPTY
    if not data.sinks:
        return "A graph needs a sink, or else toppling might never end."
    if len(data.sinks) == len(data.names):
        return "Every vertex of this graph is a sink, so it cannot hold any sand."
    subject = "The vertex" if len(stuck) == 1 else "The vertices"
    return bool(stuck) * (
        f"{subject} {_listed(data, stuck)} cannot reach a sink, so toppling there would never "
        "end. Add an edge or a sink."
    )


def _ordered(data: GraphData) -> GraphData:
    """Sorted by name with the sinks last, so that equal graphs hold their sand in one order."""
    size, sinks = len(data.names), set(data.sinks)
    ranks = [(number in sinks, *_rank(name)) for number, name in enumerate(data.names)]
    order = np.array(sorted(range(size), key=ranks.__getitem__), np.int64)
    edges = data.edges.astype(np.int64)
    edges[:, :2] = np.argsort(order)[edges[:, :2]]
    if not data.directed:
        edges[:, :2].sort()
    return data._replace(
        names=tuple([data.names[number] for number in order.tolist()]),
        edges=frozen(_merged(edges, size)),
        sinks=tuple(range(size - len(sinks), size)),
        drawing=data.drawing and data.drawing.taken(order),
    )


def stranded(data: GraphData) -> list[int]:
    """The vertices with no path to a sink."""
    from scipy.sparse.csgraph import breadth_first_order

    size, (tails, heads, _) = len(data.names), _both_ways(data).T
    # One more vertex stands for all the sinks, and the search runs against the edges.
    tails = np.concatenate([tails, np.array(data.sinks, np.int64)])
    heads = np.concatenate([heads, np.full(len(data.sinks), size)])
    is_stuck = np.ones(size + 1, np.bool_)
    is_stuck[breadth_first_order(_matrix(heads, tails, size + 1), size)[0]] = False
    return np.flatnonzero(is_stuck).tolist()


def arcs_of(data: GraphData) -> Numbers:
    """The ways that sand takes on checked data, sorted."""
    arcs, size = _both_ways(data), len(data.names)
    return _merged(arcs[arcs[:, 0] < size - len(data.sinks)], size)


def shown(vertex: object) -> str:
    """A vertex as messages name it."""
    return reprlib.repr(vertex.item() if isinstance(vertex, np.generic) else vertex)


def _is_edge(edge: Any) -> bool:
    if isinstance(edge, np.ndarray):
        return edge.shape in ((2,), (3,))
    return isinstance(edge, Sequence) and not isinstance(edge, str | bytes) and 2 <= len(edge) <= 3


def _both_ways(data: GraphData) -> Numbers:
    edges: Numbers = data.edges[data.edges[:, 2] > 0]
    if data.directed:
        return edges
    return np.concatenate([edges, edges[edges[:, 0] != edges[:, 1]][:, [1, 0, 2]]])


def _merged(edges: Numbers, size: int) -> Numbers:
    edges = edges[edges[:, 2] > 0]
    pairs, which = np.unique(edges[:, 0] * size + edges[:, 1], return_inverse=True)
    counts = np.zeros(len(pairs), np.int64)
    np.add.at(counts, which, edges[:, 2])
    return np.stack([*np.divmod(pairs, size), counts], 1)


def _matrix(tails: Numbers, heads: Numbers, size: int) -> Any:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))


def _rank(name: Vertex) -> tuple[Any, ...]:
    """Numbers, then text with "v2" before "v10", then tuples."""
    if isinstance(name, str):
        return 1, _DIGITS.sub(lambda digits: digits[0].zfill(12), name), name
    return (2, *map(_rank, name)) if isinstance(name, tuple) else (0, name)


def _listed(data: GraphData, vertices: list[int]) -> str:
    return listed([shown(data.names[number]) for number in vertices[:MOST_LISTED]], len(vertices))
