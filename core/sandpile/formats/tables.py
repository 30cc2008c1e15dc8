"""Tables: one number to a cell, perhaps with labels, or printed in several blocks of columns."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, takewhile
from statistics import multimode
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import part_of
from core.sandpile.formats import labels
from core.sandpile.formats.cells import EMPTY, CellReader, CellRows, cell_fault, first_fault
from core.sandpile.model.checks import Counts
from core.text import Notes, Table, TextSource, is_cell
from core.text.lines import SAMPLE_LINES, Line, no_rows, quoted, ragged, too_many
from core.text.wrapping import is_rule

_NUMBERED_NAME = re.compile(r'".*|.*\d\]?')
_CAPTION = re.compile(r"Columns? (\d{1,9})(?: (?:through|and) (\d{1,9}))?:?")


class _Row(NamedTuple):
    """`indent` empty cells come first, and then `label`, as it is written."""

    line: Line
    codes: Counts
    indent: int
    label: str


def headed_rows(
    source: TextSource, heading_among: Callable[[list[Line]], Callable[[Line], bool]]
) -> tuple[list[Line], list[Line]]:
    """The lines of titles and names, and the rows below them."""
    notes = source.notes
    if source.has(r"^ *(?:\d\.0e[-+]\d+ \*|Common scale factor.*) *$"):
        raise SandsawError(
            "These numbers were scaled and rounded for display. "
            "Print them in full with mat2str(A), or save them with writematrix."
        )
    lines = labels.without_size_lines(source.table.lines(part_of(source.progress, 0, 0)), notes)
    above = list(takewhile(heading_among(lines), source.each(lines)))
    if not (rows := lines[len(above) :]):
        first = [f" of numbers; line {x.number} is {quoted(x.opening)}" for x in above[:1]]
        raise SandsawError(f"There are no rows{''.join(first)}.")
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    if len(rows) > 3 and gaps == [len(rows) / 2]:  # a lone gap in the middle may part two piles
        notes.add(f"Read the rows above and below line {rows[gaps[0]].number - 1} as one pile.")
    return above, rows


def read_table(source: TextSource, cells: CellReader) -> CellRows:
    table = source.table
    above, lines = headed_rows(source, partial(_heading_among, table))
    is_spaced = table.separator in (" ", "")
    if is_spaced and above and _CAPTION.fullmatch(above[-1].opening):
        grid = _joined(_captioned_blocks([above[-1], *lines]), source, cells, indexed=False)
    elif is_spaced and (blocks := _headed_blocks(above[-1:] + lines) or _headed_blocks(lines)):
        grid = _joined(blocks, source, cells, indexed=True)
    else:
        grid = _labelled(above, _rows(lines, source, cells), source, cells)
    is_one_row = table.separator == ";" and len(lines) == 1
    cells.judge_marks(table.text, *["semicolon-rows"] * is_one_row)
    return grid


def _heading_among(table: Table, lines: list[Line]) -> Callable[[Line], bool]:
    def filled(line: Line) -> list[str]:
        return [cell for cell in table.split(line.text) if cell]

    def is_heading(line: Line) -> bool:
        cells = filled(line)
        if labels.are_names(cells) and (len(cells) > 1 or width <= 2):
            return True
        if not labels.is_title(line):
            return False
        # A word among a row's worth of numbers is a label or a mistake, not a title.
        numbers = sum(map(is_cell, cells))
        words = len(cells) - numbers
        fills_row = len(cells) == width and numbers >= words + (table.separator in (" ", ""))
        return not (fills_row or (words == 1 and numbers >= max(width, 3)))

    width = max(multimode(len(filled(line)) for line in lines[:SAMPLE_LINES][-5:]), default=0)
    return is_heading


def _labelled(
    above: list[Line], rows: list[_Row], source: TextSource, cells: CellReader
) -> CellRows:
    table, notes, first = source.table, source.notes, rows[0]
    below = rows[1:] or rows
    indent, width = min(row.indent for row in below), len(below[0].codes)
    names = _names(table, above[-1], indent, len(first.codes)) if above else []
    labels.note_titles(above[:-1] if names else above, notes)
    notes = notes if cells.holds_grains else Notes()  # a matrix is square, which leaves no doubt
    column = [row.label if row.indent == indent else "" for row in rows]
    top = table.split(first.line.text)[indent:]
    # A printed header lacks its corner, but a row may be a cell short by mistake.
    is_printed = first.line.text[0] == " " or (table.separator.isspace() and len(rows) > 2)
    if cells.format in labels.LABEL_FORMATS:
        found = cells.format
    elif names:
        found = "index" if labels.under_names(names, column, len(top), notes) else "header"
    elif width > 1 and all(map(_has_row_name, rows)):
        notes.add("Read the first column as an index.", "no-header")
        found = "index"
    elif first.indent < indent or (len(first.codes) < width and not is_printed):
        found = "no-header"
    else:
        ruled = any(is_rule(line.strip()) for line in table.text[:2000].split("\n")[1:])
        found = labels.among_numbers(top, column[1:], width - indent, notes, ruled=ruled)
    skipped, indexed = found.startswith("header") and not names, found.endswith("index")
    codes = _stacked(rows[skipped:], source, cells, indexed=indexed)
    columns = (top if skipped else names)[-codes.shape[1] :]
    return CellRows(codes, cells.format or "table", column[skipped:] if indexed else (), columns)


def _names(table: Table, line: Line, indent: int, width: int) -> list[str]:
    """The cells of the line if it heads the columns, from the table's left edge."""
    cells = table.split(line.text)
    # R and pandas leave the corner out, but a title can be one word short of a row too.
    is_printed = line.text[0] == " " or all(map(_NUMBERED_NAME.fullmatch, cells))
    fits = len(cells) == width or (len(cells) == width - 1 and is_printed)
    return cells[indent:] if fits and labels.are_names(cells) else []


def _has_row_name(row: _Row) -> bool:
    """R quotes the name of a row, and none of its numbers."""
    return row.line.opening[0] == '"' and row.line.opening.count('"') == 2 and "," not in row.label


def _rows(lines: Sequence[Line], source: TextSource, reader: CellReader) -> list[_Row]:
    if len(lines) > MAX_SIDE + 1:
        raise too_many("rows")
    rows, separator = [], source.table.separator or " "
    for line in lines:
        text = line.text.strip(" ")
        codes, indent, label = reader.plain_row(text, separator), 0, text[:100].split(separator)[0]
        if codes is None:
            codes = reader.row(cells := source.table.split(text) or [""])
            label = cells[indent := int((codes != EMPTY).argmax())]
        if np.count_nonzero(codes != EMPTY) > MAX_SIDE + 1:
            raise too_many("columns")
        rows.append(_Row(line, codes, indent, label))
        source.progress(line.end / len(line.source))
    return rows


def _stacked(
    rows: Sequence[_Row], source: TextSource, reader: CellReader, *, indexed: bool
) -> Counts:
    """The rows as one array, without the index and the columns that are wholly empty."""
    if not rows:
        raise no_rows()
    left, width = min(row.indent for row in rows) + indexed, max(len(row.codes) for row in rows)
    separator, filled, padded = source.table.separator, np.zeros(width, np.bool_), []
    ends = (row.line.text[-20:].rstrip(' "') for row in rows)
    ends_empty = [separator in (",", ";", "\t") and end.endswith(separator) for end in ends]
    for row, is_open in zip(rows, ends_empty, strict=True):
        lacking = (width - len(row.codes)) * is_open
        padded.append(np.append(row.codes, [EMPTY] * lacking) if lacking else row.codes)
        if len(padded[-1]) != len(padded[0]):
            first = f"Line {rows[0].line.number}"
            raise ragged(f"Line {row.line.number}", len(row.codes), first, len(padded[0]))
        filled[: len(row.codes)] |= row.codes != EMPTY
    if not filled[left:].any():
        raise SandsawError("The table has no column beside its index.") if indexed else no_rows()
    kept: slice | Counts = slice(left, None)
    if len(rows) > 1 and not filled[left:].all():
        kept = np.flatnonzero(filled[left:]) + left
        source.notes.add(f"Skipped the empty column {left + int(filled[left:].argmin()) + 1}.")
    if all(ends_empty):
        source.notes.add(f"Skipped the empty column {width + 1}, at the end of each row.")
    for row, codes in zip(rows, padded, strict=True):
        if (position := first_fault(codes[kept])) is not None:
            column = int(np.arange(width)[kept][position])
            cell = "".join(source.table.split(row.line.text)[column : column + 1])
            raise cell_fault(f"Line {row.line.number}, column {column + 1}", cell, reader.format)
    return np.stack([codes[kept] for codes in padded])


def _captioned_blocks(lines: list[Line]) -> list[list[Line]]:
    """MATLAB and Octave put "Columns 1 through 13" above each block."""
    blocks, due = list[list[Line]](), 1
    for line in lines:
        if caption := _CAPTION.fullmatch(line.opening):
            if int(caption[1]) != due:
                problem = f"starts at column {caption[1]}, but column {due} should come next"
                raise SandsawError(f"Line {line.number} {problem}.")
            blocks.append([])
            due = int(caption[2] or caption[1]) + 1
        blocks[-1].append(line)
    return blocks


def _headed_blocks(lines: list[Line]) -> list[list[Line]]:
    """R and pandas repeat the index, under a header of names or numbers that is one cell short."""
    widths = [len(line.text.rstrip("\\ ").split()) for line in lines[:2]]
    if len(lines) < 4 or widths[0] + 1 != widths[1]:
        return []
    widths = [len(line.text.rstrip("\\ ").split()) for line in lines]
    starts = [at for at, (above, below) in enumerate(pairwise(widths)) if above + 1 == below]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    indexes = {tuple(line.opening.split(None, 1)[0] for line in block[1:]) for block in blocks}
    return blocks if len(blocks) > 1 == len(indexes) else []


def _joined(
    blocks: list[list[Line]], source: TextSource, cells: CellReader, *, indexed: bool
) -> CellRows:
    parts, width = [], 0
    for heading, *lines in blocks:
        if len(lines) + 1 != len(blocks[0]):
            raise SandsawError(
                f"The block of columns at line {heading.number} has a height of {len(lines):,}; "
                f"the first block has {len(blocks[0]) - 1:,}."
            )
        parts.append(_stacked(_rows(lines, source, cells), source, cells, indexed=indexed))
        if (width := width + parts[-1].shape[1]) > MAX_SIDE:
            raise too_many("columns")
    return CellRows(np.hstack(parts), cells.format or "table")
