"""Telling titles, size lines, header rows and index columns from data."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import mode

from core.text import R_LABEL, Notes, bare, has_word, is_cell, is_whole, number_in
from core.text.lines import SAMPLE_LINES, Line
from core.text.wrapping import stated_numbers, uncommented

LABEL_FORMATS = ("no-header", "header", "index", "header-and-index")
"""Which of a header row and an index column a table has."""

_BOTH = "Read the first row as a header and the first column as an index."
_MOST_SIZES = 4
_CELL = re.compile(r"[^\s,;|│&]+")
_PROMPT = re.compile(r">.*|[A-Za-z_]\w* *=[\s,;]*")
_MISTYPED = re.compile(r"[oilx\d]+|na|nan|n/a|inf|null|none|true|false|#.*[!?a]", re.IGNORECASE)
_PLACE_NAMES = ({"x", "y"}, {"i", "j"}, {"row", "col"}, {"row", "column"})
_INDEX_NAME = re.compile(
    r"\(?index\)?|idx|id|rows?|line|no\.?|nr\.?|y|y ?[/\\] ?x|unnamed: 0|\.\.\.1|#"
)


def is_title(line: Line) -> bool:
    """Whether the line holds a word, or is a prompt such as `>> A` or `A =`."""
    return has_word(line.opening[:300]) or bool(_PROMPT.fullmatch(line.opening))


def note_titles(titles: Sequence[Line], notes: Notes) -> None:
    worded = (line for line in titles if not _PROMPT.fullmatch(line.opening))
    notes.skipped([(line.number, line.opening) for line in worded], "as a title")


def without_size_lines(lines: list[Line], notes: Notes) -> list[Line]:
    """Without lines such as `3 4` that are unlike the rows below them, and state their size."""
    has_size = any(stated_numbers(line.opening) for line in lines[:SAMPLE_LINES])
    rows = [line for line in lines if not is_title(line)] if has_size else []
    cells = [_CELL.findall(uncommented(row.opening)) for row in rows[:SAMPLE_LINES]]
    is_digits = bool(cells) and len(cells[-1]) == 1  # a lone cell is a row of digits
    shapes = [(len(row), len(row[0] if is_digits and len(row) == 1 else row)) for row in cells]
    stated = list(takewhile(bool, (stated_numbers(row.opening) for row in rows[:_MOST_SIZES])))
    for count in range(min(len(stated), len(rows) - 2), 0, -1):
        usual = mode(shapes[::-1])
        # A line as wide as a row is one, unless it states the size all by itself.
        first = count - 1 if shapes[count - 1] == usual else 0
        is_unlike = set(shapes[:count]) != {usual}
        if is_unlike and is_size(stated[first:count], usual[1], len(rows) - count):
            notes.preamble([(row.number, row.opening) for row in rows[:count]])
            return [line for line in lines if line not in rows[:count]]
    return lines


def is_size(stated: list[list[int]], width: int, height: int) -> bool:
    """Whether the two sides come first on a line or on two in a row, or a line is a lone count."""
    pairs = [line[:2] for line in stated if len(line) <= 3]
    pairs += [above + below for above, below in pairwise(stated)]
    has_both = [width, height] in pairs or [height, width] in pairs
    counts = [height, width * height] + [width] * (width > 1)  # or a column loses its first 1
    return has_both or any([count] in stated for count in counts)


def is_name(cell: str) -> bool:
    """Whether the cell is a label rather than a number, mistyped or missing."""
    text = bare(cell)[:100]
    if R_LABEL.fullmatch(text) or _INDEX_NAME.fullmatch(text):
        return True
    return any(map(str.isalpha, text)) and not text[0].isdigit() and not _MISTYPED.fullmatch(text)


def are_names(cells: Sequence[str]) -> bool:
    """Whether the cells could head a table. Among other names, `x` is one too."""
    filled = [text for text in map(bare, cells) if text]
    if "=" in filled[-1:] or any(number_in(text) is not None for text in filled):
        return False
    return any(map(is_name, filled))


def under_names(header: Sequence[str], column: Sequence[str], width: int, notes: Notes) -> bool:
    """Whether the first `column` is an index, in a table `width` wide below a header of names."""
    corner = bare(header[0]) if len(header) == width else ""
    names = {bare(name).lower() for name in header}
    lists_places = width <= 3 and any(pair <= names for pair in _PLACE_NAMES)
    if lists_places:
        is_index = False
    elif not corner:
        is_sure = len(header) == width or all(bare(name)[-1:].isdigit() for name in header)
        is_index = _is_index(column) or (is_sure and width > 2)
    else:
        is_named = bool(_INDEX_NAME.fullmatch(corner.lower()))
        is_index = _are_labels(column) or (is_named and _counts_up(column))
    if is_index and width > 1:
        notes.add(_BOTH, *["header"] * bool(corner))
        return True
    notes.add("Read the first row as a header.", *["header-and-index"] * (not corner))
    if lists_places:
        others = ["points"] * (width == 3 and {"x", "y"} <= names)
        notes.add("Read the rows as cells. A list of places needs the header x,y,grains.", *others)
    _doubt_column(column, width, notes, "header-and-index")
    return False


def among_numbers(
    first: Sequence[str], column: Sequence[str], width: int, notes: Notes, *, ruled: bool
) -> str:
    """The label format of a table whose `first` row is numbers. `column` starts on the second.

    `ruled` says that a Markdown rule sets the first row off. A number in the corner means data:
    a pile's own first row and column may well count up.
    """
    corner = bare(first[0]) if len(first) == width else ""
    names = [cell for cell in first[len(first) == width :] if bare(cell)]
    has_corner = width - len(first) in (0, 1) and (not corner or is_name(corner))
    if has_corner and _counts_up(names) and _is_index(column):
        notes.add(_BOTH)
        return "header-and-index"
    whole_column = [corner, *column]
    if _are_labels(whole_column) and column and width > 1:
        notes.add("Read the first column as an index.")
        return "index"
    if column and ruled and _counts_up(first):
        notes.add("Read the first row as a header.", "no-header")
        _doubt_column(column, width, notes, "header-and-index")
        return "header"
    if column and _looks_counted(first, from_zero=2):
        both = ["header-and-index"] * _counts_up(column)
        notes.add("The first row counts up like a header, but was read as data.", "header", *both)
    elif width == 2 <= len(column) and {*map(bare, first)} == {"2", str(len(column))}:
        notes.add("The first row could be the pile's size, but was read as data.", "header")
    _doubt_column(whole_column, width, notes, "index")
    return "no-header"


def _doubt_column(column: Sequence[str], width: int, notes: Notes, alternative: str) -> None:
    if width > 1 and _looks_counted(column, from_zero=3):
        notes.add("The first column counts up like an index, but was read as data.", alternative)


def _looks_counted(cells: Sequence[str], from_zero: int) -> bool:
    """Whether the cells count from 0 or 1 for long enough to be worth a notice."""
    least = {"0": from_zero, "1": 4}.get(bare(cells[0])) if cells else None
    return least is not None and len(cells) >= least and _counts_up(cells)


def _is_index(column: Sequence[str]) -> bool:
    return _counts_up(column) or _counts_up(column[::-1]) or _are_labels(column)


def _are_labels(column: Sequence[str]) -> bool:
    distinct = 0 < len(set(column)) == len(column)
    return distinct and not any(map(is_cell, column)) and is_name(column[0])


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether each is one more than the last. A short run has to start at 0 or 1."""
    start = number_in(cells[0]) if cells else None
    if start is None or not is_whole(start) or (len(cells) < 3 and start not in (0, 1)):
        return False
    return all(a is not None and a + 1 == b for a, b in pairwise(map(number_in, cells)))
