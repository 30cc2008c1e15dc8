"""The sand on a graph, without the graph: a `vertex,grains` table, or `{vertex: grains}`."""

import csv
import io
from collections import Counter
from collections.abc import Iterator

from core.base.errors import Alternative, SandsawError
from core.base.progress import Progress, no_progress, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import VertexFinder, spellings
from core.sandpile.formats.cells import CellReader
from core.sandpile.formats.graphs.dictionaries import whole_literal
from core.sandpile.formats.graphs.listing import vertex_named
from core.sandpile.model.checks import Counts, checked_count
from core.sandpile.model.edges import shown
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
from core.text import Row, Source, as_number, bare, number_in, quoted, ragged

_HEADINGS = ({"vertex", "node"}, {"grains", "sand", "chips"})


def vertex_grains_text(
    heights: Counts, graph: Graph, separator: str = ",", progress: Progress = no_progress
) -> str:
    text = io.StringIO()
    table = csv.writer(text, delimiter=separator, lineterminator="\n")
    rows = zip(spellings(graph.data.names), heights.tolist(), strict=False)  # sinks come last
    table.writerow(["vertex", "grains"])
    table.writerows(tracked(rows, progress, graph.size))
    return text.getvalue()


def is_sand(source: Source, *, has_graph: bool = False) -> bool:
    """Whether it has the header or is a dictionary. With a graph, bare pairs will do too."""
    rows = [row.cells for row in source.table.head if has_graph]
    are_pairs = all(len(cells) == 2 and number_in(cells[1]) is not None for cells in rows)
    are_pairs = are_pairs and len({cells[0] for cells in rows}) == len(rows) > 0
    return are_pairs or _header(source) is not None or _is_dictionary(source)


def read_sand(source: Source, graph: object) -> Sand:
    """Vertices that are left out are empty."""
    if not isinstance(graph, Graph):
        problem = "This holds vertices and grains, but no edges. Open their graph first."
        raise SandsawError(problem, Alternative("board"))
    names, grains = graph.data.names, Counter[Vertex]()
    for number, count in _entries(source, VertexFinder(names)):
        if names[number] in grains:
            source.notes.add("Some vertices are listed more than once; their grains were added up.")
        grains[names[number]] += checked_count(count, names[number])
    if any(grains[sink] for sink in graph.sinks):
        source.notes.add("The grains that are listed on a sink are gone.")
    return Sand(grains, graph)


def _entries(source: Source, finder: VertexFinder) -> Iterator[tuple[int, object]]:
    if (header := _header(source)) is None and _is_dictionary(source):
        for vertex, count in whole_literal(source).value.items():
            if (number := finder.by_value(vertex)) is None:
                raise SandsawError(f"The graph has no vertex {shown(vertex)}.")
            yield number, count
        return
    (top, names, _), vertex_at, grains_at = header or (Row(0, ["", ""], ""), 0, 1)
    source.notes.skipped([row for row in source.table.head if row.line < top], "as a title")
    reader = CellReader(None, source.notes)
    for line, cells, _ in (row for row in source.table.rows(source.progress) if row.line > top):
        if not max(vertex_at, grains_at) < len(cells) <= len(names):
            raise ragged(f"Line {line}", len(cells), "A vertex with its grains", len(names))
        name, cell = cells[vertex_at], cells[grains_at]
        number = finder.by_cell(name)
        if number is None and (number := finder.by_value(vertex_named(name))) is None:
            raise SandsawError(f"Line {line}: the graph has no vertex {quoted(name)}.")
        yield number, reader[cell] if reader[cell] >= 0 else as_number(cell)
    reader.judge_marks(source.text)


def _is_dictionary(source: Source) -> bool:
    found = source.literal and source.literal.value
    return bool(isinstance(found, dict) and found and {*map(type, found.values())} <= {int, float})


def _header(source: Source) -> tuple[Row, int, int] | None:
    """Its row, and the columns of the vertices and of the grains."""
    for row in source.table.head[:5]:
        words = [bare(cell).lower() for cell in row.cells[:4]]
        found = [[at for at, word in enumerate(words) if word in names] for names in _HEADINGS]
        if all(found) and len(words) <= 3:
            return row, found[0][0], found[1][0]
    return None
