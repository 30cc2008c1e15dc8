"""Lines of numbers above the data that state its size, as in `3 4` above three rows of four."""

import re
from collections.abc import Sequence
from itertools import islice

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
        content = TRAILING_COMMENT.sub("", line.opening).rstrip(PADDING).lstrip('"')
        if not _NUMBERS.fullmatch(content):
            break
        stated.append([int(number) for number in re.findall(r"\d+", content)])
    if not stated:
        return text
    rows = [line for line in filled_lines(text) if _holds_data(line)]
    width = _width(rows[-1])
    for count in range(min(len(stated), len(rows) - 2), 0, -1):
        # A line as wide as a row is one, unless it states the size all by itself.
        first = count - 1 if _width(rows[count - 1]) == width else 0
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
    if is_decoration(text):
        return False
    text = TRAILING_COMMENT.sub("", text)
    cells = _CELL.findall(text)
    return any(map(is_cell, cells)) or (
        bool(cells) and cells[0][0].isdigit() and not has_word(text)
    )


def _width(line: Line) -> int:
    cells = _CELL.findall(TRAILING_COMMENT.sub("", line.text))
    return len(cells[0]) if len(cells) == 1 else len(cells)  # a lone cell is a row of digits


def _is_size(stated: list[list[int]], width: int, height: int) -> bool:
    """Whether the lines give both sides, or one of them is a lone count of the rows or cells."""
    numbers = [number for line in stated for number in line]
    has_both = {width, height} <= set(numbers) and numbers.count(height) > (width == height)
    return has_both or [height] in stated or [width * height] in stated
