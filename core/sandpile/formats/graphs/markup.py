"""GraphML, GEXF and GML.

The XML is read with ElementTree, since NetworkX drops yEd's arrows and nested graphs, and refuses
a graph in which only some edges are directed.
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, XMLParser

from core.base.errors import SandsawError
from core.base.progress import chunks, part_of, tracked
from core.sandpile.formats.graphs.listing import DIRECTION, Listing, is_true, lowered, names_of
from core.sandpile.model.edges import check_size, checked_vertex
from core.text import TextSource, explained, hashable

GML_START = r"(?:^|(?<=\" ))[ \t]*+graph\s*+\["

_GML_MENDS = re.compile(r'"[^"]*"|(?<![\w.])(?:(\d++)(?=[eE][-+]?\d)|((?i:inf|nan))\b)')
_GML_ARROWS = {"first": {"source"}, "last": {"target"}, "both": {"source", "target"}}
_ENDS = ("source", "target")


def read_graphml(source: TextSource, listing: Listing) -> None:
    root, graph = _xml(source, "GraphML")
    keys = {key.get("id"): key.get("attr.name", key.get("id")) for key in root.iter("key")}

    def attributes(element: Element) -> dict[str, Any]:
        found = dict(defaults[element.tag])
        for data in element.findall("data"):
            if len(data):  # yEd's drawing
                found |= next((shape.attrib for shape in data.iter("Geometry")), {})
                found["label"] = data.findtext(".//NodeLabel") or found.get("label")
            else:
                found[keys.get(data.get("key"), data.get("key"))] = (data.text or "").strip()
        return lowered(found)

    defaults: dict[str, dict[Any, Any]] = {"node": {}, "edge": {}, "graph": {}}
    for key in root.iterfind("key[default]"):
        for kind in (kind for kind in defaults if key.get("for", "all") in (kind, "all")):
            defaults[kind][keys[key.get("id")]] = key.findtext("default", "").strip()
    if graph.find(".//hyperedge") is not None:
        raise SandsawError("This GraphML has hyperedges, but an edge here has just two ends.")
    ends = {edge.get(end) for edge in graph.iter("edge") for end in _ENDS}
    # A node that only groups others is no vertex.
    nodes = [x for x in graph.iter("node") if x.find("graph") is None or x.get("id") in ends]
    ids, about = [x.get("id") for x in nodes], [*map(attributes, source.each(nodes))]
    is_numbered = all(re.fullmatch(r"n\d+(?:::n\d+)*", str(x)) for x in ids)  # by yEd or igraph
    names = names_of(ids, about, *("name", "label") * is_numbered)
    with explained("GraphML"):
        for number, each in enumerate(about):
            if "vertex_json" in each:
                names[number] = checked_vertex(hashable(json.loads(each["vertex_json"])))
    listing.nodes(ids, about, names)
    listing.graph, directed = attributes(graph), graph.get("edgedefault") == "directed"
    for edge in source.each(graph.iter("edge")):
        tail, head, one_way = *map(edge.get, _ENDS), is_true(edge.get("directed", directed))
        for arrows in edge.findall("data//Arrows")[:1]:
            drawn = {end for end in _ENDS if arrows.get(end, "none") != "none"}
            tail, head, one_way = _as_drawn(tail, head, one_way, drawn, source, listing)
        listing.link(tail, head, attributes(edge), one_way)


def read_gexf(source: TextSource, listing: Listing) -> None:
    _, graph = _xml(source, "GEXF")

    def attributes(kind: str) -> Iterator[tuple[Element, dict[str, Any]]]:
        keys = graph.findall(f"attributes[@class='{kind}']/attribute")
        titles = {key.get("id"): key.get("title") for key in keys}
        defaults = lowered({key.get("title"): key.findtext("default") for key in keys})
        for element in source.each(graph.iter(kind)):
            values = element.iterfind("attvalues/attvalue")
            own = {titles.get(x.get("for", x.get("id"))): x.get("value") for x in values}
            for place in element.findall("position"):  # Gephi's y runs up
                own |= {"x": place.get("x"), "y": f"-{place.get('y')}".removeprefix("--")}
            yield element, defaults | lowered(element.attrib) | lowered(own)

    ids, about = [x.get("id") for x in graph.iter("node")], [x for _, x in attributes("node")]
    listing.nodes(ids, about, names_of(ids, about, "label"))
    for edge, data in attributes("edge"):
        one_way = edge.get("type", graph.get("defaultedgetype")) == "directed"
        listing.link(edge.get("source"), edge.get("target"), data, one_way)


def read_gml(source: TextSource, listing: Listing) -> None:
    import networkx as nx

    _check_counts(source.text, r"\bnode\s*+\[", r"\bedge\s*+\[")
    above, *graphs = re.split(r"(?m)^(?=graph\s*+\[)", _GML_MENDS.sub(_mended, source.text))
    source.notes.first_of(len(graphs), "graph")
    # Other programs repeat edges without saying so, and NetworkX would refuse that.
    text = re.compile(GML_START, re.M).sub(r"\g<0> multigraph 1 ", above + "".join(graphs[:1]), 1)
    lines = text.encode("ascii", "xmlcharrefreplace").decode().split("\n")
    with explained("GML", nx.NetworkXError):
        graph = nx.parse_gml(tracked(lines, part_of(source.progress, 0, 0.8), len(lines)), "id")
    ids = [n for n, about in graph.nodes(data=True) if not about.get("isGroup") or graph.degree(n)]
    about = [lowered(graph.nodes[n]) for n in ids]
    listing.nodes(ids, about, names_of(ids, about, "name", "label"))
    listing.graph, is_yed = graph.graph, source.has(r'^\s*Creator\s+"yFiles')
    for tail, head, data in source.each(graph.edges(data=True)):
        look = data["graphics"] if isinstance(data.get("graphics"), dict) else {}
        drawn = {end for end in _ENDS if look.get(f"{end}Arrow", "none") != "none"}
        drawn |= _GML_ARROWS.get(str(look.get("arrow")), set())
        one_way = graph.is_directed()
        if is_yed or drawn or "arrow" in look:
            tail, head, one_way = _as_drawn(tail, head, one_way, drawn, source, listing)
        listing.link(tail, head, lowered(data), one_way)


def _mended(found: re.Match[str]) -> str:
    """NetworkX takes 1e+06 for 1 and the key e, knows no Inf, and ends a string at its line."""
    return f"{found[1]}.0" if found[1] else (found[2] or "").upper() or found[0].replace("\n", " ")


def _as_drawn(
    tail: Any, head: Any, one_way: bool, arrows: set[str], source: TextSource, listing: Listing
) -> tuple[Any, Any, bool]:
    """yEd calls every edge directed, but its arrows, at the source or target, say how it runs."""
    if listing.options.directed is not None or not one_way or arrows == {"target"}:
        return tail, head, one_way
    if arrows == {"source"}:
        return head, tail, True
    source.notes.add("An edge that is drawn with no arrow, or with two, runs both ways.", DIRECTION)
    return tail, head, False


def _xml(source: TextSource, format: str) -> tuple[Element, Element]:
    """The root and its first graph, with no namespaces."""
    text, parser = source.text, XMLParser()
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise SandsawError(
            "This XML defines entities or attributes of its own, which can blow a small file up "
            "to any size. Save it without its DOCTYPE."
        )
    _check_counts(text, r"<(?:\w+:)?node[\s/>]", r"<(?:\w+:)?edge[\s/>]")
    text = text[text.index("<") : text.rfind(">") + 1]
    with explained(format):
        for part in chunks(len(text), part_of(source.progress, 0, 0.8), cells=16):
            parser.feed(text[part])
        root = parser.close()
    for element in source.each(root.iter()):
        element.tag = sys.intern(element.tag.rpartition("}")[2])
    if not (graphs := root.findall("graph")):
        raise SandsawError(f"This {format} holds no graph.")
    source.notes.first_of(len(graphs), "graph")
    return root, graphs[0]


def _check_counts(text: str, node: str, edge: str) -> None:
    """Refuse too large a graph by the marks of its nodes and edges, since parsing takes longer."""
    check_size(*(sum(1 for _ in re.finditer(mark, text)) for mark in (node, edge)))
