"""Lists of `x,y,grains`, in any column order, on a table with no edges."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.base.progress import Progress, chunks, part_of
from core.sandpile.formats import cells as codes
from core.sandpile.formats.cells import UNREACHED, CellReader
from core.sandpile.model.checks import Counts
from core.text.lines import SAMPLE, SAMPLE_LINES, filled_lines, no_rows, quoted, ragged, too_many
from core.text.notes import Notes
from core.text.numbers import bare, is_cell, whole_in
from core.text.source import Source
from core.text.tables import Table, has_word
from core.text.wrapping import is_decoration

_NAMES = ("x", "y", "grains")
_FARTHEST = 10**15

Triples = NDArray[np.int64]


class _Columns(NamedTuple):
    """Where the points start, and the positions of x, y and grains on each line."""

    line: int
    offset: int
    width: int = 3
    positions: Sequence[int] = (0, 1, 2)


def is_points(source: Source) -> bool:
    """Whether it has their header, or else places that no pile could hold."""
    if _columns(source.table, Notes(), required=False):
        return True
    return (triples := bare_triples(source.table)) is not None and _has_negative_place(triples)


def bare_triples(table: Table) -> Triples | None:
    """The first lines, if they could be points with no header."""
    rows = [
        cells
        for _, cells, text in table.head
        if sum(map(is_cell, cells[:3])) > 1 or not has_word(text[:99])
    ]
    if set(map(len, rows)) != {3}:
        return None
    numbers = [whole_in(cell, _FARTHEST) for row in rows for cell in row]
    triples = np.array([-1] * 3 if None in numbers else numbers, np.int64).reshape(-1, 3)
    return triples if triples[:, 2].min() >= 0 and triples[:, 2].any() else None


def _columns(table: Table, notes: Notes, *, required: bool) -> _Columns | None:
    """If they are `required`, any three columns will do."""
    titles: list[tuple[int, str]] = []
    for line in islice(filled_lines(table.text[:SAMPLE]), SAMPLE_LINES):
        cells = table.split(line.text[:1000].lstrip("#"))
        names = [bare(cell).lower() for cell in cells]
        if required and len(names) == 3:
            names = [name if name in _NAMES else "grains" for name in names]
        is_header = all(names.count(name) == 1 for name in _NAMES)
        is_remark = is_decoration(line.opening)
        if is_header or (cells and not is_remark and all(is_cell(c) for c in cells if c)):
            notes.skipped(titles, "as a title")
            if is_header:
                return _Columns(
                    line.number + 1, line.end + 1, len(names), [*map(names.index, _NAMES)]
                )
            return _Columns(line.number, line.start) if required else None
        titles += [(line.number, line.opening)] * (not is_remark)
    return None


def _has_negative_place(triples: Triples) -> bool:
    """Whether a place is negative. Alone, -1 is also how some programs write an empty cell."""
    least = triples[:, :2].min()
    if least < UNREACHED:
        is_lone = np.count_nonzero(triples < 0) == 1  # as a slip in a pile would be
        return not is_lone or bool(_is_tidy(triples) and triples[:, 2].max() > 3)
    return least < 0 and (triples[:, 2].min() > 3 or may_be_points(triples))


def may_be_points(triples: Triples) -> bool:
    """Whether the columns differ in kind, as those of an ordinary pile three cells wide do not."""
    places, grains = abs(triples[:, :2]), triples[:, 2]
    if not _is_tidy(triples):  # a log of drops, if the grains stand well apart
        return bool(np.median(grains) > max(3 * places.max(), 9) and grains.all() and places.any())
    if _fills_rectangle(triples) or grains.min() > max(places.max(), 3):
        return True
    low, high = sorted([np.median(places), np.median(grains)])
    is_square = len(triples) == 3 and len(set(grains)) > 1
    return bool(high > 9 and (high >= 3 * low or not is_square))


def _is_tidy(triples: Triples) -> bool:
    """Whether no place comes twice, and either each has sand or all of a grid's are listed."""
    is_distinct = len({(x, y) for x, y, _ in triples.tolist()}) == len(triples)
    return is_distinct and bool(triples[:, 2].all() or _fills_rectangle(triples))


def _fills_rectangle(triples: Triples) -> bool:
    """Whether the places, which all differ, are every cell of a grid."""
    width, height = (np.ptp(triples[:, :2], axis=0) + 1).tolist()
    return min(width, height) > 1 and max(6, 0.8 * width * height) <= len(triples)


def read_points(source: Source, cells: CellReader) -> tuple[Counts, Counts, Counts]:
    """A grid of just the rows and columns that have points, with their ys and their xs."""
    table, notes, progress = source.table, source.notes, part_of(source.progress, 0, 0.3)
    if (columns := _columns(table, notes, required=False)) is None:
        if cells.format is None and (triples := bare_triples(table)) is not None:
            notice = "Read the lines as points, x y grains, since some places are negative."
            notes.add(notice, *["table"] * bool(triples.min() == UNREACHED))
        if (columns := _columns(table, notes, required=True)) is None:
            raise no_rows()
    parts: list[Triples] = []
    low, high = np.full(2, _FARTHEST), np.full(2, -_FARTHEST)
    for number, lines in _runs(table.text, columns, part_of(progress, 0, 0.9)):
        part = _plain_points(lines, table.separator, columns)
        if part is None:
            part = np.array([*_spelled_points(lines, number, table, columns, cells)], np.int64)
        parts.append(part := part.reshape(-1, 3))
        low = np.minimum(low, part[:, :2].min(axis=0, initial=_FARTHEST))
        high = np.maximum(high, part[:, :2].max(axis=0, initial=-_FARTHEST))
        if (high - low).max() >= MAX_SIDE:
            raise too_many(("columns", "rows")[(high - low).argmax()])
    if not any(map(len, parts)):
        raise no_rows()
    cells.judge_marks(table.text)
    return _grid(parts, low, high, notes, progress)


def _runs(text: str, columns: _Columns, progress: Progress) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the number of its first."""
    number, start = columns[:2]
    # Parsing a character takes about as long as adding up 16 cells.
    for part in chunks(len(text), progress, cells=16):
        if start < part.stop:
            end = text.find("\n", part.stop)
            yield number, (lines := text[start : end if end >= 0 else None])
            start, number = start + len(lines) + 1, number + lines.count("\n") + 1


def _plain_points(lines: str, separator: str, columns: _Columns) -> Triples | None:
    """The points at NumPy's speed, if every line is plain integers within the limits."""
    table = codes.plain_integers(lines, separator) if len(lines) < 2 * SAMPLE else None
    if table is None or table.shape[1] != columns.width:
        return None
    points = table[:, columns.positions].astype(np.int64, copy=False)
    is_near = table.min() >= -_FARTHEST and table.max() <= MAX_GRAINS
    return points if is_near and points[:, 2].min() >= UNREACHED else None


def _spelled_points(
    lines: str, first: int, table: Table, columns: _Columns, reader: CellReader
) -> Iterator[int]:
    for number, line in enumerate(lines.split("\n"), first):
        if is_decoration(line.strip()):
            continue
        cells = table.split(line)
        # A printed table has an index that its header does not name.
        shift = int(table.separator == " " and len(cells) == columns.width + 1)
        if len(cells) != columns.width + shift:
            raise ragged(f"Line {number}", len(cells), "A point", columns.width)
        *place, grains = (position + shift for position in columns.positions)
        if reader[cells[grains]] < UNREACHED:
            raise codes.cell_fault(f"Line {number}, column {grains + 1}", cells[grains])
        for position in place:
            if (value := whole_in(cells[position], _FARTHEST)) is None:
                raise SandsawError(
                    f"Line {number}, column {position + 1} holds {quoted(bare(cells[position]))}, "
                    "but a place is a whole number of at most 15 digits."
                )
            yield value
        yield reader[cells[grains]]


def _grid(
    parts: Sequence[Triples], low: Triples, high: Triples, notes: Notes, progress: Progress
) -> tuple[Counts, Counts, Counts]:
    used = np.zeros((2, (high - low).max() + 1), np.bool_)
    for part in parts:
        used[0, part[:, 0] - low[0]] = used[1, part[:, 1] - low[1]] = True
    (columns, rows), (width, height) = used.cumsum(1) - 1, used.sum(1).tolist()
    total = sum(int(part[:, 2].clip(0).sum()) for part in parts)
    grid = np.zeros(height * width, np.min_scalar_type(-total - 1))
    seen = np.zeros(height * width, np.bool_)
    for done, part in enumerate(parts):
        places = rows[part[:, 1] - low[1]] * width + columns[part[:, 0] - low[0]]
        np.add.at(grid, places, part[:, 2].clip(0).astype(grid.dtype))
        seen[places] = True
        if (part[:, 2] == UNREACHED).any():
            notes.add(codes.UNREACHED_NOTICE)
        progress(0.9 + 0.1 * done / len(parts))
    if np.count_nonzero(seen) < sum(map(len, parts)):
        notes.add("Some places are listed more than once; their grains were added up.")
    xs, ys = (np.flatnonzero(marks) + first for marks, first in zip(used, low, strict=True))
    return grid.reshape(height, width), ys, xs
