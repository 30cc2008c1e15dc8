"""Graphviz's DOT, through pydot."""

import re
import threading
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, product
from typing import Any
from unicodedata import normalize

from core.base.errors import SandsawError
from core.sandpile.formats.graphs.listing import Listing, lowered, names_of
from core.text import TextSource, explained

MAX_DOT_LENGTH, MAX_DOT_NESTING = 250_000, 5  # pydot is slow, and twice as slow at each level

DOT_START = r'(?i:^\s*+(?:strict\s++)?(?:di)?graph\b\s*+(?:"[^"\n]*+"|[\w.]*+)\s*+\{)'

_NAME = re.compile(r'"((?:[^"\\]|\\.)*)"|<.*>|[^:]*', re.DOTALL)  # before any port
_PARSING = threading.Lock()  # pydot has a single parser
_Nodes = dict[str, dict[str, str]]
_Link = tuple[str, str, dict[str, str], bool]


def read_dot(source: TextSource, listing: Listing) -> None:
    from pyparsing import ParseBaseException

    text = re.sub(r"(?m)^```\w*$", "", normalize("NFC", source.text)).replace("\t", " ")
    braces = re.findall(r'"(?:[^"\\]|\\.)*+"|([{}])', text[:MAX_DOT_LENGTH])
    depth = max(accumulate({"{": 1, "}": -1}.get(brace, 0) for brace in braces), default=0)
    if len(text) > MAX_DOT_LENGTH or depth > MAX_DOT_NESTING:
        raise SandsawError(
            f"This DOT is past the limit of {MAX_DOT_LENGTH:,} characters and {MAX_DOT_NESTING} "
            "levels of braces. Convert it with gv2gml."
        )
    with _PARSING, explained("DOT", ParseBaseException):
        from pydot.dot_parser import GraphParser  # which warns as it loads

        GraphParser.stmt.set_parse_action(lambda _, at, __: source.progress(at / len(text)))
        try:
            first, *others = GraphParser.parser.parse_string(text, parse_all=True)
        finally:
            GraphParser.stmt.set_parse_action()
    source.notes.first_of(len(others) + 1, "graph")
    nodes, way = _Nodes(), "forward" if first.get_type() == "digraph" else "none"
    links = [*_links(first.obj_dict, nodes, {"dir": way})]
    if first.obj_dict["strict"]:  # which merges an edge with its repeats
        links = list({x[:2] if x[3] else frozenset(x[:2]): x for x in links}.values())
    about = [*map(lowered, nodes.values())]
    for each in (each for each in about if "pos" in each):  # Graphviz's y runs up
        each["pos"] = each["pos"].replace(",", ",-", 1).replace("--", "")
    listing.nodes([*nodes], about, names_of([*nodes], about))
    for link in links:
        listing.link(*link)


def _links(graph: Mapping[str, Any], nodes: _Nodes, defaults: dict[str, str]) -> Iterator[_Link]:
    """Those of a graph and its subgraphs, whose `nodes` are gathered on the way."""
    parts = (chain(*graph[kind].values()) for kind in ("nodes", "edges", "subgraphs"))
    for part in sorted(chain(*parts), key=lambda part: part["sequence"]):
        data = {key: str(value).strip('"') for key, value in part["attributes"].items()}
        if part["type"] == "subgraph":
            yield from _links(part, nodes, defaults)
        elif part["type"] == "edge":
            data, ends = defaults | data, [_Nodes(), _Nodes()]
            for end, found in zip(part["points"], ends, strict=True):
                if isinstance(end, Mapping):
                    yield from _links(end, found, defaults)
                else:
                    found[_name(end)] = {}
                nodes.update({name: nodes.get(name, {}) | found[name] for name in found})
            for tail, head in product(*ends[:: -1 if data["dir"] == "back" else 1]):
                yield tail, head, data, data["dir"] in ("forward", "back")
        elif part["name"] == "edge":
            defaults = defaults | data
        elif part["name"] not in ("node", "graph"):
            nodes.setdefault(_name(part["name"]), {}).update(data)


def _name(written: object) -> str:
    found = _NAME.match(str(written))
    assert found
    return found[0] if found[1] is None else found[1].replace('\\"', '"')
