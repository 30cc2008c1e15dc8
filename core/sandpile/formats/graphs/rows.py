"""The rows of an edge list or of a `vertex,grains` table, whose cells may be names."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.base.progress import Progress, no_progress, tracked
from core.sandpile.formats.cells import CellReader
from core.text.lines import SAMPLE, SAMPLE_LINES
from core.text.numbers import number_in
from core.text.tables import LINE, split_cells
from core.text.wrapping import is_decoration

_MARKS = "\t|;,"
_PLAIN = {mark: re.compile(rf"[\w.]++(?>[{mark}][\w.]++){{1,9}}") for mark in f"{_MARKS} "}
_BRACKET = re.compile(r"[({]")
_END_OF_NAME = re.compile(r"-?\d+ \S")
_MOST_PARTS = 30  # of one cell in brackets


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows_of(text: str, progress: Progress = no_progress) -> Iterator[Row]:
    """Without comments, and without the columns that are empty at the left."""
    sample = list(islice(filter(_holds_cells, text[:SAMPLE].split("\n")), SAMPLE_LINES))
    votes = {mark: sum(_divides(line, mark) for line in sample) for mark in _MARKS}
    separator = max(votes, key=votes.__getitem__)
    if 2 * votes[separator] < len(sample):
        separator = " "
    indent = min((_indent(split_row(line, separator)) for line in sample), default=0)
    for number, line in tracked(enumerate(LINE.finditer(text), 1), progress, text.count("\n")):
        if _holds_cells(line[0]) and (
            cells := split_row(line[0].removesuffix("\n"), separator)[indent:]
        ):
            yield Row(number, cells)


def split_row(line: str, separator: str) -> list[str]:
    """`(0, 1)` and `{'weight': 2}` are one cell each, with or without quotation marks."""
    if _PLAIN[separator].fullmatch(line):  # most lines are, and this is several times as quick
        return line.split(separator)
    cells = split_cells(line.partition(" # ")[0] if separator == " " else line, separator)
    if _BRACKET.search(line):
        cells = list(_rejoined(cells, separator))
    return [cell.strip() for cell in cells]


def cells_of_line(line: str) -> list[str]:
    """The names in a typed list such as `a, (0, 1), "b, c"`."""
    return list(filter(None, split_row(line, ",")))


def line_of_cells(cells: Iterable[str]) -> str:
    def is_plain(cell: str) -> bool:
        return cells_of_line(cell) == [cell]

    return ", ".join(c if is_plain(c) else '"{}"'.format(c.replace('"', '""')) for c in cells)


def count_in(cell: str, reader: CellReader) -> object:
    """The whole number in a cell, or else what it holds instead, for a message."""
    if (code := reader[cell]) >= 0:
        return code
    return cell if (number := number_in(cell)) is None else float(number)


def _holds_cells(line: str) -> bool:
    return (line[:1].isalnum() and "=" not in line) or not is_decoration(line.strip())


def _divides(line: str, mark: str) -> bool:
    """In `0,1 0,2` the commas are within the names."""
    cells = split_row(line[:1000], mark) if mark in line else []
    return len(cells) > 1 and not (mark == "," and _END_OF_NAME.match(cells[1]))


def _indent(cells: list[str]) -> int:
    return next((position for position, cell in enumerate(cells) if cell), 0)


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
