"""Telling which kind of text a pile is written in, and handing it to that kind's reader."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.board import Mask
from core.sandpile.checks import Counts
from core.sandpile.formats import labels
from core.sandpile.formats.cells import SINK, UNREACHED, UNREACHED_NOTICE, is_cell, number_in
from core.sandpile.formats.digits import read_digit_lines
from core.sandpile.formats.lines import COMMENT, SAMPLE, Line, filled_lines, no_rows, quoted
from core.sandpile.formats.lists import ListReader, list_start
from core.sandpile.formats.notes import Notes
from core.sandpile.formats.separators import PADDING, SAMPLE_LINES, numeric_lines, separator_of
from core.sandpile.formats.strings import rows_in_groups, rows_in_strings
from core.sandpile.formats.tables import TableReader

_DECORATION = re.compile(
    rf"{COMMENT.pattern}|```\w*|>[>\s]*|sep=.?[,;\t]*"
    r"|\\(?:begin|end|hline|toprule|midrule|bottomrule)\b[^&]*|\$\$|\\[\[\]]"
    r"|\[\d+ rows x \d+ columns\]"
)
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=([,;|\t ])')
_COMMON_FACTOR = re.compile(r"\d\.0e[-+]\d+ \*|Common scale factor.*")
_OBJECTS = re.compile(r"""\s*+\[?\s*+\{\s*+["']?\w+["']?\s*+:""")
_SIZE_LINE = re.compile(r"\s*+(\d{1,5})(?: ?[x×, ] ?(\d{1,5}))? *+\n")
_BOXES = str.maketrans("│┃─━═┌┬┐├┼┤└┴┘╒╤╕╞╪╡╘╧╛┏┳┓┡╇┩", "||---" + "+" * 24)
_CUT_SHORT = re.compile(
    r"(?<![^\s,;|&\[{])(?:\.{2,3}|[…⋮⋯⋱])(?![^\s,;|&\]}])|<<\d+>>|\[Array\]|\[ reached "
)


class Cells(NamedTuple):
    """What a reader found, before there is a board."""

    heights: Counts
    sinks: Mask | None
    format: str


def read_text(text: str, format: str | None, notes: Notes, progress: Progress) -> Cells:
    try:
        return _read(_without_boxes(text), format, notes, progress)
    except SandsawError as error:
        _refuse_cut_short(text)
        if size := _size_line(text):
            raise SandsawError(
                f"{error} If {quoted(size)} is the pile's size, remove it."
            ) from None
        raise


def from_codes(codes: Counts, format: str, notes: Notes) -> Cells:
    """Split a reader's codes into heights and sinks."""
    if codes.min() >= 0:
        return Cells(codes, None, format)
    if (codes == UNREACHED).any():
        notes.add(UNREACHED_NOTICE)
    sinks = codes == SINK
    return Cells(np.maximum(codes, 0), sinks if sinks.any() else None, format)


def _read(text: str, format: str | None, notes: Notes, progress: Progress) -> Cells:
    if groups := rows_in_groups(text):
        if format == "digits":
            text = groups
        elif format is None:
            notes.add("Read each number as a cell, not as a row of digits.", "digits")
    if format in (None, "digits") and (rows := rows_in_strings(text)) is not None:
        return Cells(*read_digit_lines(filled_lines(rows, no_progress), "Row", progress), "digits")
    if format is None and _OBJECTS.match(text, 0, SAMPLE) and not list_start(text):
        raise SandsawError(
            "This JSON holds objects, but a pile is a list of rows, such as [[1, 3], [0, 2]]. "
            'From pandas, write it with to_json(orient="values").'
        )
    if format in (None, "lists") and (start := list_start(text)) is not None:
        return from_codes(ListReader(text, notes).read(start, progress), "lists", notes)
    if format == "lists":
        raise SandsawError("The text holds no list of numbers in brackets.")
    every_line = filled_lines(text, part_of(progress, 0, 0.05))
    lines = [line for line in every_line if not _is_decoration(line)]
    rest = part_of(progress, 0.05, 1)
    if format == "semicolon-rows" or (not format and _is_semicolon_rows(lines)):
        return from_codes(ListReader(text, notes).read_bare(lines, rest), "semicolon-rows", notes)
    _refuse_rounded(lines)
    ruled = any(_is_rule(line.opening) for line in every_line[1:SAMPLE_LINES])
    separator = _separator(text, lines, ruled)
    if format == "digits" or not (format or separator or _is_column(lines)):
        cells = _read_digits(lines, notes, rest)
    else:
        codes = TableReader(separator or " ", format, notes, ruled=ruled).read(lines, rest)
        cells = from_codes(codes, format or "table", notes)
    _note_halves(lines, len(cells.heights), notes)
    return cells


def _is_decoration(line: Line) -> bool:
    """Whether the line is a comment, a rule, a row of empty cells or the like."""
    opening = line.opening
    if opening[:1].isdigit():
        return False
    is_empty = not opening.strip(PADDING) and not line.text.strip(PADDING).strip()
    return is_empty or _is_rule(opening) or bool(_DECORATION.fullmatch(opening))


def _is_rule(text: str) -> bool:
    return not text.strip("-|:+= ") and ("---" in text or "===" in text or {"-", "|"} <= set(text))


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
    top = labels.title_count(lines, progress)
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
        notes.add(f"Read {quoted(size)} as a row with a sink. If it is the pile's size, remove it.")
    return Cells(heights, sinks, "digits")


def _size_line(text: str) -> str | None:
    """The first line, if it is such as `3`, `3 3` or `3x3` and counts the lines below it."""
    if size := _SIZE_LINE.match(text, 0, SAMPLE):
        below = len(filled_lines(text, no_progress)) - 1
        if below > 1 and str(below) in size.groups():
            return size[0].strip()
    return None


def _without_boxes(text: str) -> str:
    """Tables drawn with box characters, as by `console.table`, become Markdown."""
    return text.translate(_BOXES) if "│" in text[:SAMPLE] else text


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
            line = text.count("\n", 0, cut.start()) + 1
            raise SandsawError(
                f'The output was cut short by "{cut[0].strip()}" on line {line}, so cells are '
                "missing. Print it whole: print(a.tolist()) in NumPy, print(df.to_string()) in "
                "pandas, write.csv(m) in R, JSON.stringify(rows) in JavaScript."
            ) from None
