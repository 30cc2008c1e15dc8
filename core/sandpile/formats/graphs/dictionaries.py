"""Graphs in brackets, as JSON, Python and Sage write them."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import part_of
from core.sandpile.boards.data import SINK
from core.sandpile.boards.names import VertexFinder, vertex_in
from core.sandpile.formats.graphs import listing as graphs
from core.sandpile.formats.graphs.listing import Listing, lowered, vertex_of
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import check_size, shown
from core.text import SAMPLE, STRING, Literal, Parser, TextSource, as_number, first_literal

_MOST_COMMAS = 8  # to an edge, its ends and its attributes
_COMPOUND = re.compile(r"\(|\[\s*+[\[{]|weight|nodes|neighbors")  # more than a comma to an edge
_SINK = rf"(?:,\s*+(?:sink\s*+=\s*+)?({STRING}|\(.*?\)|[-\w.]++)\s*+)?"
_SAGE = re.compile(rf"Sandpile\(\s*+(?:\w*Graph\(\w*\)|\w*+)\s*+{_SINK}\)")


def is_graph_literal(source: TextSource) -> bool:
    """Whether it has nodes, links or tiles, or else vertices with their neighbours."""
    found = source.literal and source.literal.value
    if isinstance(found, list):
        are_edges = (len(x) < 4 if isinstance(x, list) else _has_ends(x) for x in found[:-1])
        return all(are_edges) and _repeats_name(found)
    if not isinstance(found, dict) or not found:
        return False
    if "tiles" in found or _node_link(found) is not None:
        return True
    key, near = next(iter(found.items()))
    if not all(isinstance(each, list | dict) for each in found.values()):
        return False
    if not isinstance(key, str):
        return True
    # pandas numbers both its columns and their cells from "0", and a list of lists is a pile.
    is_pile = key == "0" == next(iter(near), 0) or list in map(type, near)
    is_named = "data" not in found and _repeats_name([*found, *found.values()])
    return is_named or not (is_pile or isinstance(vertex_in(key), str))


def whole_literal(source: TextSource) -> Literal:
    if source.literal is None:
        raise SandsawError("The text holds no list or dictionary.")
    text, start = source.text, source.literal.start
    # Each vertex or edge needs some marks, and counting them is far quicker than parsing.
    if text[start] == "{" and not _COMPOUND.search(source.head, start):
        check_size(text.count(":[") + text.count(": ["), text.count(","))
    check_size(text.count("bounds"), max(text.count("source"), text.count(",") // _MOST_COMMAS))
    parser = Parser(text, part_of(source.progress, 0, 0.8), dialect="python")
    literal = parser.parse(start)
    for key in chain.from_iterable(parser.repeated.values()):
        raise SandsawError(f"{shown(key)} is listed twice in one dictionary.")
    return literal


def read_literal(source: TextSource, listing: Listing) -> None:
    found, start, end = whole_literal(source)
    before, after = source.text[:start][-100:], source.text[end : end + SAMPLE]
    if first_literal(after.partition("\n")[2]):
        source.notes.add("Read the first list or dictionary as the graph, and skipped the rest.")
    if listing.options.directed is None and (call := re.search(r"(Di)?Graph\(\s*+\Z", before)):
        listing.options = listing.options._replace(directed=bool(call[1]))
    if isinstance(found, dict) and "tiles" in found and source.has("neighbors"):
        _read_tiling(found["tiles"], source, listing)
    elif (parts := {"edges": found} if isinstance(found, list) else _node_link(found)) is not None:
        _read_node_link(parts, source, listing)
    else:
        _read_adjacency(found, source, listing)
    if (sage := _SAGE.search(before + after)) and (names := listing.names):
        first = min(names) if set(map(type, names)) in ({int}, {str}) else names[0]
        listing.graph = {"sink": vertex_in(sage[1]) if sage[1] else first}
        if not sage[1] and listing.options.sinks is None:
            source.notes.add(f"Took {shown(first)} for the sink, as Sage does.", graphs.SINKS)


def _has_ends(item: object) -> bool:
    return not _flat(item).keys().isdisjoint(("target", "to", "id"))


def _repeats_name(items: list[Any]) -> bool:
    """Whether a name comes twice, as a vertex does. `x` is a sink in a pile."""

    def names(item: Any) -> Iterator[str]:
        if isinstance(item, str) and re.match(r"(?![xX]$)[^\W\d]", item):
            yield item
        elif isinstance(item, list | dict):
            for part in ("edge",) if "target" in _flat(item) else item:
                yield from names(part)

    found = list(names(items))
    return len(set(found)) < len(found)


def _flat(item: object) -> dict[str, Any]:
    """Cytoscape, Graphology and JSON Graph keep attributes one level down."""
    if not isinstance(item, dict):
        return {}
    inner = item.get("data", item.get("attributes", item.get("metadata")))
    return lowered(inner | item if isinstance(inner, dict) else item)


def _node_link(found: dict[Any, Any]) -> dict[Any, Any] | None:
    """The entries beside the nodes and edges. JSON Graph and Cytoscape keep them further down."""
    several = found["graphs"][:1] if isinstance(found.get("graphs"), list) else []
    inner = found["graph"] if isinstance(found.get("graph"), dict) else {}
    for part in (found, inner, found.get("elements"), *several):
        if isinstance(part, list):
            edges = [x for x in part if "target" in _flat(x)]
            part = {"nodes": [x for x in part if "target" not in _flat(x)], "edges": edges}
        links = part.get("links", part.get("edges")) if isinstance(part, dict) else None
        has_links = isinstance(links, list) and any(isinstance(x, list | dict) for x in links[:9])
        if isinstance(part, dict) and (has_links or isinstance(part.get("nodes"), list | dict)):
            # JSON Graph is directed unless it says otherwise, and so is Graphology.
            is_json_graph = part is not found and "elements" not in found and "nodes" in part
            nodes = part["nodes"][:1] if isinstance(part.get("nodes"), list) else []
            has_keys = any("key" in _flat(x) and "id" not in x for x in nodes)
            kind = _flat(found.get("options")).get("type", has_keys and "mixed")
            directed = kind != "undirected" if kind else is_json_graph or None
            return {"directed": directed} | inner | found | part
    return None


def _read_node_link(found: dict[Any, Any], source: TextSource, listing: Listing) -> None:
    """Nodes may be bare names or left out, and links may be (u, v) or (u, v, count)."""
    nodes, edges = found.get("nodes", found.get("vertices")), found.get("links", found.get("edges"))
    if isinstance(nodes, dict):
        nodes = [_flat(each) | {"id": key} for key, each in nodes.items()]
    if not isinstance(nodes, list | None) or not isinstance(edges, list):
        raise SandsawError("A graph in JSON has a list of nodes, and one of links or edges.")
    check_size(len(nodes or ()), len(edges))
    source.notes.first_of(len(found["graphs"]) if type(found.get("graphs")) is list else 1, "graph")
    for key in found.keys() & {"orientations", "script"}:  # of the chipfiring package
        source.notes.add(f'Read the graph alone, and skipped its "{key}".')
    links = [*map(_link, source.each(edges))]
    ends = dict.fromkeys(end for link in links for end in link[:2])
    about = [_flat(x) if isinstance(x, dict) else {"id": x} for x in nodes or ends]
    key = next((key for key in ("id", "key", "name") if any(key in node for node in about)), "id")
    ids = names = [vertex_of(node.get(key, n)) for n, node in enumerate(about)]
    if ends.keys().isdisjoint(names) and all(type(end) is int for end in ends):
        ids = [vertex_in(name) if isinstance(name, str) else name for name in names]
        if key == "name" or ends.keys() - ids or len(set(ids)) < len(ids):
            ids = [*range(len(names))]  # D3 and early NetworkX link nodes by their positions
            names = ids if key == "name" and len(set(names)) < len(names) else names
    finder, degrees = VertexFinder(names), found.get("degrees")
    for name, chips in degrees.items() if isinstance(degrees, dict) else ():  # a divisor
        if (number := finder.by_value(vertex_of(name))) is None:
            raise SandsawError(f"There are chips on {shown(name)}, which is not a vertex.")
        about[number]["chips"] = chips
    listing.nodes(ids, about, names)
    listing.graph = found
    for tail, head, link in source.each(links):
        way = link.get("undirected") is not True and link.get("directed", found.get("directed"))
        listing.link(tail, head, link, None if way is None else graphs.is_true(way))


def _link(given: object) -> tuple[Any, Any, dict[str, Any]]:
    link = _flat(given)
    ends = [link.get("source", link.get("from")), link.get("target", link.get("to"))]
    if isinstance(given, list) and len(given) in (2, 3):
        ends, data = given[:2], [*given, None][2]
        link = lowered(data if isinstance(data, dict) else {"count": data})
    if None in ends:
        raise SandsawError(f"An edge needs a source and a target, but one is {shown(given)}.")
    tail, head = (vertex_of(end.get("id") if isinstance(end, dict) else end) for end in ends)
    return tail, head, link


def _read_adjacency(found: dict[Any, Any], source: TextSource, listing: Listing) -> None:
    check_size(len(found), 0)
    listed = [near for near in found.values() if isinstance(near, list) and near]
    is_quoted = set(map(type, found)) == {str} and any(type(near[0]) is int for near in listed)
    listing.vertices(map(vertex_in, found) if is_quoted else found)  # JSON quotes its keys
    listing.by_neighbours, has_tuples = True, tuple in map(type, listing.names)
    for vertex, near in source.each(zip([*listing.names], found.values(), strict=True)):
        if not isinstance(near, list | dict):
            what = f"The neighbours of {shown(vertex)}"
            raise SandsawError(f"{what} are a list or a dictionary, not {shown(near)}.")
        for end in near.items() if isinstance(near, dict) else near:
            # Unless vertices are tuples, a pair is a neighbour with its count.
            is_pair = isinstance(end, list) and len(end) == 2 and not has_tuples
            other, label = end if is_pair or isinstance(near, dict) else (end, None)
            listing.edge(vertex, vertex_of(other), _count(label))


def _count(label: object) -> object:
    """Sage gives a number, None or a list of those. NetworkX gives attributes, perhaps by key."""
    if isinstance(label, dict) and label and all(isinstance(v, dict) for v in label.values()):
        label = list(label.values())
    if isinstance(label, list):
        counts: list[Any] = [as_number(_count(each)) for each in label]
        return sum(counts) if all(type(n) in (int, float) and n >= 0 for n in counts) else label
    return graphs.count_among(label) if isinstance(label, dict) else 1 if label is None else label


def _read_tiling(tiles: Any, source: TextSource, listing: Listing) -> None:
    """A tile of JS-Sandpile topples at `lim`, and what its neighbours do not get is lost."""
    if not isinstance(tiles, list) or not all(map(_is_tile, tiles)):
        raise SandsawError("Each tile needs an id and a list of neighbors.")
    names, outside = [vertex_of(tile["id"]) for tile in tiles], SINK
    while outside in names:
        outside += "'"
    listing.vertices(names)
    finder, listing.by_neighbours = VertexFinder(names), True
    for name, tile in source.each(zip(names, tiles, strict=True)):
        if (limit := tile.get("lim", len(tile["neighbors"]))) != -1:  # or it never topples
            found = [finder.by_value(vertex_of(n)) for n in tile["neighbors"] if n is not None]
            for end in (near := [names[each] for each in found if each is not None]):
                listing.edge(name, end)
            what = f"The lim of tile {shown(name)}, which has {len(near)} neighbours,"
            if lost := whole_number(limit, what, least=len(near)) - len(near):
                listing.edge(name, outside, lost)
    for tile in tiles:
        about = {"polygon": tile.get("bounds"), "sand": tile.get("sand") or 0}
        listing.about.append(about | {"sink": tile.get("lim") == -1})
    listing.about += [{"sink": True}] * (len(listing.names) > len(tiles))


def _is_tile(tile: object) -> bool:
    return isinstance(tile, dict) and "id" in tile and isinstance(tile.get("neighbors"), list)
