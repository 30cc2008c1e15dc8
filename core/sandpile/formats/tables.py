"""Tables: one number to a cell, between spaces, commas, semicolons, tabs or bars."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, part_of
from core.sandpile.formats import labels
from core.sandpile.formats.blocks import captioned_blocks, headed_blocks
from core.sandpile.formats.cells import EMPTY, CellReader, cell_fault, first_fault
from core.sandpile.model.checks import Counts
from core.text.lines import SAMPLE_LINES, Line, no_rows, ragged, too_many
from core.text.notes import Notes
from core.text.numbers import bare, is_cell
from core.text.tables import split_cells
from core.text.wrapping import LABELLED_ROW

_NUMBERED_NAME = re.compile(r'".*|.*\d\]?')


class _Row(NamedTuple):
    line: Line
    codes: Counts
    indent: int
    """How many empty cells come first."""
    label: str
    """The cell after them, as written."""


class TableReader:
    """Reads the lines of one table. `ruled` says that a Markdown rule follows its first row."""

    def __init__(self, separator: str, format: str | None, notes: Notes, *, ruled: bool) -> None:
        self._separator = separator
        self._format = format
        self._notes = notes
        self._ruled = ruled
        self._cells = CellReader(format, notes)

    def read(self, lines: Sequence[Line], progress: Progress) -> Counts:
        top = self._heading_count(lines, progress)
        if top == len(lines):
            raise no_rows(lines)
        if self._separator == " " and (blocks := captioned_blocks(lines, top)):
            codes = self._read_blocks(blocks, progress, indexed=False)
        elif self._separator == " " and (blocks := headed_blocks(lines, top)):
            codes = self._read_blocks(blocks, progress, indexed=True)
        else:
            codes = self._read_whole(lines[:top], lines[top:], progress)
        is_one_line = self._separator == ";" and len(lines) == top + 1
        self._cells.judge_marks(lines[0].source, *["semicolon-rows"] * is_one_line)
        return codes

    def _read_whole(
        self, headings: Sequence[Line], lines: Sequence[Line], progress: Progress
    ) -> Counts:
        rows = self._rows(lines, progress)
        below = rows[1:] or rows
        indent, width = min(row.indent for row in below), len(below[0].codes)
        names = self._names(headings[-1], indent, len(rows[0].codes)) if headings else None
        labels.note_titles(headings[:-1] if names else headings, self._notes)
        column = [row.label if row.indent == indent else "" for row in rows]
        if self._format in labels.LABEL_FORMATS:
            found = self._format
        elif names:
            width = len(rows[0].codes) - indent
            found = "index" if labels.under_names(names, column, width, self._notes) else "header"
        elif width > 1 and all(map(_has_row_name, rows)):
            self._notes.add("Read the first column as an index.", "no-header")
            found = "index"
        elif rows[0].indent < indent or self._is_short(rows, width):
            found = "no-header"
        else:
            first = self._split(rows[0].line)[indent:]
            found = labels.among_numbers(
                first, column[1:], width - indent, self._notes, ruled=self._ruled
            )
        skips_row = found.startswith("header") and not names
        return self._grid(rows[skips_row:], indexed=found.endswith("index"))

    def _read_blocks(
        self, blocks: Sequence[Sequence[Line]], progress: Progress, *, indexed: bool
    ) -> Counts:
        grids: list[Counts] = []
        width = 0
        for done, lines in enumerate(blocks):
            share = part_of(progress, done / len(blocks), (done + 1) / len(blocks))
            grids.append(self._grid(self._rows(lines, share), indexed=indexed))
            if (width := width + grids[-1].shape[1]) > MAX_SIDE:
                raise too_many("columns")
        return np.hstack(grids)

    def _heading_count(self, lines: Sequence[Line], progress: Progress) -> int:
        """How many lines of titles and names come before the first row."""
        sample = lines[:SAMPLE_LINES][-5:]
        widths = Counter(len(self._filled(line)) for line in sample)
        width = max(widths, key=lambda count: (widths[count], count), default=0)
        for position, line in enumerate(lines):
            if not self._is_heading(line, width):
                return position
            progress(0)
        return len(lines)

    def _is_heading(self, line: Line, width: int) -> bool:
        cells = self._filled(line)
        if labels.are_names(cells) and (len(cells) > 1 or width <= 2):
            return True
        if not labels.is_title(line):
            return False
        label = LABELLED_ROW.match(line.opening)
        if label and self._is_row(line.opening[label.end() :], width):
            return False
        # A word among a row's worth of numbers is a label or a mistake, not a title.
        numbers = sum(map(is_cell, cells))
        words = len(cells) - numbers
        fills_row = len(cells) == width and numbers >= words + (self._separator == " ")
        return not (fills_row or (words == 1 and numbers >= max(width, 3)))

    def _is_row(self, text: str, width: int) -> bool:
        cells = split_cells(text, self._separator)
        return len(cells) == width > 2 and all(map(is_cell, cells))

    def _names(self, line: Line, indent: int, width: int) -> list[str] | None:
        """The cells of the line if it heads the columns, from the table's left edge."""
        cells = self._split(line)
        if not labels.are_names(cells) or len(cells) <= indent:
            return None
        # R and pandas leave the corner out, but a title can be one word short of a row too.
        is_printed = line.text[0] == " " or all(map(_NUMBERED_NAME.fullmatch, cells))
        fits = len(cells) == width or (len(cells) == width - 1 and is_printed)
        return cells[indent:] if fits else None

    def _is_short(self, rows: Sequence[_Row], width: int) -> bool:
        """Whether the first row lacks a cell, and not as a printed header lacks its corner."""
        is_printed = rows[0].line.text[0] == " " or (self._separator.isspace() and len(rows) > 2)
        return len(rows[0].codes) < width and not is_printed

    def _rows(self, lines: Sequence[Line], progress: Progress) -> list[_Row]:
        if len(lines) > MAX_SIDE + 1:
            raise too_many("rows")
        rows = []
        for done, line in enumerate(lines):
            rows.append(self._row(line))
            progress(done / len(lines))
        return rows

    def _row(self, line: Line) -> _Row:
        text = line.text.strip(" ")
        codes = self._cells.plain_row(text, self._separator)
        indent, label = 0, text[:100].partition(self._separator)[0]
        if codes is None:
            cells = self._split(line) or [""]
            codes = self._cells.row(cells)
            indent = int((codes != EMPTY).argmax())
            label = cells[indent]
        if np.count_nonzero(codes != EMPTY) > MAX_SIDE + 1:
            raise too_many("columns")
        return _Row(line, codes, indent, label)

    def _grid(self, rows: Sequence[_Row], *, indexed: bool) -> Counts:
        """The rows as one array, without the index and the columns that are wholly empty."""
        if not rows:
            raise no_rows()
        left = min(row.indent for row in rows) + indexed
        first, width = f"Line {rows[0].line.number}", len(rows[0].codes)
        for row in rows:
            if len(row.codes) != width:
                raise ragged(f"Line {row.line.number}", len(row.codes), first, width)
        columns = np.arange(left, width)
        if not len(columns):
            raise SandsawError("The table has no column beside its index.")
        filled = np.zeros(len(columns), np.bool_)
        for row in rows:
            filled |= row.codes[left:] != EMPTY
        kept: slice | Counts = slice(left, None)
        if len(rows) > 1 and not filled.all():
            kept = columns = columns[filled]
            self._notes.add(f"Skipped the empty column {left + int(filled.argmin()) + 1}.")
        if self._separator in ",;\t" and all(map(self._ends_empty, rows)):
            self._notes.add(f"Skipped the empty column {width + 1}, at the end of each row.")
        for row in rows:
            if (position := first_fault(row.codes[kept])) is not None:
                column = int(columns[position])
                cell = (self._split(row.line) or [""])[column]
                raise cell_fault(f"Line {row.line.number}, column {column + 1}", cell, self._format)
        return np.stack([row.codes[kept] for row in rows])

    def _ends_empty(self, row: _Row) -> bool:
        end = row.line.source[max(row.line.start, row.line.end - 20) : row.line.end]
        return end.rstrip(' "').endswith(self._separator)

    def _split(self, line: Line) -> list[str]:
        return split_cells(line.text, self._separator)

    def _filled(self, line: Line) -> list[str]:
        return [cell for cell in self._split(line) if bare(cell)]


def _has_row_name(row: _Row) -> bool:
    """R quotes the name of a row, and none of its numbers."""
    return row.line.opening[0] == '"' and row.line.opening.count('"') == 2 and "," not in row.label
