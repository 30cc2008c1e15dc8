"""Lists of `x,y,grains`, in any column order, on a table with no edges."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.base.progress import chunks, part_of
from core.sandpile.formats import cells as codes
from core.sandpile.formats.cells import UNREACHED, CellReader
from core.sandpile.model.checks import Counts
from core.text import Notes, Table, TextSource, bare, has_word, is_cell, is_decoration, whole_in
from core.text.lines import SAMPLE, SAMPLE_LINES, filled_lines, no_rows, quoted, ragged, too_many

_NAMES = ("x", "y", "grains")
_FARTHEST = 10**15


class _Columns(NamedTuple):
    """The line and the offset at which the points start, and the name of each column."""

    line: int
    offset: int
    names: list[str]


def is_points(source: TextSource) -> bool:
    """Whether it has their header, or else a negative place, which no pile could hold."""
    if _columns(source.table, Notes(), required=False):
        return True
    if (triples := _bare_triples(source.table)) is None:
        return False
    if (least := triples[:, :2].min()) < UNREACHED:
        is_lone = np.count_nonzero(triples < 0) == 1  # as a slip in a pile would be
        return not is_lone or bool(_is_tidy(triples) and triples[:, 2].max() > 3)
    # Alone, -1 is also how some programs write an empty cell.
    return least < 0 and (triples[:, 2].min() > 3 or may_be_points(source))


def may_be_points(source: TextSource) -> bool:
    """Whether the columns differ in kind, as those of an ordinary pile three cells wide do not."""
    if (triples := _bare_triples(source.table)) is None:
        return False
    places, grains = abs(triples[:, :2]), triples[:, 2]
    if triples.min() < UNREACHED or (_fills_rectangle(triples) and _is_tidy(triples)):
        return True
    if not _is_tidy(triples):  # a log of drops, if the grains stand well apart
        return bool(np.median(grains) > max(3 * places.max(), 9) and grains.all() and places.any())
    low, high = sorted([np.median(places), np.median(grains)])
    is_square = len(triples) == 3 and len(set(grains)) > 1
    stand_apart = high > 9 and (high >= 3 * low or not is_square)
    return bool(stand_apart or grains.min() > max(places.max(), 3))


def read_points(source: TextSource, cells: CellReader) -> tuple[Counts, Counts, Counts]:
    """A grid of just the rows and columns that have points, with their ys and their xs."""
    table, notes = source.table, source.notes
    if not (columns := _columns(table, notes, required=False)) and cells.format is None:
        triples = _bare_triples(table)
        others = ["table"] * bool(triples is not None and triples.min() == UNREACHED)
        notes.add("Read the lines as points, x y grains, since some places are negative.", *others)
    columns = columns or _columns(table, notes, required=True)
    if not columns or not (parts := [x for x in _parts(source, columns, cells) if len(x)]):
        raise no_rows()
    cells.judge_marks(table.text)
    x, y, grains = np.concatenate(parts).T
    if max(np.ptp(x), np.ptp(y)) >= MAX_SIDE:
        raise too_many("columns" if np.ptp(x) >= np.ptp(y) else "rows")
    xs, ys = (np.flatnonzero(np.bincount(each - each.min())) + each.min() for each in (x, y))
    places, held = (ys.searchsorted(y), xs.searchsorted(x)), grains.clip(0)
    grid = np.zeros((len(ys), len(xs)), np.min_scalar_type(-int(held.sum()) - 1))
    grid[places] = 1
    if np.count_nonzero(grid) < len(grains):
        notes.add("Some places are listed more than once; their grains were added up.")
    if grains.min() == UNREACHED:
        notes.add(codes.UNREACHED_NOTICE)
    grid[places] = 0
    np.add.at(grid, places, held.astype(grid.dtype))
    return grid, ys, xs


def _bare_triples(table: Table) -> Counts | None:
    """The first lines, if they could be points with no header."""
    rows = [x for _, x, text in table.head if sum(map(is_cell, x[:3])) > 1 or not has_word(text)]
    if set(map(len, rows)) != {3}:
        return None
    numbers = [whole_in(cell, _FARTHEST) for row in rows for cell in row]
    triples = np.array([-1] * 3 if None in numbers else numbers, np.int64).reshape(-1, 3)
    return triples if triples[:, 2].min() >= 0 and triples[:, 2].any() else None


def _is_tidy(triples: Counts) -> bool:
    """Whether no place comes twice, and either each has sand or all of a grid's are listed."""
    is_distinct = len({(x, y) for x, y, _ in triples.tolist()}) == len(triples)
    return is_distinct and bool(triples[:, 2].all() or _fills_rectangle(triples))


def _fills_rectangle(triples: Counts) -> bool:
    width, height = (np.ptp(triples[:, :2], axis=0) + 1).tolist()
    return min(width, height) > 1 and max(6, 0.8 * width * height) <= len(triples)


def _columns(table: Table, notes: Notes, *, required: bool) -> _Columns | None:
    """If they are `required`, any three columns will do. NumPy puts its header in a comment."""
    titles: list[tuple[int, str]] = []
    for line in islice(filled_lines(table.text[:SAMPLE]), SAMPLE_LINES):
        names = [bare(cell).lower() for cell in table.split(line.text[:1000].lstrip("#"))]
        is_data = names and not is_decoration(line.opening) and all(is_cell(x) for x in names if x)
        if required and len(names) == 3:
            names = [name if name in _NAMES else "grains" for name in names]
        if all(names.count(name) == 1 for name in _NAMES):
            notes.skipped(titles, "as a title")
            return _Columns(line.number + 1, line.end + 1, names)
        if is_data:
            notes.skipped(titles, "as a title")
            return _Columns(line.number, line.start, [*_NAMES]) if required else None
        titles += [(line.number, line.opening)] * (not is_decoration(line.opening))
    return None


def _parts(source: TextSource, columns: _Columns, reader: CellReader) -> Iterator[Counts]:
    """Runs of lines. Those that are plain integers within the limits go at NumPy's speed."""
    (number, start, names), table = columns, source.table
    positions = [*map(names.index, _NAMES)]
    for part in chunks(len(table.text), part_of(source.progress, 0, 0.3), cells=16):
        end = table.text.find("\n", part.stop)
        if lines := table.text[start : end if end >= 0 else None]:
            rows = codes.plain_integers(lines, table.separator) if len(lines) < 2 * SAMPLE else None
            is_plain = rows is not None and rows.shape[1] == len(names)
            rows = rows[:, positions] if rows is not None and is_plain else np.full((1, 3), -2)
            if rows.min() < -_FARTHEST or rows.max() > MAX_GRAINS or rows[:, 2].min() < UNREACHED:
                spelled = enumerate(lines.split("\n"), number)
                filled = ((n, line) for n, line in spelled if not is_decoration(line.strip()))
                rows = np.array([_point(*x, table, names, reader) for x in filled], np.int64)
            yield rows
            start, number = start + len(lines) + 1, number + lines.count("\n") + 1


def _point(number: int, line: str, table: Table, names: list[str], reader: CellReader) -> list[int]:
    cells = table.split(line)
    # A printed table has an index that its header does not name.
    shift = int(table.separator == " " and len(cells) == len(names) + 1)
    if len(cells) != len(names) + shift:
        raise ragged(f"Line {number}", len(cells), "A point", len(names))
    *place, grains = (names.index(name) + shift for name in _NAMES)
    if reader[cells[grains]] < UNREACHED:
        raise codes.cell_fault(f"Line {number}, column {grains + 1}", cells[grains])
    for at in (at for at in place if whole_in(cells[at], _FARTHEST) is None):
        holds = f"Line {number}, column {at + 1} holds {quoted(bare(cells[at]))}"
        raise SandsawError(f"{holds}, but a place is a whole number of at most 15 digits.")
    return [*(whole_in(cells[at]) or 0 for at in place), reader[cells[grains]]]
