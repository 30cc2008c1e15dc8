"""The readers of graphs, and the sign by which each is known."""

import re
from collections.abc import Callable

from core.sandpile.formats.cells import CellRows
from core.sandpile.formats.graphs import dictionaries, edge_lists, markup, matrices, statements
from core.sandpile.formats.graphs.dot import DOT_START, read_dot
from core.sandpile.formats.graphs.graph6 import is_graph6, read_graph6
from core.sandpile.formats.graphs.listing import Listing
from core.sandpile.formats.graphs.sand import is_sand
from core.text import TextSource, claimed

Reader = Callable[[TextSource, Listing], None]

_ANY = ""
_DECLARED = (
    (r"<(?:\w+:)?gexf\b", markup.read_gexf),
    (r"<(?:\w+:)?graphml\b|<!ENTITY", markup.read_graphml),
    (DOT_START, read_dot),
    (rf"{markup.GML_START}(?s:.{{0,9999}}?)\bnode\s*+\[\s*+\w+\s", markup.read_gml),
    (matrices.MATRIX_MARKET_START, matrices.read_matrix_market),
    (statements.PAJEK_START, statements.read_pajek),
    (statements.DIMACS_START, statements.read_dimacs),
    (statements.CHIPFIRING_START, statements.read_chipfiring),
    (dictionaries.is_graph_literal, dictionaries.read_literal),
    (edge_lists.is_edge_list, edge_lists.read_edge_list),
)
"""The text itself says that it is a graph, by its markup, its keys or the names of its columns."""

_EVIDENT = (
    (is_graph6, read_graph6),
    (matrices.is_matrix, matrices.read_matrix),
    (statements.is_neighbours, statements.read_neighbours),
    (edge_lists.is_named_edges, edge_lists.read_edge_list),
)
"""No pile looks like these, though the sand on a graph may."""

_ASKED = (
    *_EVIDENT[:2],
    (statements.may_be_neighbours, statements.read_neighbours),
    (matrices.may_be_matrix, matrices.read_matrix),
    (lambda source: source.literal, dictionaries.read_literal),
    (_ANY, edge_lists.read_edge_list),
)
"""What bare numbers are, once they are opened as a graph."""

GRAPH_FORMATS = {None: _EVIDENT, "graph": _ASKED, "unweighted": _ASKED, "edges": _ASKED[-2:]}
GRAPH_FORMATS["matrix"] = ((_ANY, matrices.read_matrix),)


def graph_reader(
    source: TextSource, format: str | None, *, has_graph: bool = False
) -> Reader | None:
    """None for a grid, or for sand alone, as bare pairs may be if there is a graph to put it on."""
    if format != "matrix" and (declared := claimed(source, _DECLARED)):
        return declared
    return None if is_sand(source, has_graph=has_graph) else claimed(source, GRAPH_FORMATS[format])


def may_be_graph(source: TextSource, grid: CellRows | None) -> bool:
    """Whether to offer a graph for what was read as this pile, or was refused as one."""
    if grid is not None:
        is_named = source.notes.notices and edge_lists.names_vertices(source)
        is_like = edge_lists.may_be_edges(grid.codes) or matrices.looks_like_matrix(grid.codes)
        return bool(is_named or is_like) and grid.format != "digits"
    widths = [len(row.cells) * all(row.cells) for row in source.table.head]
    is_narrow = 2 * (widths.count(2) + widths.count(3)) > len(widths) > 2 + (2 not in widths)
    is_laplacian = len(re.findall(r"[-−]\d", source.head)) > 1
    is_listed = edge_lists.names_vertices(source) or statements.may_be_neighbours(source)
    return is_narrow or is_laplacian or is_listed
