"""Lines of numbers above the data that state its size, as in `3 4` above three rows of four."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from statistics import mode

from core.text.lines import SAMPLE_LINES, Line, filled_lines, quoted
from core.text.notes import Notes
from core.text.numbers import is_cell
from core.text.tables import has_word
from core.text.wrapping import PADDING, TRAILING_COMMENT, is_decoration

_MOST_LINES = 4
_NUMBERS = re.compile(r"\d{1,9}(?:(?:\s*[x×,;]\s*|\s+)\d{1,9}){0,3}")
_CELL = re.compile(r"[^\s,;|&\[\]{}()]+")


def without_size_lines(text: str, notes: Notes) -> str:
    """The text with those lines left blank, if they agree with what stands below them."""
    start = [line for line in islice(filled_lines(text), SAMPLE_LINES) if _holds_data(line)]
    stated: list[list[int]] = []
    for line in start[:_MOST_LINES]:
        content = TRAILING_COMMENT.sub("", line.opening).rstrip(PADDING).replace('"', "")
        if not _NUMBERS.fullmatch(content):
            break
        stated.append([int(number) for number in re.findall(r"\d+", content)])
    if not stated:
        return text
    # More rows than this cannot agree with what is stated.
    most = max(map(max, stated)) + _MOST_LINES + 1
    rows = list(islice(filter(_holds_data, filled_lines(text)), most))
    cells = [_CELL.findall(TRAILING_COMMENT.sub("", row.text)) for row in rows[:SAMPLE_LINES]]
    is_digits = bool(cells) and len(cells[-1]) == 1  # a lone cell is a row of digits
    widths = [len(row[0] if is_digits and len(row) == 1 else row) for row in cells]
    width = mode(widths[::-1])
    for count in range(min(len(stated), len(rows) - 2), 0, -1):
        # A line as wide as a row is one, unless it states the size all by itself.
        first = count - 1 if widths[count - 1] == width else 0
        if _is_size(stated[first:count], width, len(rows) - count):
            note_preamble(rows[:count], notes)
            top, end = rows[0].start, rows[count - 1].end
            return text[:top] + "\n" * text.count("\n", top, end) + text[end:]
    return text


def note_preamble(lines: Sequence[Line], notes: Notes) -> None:
    first, last = lines[0], lines[-1]
    which = f"line {first.number}, {quoted(first.opening)},"
    if len(lines) > 1:
        which = f"lines {first.number} to {last.number}"
    notes.add(f"Took {which} for a preamble that states the size, not for data.")


def _holds_data(line: Line) -> bool:
    text = line.opening[:300]
    if text[0].isdigit() or is_decoration(text):
        return text[0].isdigit() and not has_word(text.split()[0])
    return any(map(is_cell, _CELL.findall(TRAILING_COMMENT.sub("", text))))


def _is_size(stated: list[list[int]], width: int, height: int) -> bool:
    """Whether the two sides come first on a line or on two in a row, or a line is a lone count."""
    pairs = [line[:2] for line in stated if len(line) <= 3]
    pairs += [above + below for above, below in pairwise(stated)]
    has_both = [width, height] in pairs or [height, width] in pairs
    counts = [height, width * height] + [width] * (width > 1)  # or a column loses its first 1
    return has_both or any([count] in stated for count in counts)
