"""Telling whether a text is a graph, and handing it to the reader of its kind."""

import re
from collections.abc import Callable

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.formats.graphs import dictionaries, edge_lists, exchange
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, heap_of_listing
from core.sandpile.formats.graphs.sand import has_sand_header
from core.sandpile.heap import Heap
from core.text.lines import SAMPLE
from core.text.notes import Notes

_Reader = Callable[[str, GraphOptions, Notes, Progress], Listing]

_GRAPHML = re.compile(r"<(?:\w+:)?graphml\b|<!ENTITY")
_GML_NODE = re.compile(r"\bnode\s*+\[\s*+\w+\s")
_OTHER_FORMATS = re.compile(r"(?im)^(?:(?:strict )?(?:di)?graph\b[\w\" ]*\{|\*vertices)|<gexf\b")


def is_graph(text: str) -> bool:
    """Whether the text itself says so, by its markup or by the names of its columns."""
    return (
        _marked_reader(text) is not None
        or dictionaries.is_graph_literal(text)
        or edge_lists.has_edge_header(text)
    )


def may_be_graph(text: str) -> bool:
    """Whether text that is no pile has the look of a graph."""
    if exchange.is_graph6(text) or _OTHER_FORMATS.search(text[:2000]):
        return True
    if dictionaries.literal_start(text) is not None:
        return dictionaries.repeats_name(text)
    return edge_lists.names_vertices(text)


def looks_like_graph(text: str) -> bool:
    """Whether the start of a text is that of a graph or of its sand, and so not of pieces."""
    try:
        is_table = dictionaries.literal_start(text) is None
        return is_graph(text) or has_sand_header(text) or (is_table and may_be_graph(text))
    except SandsawError:
        return False


def read_graph(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Heap:
    return heap_of_listing(_reader(text)(text, options, notes, progress), options, notes)


def _marked_reader(text: str) -> _Reader | None:
    if _GRAPHML.search(text, 0, SAMPLE) and ">" in text:
        return exchange.read_graphml
    if exchange.GML_START.search(text, 0, SAMPLE) and _GML_NODE.search(text, 0, SAMPLE):
        return exchange.read_gml
    return exchange.read_graph6 if text.startswith(">>") and exchange.is_graph6(text) else None


def _reader(text: str) -> _Reader:
    if marked := _marked_reader(text):
        return marked
    if _OTHER_FORMATS.search(text[:2000]):
        raise SandsawError("Sandsaw reads no DOT, Pajek or GEXF. Save the graph as GraphML or GML.")
    if dictionaries.literal_start(text) is not None:
        return dictionaries.read_literal
    return exchange.read_graph6 if exchange.is_graph6(text) else edge_lists.read_edge_list
