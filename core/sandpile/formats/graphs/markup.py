"""GraphML and GML, through NetworkX."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs.attributes import (
    explained,
    listing_of,
    unknown_end,
)
from core.sandpile.formats.graphs.listing import (
    GraphOptions,
    Listing,
    as_vertex,
)
from core.sandpile.formats.hints import DIRECTION_HINT
from core.sandpile.model.edges import check_size
from core.text.notes import Notes

GML_START = re.compile(r"(?:^|(?<=\" ))[ \t]*+graph\s*+\[", re.MULTILINE)

_ARROW_HEAD = re.compile(r'<y:Arrows (?!source="none" target="none")')
_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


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

    # yEd calls every graph directed, however it is drawn.
    if options.directed is None and "<y:Arrows " in text and not _ARROW_HEAD.search(text):
        text = text.replace('edgedefault="directed"', 'edgedefault="undirected"')
        notes.add(
            f"No edge has an arrow, so none is one-way. Choose the direction{DIRECTION_HINT}."
        )

    def name(given: str | None) -> str:
        progress(0)
        if given is None:
            raise SandsawError("A node has no id, or an edge no source or target.")
        return given

    with explained("GraphML"):
        # With no keys, two edges that share an id both count.
        graph = nx.parse_graphml(text, name, lambda _: None, force_multigraph=True)  # type: ignore[call-overload]
    if len(graph) > nodes:  # NetworkX adds an unknown end after the nodes
        raise unknown_end(list(graph)[nodes])
    if graph.number_of_edges() < edges:
        notes.add("The text holds several graphs, or nested ones. Only the first was read.")
    defaults = graph.graph["node_default"]
    about = [defaults | data for _, data in graph.nodes(data=True)]
    names = _typed(list(graph))
    if all(re.fullmatch(r"n\d+", name) for name in graph):  # as yEd and igraph number them
        names = _labels(about, "name") or _labels(about, "label") or names
    with explained("GraphML"):
        pairs = zip(names, about, strict=True)
        names = [
            as_vertex(json.loads(d["vertex_json"])) if "vertex_json" in d else n for n, d in pairs
        ]
    return listing_of(graph, names, about, options, notes, progress)


def read_gml(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    import networkx as nx

    check_size(*(_count(rf"\b{key}\s*+\[", text) for key in ("node", "edge")))
    # Other programs repeat edges without saying so, and NetworkX would refuse that.
    lines = GML_START.sub(r"\g<0> multigraph 1 ", text, 1).split("\n")
    with explained("GML"):
        graph = nx.parse_gml(tracked(lines, part_of(progress, 0, 0.8), len(lines)), label="id")
    about = [data for _, data in graph.nodes(data=True)]
    names = _labels(about, "name") or _labels(about, "label") or list(graph)
    return listing_of(graph, names, about, options, notes, progress)


def _count(pattern: str, text: str) -> int:
    return sum(1 for _ in re.finditer(pattern, text))


def _typed(texts: Sequence[str]) -> list[Vertex]:
    names = list(map(vertex_in, texts))
    return names if len(set(names)) == len(names) else list(texts)


def _labels(about: Sequence[Mapping[Any, Any]], key: str) -> list[Vertex] | None:
    """If every node has a different one."""
    labels = [str(each[key]) for each in about if each.get(key) not in (None, "")]
    return _typed(labels) if len(set(labels)) == len(about) else None
