"""Wide tables, which MATLAB, Octave, R and pandas print as several blocks of columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.base.errors import SandsawError
from core.sandpile.formats.lines import Line
from core.sandpile.formats.separators import split_cells

_CAPTION = re.compile(r"Columns? (\d{1,9})(?: (?:through|and) (\d{1,9}))?:?")


class Blocks(NamedTuple):
    lines: list[Sequence[Line]]
    """The rows of each block, without its caption or header."""
    indexed: bool


def column_blocks(lines: Sequence[Line], top: int) -> Blocks | None:
    """The blocks of a table whose numbers start at `lines[top]`, or None if it is in one piece."""
    if top and _CAPTION.fullmatch(lines[top - 1].opening):
        return Blocks(_captioned(lines[top - 1 :]), indexed=False)
    for header in range(max(top - 1, 0), top + 1):
        if blocks := _headed(lines[header:]):
            return Blocks(blocks, indexed=True)
    return None


def _captioned(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """MATLAB and Octave put "Columns 1 through 13" above each block."""
    starts, next_column = [], 1
    for position, line in enumerate(lines):
        if caption := _CAPTION.fullmatch(line.opening):
            if int(caption[1]) != next_column:
                raise SandsawError(
                    f"Line {line.number} starts at column {caption[1]}, "
                    f"but column {next_column} should come next."
                )
            next_column = int(caption[2] or caption[1]) + 1
            starts.append(position)
    return _cut(lines, starts)


def _headed(lines: Sequence[Line]) -> list[Sequence[Line]] | None:
    """R and pandas repeat the index, under a header that is one cell short of a row."""
    if len(lines) < 4 or not _heads(lines[0], lines[1]):
        return None
    index = [line.opening.split(None, 1)[0] for line in lines]
    if index[1] not in index[3:]:
        return None
    period = index.index(index[1], 3) - 1
    # A numbered header can itself start with the first row's label.
    period += not _heads(lines[period], lines[period + 1])
    starts = range(0, len(lines), period)
    if len(starts) < 2 or any(index[at + 1 : at + period] != index[1:period] for at in starts):
        return None
    if not all(_heads(lines[at], lines[at + 1]) for at in starts):
        return None
    return _cut(lines, starts)


def _heads(header: Line, row: Line) -> bool:
    return len(split_cells(header.text, " ")) + 1 == len(split_cells(row.text, " "))


def _cut(lines: Sequence[Line], starts: Sequence[int]) -> list[Sequence[Line]]:
    ends = [*starts[1:], len(lines)]
    blocks = [lines[start + 1 : end] for start, end in zip(starts, ends, strict=True)]
    for start, block in zip(starts, blocks, strict=True):
        if len(block) != len(blocks[0]):
            raise SandsawError(
                f"The block of columns at line {lines[start].number} has a height of "
                f"{len(block):,}; the first block has {len(blocks[0]):,}."
            )
    return blocks
