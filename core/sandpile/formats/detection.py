"""Telling which kind of text a pile is written in, and handing it to that kind's reader."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, part_of, tracked
from core.sandpile.formats import labels
from core.sandpile.formats.cells import SINK, UNREACHED, UNREACHED_NOTICE
from core.sandpile.formats.lists import ListReader, list_start
from core.sandpile.formats.tables import TableReader
from core.sandpile.model.any_board import Mask
from core.sandpile.model.checks import Counts
from core.sandpile.model.digits import read_digit_lines
from core.text.lines import (
    SAMPLE,
    SAMPLE_LINES,
    Line,
    grid_lines,
    line_at,
    no_rows,
    quoted,
    too_many,
)
from core.text.notes import Notes
from core.text.numbers import is_cell, number_in
from core.text.tables import numeric_lines, separator_of
from core.text.wrapping import PADDING, is_decoration, is_rule

_ASSIGNMENT = r"\s*+(?!```[a-w])(?>[\w ]++= *+)?+"  # ```text opens a code block, not a string
_STRING = re.compile(
    _ASSIGNMENT + r"""(?>[\w .]*+\(\s*+)?+(["'`])\1{0,2}+([\w\s\\/]++)\1{1,3}+[\s);]*+"""
)
_ONE_LINE = re.compile(r"\s*+([\dxX]\w*+(?>(?: ?/ ?|\\n)\w++)++)(?:\\n)?\s*+")
_JOINT = re.compile(r"""\\n["']\s*+\+?\s*+["']""")
_GROUP = r"[0-9]{2,}+"
_GROUPS = re.compile(rf"\s*+{_GROUP}(?>[ ,;|]++{_GROUP})++\s*+")
_SPACED_CELLS = re.compile(r"\w[ \t]++\w")
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=([,;|\t ])')
_COMMON_FACTOR = re.compile(r"\d\.0e[-+]\d+ \*|Common scale factor.*")
_OBJECTS = re.compile(r"""\s*+\[?\s*+\{\s*+["']?\w+["']?\s*+:""")
_SIZE_LINE = re.compile(r"\s*+(\d{1,5})(?: ?[x×, ] ?(\d{1,5}))? *+\n")
_CUT_SHORT = re.compile(
    r"(?<![^\s,;|&\[{])(?:\.{2,3}|[…⋮⋯⋱])(?![^\s,;|&\]}])|<<\d+>>|\[Array\]|\[ reached "
)

Cells = tuple[Counts, Mask | None, str]
"""What a reader found, before there is a board: the heights, the sinks and the format."""


def read_cells(text: str, format: str | None, notes: Notes, progress: Progress) -> Cells:
    try:
        return _read(text, format, notes, progress)
    except SandsawError:
        _refuse_cut_short(text)
        raise


def from_codes(codes: Counts, format: str, notes: Notes) -> Cells:
    """Split a reader's codes into heights and sinks."""
    if codes.min() >= 0:
        return codes, None, format
    if (codes == UNREACHED).any():
        notes.add(UNREACHED_NOTICE)
    sinks = codes == SINK
    return np.maximum(codes, 0), sinks if sinks.any() else None, format


def _read(text: str, format: str | None, notes: Notes, progress: Progress) -> Cells:
    if groups := _rows_in_groups(text):
        if format == "digits":
            text = groups
        elif format is None:
            notes.add("Read each number as a cell, not as a row of digits.", "digits")
    if format in (None, "digits") and (rows := _rows_in_strings(text)) is not None:
        return *read_digit_lines(grid_lines(rows), "Row", progress), "digits"
    if format is None and _OBJECTS.match(text, 0, SAMPLE) and not list_start(text):
        raise SandsawError(
            "This JSON holds objects, but a pile is a list of rows, such as [[1, 3], [0, 2]]. "
            'From pandas, write it with to_json(orient="values").'
        )
    if format in (None, "lists") and (start := list_start(text)) is not None:
        return from_codes(ListReader(text, notes).read(start, progress), "lists", notes)
    if format == "lists":
        raise SandsawError("The text holds no list of numbers in brackets.")
    every_line = grid_lines(text, part_of(progress, 0, 0.05))
    lines = [line for line in every_line if not is_decoration(line.text.strip())]
    rest = part_of(progress, 0.05, 1)
    if format == "semicolon-rows" or (not format and _is_semicolon_rows(lines)):
        return from_codes(ListReader(text, notes).read_bare(lines, rest), "semicolon-rows", notes)
    _refuse_rounded(lines)
    ruled = any(is_rule(line.opening) for line in every_line[1:SAMPLE_LINES])
    separator = _separator(text, lines, ruled)
    if format == "digits" or not (format or separator or _is_column(lines)):
        cells = _read_digits(lines, notes, rest)
    else:
        codes = TableReader(separator or " ", format, notes, ruled=ruled).read(lines, rest)
        cells = from_codes(codes, format or "table", notes)
    _note_halves(lines, len(cells[0]), notes)
    return cells


def _rows_in_strings(text: str) -> str | None:
    r"""The rows of `"13\n12"` or `13/12` as lines, or None for any other text."""
    opening = text[:SAMPLE]
    if _ONE_LINE.fullmatch(opening.rstrip("/\\ ")) and text.count("/") > MAX_SIDE:
        raise too_many("rows")
    if ("/" in opening or "\\n" in opening) and (found := _ONE_LINE.fullmatch(text)):
        return _as_lines(found[1])
    if set("\"'`").isdisjoint(opening):
        return None
    found = _STRING.fullmatch(_JOINT.sub(r"\\n", text) if "\\n" in opening else text)
    if found and not _SPACED_CELLS.search(found[2], 0, SAMPLE):
        return _as_lines(found[2])
    return None


def _rows_in_groups(text: str) -> str | None:
    """The rows of one line such as `130 121 322`, whose numbers are all equally long."""
    groups = re.findall(_GROUP, text) if len(text) < SAMPLE and _GROUPS.fullmatch(text) else []
    return "\n".join(groups) if len(set(map(len, groups))) == 1 else None


def _as_lines(rows: str) -> str:
    for written, meant in (("\\\n", ""), ("\\r", ""), ("\\n", "\n"), ("/", "\n")):
        rows = rows.replace(written, meant)
    return rows.lstrip("\n")


def _is_column(lines: Sequence[Line]) -> bool:
    """Whether lines of one cell each are numbers such as `3.0`, or digits under a name."""
    cells = [text.strip(PADDING) for text in numeric_lines(lines)]
    digit_rows = [cell for cell in cells if re.fullmatch(r"[\dxX]+", cell)]
    if digit_rows and len(set(map(len, cells))) == 1:
        return len(cells[0]) == 1 and labels.is_name(lines[0].opening.strip(PADDING))
    return len(digit_rows) < len(cells) and all(map(is_cell, cells))


def _is_semicolon_rows(lines: Sequence[Line]) -> bool:
    """Whether the text is one line such as `1 3 0; 1 2 1`. In `4,0;3,0` a part is one number."""
    first, _, rest = lines[0].opening.partition(";") if len(lines) == 1 else ("", "", "")
    cells = first.replace(",", " ").split()
    is_row = len(cells) > 1 and all(map(is_cell, cells)) and number_in(first) is None
    return is_row and bool(rest.strip(PADDING))


def _read_digits(lines: Sequence[Line], notes: Notes, progress: Progress) -> Cells:
    top = len(list(takewhile(labels.is_title, tracked(lines, lambda _: progress(0), 1))))
    if top == len(lines):
        raise no_rows(lines)
    labels.note_titles(lines[:top], notes)
    rows = [line.opening.strip(PADDING) for line in lines[top : top + SAMPLE_LINES]]
    could_be_column = all(row.isdigit() and len(row) < 11 and row[0] != "0" for row in rows)
    try:
        heights, sinks = read_digit_lines(lines[top:], "Line", progress, PADDING)
    except SandsawError as error:
        if could_be_column and len(set(map(len, rows))) > 1:
            hint = "If each line is one number, choose the format table."
            raise SandsawError(f"{error} {hint}") from None
        raise
    if could_be_column and heights.shape[1] == 2 and heights.max() > 3:
        notes.add("Read each digit as a cell, not each line as one number.", "table")
    if sinks is not None and (size := _size_line(lines[0].source)):
        notes.add(f"Read {size} as a row with a sink. If it is the pile's size, remove it.")
    return heights, sinks, "digits"


def _size_line(text: str) -> str | None:
    """The first line, quoted, if it is such as `3`, `3 3` or `3x3` and counts the lines below."""
    if size := _SIZE_LINE.match(text, 0, SAMPLE):
        below = len(grid_lines(text)) - 1
        if below > 1 and str(below) in size.groups():
            return quoted(size[0].strip())
    return None


def _separator(text: str, lines: Sequence[Line], ruled: bool) -> str:
    if declared := _DECLARED_SEPARATOR.match(text, 0, SAMPLE):
        return declared[1]
    is_markdown = ruled and bool(lines) and lines[-1].opening.startswith("|")
    return "|" if is_markdown else separator_of(lines)


def _note_halves(lines: Sequence[Line], height: int, notes: Notes) -> None:
    """Warn of a lone gap in the very middle of the rows, which may well part two piles."""
    numbers = [line.number for line in lines[-height:]]
    gaps = [at for at in range(1, height) if numbers[at] > numbers[at - 1] + 1]
    if height > 3 and gaps == [height / 2]:
        notes.add(f"Read the rows above and below line {numbers[gaps[0]] - 1} as one pile.")


def _refuse_rounded(lines: Sequence[Line]) -> None:
    for line in lines[:SAMPLE_LINES]:
        if _COMMON_FACTOR.fullmatch(line.opening):
            raise SandsawError(
                f"Line {line.number} scales numbers that were rounded for display. "
                "Print them in full with mat2str(A), or save them with writematrix."
            )


def _refuse_cut_short(text: str) -> None:
    """Explain a failure by the `...` of output that was too long to print, if there is one."""
    for start in (0, max(len(text) - SAMPLE, 0)):
        if cut := _CUT_SHORT.search(text, start, start + SAMPLE):
            line = line_at(text, cut.start())
            raise SandsawError(
                f'The output was cut short by "{cut[0].strip()}" on line {line}, so cells are '
                "missing. Print it whole: print(a.tolist()) in NumPy, print(df.to_string()) in "
                "pandas, write.csv(m) in R, JSON.stringify(rows) in JavaScript."
            ) from None
