"""Node-link JSON, and plain lists of edges, through NetworkX."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs.attributes import (
    check_distinct,
    edge_count,
    listing_of,
    lowered,
    unknown_end,
)
from core.sandpile.formats.graphs.listing import (
    GraphOptions,
    Listing,
    as_vertex,
)
from core.sandpile.model.edges import check_size, shown
from core.text.notes import Notes


def read_node_link(
    found: Mapping[Any, Any], options: GraphOptions, notes: Notes, progress: Progress
) -> Listing:
    """Nodes may be bare names or left out, and links may be (u, v) or (u, v, count)."""
    import networkx as nx

    given = found.get("nodes", []), found.get("links", found.get("edges", []))
    if not all(isinstance(each, list) for each in given):
        raise SandsawError("The nodes and the edges must each be a list.")
    check_size(*map(len, given))
    about = [_flat(node) if isinstance(node, dict) else {"id": node} for node in given[0]]
    key = next((key for key in ("id", "key", "name") if any(key in node for node in about)), "id")
    names = [as_vertex(node.get(key, n)) for n, node in enumerate(about)]
    links = list(map(_link, tracked(given[1], part_of(progress, 0, 0.3), len(given[1]))))
    ends = dict.fromkeys(link[end] for link in links for end in ("source", "target"))
    ids: Sequence[Vertex] = names
    if "nodes" not in found:
        ids = names = list(ends)
        about = [{}] * len(names)
    elif ends.keys().isdisjoint(names) and all(type(end) is int for end in ends):
        ids = [vertex_in(name) if isinstance(name, str) else name for name in names]
        if key == "name" or ends.keys() - ids or len(set(ids)) < len(ids):
            ids = range(len(names))  # D3 and early NetworkX link nodes by their positions
            names = list(ids) if key == "name" and len(set(names)) < len(names) else names
    if unknown := ends.keys() - ids:
        raise unknown_end(next(end for end in ends if end in unknown))
    check_distinct(names)
    directed = bool(found.get("directed", options.directed))
    whole = {"nodes": [{"id": each} for each in ids], "edges": tracked(links, progress, len(links))}
    graph = nx.node_link_graph(whole, directed, multigraph=True, edges="edges")
    graph.graph = found["graph"] | found if isinstance(found.get("graph"), dict) else dict(found)
    return listing_of(graph, names, about, options, notes, progress)


def _link(given: object) -> dict[str, Any]:
    if isinstance(given, list) and len(given) in (2, 3):
        data = given[2] if len(given) == 3 else None
        data = data if isinstance(data, dict) else {} if data is None else {"count": data}
        given = data | {"source": given[0], "target": given[1]}
    link = lowered(_flat(given)) if isinstance(given, dict) else {}
    ends = [link.get("source", link.get("from")), link.get("target", link.get("to"))]
    if None in ends:
        raise SandsawError(f"An edge needs a source and a target, but one is {shown(given)}.")
    source, target = (as_vertex(end.get("id") if isinstance(end, dict) else end) for end in ends)
    return {
        "source": source,
        "target": target,
        "count": edge_count(link),
        "value": link.get("value"),
    }


def _flat(item: dict[Any, Any]) -> dict[Any, Any]:
    """Cytoscape and Graphology keep attributes one level down."""
    inner = item.get("data", item.get("attributes"))
    return inner | item if isinstance(inner, dict) else item
