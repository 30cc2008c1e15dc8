"""The readers of graphs, and the sign by which each is known."""

from collections.abc import Callable

from core.sandpile.formats.graphs import (
    dictionaries,
    dot,
    edge_lists,
    graph6,
    markup,
    matrices,
    sand,
    statements,
)
from core.sandpile.formats.graphs.listing import GraphOptions, Listing
from core.sandpile.formats.points import is_points
from core.sandpile.model.checks import Counts
from core.text.source import Source, claimed

Reader = Callable[[Source, GraphOptions], Listing]


def _marked(*patterns: str) -> Callable[[Source], bool]:
    return lambda source: all(map(source.has, patterns))


_DECLARED = (
    (_marked(r"<(?:\w+:)?gexf\b"), markup.read_gexf),
    (_marked(r"<(?:\w+:)?graphml\b|<!ENTITY"), markup.read_graphml),
    (_marked(markup.GML_START.pattern, r"\bnode\s*+\[\s*+\w+\s"), markup.read_gml),
    (_marked(dot.DOT_START), dot.read_dot),
    (_marked(matrices.MATRIX_MARKET_START), matrices.read_matrix_market),
    (_marked(statements.PAJEK_START), statements.read_pajek),
    (_marked(statements.DIMACS_START), statements.read_dimacs),
    (_marked(statements.CHIPFIRING_START), statements.read_chipfiring),
    (dictionaries.is_graph_literal, dictionaries.read_literal),
    (edge_lists.is_edge_list, edge_lists.read_edge_list),
)
"""The text itself says that it is a graph, by its markup, its keys or the names of its columns."""

_EVIDENT = (
    (graph6.is_graph6, graph6.read_graph6),
    (matrices.is_matrix, matrices.read_matrix),
    (statements.is_neighbours, statements.read_neighbours),
    (
        lambda source: edge_lists.is_named_edges(source) and not is_points(source),
        edge_lists.read_edge_list,
    ),
)
"""No pile looks like these, though the sand on a graph may."""

_ASKED = (
    *_EVIDENT[:2],
    (
        lambda source: not source.literal and statements.may_be_neighbours(source),
        statements.read_neighbours,
    ),
    (matrices.may_be_matrix, matrices.read_matrix),
    (lambda source: source.literal, dictionaries.read_literal),
    (lambda source: True, edge_lists.read_edge_list),
)
"""What bare numbers are, once they are opened as a graph."""

GRAPH_FORMATS = {
    "graph": _ASKED,
    "unweighted": _ASKED,
    "edges": _ASKED[-2:],
    "matrix": ((lambda source: True, matrices.read_matrix),),
}


def graph_reader(source: Source, format: str | None, *, has_graph: bool = False) -> Reader | None:
    """None for a grid, or for sand alone, as bare pairs may be if there is a graph to put it on."""
    if format != "matrix" and (declared := claimed(source, _DECLARED)):
        return declared
    if is_sand(source, has_graph=has_graph):
        return None
    return claimed(source, GRAPH_FORMATS[format] if format else _EVIDENT)


def may_be_graph(source: Source, codes: Counts | None) -> bool:
    """Whether to offer a graph for what was read as a pile with these `codes`, or was refused."""
    if codes is None:
        widths = [len(row.cells) for row in source.table.head]
        return 2 * widths.count(2) > len(widths) > 2 or edge_lists.names_vertices(source)
    is_named = (
        codes.shape[1] in (2, 3) and source.notes.notices and edge_lists.names_vertices(source)
    )
    return bool(is_named) or edge_lists.may_be_edges(codes) or matrices.may_be_adjacency(codes)


def is_sand(source: Source, *, has_graph: bool) -> bool:
    return sand.is_sand(source) or (has_graph and sand.may_be_sand(source))
