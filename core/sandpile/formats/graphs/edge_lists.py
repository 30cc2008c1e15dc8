"""An edge to a line: two vertices and perhaps a count, between spaces or in a table.

NetworkX's `parse_edgelist` knows no headers or quoted cells, and drops short lines without a word.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_VERTICES
from core.base.progress import Progress, no_progress
from core.base.words import counted
from core.sandpile.boards.data import GraphData, Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.cells import CellReader
from core.sandpile.formats.graphs.attributes import COUNT_KEYS
from core.sandpile.formats.graphs.listing import GraphOptions, Listing
from core.sandpile.formats.graphs.rows import Row, count_in, rows_of
from core.sandpile.formats.hints import DIRECTION_HINT
from core.sandpile.model.checks import Counts
from core.sandpile.model.edges import check_size, shown
from core.text.lines import SAMPLE, SAMPLE_LINES, quoted
from core.text.notes import Notes
from core.text.numbers import bare, is_cell, number_in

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
_ONE_CELL = re.compile(r"(\w++)(-->|->|--|<->|→|-)(\w++)|\((\w++), ?(\w++)(?:, ?(\d++))?\),?")
_DATA = re.compile(r"\{(?:'\w+': .*)?\}")
_DATA_COUNT = re.compile(rf"""["'](?:{"|".join(COUNT_KEYS)})["']\s*:\s*([^,}}]*)""")
_PRINTED_WHOLE = re.compile(r"-?\d{1,15}\.0+|-?\d\.\d{6,}e\+(?:0\d|1[0-4])")
_MISSING = re.compile(r"x|na|nan|n/a|null|none|true|false|inf|#.*|\W*|.*[\[\]].*", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(?m)^\w+")
_JUDGED_ROWS = 2000


class _Columns(NamedTuple):
    """Where a row has each part of its edge. Without a header it has no other cells."""

    ends: tuple[int, int] = (0, 1)
    weight: int | None = 2
    kind: int | None = None  # Gephi's "Directed" or "Undirected"
    width: int = 3
    names_count: bool = False

    def after_index(self) -> "_Columns":
        weight, kind = (None if at is None else at + 1 for at in (self.weight, self.kind))
        ends = self.ends[0] + 1, self.ends[1] + 1
        return _Columns(ends, weight, kind, self.width + 1, self.names_count)


def is_edge_list(text: str) -> bool:
    """Whether it starts with a header such as source and target, edges' data, or a sink's edges."""
    rows = [row.cells for row in islice(rows_of(text[:2000]), 5)]
    for row, below in pairwise(rows * 2 if len(rows) == 1 else rows):
        if _named_ends(row) and len(row) - 2 <= len(below) <= len(row) + 1:
            return True
    has_mark = any("sink" in row[:2] or _DATA.fullmatch(row[-1]) for row in rows)
    return has_mark and all(map(_is_edge, rows))


def names_vertices(text: str) -> bool:
    """Whether rows of two or three cells hold names, as no pile does even with a typing mistake."""
    rows = _judged_rows(text)
    edges = [[bare(cell) for cell in cells[:2]] for cells in rows if _is_edge(cells)]
    cells = Counter(chain(*edges))
    names = {cell for cell in cells if not (is_cell(cell) or _MISSING.fullmatch(cell))}
    has_vertex = any(cells[name] > 1 or name.lower() in ("s", "sink") for name in names)
    return (has_vertex or sum(map(names.issuperset, edges)) > 2) and 2 * len(edges) > len(rows)


def has_pairs(text: str) -> bool:
    widths = [len(cells) for cells in _judged_rows(text)]
    return 2 * widths.count(2) > len(widths) > 2


def may_be_edges(heights: Counts) -> bool:
    """Whether two or three columns could be edges: no loop or repeat, and no number left out."""
    if not heights[:, 2:].all():
        return False
    labels = np.unique(heights[:, :2])
    is_large = labels[-1] > (3 if heights.shape[1] == 2 else 9)
    is_run = labels[0] <= 1 and labels[-1] - labels[0] == len(labels) - 1
    ends = np.sort(heights[:, :2])
    is_simple = (ends[:, 0] < ends[:, 1]).all() and len(np.unique(ends, axis=0)) == len(ends)
    return bool(is_large and is_run and is_simple and len(ends) >= len(labels) - 1)


def read_edge_list(text: str, options: GraphOptions, notes: Notes, progress: Progress) -> Listing:
    rows = _rows(text, progress)
    first = list(islice(rows, _JUDGED_ROWS))
    if not first or (len(first) == 1 and _named_ends(first[0].cells)):
        raise SandsawError("The text holds no edges.")
    top, columns = _heading(first, notes)
    if top and _has_index(first[top - 1].cells, first[top:], columns):
        notes.add("Read the first column as an index.")
        columns = columns.after_index()
    _check_size(text, columns)
    reader = _EdgeReader(columns, notes)
    data = options.numbered(map(reader.edge, chain(first[top:], rows)), (), directed=True)
    reader.cells.judge_marks(text)
    if top < len(first) and _states_size(first[top], data):
        notes.add(f"Took line {first[top].line} for how many vertices and edges there are.")
        rest = islice(_rows(text, progress), top + 1, None)
        data = options.numbered(map(reader.edge, rest), (), directed=True)
    directed = reader.direction() if options.directed is None else options.directed
    if directed is None:
        _note_returns(data, notes)
    return Listing(data._replace(directed=bool(directed)))


class _EdgeReader:
    def __init__(self, columns: _Columns, notes: Notes) -> None:
        self.cells = CellReader(None, notes)
        self._columns, self._notes = columns, notes
        self._directions: dict[bool, int] = {}  # each that a row states, and its first line
        self._vertex = lru_cache(2**16)(_vertex)

    def edge(self, row: Row) -> tuple[Any, ...]:
        cells, (ends, count, kind, width, names_count) = _without_arrow(row.cells), self._columns
        if len(cells) < len(row.cells):
            self._directions.setdefault(_ARROWS[row.cells[1]], row.line)
        if len(cells) == 2 and _DATA.fullmatch(cells[1]):
            cells = cells[:1]  # NetworkX's data of an edge, as in its lists of neighbours
        if not max(ends) < len(cells) <= width:
            raise SandsawError(
                f"Line {row.line} has {counted(len(cells), 'cell')}, "
                "but an edge is two vertices and perhaps a count."
            )
        if not (cells[ends[0]] and cells[ends[1]]):
            raise SandsawError(f"Line {row.line} has an empty cell in place of a vertex.")
        said = cells[kind].lower() if kind is not None and kind < len(cells) else ""
        if said in ("directed", "undirected"):
            self._directions.setdefault(said == "directed", row.line)
        edge = self._vertex(cells[ends[0]]), self._vertex(cells[ends[1]])
        cell = cells[count] if count is not None and count < len(cells) else ""
        if not cell and names_count:
            self._notes.add("An edge with an empty count was counted once.")
        if cell.startswith("{"):  # NetworkX writes each edge's data
            cell = found[1] if (found := _DATA_COUNT.search(cell)) else ""
        return (*edge, count_in(cell, self.cells)) if cell else edge

    def direction(self) -> bool | None:
        if len(self._directions) > 1:
            raise SandsawError(
                f"The edge on line {self._directions[True]} is directed, and the one on line "
                f"{self._directions[False]} is not. Choose one way for all{DIRECTION_HINT}."
            )
        return next(iter(self._directions), None)


def _rows(text: str, progress: Progress = no_progress) -> Iterator[Row]:
    """With `a->b` and `(a, b)` taken apart, where that is the whole line."""
    for row in rows_of(text, progress):
        found = _ONE_CELL.fullmatch(row.cells[0]) if len(row.cells) == 1 else None
        yield Row(row.line, list(filter(None, found.groups()))) if found else row


def _has_index(heading: Sequence[str], rows: Sequence[Row], columns: _Columns) -> bool:
    """R and pandas number the rows, in a first column that the heading leaves out or empty."""
    is_unnamed = len(rows[0].cells) == len(heading) + bool(heading[0]) > 2 and 0 in columns.ends
    numbers = [bare(row.cells[0]) for row in rows]
    runs = (list(map(str, range(start, start + len(rows)))) for start in (0, 1))
    # The edges of a path count up too.
    is_path = all(a.cells[1:2] == b.cells[:1] for a, b in pairwise(rows))
    return is_unnamed and numbers in runs and not is_path


def _check_size(text: str, columns: _Columns) -> None:
    """From the lines and their first words, since reading them all takes far longer."""
    if (lines := text.count("\n") - text.count("\n\n") - SAMPLE_LINES) > MAX_VERTICES:
        check_size(0, lines)
        check_size(
            len(set(_FIRST_WORD.findall(text))) - SAMPLE_LINES if 0 in columns.ends else 0, 0
        )


def _vertex(cell: str) -> Vertex:
    """NumPy and pandas may write vertex 3 as 3.0."""
    is_whole = _PRINTED_WHOLE.fullmatch(cell) and float(cell).is_integer()
    return int(float(cell)) if is_whole else vertex_in(cell)


def _without_arrow(cells: list[str]) -> list[str]:
    return [cells[0], *cells[2:]] if len(cells) > 2 and cells[1] in _ARROWS else cells


def _judged_rows(text: str) -> list[list[str]]:
    """From both ends of the text, since a sink's edges often come last."""
    parts = [text[:SAMPLE], text[SAMPLE:][-SAMPLE:].partition("\n")[2]]
    return [_without_arrow(row.cells) for part in parts for row in _rows(part)]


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
    titles = rows[:-1][:SAMPLE_LINES]
    for top, row in enumerate(titles):
        cells, below = _without_arrow(row.cells), rows[top + 1 :]
        vertices = {cell for each in below for cell in _without_arrow(each.cells)[:2]}
        is_new = vertices.isdisjoint(cells[:2])
        words = _words(cells)
        is_doubtful = tuple(words) in _DOUBTFUL_ENDS or _TWINS.fullmatch(" ".join(words))
        if not is_doubtful and (ends := _named_ends(cells)):
            return top + 1, _named_columns(cells, ends, below, notes)
        # Two names that no other row has are still an edge, unless all the others are numbers.
        stands_out = is_doubtful or not _is_edge(cells) or all(map(_is_count, vertices))
        is_heading = is_new and stands_out and not all(map(_is_count, cells))
        if len(cells) > 1 and not is_heading:
            return top, _Columns()
        notes.add(f"Skipped line {row.line}, {quoted(' '.join(cells))}, as a heading.")
    return len(titles), _Columns()


def _named_columns(
    cells: Sequence[str], ends: tuple[int, int], below: Sequence[Row], notes: Notes
) -> _Columns:
    if len(cells) == 2:
        return _Columns(ends)
    words = _words(cells)
    count = next((words.index(key) for key in COUNT_KEYS if key in words), None)
    others = [at for at, word in enumerate(words) if at not in ends and word not in _NOT_COUNTS]
    if count is None and others:
        name = quoted(cells[others[0]])
        column = [row.cells[others[0]] for row in below if others[0] < len(row.cells)]
        if len(others) == 1 and any(map(_is_count, column)):
            count = others[0]
            notes.add(f"Read the column {name} as how often each edge repeats.", "unweighted")
        else:
            notes.add(f'Skipped the column {name}. A column of counts is headed "count".')
    kind = words.index("type") if "type" in words else None
    return _Columns(ends, count, kind, len(cells), names_count=count is not None)


def _states_size(row: Row, data: GraphData) -> bool:
    """Whether the first "edge", as in `4 5`, counts the vertices and the edges below it."""
    edges = data.edges[1:]
    sizes = [len(np.unique(edges[:, :2])), len(edges)]
    return len(edges) > 1 and row.cells == list(map(str, sizes))


def _note_returns(data: GraphData, notes: Notes) -> None:
    size, (tails, heads, _) = len(data.names), data.edges.T
    is_returned = (tails != heads) & np.isin(tails * size + heads, heads * size + tails)
    if is_returned.any():
        first, second = (shown(data.names[end]) for end in data.edges[is_returned.argmax(), :2])
        notes.add(
            f"The edges were read as undirected, so a pair that is listed both ways, as {first} "
            f"and {second} are, is joined twice. Choose the direction{DIRECTION_HINT}."
        )
