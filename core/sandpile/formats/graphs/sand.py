"""The sand on a graph, without the graph: a `vertex,grains` table, or `{vertex: grains}`."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import VertexFinder, spellings
from core.sandpile.formats.cells import CellReader
from core.sandpile.formats.graphs.dictionaries import is_sand_literal, parse_literal
from core.sandpile.formats.graphs.rows import Row, count_in, rows_of
from core.sandpile.model.checks import Counts, checked_count
from core.sandpile.model.edges import shown
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand
from core.text.lines import SAMPLE, SAMPLE_LINES, quoted, ragged
from core.text.notes import Notes
from core.text.numbers import bare, number_in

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


def is_sand(text: str) -> bool:
    """Whether it has the header, or is a dictionary of numbers."""
    return _header(text) is not None or is_sand_literal(text)


def may_be_sand(text: str) -> bool:
    """Whether each row gives another name a number."""
    rows = [row.cells for row in islice(rows_of(text[:SAMPLE]), SAMPLE_LINES)]
    are_pairs = all(len(cells) == 2 and number_in(cells[1]) is not None for cells in rows)
    return are_pairs and len({cells[0] for cells in rows}) == len(rows) > 0


def read_sand(text: str, graph: Graph, notes: Notes, progress: Progress) -> Sand:
    """Vertices that are left out are empty."""
    names = graph.data.names
    grains: Counter[Vertex] = Counter()
    for number, count in _entries(text, VertexFinder(names), notes, progress):
        if names[number] in grains:
            notes.add("Some vertices are listed more than once; their grains were added up.")
        grains[names[number]] += checked_count(count, names[number])
    if any(grains[sink] for sink in graph.sinks):
        notes.add("The grains that are listed on a sink are gone.")
    return Sand(grains, graph)


def _entries(
    text: str, finder: VertexFinder, notes: Notes, progress: Progress
) -> Iterator[tuple[int, object]]:
    header = _header(text)
    if header is None and is_sand_literal(text):
        for vertex, count in parse_literal(text, progress)[0].items():
            if (number := finder.by_value(vertex)) is None:
                raise SandsawError(f"The graph has no vertex {shown(vertex)}.")
            yield number, count
        return
    (top, names), vertex_at, grains_at = header or (Row(0, ["", ""]), 0, 1)
    reader = CellReader(None, notes)
    for line, cells in rows_of(text, progress):
        if line <= top:
            continue
        if not max(vertex_at, grains_at) < len(cells) <= len(names):
            raise ragged(f"Line {line}", len(cells), "A vertex with its grains", len(names))
        if (number := finder.by_cell(cells[vertex_at])) is None:
            raise SandsawError(f"Line {line}: the graph has no vertex {quoted(cells[vertex_at])}.")
        yield number, count_in(cells[grains_at], reader)
    reader.judge_marks(text)


def _header(text: str) -> tuple[Row, int, int] | None:
    """Its row, and the columns of the vertices and of the grains."""
    for row in islice(rows_of(text[:2000]), 5):
        words = [bare(cell).lower() for cell in row.cells]
        found = [[at for at, word in enumerate(words) if word in names] for names in _HEADINGS]
        if all(found) and len(words) <= 3:
            return row, found[0][0], found[1][0]
    return None
