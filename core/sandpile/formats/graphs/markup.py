"""GraphML, GEXF and GML.

The XML is read with ElementTree, since NetworkX drops yEd's arrows and nested graphs, and refuses
a graph in which only some edges are directed.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, XMLParser

from core.base.errors import SandsawError
from core.base.progress import chunks, part_of, tracked
from core.sandpile.formats.graphs import networks
from core.sandpile.formats.graphs.listing import (
    DIRECTION,
    GraphOptions,
    Listing,
    as_number,
    as_vertex,
)
from core.sandpile.formats.graphs.networks import Link, Network, explained, lowered, names_of
from core.text.source import Source

GML_START = re.compile(r"(?:^|(?<=\" ))[ \t]*+graph\s*+\[", re.MULTILINE)

# NetworkX would take 1e+06 for the number 1 and the key e, and ends a string at its line.
_GML_MENDS = re.compile(r'"[^"]*"|(?<![\w.])(\d++)(?=[eE][-+]?\d)')
_GML_ARROWS = {"none": "", "first": "s", "last": "t", "both": "st"}


def read_graphml(source: Source, options: GraphOptions) -> Listing:
    root, graph = _xml(source, "GraphML")
    keys = {key.get("id"): key for key in root.iter("key")}

    def attributes(element: Element, defaults: dict[str, Any]) -> dict[str, Any]:
        found = dict(defaults)
        for data in element.findall("data"):
            if len(data):  # yEd's drawing
                found |= next((shape.attrib for shape in data.iter("Geometry")), {})
                found["label"] = data.findtext("*/NodeLabel") or found.get("label")
            else:
                found |= _datum(
                    keys.get(data.get("key"), Element("", id=data.get("key", ""))), data
                )
        return lowered(found)

    def defaults_of(kind: str) -> dict[str, Any]:
        own = (key for key in keys.values() if key.get("for", "all") in (kind, "all"))
        return {k: v for key in own for x in key.iter("default") for k, v in _datum(key, x).items()}

    def links() -> Iterator[Link]:
        defaults, directed = defaults_of("edge"), graph.get("edgedefault") == "directed"
        for edge in tracked(graph.iter("edge"), part_of(source.progress, 0.6, 1), len(graph)):
            is_one_way = networks.is_true(edge.get("directed", directed))
            link = edge.get("source"), edge.get("target"), attributes(edge, defaults), is_one_way
            arrows = next((each.attrib for each in edge.iter("Arrows")), None)
            ends = arrows and "".join(
                end[0] for end in ("source", "target") if arrows.get(end, "none") != "none"
            )
            yield link if arrows is None else _as_drawn(link, ends or "", source, options)

    if graph.find(".//hyperedge") is not None:
        raise SandsawError("This GraphML has hyperedges, but an edge here has just two ends.")
    ends = {edge.get(end) for edge in graph.iter("edge") for end in ("source", "target")}
    # A node that only groups others is no vertex.
    nodes = [x for x in graph.iter("node") if x.find("graph") is None or x.get("id") in ends]
    ids, defaults = _ids(nodes), defaults_of("node")
    about = [attributes(x, defaults) for x in tracked(nodes, lambda _: source.progress(0.6), 1)]
    is_numbered = all(re.fullmatch(r"n\d+(?:::n\d+)*", each) for each in ids)  # by yEd or igraph
    names = names_of(ids, about, *("name", "label") * is_numbered)
    with explained("GraphML"):
        spelt = (each.get("vertex_json") for each in about)
        names = [
            as_vertex(json.loads(x)) if x else name for x, name in zip(spelt, names, strict=True)
        ]
    network = Network(ids, names, about, links(), attributes(graph, defaults_of("graph")))
    return networks.listing_of(network, source, options)


def read_gexf(source: Source, options: GraphOptions) -> Listing:
    _, graph = _xml(source, "GEXF")

    def attributes(kind: str) -> Iterator[tuple[Element, dict[str, Any]]]:
        keys = graph.findall(f"attributes[@class='{kind}']/attribute")
        titles = {key.get("id"): key.get("title") for key in keys}
        defaults = {key.get("title"): key.findtext("default") for key in keys}
        for element in tracked(graph.iter(kind), lambda _: source.progress(0.6), 1):
            values = element.iterfind("attvalues/attvalue")
            own = {titles.get(x.get("for", x.get("id"))): x.get("value") for x in values}
            # Gephi's y runs up.
            places = (
                {"x": x.get("x"), "y": f"-{x.get('y')}".removeprefix("--")}
                for x in element.findall("position")
            )
            yield element, lowered(defaults) | lowered(element.attrib | own | next(places, {}))

    kind = graph.get("defaultedgetype")
    links = (
        (edge.get("source"), edge.get("target"), data, edge.get("type", kind) == "directed")
        for edge, data in attributes("edge")
    )
    ids, about = _ids(graph.iter("node")), [data for _, data in attributes("node")]
    network = Network(ids, names_of(ids, about, "label"), about, links)
    return networks.listing_of(network, source, options)


def read_gml(source: Source, options: GraphOptions) -> Listing:
    import networkx as nx

    networks.check_counts(source.text, r"\bnode\s*+\[", r"\bedge\s*+\[")
    text = _GML_MENDS.sub(lambda x: f"{x[1]}.0" if x[1] else x[0].replace("\n", " "), source.text)
    # Other programs repeat edges without saying so, and NetworkX would refuse that.
    text = GML_START.sub(r"\g<0> multigraph 1 ", text, 1)
    lines = text.encode("ascii", "xmlcharrefreplace").decode().split("\n")
    with explained("GML", nx.NetworkXError):
        graph = nx.parse_gml(tracked(lines, part_of(source.progress, 0, 0.8), len(lines)), "id")
    is_yed = source.has(r'^\s*Creator\s+"yFiles')

    def links() -> Iterator[Link]:
        for tail, head, data in tracked(graph.edges(data=True), lambda _: source.progress(0.8), 1):
            link = tail, head, lowered(data), graph.is_directed()
            drawn = data["graphics"] if isinstance(data.get("graphics"), dict) else {}
            ends = "".join(
                end[0] for end in ("source", "target") if drawn.get(f"{end}Arrow", "none") != "none"
            )
            has_arrows = is_yed or ends or "arrow" in drawn
            ends += _GML_ARROWS.get(str(drawn.get("arrow")), "")
            yield _as_drawn(link, ends, source, options) if has_arrows else link

    nodes = [
        (n, lowered(x))
        for n, x in graph.nodes(data=True)
        if not x.get("isGroup") or graph.degree(n)
    ]
    ids, about = [each for each, _ in nodes], [data for _, data in nodes]
    network = Network(ids, names_of(ids, about, "name", "label"), about, links(), graph.graph)
    return networks.listing_of(network, source, options)


def _as_drawn(link: Link, ends: str, source: Source, options: GraphOptions) -> Link:
    """yEd calls every edge directed, but its arrows, at the source or target, say how it runs."""
    tail, head, data, is_one_way = link
    if options.directed is not None or not is_one_way:
        return link
    if len(set(ends)) == 1:
        return link if "t" in ends else (head, tail, data, True)
    source.notes.add("An edge that is drawn with no arrow, or with two, runs both ways.", DIRECTION)
    return tail, head, data, False


def _xml(source: Source, format: str) -> tuple[Element, Element]:
    """The root and its first graph, with no namespaces."""
    text = source.text
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise SandsawError(
            "This XML defines entities or attributes of its own, which can blow a small file up "
            "to any size. Save it without its DOCTYPE."
        )
    networks.check_counts(text, r"<(?:\w+:)?node[\s/>]", r"<(?:\w+:)?edge[\s/>]")
    text = text[text.index("<") : text.rfind(">") + 1]
    parser = XMLParser()
    with explained(format):
        for part in chunks(len(text), part_of(source.progress, 0, 0.6), cells=16):
            parser.feed(text[part])
        root = parser.close()
    for element in tracked(root.iter(), lambda _: source.progress(0.6), 1):
        element.tag = sys.intern(element.tag.rpartition("}")[2])
    if not (graphs := root.findall("graph")):
        raise SandsawError(f"This {format} holds no graph.")
    if len(graphs) > 1:
        source.notes.add(f"The text holds {len(graphs):,} graphs. Only the first was read.")
    return root, graphs[0]


def _datum(key: Element, data: Element) -> dict[str, Any]:
    text, is_text = (data.text or "").strip(), key.get("attr.type", "string") == "string"
    return {key.get("attr.name", key.get("id", "")): text if is_text else as_number(text)}


def _ids(nodes: Iterable[Element]) -> list[str]:
    if None in (ids := list[Any](node.get("id") for node in nodes)):
        raise SandsawError("A node has no id.")
    return ids
