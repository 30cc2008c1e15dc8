"""Tables: what divides the cells of a line, and the cells themselves."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, tracked
from core.text.lines import SAMPLE_LINES, Line, line_at, too_many
from core.text.numbers import bare, is_cell
from core.text.wrapping import FENCE, PADDING

LINE = re.compile(r"[^\n]*+\n|[^\n]++")
R_LABEL = re.compile(r"\[(?:,\d+|\d+,)\]")

_MOST_CELLS = 2 * MAX_SIDE  # leaves room for labels and empty columns
_QUOTED = re.compile(r'"[^"]*"')
_TOKEN = re.compile(r"[^\s,;|&]+")
_SPACED_CELL = re.compile(r'"[^"]*"|\S+')
_LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]{2,}")
# Letters that get typed for digits, a cross, and what programs print for a missing number.
_NOT_A_WORD = re.compile(r"[oilx]+|na|nan|inf|null|none|true|false", re.IGNORECASE)
_END = "\0"


def has_word(text: str) -> bool:
    return any(not _NOT_A_WORD.fullmatch(run[0]) for run in _LETTERS.finditer(text))


def numeric_lines(lines: Sequence[Line]) -> list[str]:
    """The openings of those among the first lines that are at least half numbers."""
    openings = [line.opening[:300] for line in lines[:SAMPLE_LINES]]
    return [text for text in openings if _is_numeric(text)]


def separator_of(lines: Sequence[Line]) -> str:
    """The separator that most rows use: " " for any space, and "" if rows have one cell."""
    votes: Counter[str] = Counter()
    for text in numeric_lines(lines):
        votes[_separator(text)] += 1 if has_word(text) else SAMPLE_LINES
    # One short row must not outvote a full one.
    return max(votes, key=lambda mark: (votes[mark], mark != ""), default="")


def split_cells(text: str, separator: str) -> list[str]:
    """The cells up to the last that is filled. Empty ones before it keep their places."""
    text = text.rstrip(" \t\xa0\\;" + separator)
    if separator == "|":
        text = text.lstrip().removeprefix("|")
    if separator == " " or (separator == "\t" and "\t" not in text):
        quotes = '"' in text and text.count('"') <= 2 * _MOST_CELLS
        cells = _SPACED_CELL.findall(text) if quotes else text.split(None, _MOST_CELLS)
    else:
        cells = text.split(separator, _MOST_CELLS)
        if '"' in text and len(cells) <= _MOST_CELLS:
            with suppress(csv.Error):
                cells = next(csv_reader([text], separator, strict=True))
    if len(cells) > _MOST_CELLS:
        raise too_many("columns")
    while cells and not bare(cells[-1]):
        cells.pop()
    return cells


def csv_reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def csv_rows(
    text: str, start: int, separator: str, progress: Progress
) -> Iterator[tuple[int, list[str]]]:
    """The line and the cells of each row from the offset `start` on. A cell may span lines."""
    lines = tracked((line[0] for line in LINE.finditer(text, start)), progress, text.count("\n"))
    # An open quotation mark swallows the rest of the file, and with it this last line.
    reader = csv_reader(chain(lines, [_END]), separator)
    line = first = line_at(text, start)
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            if len(cells) != 1 or not FENCE.fullmatch(cells[0].strip()):
                yield line, cells
            line = first + reader.line_num
    raise SandsawError(f"Line {line}: a quotation mark is never closed, or a cell is too long.")


def _is_numeric(text: str) -> bool:
    tokens = _TOKEN.findall(R_LABEL.sub("r", text).strip(PADDING))
    return 0 < len(tokens) <= 2 * sum(map(is_cell, tokens))


def _separator(text: str) -> str:
    text = _QUOTED.sub("0", R_LABEL.sub("r", text)).strip(PADDING)
    for mark in "|&;":
        if mark in text:
            return mark
    if re.search(r",\s|\s,", text):
        return ","
    if "\t" in text:
        return "\t"
    if "," in text and not (" " in text and _is_spaced_decimals(text)):
        return ","
    return " " if len(text.split()) > 1 else ""


def _is_spaced_decimals(text: str) -> bool:
    """Whether this is like `1,0 3,0`. Its ends may be a label and a cell cut in two."""
    parts = text.split()
    return is_cell(parts[0]) and all(map(is_cell, parts[1:-1])) and parts[-1].count(",") < 2
