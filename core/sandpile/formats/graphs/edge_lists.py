"""An edge to a line: two vertices and perhaps a count, between spaces or in a table.

NetworkX's `parse_edgelist` knows no headers or quoted cells, and drops short lines without a word.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice, pairwise
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_VERTICES
from core.base.words import counted
from core.sandpile.formats.cells import CellReader
from core.sandpile.formats.graphs.listing import COUNT_KEYS, Listing, vertex_named
from core.sandpile.formats.points import is_points
from core.sandpile.model.checks import Counts
from core.sandpile.model.edges import check_size
from core.text import SAMPLE_LINES, Notes, Row, Table, TextSource, quoted
from core.text.numbers import bare, is_cell, number_in, whole_in

# These may just as well be vertices.
_DOUBTFUL_ENDS = (("u", "v"), ("node1", "node2"), ("vertex1", "vertex2"), ("source", "sink"))
_TWINS = re.compile(r"(\D{3,}|id)[1a] \1[2b]")  # as in City 1, City 2
_END_NAMES = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("src", "tgt")),
    *(("source", "destination"), ("origin", "destination"), ("tail", "head"), ("start", "end")),
    *(("parent", "child"), *_DOUBTFUL_ENDS),
)
_FILLER = re.compile(r"[\W_]|(?:node|vertex|id|name)+$")
_NOT_COUNTS = ("", "key", "label", "type", "index", "unnamed0")
_ARROWS = {"->": True, "-->": True, "→": True, "--": False, "-": False, "<->": False}
_KINDS = {"directed": True, "undirected": False}  # in Gephi's column "Type"
_ONE_CELL = re.compile(r"(\w++)(-->|->|--|<->|→|-)(\w++)|\((\w++), ?(\w++)(?:, ?(\d++))?\),?")
_DATA = re.compile(r"\{(?:'\w+': .*)?\}")
_DATA_COUNT = re.compile(rf"""["'](?:{"|".join(COUNT_KEYS)})["']\s*:\s*([^,}}]*)""")
_MISSING = re.compile(r"x|na|nan|n/a|null|none|true|false|inf|#.*|\W*|.*[\[\]].*", re.IGNORECASE)
_JUDGED_ROWS = 2000


class _Columns(NamedTuple):
    """Where a row has each part of its edge. Without a header it has no other cells."""

    tail: int = 0
    head: int = 1
    weight: int | None = 2
    kind: int | None = None
    width: int = 3


def is_edge_list(source: TextSource) -> bool:
    """Whether it starts with a header such as source and target, edges' data, or a sink's edges."""
    rows = [] if source.literal else [row.cells for row in source.table.head[:5]]
    for row, below in pairwise(rows * 2 if len(rows) == 1 else rows):
        if _named_ends(row) and len(row) - 2 <= len(below) <= len(row) + 1:
            return True
    has_mark = any("sink" in row[:2] or _DATA.fullmatch(row[-1]) for row in rows)
    return has_mark and all(map(_is_edge, rows))


def names_vertices(source: TextSource) -> bool:
    """Whether rows of two or three cells hold names, as no pile does even with a typing mistake."""
    table = source.table  # both its ends are judged, since a sink's edges often come last
    tail = Table(table.text[table.text.rfind("\n", 0, -2000) + 1 :], table.separator).head
    rows = [_ends_first(row.cells) for row in _rows(table.head + tail * (len(table.head) > 200))]
    edges = [[bare(cell) for cell in cells[:2]] for cells in rows if _is_edge(cells)]
    cells = Counter(chain(*edges))
    names = {cell for cell in cells if not (is_cell(cell) or _MISSING.fullmatch(cell))}
    has_vertex = any(cells[name] > 1 or name.lower() in ("s", "sink") for name in names)
    return has_vertex and 2 * len(edges) > len(rows)


def is_named_edges(source: TextSource) -> bool:
    """In a pile, names stand only above the numbers, or once each before a row."""
    head = (row.cells for row in source.table.head)
    rows = list(dropwhile(lambda row: not all(map(is_cell, row[1:9] or row)), head))
    labels = {row[0] for row in rows if not is_cell(row[0])}
    is_pile = all(is_cell(cell) for row in rows for cell in row[1:3]) and 0 < len(rows) < 200
    is_pile = is_pile and len(labels) in (0, len(rows))
    return not (source.literal or is_pile) and names_vertices(source) and not is_points(source)


def may_be_edges(codes: Counts) -> bool:
    """Whether a tall table could be edges: few loops, no count of 0, and vertices that recur."""
    if codes.shape[1] not in (2, 3) or codes.min() < 0 or not codes[:, 2:].all():
        return False
    is_tall = len(codes) > codes.shape[1] or (len(codes) > 1 and codes[:, :2].max() > 9)
    loops, vertices = np.count_nonzero(codes[:, 0] == codes[:, 1]), len(np.unique(codes[:, :2]))
    return bool(is_tall and 4 * loops <= len(codes) and 2 < vertices < 2 * len(codes))


def read_edge_list(source: TextSource, listing: Listing) -> None:
    text, notes, reader = source.table.text, source.notes, CellReader(None, source.notes)
    first = list(islice(_rows(source.table.rows()), _JUDGED_ROWS))
    if not first or (len(first) == 1 and _named_ends(first[0].cells)):
        raise SandsawError("The text holds no edges.")
    top, columns = _heading(first, notes)
    if top and _has_index(first[top - 1].cells, first[top:], columns):
        notes.add("Read the first column as an index.")
        columns = _Columns._make(None if at is None else at + 1 for at in columns)
    # Counting the lines and their first words is far quicker than reading them.
    if (lines := text.count("\n") - text.count("\n\n") - SAMPLE_LINES) > MAX_VERTICES:
        check_size(0, lines)
        check_size(len({*re.findall(r"(?m)^\w+", text * (0 in columns[:2]))}) - SAMPLE_LINES, 0)
    if _states_size(first[top:], source, top):
        notes.add(f"Took line {first[top].line} for how many vertices and edges there are.")
        top += 1
    for row in islice(_rows(source.table.rows(source.progress)), top, None):
        _list_edge(row, columns, reader, listing)
    reader.judge_marks(text)
    is_square = [len(row.cells) for row in first] == [3] * 3 and listing.options.format == "graph"
    if is_square and all(is_cell(cell) for row in first for cell in row.cells):
        notes.add("Read the lines as three edges with their counts, not as a matrix.", "matrix")


def _list_edge(row: Row, columns: _Columns, reader: CellReader, listing: Listing) -> None:
    cells, (tail, head, weight, kind, width) = _ends_first(row.cells), columns
    one_way = _ARROWS[row.cells[1]] if len(cells) < len(row.cells) else None
    if not max(tail, head) < len(cells) <= width or cells[head][:1] == "{" == cells[-1][0]:
        has = f"Line {row.line} has {counted(len(cells), 'cell')}"
        raise SandsawError(f"{has}, but an edge is two vertices and perhaps a count.")
    if not (cells[tail] and cells[head]):
        raise SandsawError(f"Line {row.line} has an empty cell in place of a vertex.")
    if kind is not None and kind < len(cells):
        one_way = _KINDS.get(cells[kind].lower())
    cell = cells[weight] if weight is not None and weight < len(cells) else ""
    if cell.startswith("{"):  # NetworkX writes each edge's data
        cell = found[1] if (found := _DATA_COUNT.search(cell)) else "1"
    count = (reader[cell] if reader[cell] >= 0 else cell) if cell else 1
    listing.edge(vertex_named(cells[tail]), vertex_named(cells[head]), count, one_way)


def _rows(rows: Iterable[Row]) -> Iterator[Row]:
    """With `a->b` and `(a, b)` taken apart, where that is the whole line."""
    for row in rows:
        found = _ONE_CELL.fullmatch(row.cells[0]) if len(row.cells) == 1 else None
        yield row._replace(cells=list(filter(None, found.groups()))) if found else row


def _ends_first(cells: list[str]) -> list[str]:
    return [cells[0], *cells[2:]] if len(cells) > 2 and cells[1] in _ARROWS else cells


def _has_index(heading: Sequence[str], rows: Sequence[Row], columns: _Columns) -> bool:
    """R and pandas number the rows, in a first column that the heading leaves out or empty."""
    is_unnamed = len(rows[0].cells) == len(heading) + bool(heading[0]) > 2 and 0 in columns[:2]
    runs = (list(map(str, range(start, start + len(rows)))) for start in (0, 1))
    # The edges of a path count up too.
    is_path = all(a.cells[1:2] == b.cells[:1] for a, b in pairwise(rows))
    return is_unnamed and [bare(row.cells[0]) for row in rows] in runs and not is_path


def _states_size(first: Sequence[Row], source: TextSource, top: int) -> bool:
    """Whether the first "edge", as in `4 5`, counts the vertices and the edges below it."""
    *sizes, edges = (whole_in(cell) or 0 for cell in first[0].cells)  # or `4 4 5`, of a matrix
    if len(set(sizes)) != 1 or not max(len(first) - 1, 2) <= edges <= source.text.count("\n"):
        return False
    rows = islice(_rows(source.table.rows(source.progress)), top + 1, None)
    uses = Counter(vertex_named(cell) for row in rows for cell in _ends_first(row.cells)[:2])
    is_unlike = len(sizes) == 1 or len(first[-1].cells) == 2
    return is_unlike and (sizes[0], edges) == (len(uses), uses.total() // 2)


def _is_count(cell: str) -> bool:
    return cell.startswith("{") or number_in(cell) is not None


def _is_edge(cells: Sequence[str]) -> bool:
    return len(cells) == 2 or (len(cells) == 3 and _is_count(cells[2]))


def _words(cells: Sequence[str]) -> list[str]:
    return [_FILLER.sub("", cell[:40].lower()) for cell in cells]


def _named_ends(cells: Sequence[str]) -> tuple[int, int] | None:
    """The columns of an edge's two ends, if the cells name them side by side."""
    if not any(map(_is_count, cells)):
        for at, pair in enumerate(pairwise(_words(cells))):
            if pair in _END_NAMES or (pair[::-1] in _END_NAMES and len(pair[0]) > 1):
                return (at, at + 1) if pair in _END_NAMES else (at + 1, at)
    return None


def _heading(rows: Sequence[Row], notes: Notes) -> tuple[int, _Columns]:
    """How many rows of titles and names stand above the edges, and what the names say."""
    top = 0
    while top < min(len(rows) - 1, SAMPLE_LINES):
        cells, below = _ends_first(rows[top].cells), rows[top + 1 :]
        vertices, words = {cell for x in below for cell in _ends_first(x.cells)[:2]}, _words(cells)
        is_doubtful = tuple(words) in _DOUBTFUL_ENDS or _TWINS.fullmatch(" ".join(words))
        if not is_doubtful and (ends := _named_ends(cells)):
            notes.skipped(rows[:top], "as a title")
            return top + 1, _named_columns(cells, ends, below, notes)
        # Two names that no other row has are still an edge, unless all the others are numbers.
        stands_out = is_doubtful or not _is_edge(cells) or all(map(_is_count, vertices))
        is_new = vertices.isdisjoint(cells[:2]) and not all(map(_is_count, cells))
        if len(cells) > 1 and not (is_new and stands_out):
            break
        top += 1
    notes.skipped(rows[:top], "as a heading")
    return top, _Columns()


def _named_columns(
    cells: Sequence[str], ends: tuple[int, int], below: Sequence[Row], notes: Notes
) -> _Columns:
    if len(cells) == 2:
        return _Columns(*ends)
    words = _words(cells)
    count = next((words.index(key) for key in COUNT_KEYS if key in words), None)
    others = [at for at, word in enumerate(words) if at not in ends and word not in _NOT_COUNTS]
    if count is None and others:
        name, column = quoted(cells[others[0]]), chain(*(x.cells[others[0] :][:1] for x in below))
        if len(others) == 1 and any(map(_is_count, column)):
            count = others[0]
            notes.add(f"Read the column {name} as how often each edge repeats.", "unweighted")
        else:
            notes.add(f'Skipped the column {name}. A column of counts is headed "count".')
    if count is not None and not all(any(row.cells[count : count + 1]) for row in below):
        notes.add("An edge with an empty count was counted once.")
    return _Columns(*ends, count, words.index("type") if "type" in words else None, len(cells))
