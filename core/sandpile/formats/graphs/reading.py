"""Telling whether a text is a graph, and handing it to the reader of its kind."""

import re
from collections.abc import Callable

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.formats.graphs import dictionaries, edge_lists, graph6, markup
from core.sandpile.formats.graphs.listing import GraphOptions, Listing, heap_of_listing
from core.sandpile.formats.graphs.sand import is_sand, may_be_sand, read_sand
from core.sandpile.formats.hints import BOARD_HINT, GRAPH_HINT
from core.sandpile.formats.points import points_header
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
from core.text.lines import SAMPLE
from core.text.notes import Notes

_Reader = Callable[[str, GraphOptions, Notes, Progress], Listing]

_GRAPHML = re.compile(r"<(?:\w+:)?graphml\b|<!ENTITY")
_GML_NODE = re.compile(r"\bnode\s*+\[\s*+\w+\s")
_OTHER_FORMATS = re.compile(r"(?im)^(?:(?:strict )?(?:di)?graph\b[\w\" ]*\{|\*vertices)|<gexf\b")


def read_if_plain(
    text: str, options: GraphOptions, board: AnyBoard | None, notes: Notes, progress: Progress
) -> Sand | None:
    """The sand, if the text is plainly a graph, or else vertices and grains for `board`."""
    if _is_graph(text):
        return read_graph(text, options, notes, progress)
    if isinstance(board, Graph) and (is_sand(text) or may_be_sand(text)):
        return read_sand(text, board, notes, progress)
    if is_sand(text):
        raise SandsawError(
            f"This holds vertices and grains, but no edges. Open their graph first{BOARD_HINT}."
        )
    return None


def read_refused(
    text: str, refusal: SandsawError, options: GraphOptions, notes: Notes, progress: Progress
) -> Sand:
    """Text that is no pile as a graph, if it looks like one. Otherwise the `refusal` stands."""
    if _may_be_graph(text):
        return read_graph(text, options, notes, progress)
    if edge_lists.has_pairs(text):
        raise SandsawError(f"{refusal} If the lines are edges, open them{GRAPH_HINT}.") from None
    raise refusal


def doubt_pile(text: str, heights: Counts, notes: Notes) -> None:
    """Offer the graph, where text that was read as a pile could well be one."""
    if heights.shape[1] in (2, 3) and (
        edge_lists.may_be_edges(heights) or (notes.notices and edge_lists.names_vertices(text))
    ):
        notes.add("Read the lines as a pile, not as the edges of a graph.", "graph")


def looks_like_graph(text: str) -> bool:
    """Whether the start of a text is that of a graph or of its sand, and so not of pieces."""
    try:
        if _is_graph(text) or is_sand(text) or dictionaries.is_named_adjacency(text):
            return True
        return dictionaries.literal_start(text) is None and _may_be_graph(text)
    except SandsawError:
        return False


def read_graph(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Sand:
    return heap_of_listing(_reader(text)(text, options, notes, progress), options, notes)


def _is_graph(text: str) -> bool:
    """Whether the text itself says so, by its markup or by the names of its columns."""
    return (
        _marked_reader(text) is not None
        or dictionaries.is_graph_literal(text)
        or (dictionaries.literal_start(text) is None and edge_lists.is_edge_list(text))
    )


def _may_be_graph(text: str) -> bool:
    """Whether text that is no pile has the look of a graph."""
    if graph6.is_graph6(text) or _OTHER_FORMATS.search(text[:2000]):
        return True
    if dictionaries.literal_start(text) is not None:
        return dictionaries.repeats_name(text)
    return points_header(text, required=False) is None and edge_lists.names_vertices(text)


def _marked_reader(text: str) -> _Reader | None:
    if _GRAPHML.search(text, 0, SAMPLE) and ">" in text:
        return markup.read_graphml
    if markup.GML_START.search(text, 0, SAMPLE) and _GML_NODE.search(text, 0, SAMPLE):
        return markup.read_gml
    return graph6.read_graph6 if text.startswith(">>") and graph6.is_graph6(text) else None


def _reader(text: str) -> _Reader:
    if marked := _marked_reader(text):
        return marked
    if _OTHER_FORMATS.search(text[:2000]):
        raise SandsawError("Sandsaw reads no DOT, Pajek or GEXF. Save the graph as GraphML or GML.")
    if graph6.is_graph6(text):
        return graph6.read_graph6
    is_table = dictionaries.literal_start(text) is None
    return edge_lists.read_edge_list if is_table else dictionaries.read_literal
