"""Lists of `x,y,grains`, in any column order, on a table with no edges."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.base.progress import Progress, chunks, part_of
from core.sandpile.formats.cells import (
    UNREACHED,
    UNREACHED_NOTICE,
    CellReader,
    cell_fault,
    plain_integers,
)
from core.sandpile.model.checks import Counts
from core.text.lines import SAMPLE, SAMPLE_LINES, filled_lines, no_rows, quoted, ragged, too_many
from core.text.notes import Notes
from core.text.numbers import bare, is_cell, is_whole, number_in
from core.text.tables import has_word, split_cells
from core.text.wrapping import PADDING, RULE_MARKS, is_decoration

_NAMES = ("x", "y", "grains")
_FARTHEST = 10**15
_JUDGED_LINES = 500
_CELL = re.compile(r"[^\s,;|]+")

Triples = NDArray[np.int64]


class Columns(NamedTuple):
    """The header of a list."""

    line: int
    end: int
    separator: str
    width: int
    positions: list[int]
    """Of x, y and grains."""


def points_header(text: str, *, required: bool) -> Columns | None:
    """The header, if `text` has one. If `required`, any three columns will do."""
    end = 0
    lines = text[:SAMPLE].split("\n")[:SAMPLE_LINES]
    for number, line in enumerate(lines, 1):
        separator = next((mark for mark in "|;\t," if mark in line.strip(PADDING)), " ")
        cells = split_cells(line[:1000].lstrip("#"), separator)
        names = [bare(cell).lower() for cell in cells]
        if required and len(names) == 3:
            names = [name if name in _NAMES else "grains" for name in names]
        if all(names.count(name) == 1 for name in _NAMES):
            positions = [names.index(name) for name in _NAMES]
            return Columns(number, end + len(line) + 1, separator, len(names), positions)
        if cells and all(map(is_cell, cells)):
            return Columns(number - 1, end, separator, 3, [0, 1, 2]) if required else None
        end += len(line) + 1
    if required:
        raise no_rows()
    return None


def bare_triples(text: str) -> Triples | None:
    """The first lines, if they could be points with no header."""
    lines = (line.opening[:200] for line in islice(filled_lines(text), _JUDGED_LINES))
    rows = [_CELL.findall(line) for line in lines if not is_decoration(line)]
    rows = [row for row in rows if sum(map(is_cell, row)) > 1 or not has_word(" ".join(row))]
    numbers = (
        [number_in(cell) for row in rows for cell in row] if set(map(len, rows)) == {3} else []
    )
    whole = [
        int(n) for n in numbers if n is not None and -_FARTHEST < n < _FARTHEST and is_whole(n)
    ]
    if not whole or len(whole) < len(numbers):
        return None
    triples = np.array(whole, np.int64).reshape(-1, 3)
    return triples if triples[:, 2].min() >= 0 and triples[:, 2].any() else None


def must_be_points(triples: Triples) -> bool:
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


def read_points(
    text: str, columns: Columns, format: str | None, notes: Notes, progress: Progress
) -> tuple[Counts, Counts, Counts]:
    """A grid of just the rows and columns that have points, with their ys and their xs."""
    cells = CellReader(format, notes)
    parts: list[Triples] = []
    low, high = np.full(2, _FARTHEST), np.full(2, -_FARTHEST)
    for number, lines in _runs(text, columns, part_of(progress, 0, 0.9)):
        part = _plain_points(lines, columns)
        if part is None:
            part = _spelled_points(lines, number, columns, cells)
        low = np.minimum(low, part[:, :2].min(axis=0, initial=_FARTHEST))
        high = np.maximum(high, part[:, :2].max(axis=0, initial=-_FARTHEST))
        for span, what in zip(high - low, ("columns", "rows"), strict=True):
            if span >= MAX_SIDE:
                raise too_many(what)
        parts.append(part)
    if not any(map(len, parts)):
        raise no_rows()
    cells.judge_marks(text)
    return _grid(parts, low, high, notes, progress)


def _runs(text: str, columns: Columns, progress: Progress) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the number of its first."""
    start, number = columns.end, columns.line + 1
    # Parsing a character takes about as long as adding up 16 cells.
    for part in chunks(len(text), progress, cells=16):
        if start < part.stop:
            end = text.find("\n", part.stop)
            lines = text[start : end if end >= 0 else None]
            yield number, lines
            start, number = start + len(lines) + 1, number + lines.count("\n") + 1


def _plain_points(lines: str, columns: Columns) -> Triples | None:
    """The points at NumPy's speed, if every line is plain integers within the limits."""
    table = plain_integers(lines, columns.separator) if len(lines) < 2 * SAMPLE else None
    if table is None or table.shape[1] != columns.width:
        return None
    if table.min() < -_FARTHEST or table.max() > MAX_GRAINS:
        return None
    points = table[:, columns.positions].astype(np.int64, copy=False)
    return points if points[:, 2].min() >= UNREACHED else None


def _spelled_points(lines: str, first: int, columns: Columns, reader: CellReader) -> Triples:
    points = []
    for number, line in enumerate(lines.split("\n"), first):
        content = line.strip(PADDING)
        if is_decoration(content) or not content.strip(RULE_MARKS):
            continue
        cells = split_cells(line, columns.separator)
        # A printed table has an index that its header does not name.
        shift = int(columns.separator == " " and len(cells) == columns.width + 1)
        if len(cells) != columns.width + shift:
            raise ragged(f"Line {number}", len(cells), "A point", columns.width)
        x, y, grains = (position + shift for position in columns.positions)
        if reader[cells[grains]] < UNREACHED:
            raise cell_fault(f"Line {number}, column {grains + 1}", cells[grains])
        place = _coordinate(cells, x, number), _coordinate(cells, y, number)
        points.append((*place, reader[cells[grains]]))
    return np.array(points, np.int64).reshape(-1, 3)


def _coordinate(cells: Sequence[str], position: int, line: int) -> int:
    value = number_in(cells[position])
    if value is None or not -_FARTHEST < value < _FARTHEST or not is_whole(value):
        raise SandsawError(
            f"Line {line}, column {position + 1} holds {quoted(bare(cells[position]))}, "
            "but a place is a whole number of at most 15 digits."
        )
    return int(value)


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
            notes.add(UNREACHED_NOTICE)
        progress(0.9 + 0.1 * done / len(parts))
    if np.count_nonzero(seen) < sum(map(len, parts)):
        notes.add("Some places are listed more than once; their grains were added up.")
    xs, ys = (np.flatnonzero(marks) + first for marks, first in zip(used, low, strict=True))
    return grid.reshape(height, width), ys, xs
