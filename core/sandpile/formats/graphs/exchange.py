"""The formats that graph programs share, through NetworkX: GraphML, GML, node-link and graph6."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs.edge_lists import COUNT_KEYS
from core.sandpile.formats.graphs.listing import (
    FARTHEST,
    GraphOptions,
    Listing,
    as_vertex,
    coordinates,
    drawing_with,
    polygon_of,
    sink_numbers,
)
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import check_size, shown
from core.text.lines import visible
from core.text.notes import Notes
from core.text.numbers import is_whole, number_in

MAX_GRAPH6_VERTICES = 10_000  # it has a bit for every pair

GML_START = re.compile(r"(?:^|(?<=\" ))[ \t]*+graph\s*+\[", re.MULTILINE)
GRAPH6 = re.compile(r"\s*+(?>>>(?:graph|sparse)6<<)?+(:?)([?-~]++)[ \t]*+(?:\n|\Z)")

_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_GRAINS_KEYS = ("grains", "sand", "chips")
_SET_BITS = np.array([number.bit_count() for number in range(64)], np.uint8)


def read_graphml(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    import networkx as nx

    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise SandsawError(
            "This XML defines entities or attributes of its own, which can blow a small file up "
            "to any size. Save it without its DOCTYPE."
        )
    text = _XML_COMMENT.sub("", text[text.index("<") : text.rindex(">") + 1])
    nodes, edges = (_count(rf"<(?:\w+:)?{tag}[\s/>]", text) for tag in ("node", "edge"))
    check_size(nodes, edges)

    def name(given: str | None) -> str:
        progress(0)
        if given is None:
            raise SandsawError("A node has no id, or an edge no source or target.")
        return given

    with _explained("GraphML"):
        # With no keys, two edges that share an id both count.
        graph = nx.parse_graphml(text, name, lambda _: None, force_multigraph=True)  # type: ignore[call-overload]
    if len(graph) > nodes:  # NetworkX adds an unknown end after the nodes
        raise _unknown_end(list(graph)[nodes])
    if graph.number_of_edges() < edges:
        notes.add("The file holds several graphs, or nested ones. Only the first was read.")
    defaults = graph.graph["node_default"]
    about = [defaults | data for _, data in graph.nodes(data=True)]
    names = _typed(list(graph))
    if all(re.fullmatch(r"n\d+", name) for name in graph):  # as yEd and igraph number them
        names = _labels(about, "name") or _labels(about, "label") or names
    with _explained("GraphML"):
        pairs = zip(names, about, strict=True)
        names = [as_vertex(json.loads(d["vertex"])) if "vertex" in d else n for n, d in pairs]
    return _listing(graph, names, about, options, notes, progress)


def read_gml(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    import networkx as nx

    check_size(*(_count(rf"\b{key}\s*+\[", text) for key in ("node", "edge")))
    # Other programs repeat edges without saying so, and NetworkX would refuse that.
    lines = GML_START.sub(r"\g<0> multigraph 1 ", text, 1).split("\n")
    with _explained("GML"):
        graph = nx.parse_gml(tracked(lines, part_of(progress, 0, 0.8), len(lines)), label="id")
    about = [data for _, data in graph.nodes(data=True)]
    names = _labels(about, "name") or _labels(about, "label") or list(graph)
    return _listing(graph, names, about, options, notes, progress)


def read_node_link(
    found: Mapping[Any, Any], options: GraphOptions, notes: Notes, progress: Progress
) -> Listing:
    """Nodes may be bare names or left out, and links may be (u, v) or (u, v, count)."""
    import networkx as nx

    given = found.get("nodes", []), found.get("links", found.get("edges", []))
    if not all(isinstance(each, list) for each in given):
        raise SandsawError("The nodes and the edges must each be a list.")
    check_size(*map(len, given))
    about = [node if isinstance(node, dict) else {"id": node} for node in given[0]]
    names = [as_vertex(node.get("id", node.get("name", n))) for n, node in enumerate(about)]
    links = list(map(_link, tracked(given[1], part_of(progress, 0, 0.3), len(given[1]))))
    ends = dict.fromkeys(link[end] for link in links for end in ("source", "target"))
    ids: Sequence[Vertex] = names
    if "nodes" not in found:
        ids = names = list(ends)
        about = [{}] * len(names)
    elif ends.keys().isdisjoint(names) and all(type(end) is int for end in ends):
        ids = range(len(names))  # D3 and early NetworkX link nodes by their positions
    if unknown := ends.keys() - ids:
        raise _unknown_end(next(end for end in ends if end in unknown))
    _check_distinct(names)
    directed = bool(found.get("directed", options.directed))
    whole = {"nodes": [{"id": each} for each in ids], "edges": tracked(links, progress, len(links))}
    graph = nx.node_link_graph(whole, directed, multigraph=True, edges="edges")
    graph.graph = found["graph"] | found if isinstance(found.get("graph"), dict) else dict(found)
    return _listing(graph, names, about, options, notes, progress)


def is_graph6(text: str) -> bool:
    """Whether the first line is as long as its own count of vertices asks, or says what it is."""
    if not (found := GRAPH6.match(text)):
        return False
    size, body = _graph6_size(found[2])
    fits = len(body) == -(-size * (size - 1) // 12) > 0
    return fits or bool(found[1] and body) or ">>" in found[0] or found[2].startswith("~")


def read_graph6(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    """Or sparse6, its sibling, which starts with a colon."""
    import networkx as nx

    found = GRAPH6.match(text)
    assert found
    (size, body), kind = _graph6_size(found[2]), "sparse6" if found[1] else "graph6"
    if found[1]:
        check_size(size, 3 * len(body) // (size.bit_length() + 1))
    elif size > MAX_GRAPH6_VERTICES:
        raise SandsawError(
            f"This graph6 has {size:,} vertices, past the limit of {MAX_GRAPH6_VERTICES:,} for "
            "that format. Save it as sparse6 or as an edge list."
        )
    else:
        check_size(size, int(_SET_BITS[np.frombuffer(body.encode(), np.uint8) - 63].sum()))
    if text[found.end() :].strip():
        notes.add(f"Read the first line as a graph in {kind}, and skipped the rest.")
    elif ">>" not in found[0]:
        notes.add(f"Read the text as a graph in {kind}.")
    read: Any = nx.from_sparse6_bytes if found[1] else nx.from_graph6_bytes
    with _explained(kind):
        graph = read((found[1] + found[2]).encode())
    return _listing(graph, list(graph), [{}] * size, options, notes, progress)


def _unknown_end(vertex: object) -> SandsawError:
    return SandsawError(f"An edge ends at {shown(vertex)}, which is not among the file's vertices.")


def edge_count(data: Mapping[Any, Any]) -> object:
    """How often an edge with these attributes repeats."""
    return _number(next((data[key] for key in COUNT_KEYS if key in data), 1))


def _listing(
    graph: Any,
    names: Sequence[Vertex],
    about: Sequence[Mapping[Any, Any]],
    options: GraphOptions,
    notes: Notes,
    progress: Progress,
) -> Listing:
    """`names` and `about` give each node's vertex and attributes, in the graph's order."""
    _check_distinct(names)
    named, defaults = dict(zip(graph, names, strict=True)), graph.graph.get("edge_default")
    defaults = _lowered(defaults) if isinstance(defaults, dict) else {}
    listed = tracked(graph.edges(data=True), part_of(progress, 0.8, 1), graph.number_of_edges())
    edges = ((named[u], named[v], edge_count(defaults | _lowered(data))) for u, v, data in listed)
    try:
        data = options.numbered(edges, names, graph.is_directed())
    except SandsawError as error:
        advice = " To count each edge once, choose the format unweighted." * ("count" in str(error))
        raise SandsawError(f"{error}{advice}") from None
    about = list(map(_lowered, about))
    sinks = [n for n, each in enumerate(about) if _is_true(each.get("sink", each.get("is_sink")))]
    if "sink" in graph.graph or "sinks" in graph.graph:
        sinks += sink_numbers(names, graph.graph.get("sinks", [graph.graph.get("sink")]))
    if not sinks and (data.edges[:, 2] != 1).any():
        notes.add("Read each edge's weight as how often it repeats.", "unweighted")
    vertices = list(zip(about, names, strict=True))
    drawing = drawing_with(
        [_place(*vertex) for vertex in tracked(vertices, lambda _: progress(1), 1)],
        [polygon_of(each.get("polygon"), name) for each, name in vertices],
    )
    if drawing is not None and any("slice" in each for each in about):
        slices = [whole_number(each.get("slice", 0), "A slice", most=len(names)) for each in about]
        drawing = drawing._replace(slices=np.array(slices, np.int64))
    period = graph.graph.get("period")
    if drawing is not None and isinstance(period, float) and 0 < period < FARTHEST:
        drawing = drawing._replace(period=period)
    grains = {name: _number(d[key]) for d, name in vertices for key in _GRAINS_KEYS if key in d}
    return Listing(data._replace(sinks=tuple(sinks), drawing=drawing), grains)


@contextmanager
def _explained(format: str) -> Iterator[None]:
    """NetworkX raises all sorts of errors on a damaged file, and warns of harmless things."""
    from networkx import NetworkXError

    sorts = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SandsawError:
        raise
    except (NetworkXError, SyntaxError, *sorts) as error:
        raise SandsawError(f"This {format} is damaged: {visible(str(error)[:200])}.") from None


def _count(pattern: str, text: str) -> int:
    return sum(1 for _ in re.finditer(pattern, text))


def _typed(texts: Sequence[str]) -> list[Vertex]:
    names = list(map(vertex_in, texts))
    return names if len(set(names)) == len(names) else list(texts)


def _labels(about: Sequence[Mapping[Any, Any]], key: str) -> list[Vertex] | None:
    """If every node has a different one."""
    labels = [str(each[key]) for each in about if each.get(key) not in (None, "")]
    return _typed(labels) if len(set(labels)) == len(about) else None


def _check_distinct(names: Sequence[Vertex]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SandsawError(f"The vertex {shown(name)} is listed twice.")
        seen.add(name)


def _link(given: object) -> dict[str, Any]:
    if isinstance(given, list) and len(given) in (2, 3):
        data = given[2] if len(given) == 3 else None
        data = data if isinstance(data, dict) else {} if data is None else {"count": data}
        given = data | {"source": given[0], "target": given[1]}
    link = _lowered(given) if isinstance(given, dict) else {}
    ends = [link.get("source", link.get("from")), link.get("target", link.get("to"))]
    if None in ends:
        raise SandsawError(f"An edge needs a source and a target, but one is {shown(given)}.")
    source, target = (as_vertex(end.get("id") if isinstance(end, dict) else end) for end in ends)
    return {"source": source, "target": target, "count": edge_count(link)}


def _lowered(data: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in data.items() if value not in (None, "")}


def _number(value: object) -> object:
    """Some programs write every attribute as text."""
    if not isinstance(value, str) or (number := number_in(value)) is None:
        return value
    return int(number) if is_whole(number) and abs(number) < 2**63 else float(number)


def _is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0", "yes")


def _place(about: Mapping[str, Any], vertex: Vertex) -> list[float] | None:
    for holder in (about, about.get("graphics"), about.get("position")):
        if isinstance(holder, dict) and "x" in holder and "y" in holder:
            return coordinates([holder["x"], holder["y"]], vertex)
    return (
        coordinates(about["pos"], vertex)[:2] if isinstance(about.get("pos"), str | list) else None
    )


def _graph6_size(code: str) -> tuple[int, str]:
    """The number of vertices, which takes one, four or eight characters, and the rest."""
    start, end = (2, 8) if code.startswith("~~") else (1, 4) if code[0] == "~" else (0, 1)
    size = sum((ord(digit) - 63) << 6 * place for place, digit in enumerate(code[start:end][::-1]))
    return size, code[end:]
