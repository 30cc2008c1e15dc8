"""Graphs in brackets, as JSON, Python and Sage write them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import part_of, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs import listing, networks
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, as_number, vertex_of
from core.sandpile.formats.graphs.networks import Link, Network, lowered
from core.sandpile.formats.graphs.tilings import read_tiling
from core.sandpile.model.edges import check_size, shown
from core.text.lines import SAMPLE
from core.text.literals import STRING, Literal, Parser, first_literal
from core.text.source import Source

_MOST_COMMAS = 8  # to an edge, its ends and its attributes
_COMPOUND = re.compile(r"\(|\[\s*+[\[{]|weight|nodes|neighbors")  # more than a comma to an edge
_SAGE = re.compile(
    rf"Sandpile\(\s*+(?:\w*Graph\(\w*\)|\w*+)\s*+(?:,\s*+(?:sink\s*+=\s*+)?({STRING}|\(.*?\)|[-\w.]++)\s*+)?\)"
)


def is_graph_literal(source: Source) -> bool:
    """Whether it has nodes, links or tiles, or else vertices with their neighbours."""
    found = source.literal and source.literal.value
    if isinstance(found, list):
        return _repeats_name(found) and all(
            len(x) < 4 if isinstance(x, list) else _has_ends(x) for x in found[:-1] or found
        )
    if not isinstance(found, dict) or not found:
        return False
    if "tiles" in found or _node_link(found) is not None:
        return True
    key, near = next(iter(found.items()))
    if not all(isinstance(each, list | dict) for each in found.values()):
        return False
    # pandas numbers both its columns and their cells from "0", and a list of lists is a pile.
    is_pile = isinstance(key, str) and (
        key == "0" == next(iter(near), 0) or list in map(type, near)
    )
    is_numbered = not isinstance(key, str) or not isinstance(vertex_in(key), str)
    return (is_numbered and not is_pile) or (
        "data" not in found and _repeats_name([*found, *found.values()])
    )


def whole_literal(source: Source) -> Literal:
    assert source.literal is not None
    text, start = source.text, source.literal.start
    # Each vertex or edge needs some marks, and counting them is far quicker than parsing.
    if text[start] == "{" and not _COMPOUND.search(source.head, start):
        check_size(text.count(":[") + text.count(": ["), text.count(","))
    check_size(text.count("bounds"), max(text.count("source"), text.count(",") // _MOST_COMMAS))
    parser = Parser(text, part_of(source.progress, 0, 0.3), any_keys=True)
    literal = parser.parse(start)
    for key in chain.from_iterable(parser.repeated.values()):
        raise SandsawError(f"{shown(key)} is listed twice in one dictionary.")
    return literal


def read_literal(source: Source, options: GraphOptions) -> Listing:
    found, start, end = whole_literal(source)
    before, after = source.text[:start][-100:], source.text[end : end + SAMPLE]
    if first_literal(after.partition("\n")[2]):
        source.notes.add("Read the first list or dictionary as the graph, and skipped the rest.")
    call = re.search(r"(Di)?Graph\(\s*+\Z", before)
    if options.directed is None and call:
        options = options._replace(directed=bool(call[1]))
    if isinstance(found, dict) and "tiles" in found and source.has("neighbors"):
        return read_tiling(found["tiles"], source.progress)
    if (parts := {"edges": found} if isinstance(found, list) else _node_link(found)) is not None:
        return networks.listing_of(_network(parts, source), source, options)
    data = listing.neighbours_data(*_adjacency(found, source), options, source.notes)
    if options.directed is False:
        data = listing.undirected(data)[0] if data.directed else data
    if (sage := _SAGE.search(before + after)) and data.names:
        first = min(data.names) if set(map(type, data.names)) in ({int}, {str}) else data.names[0]
        if not sage[1] and options.sinks is None:
            source.notes.add(f"Took {shown(first)} for the sink, as Sage does.", listing.SINKS)
        sink = vertex_in(sage[1]) if sage[1] else first
        data = data._replace(sinks=listing.sink_numbers(data.names, [sink]))
    return Listing(data)


def _has_ends(item: object) -> bool:
    return isinstance(item, dict) and not lowered(_flat(item)).keys().isdisjoint(
        ("target", "to", "id")
    )


def _repeats_name(items: Sequence[Any]) -> bool:
    """Whether a name comes twice, as a vertex does. `x` is a sink in a pile."""

    def names(item: Any) -> Iterator[str]:
        if isinstance(item, str) and re.match(r"(?![xX]$)[^\W\d]", item):
            yield item
        elif isinstance(item, list | dict):
            for part in ("edge",) if isinstance(item, dict) and "target" in _flat(item) else item:
                yield from names(part)

    found = list(names(list(items)))
    return len(set(found)) < len(found)


def _node_link(found: dict[Any, Any]) -> dict[Any, Any] | None:
    """The entries beside the nodes and edges. JSON Graph and Cytoscape keep them further down."""
    graphs = found.get("graphs")
    first = graphs[0] if isinstance(graphs, list) and graphs else None
    for part in (found, found.get("graph"), found.get("elements"), first):
        if isinstance(part, list) and all(isinstance(each, dict) for each in part):
            part = {
                kind: [x for x in part if ("target" in _flat(x)) == (kind == "edges")]
                for kind in ("nodes", "edges")
            }
        if isinstance(part, dict):
            edges = part.get("links", part.get("edges"))
            if isinstance(part.get("nodes"), list | dict) or (
                isinstance(edges, list) and set(map(type, edges[:9])) & {list, dict}
            ):
                # JSON Graph is directed unless it says otherwise.
                is_json_graph = part is not found and "elements" not in found and "nodes" in part
                inner = found["graph"] if isinstance(found.get("graph"), dict) else {}
                return {"directed": is_json_graph or None} | inner | found | part
    return None


def _network(found: Mapping[Any, Any], source: Source) -> Network:
    """Nodes may be bare names or left out, and links may be (u, v) or (u, v, count)."""
    nodes, edges = found.get("nodes", found.get("vertices")), found.get("links", found.get("edges"))
    if isinstance(nodes, dict):
        nodes = [
            (each if isinstance(each, dict) else {}) | {"id": key} for key, each in nodes.items()
        ]
    if not isinstance(nodes, list | None) or not isinstance(edges, list):
        raise SandsawError("A graph in JSON has a list of nodes, and one of links or edges.")
    check_size(len(nodes or ()), len(edges))
    if left := [key for key in ("orientations", "script") if key in found] + ["graphs"] * (
        isinstance(found.get("graphs"), list) and len(found["graphs"]) > 1
    ):
        source.notes.add(f'Read one graph alone, and skipped the rest of "{left[0]}".')
    # Graphology's edges are directed unless they or its options say otherwise.
    kind = found["options"].get("type") if isinstance(found.get("options"), dict) else None
    directed = found.get("directed") if kind is None else kind != "undirected"
    links = [
        _link(each, directed)
        for each in tracked(edges, part_of(source.progress, 0.3, 0.6), len(edges))
    ]
    ends = dict.fromkeys(end for link in links for end in link[:2])
    about = [
        lowered(_flat(x)) if isinstance(x, dict) else {"id": x}
        for x in (ends if nodes is None else nodes)
    ]
    key = next((key for key in ("id", "key", "name") if any(key in node for node in about)), "id")
    names = [vertex_of(node.get(key, n)) for n, node in enumerate(about)]
    ids: Sequence[Vertex] = names
    if ends.keys().isdisjoint(names) and all(type(end) is int for end in ends):
        ids = [vertex_in(name) if isinstance(name, str) else name for name in names]
        if key == "name" or ends.keys() - ids or len(set(ids)) < len(ids):
            ids = range(len(names))  # D3 and early NetworkX link nodes by their positions
            names = list(ids) if key == "name" and len(set(names)) < len(names) else names
    if isinstance(degrees := found.get("degrees"), dict):  # a divisor of the chipfiring package
        about_name = dict(zip(names, about, strict=True))
        for name, chips in degrees.items():
            if vertex_of(name) not in about_name:
                raise SandsawError(f"There are chips on {shown(name)}, which is not a vertex.")
            about_name[vertex_of(name)]["chips"] = chips
    return Network(
        ids, names, about, tracked(links, part_of(source.progress, 0.6, 1), len(links)), found
    )


def _link(given: object, directed: object) -> Link:
    if isinstance(given, list) and len(given) in (2, 3):
        data = given[2] if len(given) == 3 else None
        link = lowered(data if isinstance(data, dict) else {"count": data})
        ends = given[:2]
    else:
        link = lowered(_flat(given)) if isinstance(given, dict) else {}
        ends = [link.get("source", link.get("from")), link.get("target", link.get("to"))]
    if None in ends:
        raise SandsawError(f"An edge needs a source and a target, but one is {shown(given)}.")
    tail, head = (vertex_of(end.get("id") if isinstance(end, dict) else end) for end in ends)
    directed = False if link.get("undirected") is True else link.get("directed", directed)
    data = {key: link[key] for key in (*listing.COUNT_KEYS, "value") if key in link}
    return tail, head, data, None if directed is None else networks.is_true(directed)


def _flat(item: dict[Any, Any]) -> dict[Any, Any]:
    """Cytoscape, Graphology and JSON Graph keep attributes one level down."""
    inner = item.get("data", item.get("attributes", item.get("metadata")))
    return inner | item if isinstance(inner, dict) else item


def _adjacency(
    found: dict[Any, Any], source: Source
) -> tuple[Iterator[tuple[Vertex, Vertex, object]], list[Vertex]]:
    check_size(len(found), 0)
    listed = [near for near in found.values() if isinstance(near, list) and near]
    is_quoted = set(map(type, found)) == {str} and any(type(near[0]) is int for near in listed)
    names = [vertex_of(vertex_in(key) if is_quoted else key) for key in found]  # JSON quotes keys
    has_tuples = tuple in map(type, names)

    def edges() -> Iterator[tuple[Vertex, Vertex, object]]:
        rows = zip(names, found.values(), strict=True)
        for vertex, near in tracked(rows, part_of(source.progress, 0.3, 1), len(names)):
            if not isinstance(near, list | dict):
                what = f"The neighbours of {shown(vertex)}"
                raise SandsawError(f"{what} are a list or a dictionary, not {shown(near)}.")
            for end in near.items() if isinstance(near, dict) else near:
                # Unless vertices are tuples, a pair is a neighbour with its count.
                is_pair = isinstance(end, list) and len(end) == 2 and not has_tuples
                other, label = end if is_pair or isinstance(near, dict) else (end, None)
                yield vertex, vertex_of(other), _count(label)

    return edges(), names


def _count(label: object) -> object:
    """Sage gives a number, None or a list of those. NetworkX gives attributes, perhaps by key."""
    if isinstance(label, dict) and label and all(isinstance(v, dict) for v in label.values()):
        label = list(label.values())
    if isinstance(label, list):
        counts: list[Any] = [as_number(_count(each)) for each in label]
        return sum(counts) if all(type(n) in (int, float) and n >= 0 for n in counts) else label
    return listing.count_among(label) if isinstance(label, dict) else 1 if label is None else label
