"""Graphs in brackets, as JSON, Python and Sage write them. Nothing is run."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs.attributes import edge_count, unquoted
from core.sandpile.formats.graphs.listing import (
    GraphOptions,
    Listing,
    as_vertex,
    sink_numbers,
    undirected,
)
from core.sandpile.formats.graphs.node_link import read_node_link
from core.sandpile.formats.graphs.tilings import read_tiling
from core.sandpile.formats.hints import DIRECTION_HINT
from core.sandpile.model.edges import check_size, shown
from core.text.lines import SAMPLE
from core.text.literals import STRING, LiteralError, LiteralParser, Pairs, is_too_deep
from core.text.notes import Notes

_MOST_COMMAS = 8  # to an edge, its ends and its attributes
_GAP = r"(?>\s++|\.{3,4}:? |(?:#|//).{0,200}+\n){0,40}+"
_KEY = rf"(?>{STRING}|np\.\w++\(\d++\)|[-\w.]++|\([^{{}}:\n]{{0,200}}\))"
_BEFORE = r"(?:^|[=(:]|>,)[ \t]*+"  # a dictionary after two vertices is an edge's data
_DICTIONARY = re.compile(
    rf"{_BEFORE}(?P<start>\{{){_GAP}(?P<key>{_KEY})\s*+:\s*+(?P<value>set\(|[\[{{(]?)", re.MULTILINE
)
_EDGES = re.compile(rf"{_BEFORE}(?P<start>\[){_GAP}[\[{{(]", re.MULTILINE)
_PARTS = re.compile(
    r"""\b(?:nodes|neighbors)["']?\s*+:\s*+\[|\b(?:links|edges)["']?\s*+:\s*+\[\s*+[\[{(]"""
)
_NUMBERED = re.compile(r"""["']?(?:-?\d+|\(.*\))["']?|np\..*""")
_ROWS = re.compile(r"\s*+\[")
_COUNT = re.compile(r"[-\d]|np\.")
_COMPOUND = re.compile(rf"\(|\[\s*+[\[{{]|weight|{_PARTS.pattern}")  # more than a comma to an edge
_PANDAS = re.compile(r'\{\s*+"0"\s*+:\s*+\{\s*+"0"\s*+:')
_NAME = re.compile(r"""["']([^\W\d][^"'\n]{0,99}+)["']""")
_PROMPT = re.compile(r"^\.{3,4}:? ", re.MULTILINE)
_SAGE_SINK = re.compile(rf"Sandpile\(\s*+\w*+\s*+,\s*+(?:sink\s*+=\s*+)?({_KEY})\s*+\)")
_GRAPH_CALL = re.compile(r"(Di)?Graph\(\s*+\Z")


def literal_start(text: str) -> int | None:
    """Where the outermost dictionary, or list of edges, opens."""
    found = [each.search(text, 0, SAMPLE) for each in (_DICTIONARY, _EDGES)]
    return min((each.start("start") for each in found if each), default=None)


def is_graph_literal(text: str) -> bool:
    """Whether it has nodes, links or tiles, or else numbered vertices with their neighbours."""
    if (found := _outer_dictionary(text)) is None:
        return False
    is_adjacency = bool(found["value"] and _NUMBERED.fullmatch(found["key"]))
    is_table = _PANDAS.match(text, found.start("start")) or _ROWS.match(text, found.end())
    return bool(_PARTS.search(text, 0, SAMPLE)) or (is_adjacency and not is_table)


def is_sand_literal(text: str) -> bool:
    """Whether it starts as `{vertex: grains}` does, and holds no other brackets."""
    found = _outer_dictionary(text)
    is_number = found is not None and not found["value"] and _COUNT.match(text, found.end())
    return bool(is_number) and not re.search(r":\s*+[\[{]", text[:SAMPLE])


def repeats_name(text: str) -> bool:
    """Whether a quoted name comes twice, as a vertex does, in lists that hold no objects."""
    found, opening = _outer_dictionary(text), text[:SAMPLE]
    holds_objects = re.search(r"\[\s*+\{", opening) and "target" not in opening
    names = [name for name in _NAME.findall(opening) if name not in ("x", "X")]
    return len(set(names)) < len(names) and not (holds_objects or (found and not found["value"]))


def is_named_adjacency(text: str) -> bool:
    found = _outer_dictionary(text)
    return found is not None and not _ROWS.match(text, found.end()) and repeats_name(text)


def parse_literal(text: str, progress: Progress) -> tuple[Any, str, str]:
    """The outermost literal, and the text before and after it."""
    text = _PROMPT.sub("", text)
    start = literal_start(text) or 0
    _check_size(text, start)

    def dictionary(pairs: Pairs, offset: int = 0) -> dict[Vertex, Any]:
        progress(0)
        made = {}
        for key, value in pairs:
            if (vertex := as_vertex(key)) in made:
                raise SandsawError(f"{shown(vertex)} is listed twice in one dictionary.")
            made[vertex] = value
        return made

    decoder = json.JSONDecoder(object_pairs_hook=dictionary)
    # JSON's own parser is many times as quick. What it cannot read, the other explains.
    with suppress(ValueError, RecursionError):
        value, end = decoder.raw_decode(text, start)
        if not is_too_deep([value], lambda: progress(0)):
            return value, text[:start], text[end:]
    try:
        parser = LiteralParser(text, dictionary, lambda: progress(0), any_keys=True)
        value, end = parser.parse(start)
    except LiteralError as error:
        if "cut short" in error.problem:
            error.problem = "the output was cut short, so part of it is missing. Print it whole"
        raise error.for_user(text) from None
    return value, text[:start], text[end:]


def read_literal(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    found, before, after = parse_literal(text, progress)
    if literal_start(after.partition("\n")[2]) is not None:
        notes.add("Read the first list or dictionary as the graph, and skipped the rest.")
    if options.directed is None and (call := _GRAPH_CALL.search(before[-100:])):
        options = options._replace(directed=bool(call[1]))
    if isinstance(found, list):
        return read_node_link({"edges": found}, options, notes, progress)
    if _PARTS.search(text, 0, SAMPLE) and "tiles" in found:
        return read_tiling(found["tiles"], progress)
    for part in (found, found.get("graph"), found.get("elements")):  # JSON Graph, Cytoscape
        if isinstance(part, dict) and isinstance(part.get("links", part.get("edges")), list):
            return read_node_link(found | part, options, notes, progress)
    if _PARTS.search(text, 0, SAMPLE):
        raise SandsawError("A graph in JSON has nodes, and links or edges; or else it has tiles.")
    listing = _read_adjacency(found, options, notes, progress)
    if sink := _SAGE_SINK.search(before[-100:] + after[:SAMPLE]):
        sinks = sink_numbers(listing.data.names, [vertex_in(sink[1])])
        return Listing(listing.data._replace(sinks=sinks))
    return listing


def _check_size(text: str, start: int) -> None:
    """From the marks that each vertex or edge needs, since parsing takes far longer."""
    if text.startswith("{", start) and not _COMPOUND.search(text, start, start + SAMPLE):
        check_size(text.count(":[") + text.count(": ["), text.count(","))
    check_size(text.count("bounds"), max(text.count("source"), text.count(",") // _MOST_COMMAS))


def _outer_dictionary(text: str) -> re.Match[str] | None:
    found = _DICTIONARY.search(text, 0, SAMPLE)
    return found if found and found.start("start") == literal_start(text) else None


def _read_adjacency(
    found: dict[Vertex, Any], options: GraphOptions, notes: Notes, progress: Progress
) -> Listing:
    check_size(len(found), 0)
    listed = [near for near in found.values() if isinstance(near, list) and near]
    if all(isinstance(key, str) for key in found) and any(type(n[0]) is int for n in listed):
        found = {vertex_in(str(key)): near for key, near in found.items()}  # JSON quotes each key
    has_tuples = any(isinstance(key, tuple) for key in found)
    rows = tracked(found.items(), progress, len(found))
    edges = ((vertex, *end) for vertex, near in rows for end in _ends(vertex, near, has_tuples))
    data = options.numbered(edges, found, directed=True)
    both_ways, is_alike = undirected(data)
    if options.directed is None and not is_alike:
        notes.add(
            "Some edges are listed from one end only, so all were read as directed. "
            f"Choose the direction{DIRECTION_HINT}."
        )
    directed = not is_alike if options.directed is None else options.directed
    return Listing(data if directed else both_ways)


def _ends(vertex: Vertex, near: object, has_tuples: bool) -> Iterator[tuple[object, ...]]:
    """Each neighbour with its count. Unless vertices are tuples, a pair is just that."""
    if isinstance(near, dict):
        yield from ((other, _count(label)) for other, label in near.items())
    elif isinstance(near, list):
        for other in near:
            is_pair = isinstance(other, list) and len(other) == 2 and not has_tuples
            yield (as_vertex(other[0]), unquoted(other[1])) if is_pair else (as_vertex(other), 1)
    else:
        raise SandsawError(
            f"The neighbours of {shown(vertex)} are a list or a dictionary, not {shown(near)}."
        )


def _count(label: object) -> object:
    """Sage gives a number, None or a list of those. NetworkX gives attributes, perhaps by key."""
    if isinstance(label, dict) and label and all(isinstance(v, dict) for v in label.values()):
        label = list(label.values())
    if isinstance(label, list):
        counts: list[Any] = list(map(_count, label))
        return sum(counts) if all(type(n) in (int, float) and n >= 0 for n in counts) else label
    if isinstance(label, dict):
        return edge_count(label)
    return 1 if label is None else unquoted(label)
