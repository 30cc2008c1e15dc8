"""The sand on a graph, without the graph: a `vertex,grains` table, or `{vertex: grains}`."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from core.base.errors import Alternative, SandsawError
from core.base.limits import MAX_CHIPS
from core.base.progress import Progress, tracked
from core.base.words import plural
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import VertexFinder, spellings
from core.sandpile.chips import DollarGame
from core.sandpile.formats.cells import CellReader
from core.sandpile.formats.graphs.dictionaries import whole_literal
from core.sandpile.formats.graphs.listing import is_game, vertex_named, without_debt
from core.sandpile.formats.options import PileOptions
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import shown
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
from core.text import Row, TextSource, as_number, bare, number_in, quoted, ragged

_HEADINGS = ({"vertex", "node"}, {"grains", "sand", "chips"})


def vertex_grains_text(sand: Sand, graph: Graph, separator: str, progress: Progress) -> str:
    text = io.StringIO()
    table = csv.writer(text, delimiter=separator, lineterminator="\n")
    rows = zip(spellings(graph.data.names), sand.heights.tolist(), strict=False)  # sinks are last
    table.writerow(["vertex", plural(sand.rule.grain_noun)])
    table.writerows(tracked(rows, progress, graph.size))
    return text.getvalue()


def is_sand(source: TextSource, *, has_graph: bool = False) -> bool:
    """Whether it has the header or is a dictionary. With a graph, bare pairs will do too."""
    rows = [row.cells for row in source.table.head if has_graph]
    are_pairs = all(len(cells) == 2 and number_in(cells[1]) is not None for cells in rows)
    are_pairs = are_pairs and len({cells[0] for cells in rows}) == len(rows) > 0
    return are_pairs or _header(source) is not None or _is_dictionary(source)


def read_sand(source: TextSource, options: PileOptions) -> Sand:
    """Vertices that are left out are empty."""
    if not isinstance(graph := options.board, Graph):
        problem = "This holds vertices and grains, but no edges. Open their graph first."
        raise SandsawError(problem, Alternative("board"))
    names, grains = graph.data.names, Counter[Vertex]()
    for number, count in _entries(source, VertexFinder(names)):
        if names[number] in grains:
            source.notes.add("Some vertices are listed more than once; their grains were added up.")
        what = f"The count at {shown(names[number])}"
        grains[names[number]] += whole_number(count, what, least=-MAX_CHIPS, most=MAX_CHIPS)
    if is_game(grains, options) or (options.game is None and not graph.sinks):
        return DollarGame.on(graph, grains)
    if any(grains[sink] for sink in graph.sinks):
        source.notes.add("The grains that are listed on a sink are gone.")
    return without_debt(grains, graph)


def _entries(source: TextSource, finder: VertexFinder) -> Iterator[tuple[int, object]]:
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
        size = re.sub("^[-−]", "", bare(cell))
        sign = 1 if size == bare(cell) else -1
        yield number, sign * reader[size] if reader[size] >= 0 else as_number(cell)
    reader.judge_marks(source.text)


def _is_dictionary(source: TextSource) -> bool:
    found = source.literal and source.literal.value
    return bool(isinstance(found, dict) and found and {*map(type, found.values())} <= {int, float})


def _header(source: TextSource) -> tuple[Row, int, int] | None:
    """Its row, and the columns of the vertices and of the grains."""
    for row in source.table.head[:5]:
        words = [bare(cell).lower() for cell in row.cells[:4]]
        found = [[at for at, word in enumerate(words) if word in names] for names in _HEADINGS]
        if all(found) and len(words) <= 3:
            return row, found[0][0], found[1][0]
    return None
