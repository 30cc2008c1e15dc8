"""A text as rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, takewhile
from operator import not_
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, no_progress, tracked
from core.text.lines import SAMPLE, SAMPLE_LINES, Line, filled_lines, grid_lines, too_many
from core.text.numbers import bare, is_cell
from core.text.wrapping import PADDING, is_decoration

R_LABEL = re.compile(r"\[(?:,\d+|\d+,)\]")

_LINE = re.compile(r"[^\n]*+\n|[^\n]++")
_MOST_CELLS = 2 * MAX_SIDE  # leaves room for labels and empty columns
_MOST_PARTS = 30  # of one cell in brackets
_HEAD_ROWS = 500
_DECLARED = re.compile(r'\s*"?sep=([,;|\t ])')
_ENCLOSED = re.compile(rf'"[^"]*"|\([^()]*\)|\{{.*\}}|{R_LABEL.pattern}')
_TOKEN = re.compile(r"[^\s,;|│&]+")
_SPACED_CELL = re.compile(r'"[^"]*"|\S+')
_PLAIN = re.compile(r"[\w.]++(?>[ \t,;][\w.]++){1,9}")
_LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]{2,}")
# Letters that get typed for digits, a cross, and what programs print for a missing number.
_NOT_A_WORD = re.compile(r"[oilx]+|na|nan|inf|null|none|true|false", re.IGNORECASE)
_END = "\0"


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str


class Table:
    """`separator` is " " for any space, and "" if a line is one cell. By default the lines vote."""

    def __init__(self, text: str, separator: str | None = None) -> None:
        self.text = text
        lines = (line.opening[:300] for line in islice(filled_lines(text), _HEAD_ROWS))
        self.sample = list(islice((x for x in lines if not is_decoration(x)), SAMPLE_LINES))
        """How the first lines start, apart from comments and rules."""
        declared = _DECLARED.match(text, 0, SAMPLE)
        self.separator = declared[1] if declared else separator or _voted(self.sample)
        self.separator = self.separator or _staggering(text[:SAMPLE])

    @cached_property
    def head(self) -> list[Row]:
        """The first rows, which tell what kind of table this is."""
        rows: list[Row] = []
        start = self.text[:SAMPLE].rpartition("\n")[0] if len(self.text) > SAMPLE else self.text
        with suppress(SandsawError):  # the reader that claims the table will meet it again
            rows += islice(Table(start, self.separator).rows(), _HEAD_ROWS)
        return rows

    def rows(self, progress: Progress = no_progress) -> Iterator[Row]:
        """The data: no comments or rules, no space around a cell, and no empty margin."""
        lines = (line for line in self.text[:2000].split("\n") if not is_decoration(line.strip()))
        first = filter(None, map(self.split, lines))
        margin = min((len([*takewhile(not_, cells)]) for cells in first), default=0)
        for row in self.records(progress, mark := self.separator or " ", comments=False):
            if _PLAIN.fullmatch(row.text) and row.cells[1:] and mark.join(row.cells) == row.text:
                yield row
            elif cells := self._tidied(row.cells, row.text):
                yield Row(row.line, cells if any(cells[:margin]) else cells[margin:], row.text)

    def lines(self, progress: Progress) -> list[Line]:
        """The rows before they are split, if they are no more than a grid can have."""
        return [x for x in grid_lines(self.text, progress) if not is_decoration(x.opening)]

    def records(
        self, progress: Progress, separator: str, start: int = 1, *, comments: bool = True
    ) -> Iterator[Row]:
        """Every filled line from `start` on, as it stands. A quoted cell may span lines."""
        lines = enumerate(map(re.Match.group, _LINE.finditer(self.text)), 1)
        rest = tracked(islice(lines, start - 1, None), progress, self.text.count("\n"))
        for number, line in rest:
            text = line.strip(" \n")
            if not text or (not comments and is_decoration(text.strip())):
                continue
            if '"' not in text or separator == " " or text.startswith(("# ", "// ")):
                yield Row(number, split_line(line.rstrip("\n"), separator), text)
                continue
            # An open quotation mark swallows the rest of the text, and with it the end mark.
            more = chain([line], (below for _, below in rest), [_END])
            cells = [_END]
            with suppress(csv.Error):
                cells = next(csv.reader(more, delimiter=separator, skipinitialspace=True))
            if cells[-1].endswith(_END):
                problem = "a quotation mark is never closed, or a cell is too long"
                raise SandsawError(f"Line {number}: {problem}.")
            yield Row(number, cells, text)

    def split(self, line: str) -> list[str]:
        """A line's cells, up to the last that is filled. Empty ones before it keep their places."""
        line = line.strip(" ")
        return self._tidied(split_line(line, self.separator or " "), line)

    def _tidied(self, cells: list[str], line: str) -> list[str]:
        """`(0, 1)` and `{'weight': 2}` are one cell each, with or without quotation marks."""
        separator = self.separator or " "
        if separator == "\t" and "\t" not in line:
            cells, separator = split_line(line, " "), " "
        if len(cells) > _MOST_CELLS:
            raise too_many("columns")
        if separator == " " and "#" in cells[1:]:
            cells = cells[: cells.index("#", 1)]
        if "(" in line or "{" in line:
            cells = list(_rejoined(cells, separator))
        if separator != " ":
            cells = list(map(str.strip, cells[separator in "|│" and line.startswith(separator) :]))
        while cells and not bare(cells[-1].rstrip("\\;")):
            cells.pop()
        if line.endswith((";", "\\")) and cells:
            cells[-1] = cells[-1].rstrip("\\; ")
        return cells


def has_word(text: str) -> bool:
    return any(not _NOT_A_WORD.fullmatch(run[0]) for run in _LETTERS.finditer(text))


def is_numeric(line: str) -> bool:
    """Whether it is at least half numbers."""
    tokens = _TOKEN.findall(R_LABEL.sub("r", line).strip(PADDING))
    return 0 < len(tokens) <= 2 * sum(map(is_cell, tokens))


def split_line(line: str, separator: str) -> list[str]:
    if '"' not in line or line.count('"') > 2 * _MOST_CELLS:
        return line.split(separator.strip(" ") or None, _MOST_CELLS)
    if separator == " ":
        return _SPACED_CELL.findall(line)
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(separator, _MOST_CELLS)


def _voted(lines: list[str]) -> str:
    """A header decides, if all rows bear it out. Titles have little say over numbers."""
    header = re.fullmatch(r"[a-zA-Z]\w*([,;\t])\w+(?:\1\w+)*", "".join(lines[:1]))
    if header and all(header[1] in line for line in lines):
        return header[1]
    ends_in_numbers = bool(lines) and is_numeric(lines[-1])
    votes: Counter[str] = Counter()
    for line in filter(is_numeric, lines) if ends_in_numbers else reversed(lines):
        votes[_separator(line)] += SAMPLE_LINES if ends_in_numbers and not has_word(line) else 1
    # One short row must not outvote a full one.
    return max(votes, key=lambda mark: (votes[mark], mark != ""), default="")


def _staggering(text: str) -> str:
    """The mark that puts the lone cells of lines in different columns, if any does."""
    bare_lines = text.replace(" ", "").replace('"', "")
    margins = re.findall(r"(?m)^([,;\t]*+)[-\dxX][\d.]*+([,;\t]*+)$", bare_lines)
    lefts, wholes = {left for left, _ in margins}, set(map("".join, margins))
    mark = max(lefts, default="")[:1]
    # Tabs may be no more than an untidy indent.
    return mark if len(lefts) > 1 and (mark != "\t" or len(wholes) == 1) else ""


def _separator(line: str) -> str:
    if line.startswith(("|", "│")):
        return line[0]
    text = _ENCLOSED.sub("0", line).partition(" # ")[0].strip(PADDING.replace("'", ""))
    text = re.sub(r",\t|\t,", ",", text)
    if mark := next((mark for mark in "\t│|;" if mark in text), "&" * (" & " in text)):
        return mark
    # In `1,0 3,0` the commas are within the cells. Its last cell may have been cut in two.
    parts = text.split()
    is_spaced = len(parts) > 1 and all(map(is_cell, parts[:-1])) and parts[-1].count(",") < 2
    if "," in text and not (is_spaced and not re.search(r",\s|\s,", text)):
        return ","
    return " " if len(parts) > 1 else "&" * ("&" in text)


def _rejoined(cells: list[str], separator: str) -> Iterator[str]:
    start = 0
    while start < len(cells):
        depth, end = 0, start + 1
        for last, cell in enumerate(cells[start : start + _MOST_PARTS], start):
            depth += cell.count("(") + cell.count("{") - cell.count(")") - cell.count("}")
            if depth <= 0:
                end = last + 1
                break
        yield separator.join(cells[start:end])
        start = end
