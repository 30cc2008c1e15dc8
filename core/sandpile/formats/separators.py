"""What divides the cells of a line."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from core.base.limits import MAX_SIDE
from core.sandpile.formats.cells import bare, is_cell
from core.sandpile.formats.lines import Line, has_word, too_many

PADDING = " \t\xa0,;|\"'`"
"""What spreadsheets and Markdown put around a line's cells."""

SAMPLE_LINES = 60

_MOST_CELLS = 2 * MAX_SIDE  # leaves room for labels and empty columns
_QUOTED = re.compile(r'"[^"]*"')
_R_LABEL = re.compile(r"\[(?:,\d+|\d+,)\]")
_TOKEN = re.compile(r"[^\s,;|&]+")
_SPACED_CELL = re.compile(r'"[^"]*"|\S+')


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
            cells = _quoted_cells(text, separator) or cells
    if len(cells) > _MOST_CELLS:
        raise too_many("columns")
    while cells and not bare(cells[-1]):
        cells.pop()
    return cells


def _quoted_cells(text: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _is_numeric(text: str) -> bool:
    tokens = _TOKEN.findall(_R_LABEL.sub("r", text).strip(PADDING))
    return 0 < len(tokens) <= 2 * sum(map(is_cell, tokens))


def _separator(text: str) -> str:
    text = _QUOTED.sub("0", _R_LABEL.sub("r", text)).strip(PADDING)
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
