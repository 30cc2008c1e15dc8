r"""A digit to a cell: on lines of their own, or in one string such as `13/02` or `"13\n02"`."""

import re
from itertools import takewhile

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.formats import labels
from core.sandpile.formats.cells import SINK, CellReader, CellRows
from core.sandpile.formats.tables import headed_rows
from core.sandpile.model.digits import read_digit_lines
from core.text import PADDING, TextSource, is_cell, is_decoration, stated_numbers
from core.text.lines import SAMPLE, SAMPLE_LINES, Line, filled_lines, grid_lines, quoted, too_many
from core.text.tables import is_numeric

_STRING = re.compile(
    r"\s*+(?!```[a-w])(?>[\w ]++= *+)?+"  # ```text opens a code block, not a string
    r"""(?>[\w .]*+\(\s*+)?+(["'`])\1{0,2}+(?P<rows>[\w\s\\/]++)\1{1,3}+[\s);]*+"""
)
_ONE_LINE = re.compile(r"\s*+(?P<rows>[\dxX]\w*+(?>(?: ?/ ?|\\n)\w++)++)(?:\\n)?\s*+")
_CODE = re.compile(r"""[=(/\\]|^\s*["'`]""")
_JOINT = re.compile(r"""\\n["']\s*+\+?\s*+["']""")
_GROUPS = re.compile(r"\s*+[0-9]{2,}+(?>[ ,;|]++[0-9]{2,}+)++\s*+")
_SPACED_CELLS = re.compile(r"\w[ \t]++\w")


def is_string(source: TextSource) -> bool:
    return _rows_in_string(source) is not None


def is_digits(source: TextSource) -> bool:
    """Whether each line is one cell, and they are not numbers such as `3.0`, or under a name."""
    sample = source.table.sample
    cells = [text.strip(PADDING) for text in sample if is_numeric(text)]
    rows = [cell for cell in cells if re.fullmatch(r"[\dxX]+", cell)]
    if source.table.separator or _is_sheet_column(source):
        return False
    if rows and len(set(map(len, cells))) == 1:
        return len(cells[0]) > 1 or not labels.is_name(sample[0].strip(PADDING))
    return len(rows) == len(cells) or not all(map(is_cell, cells))


def may_be_digits(source: TextSource) -> bool:
    return bool(_groups(source.text)) or _is_sheet_column(source)


def read_digits(source: TextSource, cells: CellReader) -> CellRows:
    if (string := _rows_in_string(source) or "\n".join(_groups(source.text))).strip():
        lines, unit = grid_lines(string), "Row"
    else:
        titles, lines = headed_rows(source, lambda _: labels.is_title)
        labels.note_titles(titles, source.notes)
        unit = "Line"
    rows = [line.opening.strip(PADDING) for line in lines[:SAMPLE_LINES]]
    may_be_column = unit == "Line" and all(re.fullmatch(r"[1-9]\d{0,9}", row) for row in rows)
    try:
        heights, sinks = read_digit_lines(lines, unit, source.progress, PADDING)
    except SandsawError as error:
        raise SandsawError(str(error), *[Alternative("format", "table")] * may_be_column) from None
    if may_be_column and heights.shape[1] == 2 and heights.max() > 3:
        source.notes.add("Read each digit as a cell, not each line as one number.", "table")
    codes = heights.view(np.int8)
    if sinks is not None:
        codes[sinks] = SINK
        if len(lines) > 2 and len(lines) - 1 in stated_numbers(rows[0]):
            advice = "If it is the pile's size, remove it."
            source.notes.add(f"Read {quoted(rows[0])} as a row with a sink. {advice}")
    return CellRows(codes, "digits")


def _rows_in_string(source: TextSource) -> str | None:
    text, head, titles = source.text, source.head, list[Line]()
    if text == head:  # a short one may stand below titles and among comments
        lines = filled_lines(source.table.text)
        kept = [x for x in lines if not (x.opening.strip("\"'") and is_decoration(x.opening))]
        titles = [*takewhile(lambda x: labels.is_title(x) and not _CODE.search(x.text), kept)]
        text = "\n".join(line.text for line in kept[len(titles) :])
    if _ONE_LINE.fullmatch(head.rstrip("/\\ ")) and text.count("/") > MAX_SIDE:
        raise too_many("rows")
    found = _ONE_LINE.fullmatch(text) if "/" in head or "\\n" in head else None
    if not found and source.has("[\"'`]"):
        found = _STRING.fullmatch(_JOINT.sub(r"\\n", text) if "\\n" in head else text)
    if not found or (found.re is _STRING and _SPACED_CELLS.search(found["rows"], 0, SAMPLE)):
        return None
    labels.note_titles(titles, source.notes)
    rows = found["rows"].replace("\\\n", "").replace("\\r", "")
    return rows.replace("\\n", "\n").replace("/", "\n").lstrip("\n")


def _groups(text: str) -> list[str]:
    """The rows of one line such as `130 121 322`, whose numbers are all equally long."""
    groups = re.findall("[0-9]+", text) if len(text) < SAMPLE and _GROUPS.fullmatch(text) else []
    return groups if len(set(map(len, groups))) == 1 else []


def _is_sheet_column(source: TextSource) -> bool:
    """Unlike the lines of a text, a lone column holds numbers, unless one starts with a zero."""
    is_lone = source.is_sheet and "\t" not in source.head
    return is_lone and bool(source.has(r"^\d\d+$")) and not source.has(r"^0\d+$")
