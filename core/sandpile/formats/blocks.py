"""Wide tables, which MATLAB, Octave, R and pandas print as several blocks of columns."""

import re
from collections.abc import Sequence

from core.base.errors import SandsawError
from core.text.lines import Line
from core.text.tables import split_cells

_CAPTION = re.compile(r"Columns? (\d{1,9})(?: (?:through|and) (\d{1,9}))?:?")

Blocks = list[Sequence[Line]]
"""The rows of each block, without its caption or header. `top` is the first line of numbers."""


def captioned_blocks(lines: Sequence[Line], top: int) -> Blocks | None:
    """MATLAB and Octave put "Columns 1 through 13" above each block."""
    if not top or not _CAPTION.fullmatch(lines[top - 1].opening):
        return None
    starts, next_column = [], 1
    for position, line in enumerate(lines[top - 1 :], top - 1):
        if caption := _CAPTION.fullmatch(line.opening):
            if int(caption[1]) != next_column:
                raise SandsawError(
                    f"Line {line.number} starts at column {caption[1]}, "
                    f"but column {next_column} should come next."
                )
            next_column = int(caption[2] or caption[1]) + 1
            starts.append(position)
    return _cut(lines, starts)


def headed_blocks(lines: Sequence[Line], top: int) -> Blocks | None:
    """R and pandas repeat the index, under a header of names or numbers that is one cell short."""
    return (_headed(lines[top - 1 :]) if top else None) or _headed(lines[top:])


def _headed(lines: Sequence[Line]) -> Blocks | None:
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


def _cut(lines: Sequence[Line], starts: Sequence[int]) -> Blocks:
    ends = [*starts[1:], len(lines)]
    blocks = [lines[start + 1 : end] for start, end in zip(starts, ends, strict=True)]
    for start, block in zip(starts, blocks, strict=True):
        if len(block) != len(blocks[0]):
            raise SandsawError(
                f"The block of columns at line {lines[start].number} has a height of "
                f"{len(block):,}; the first block has {len(blocks[0]):,}."
            )
    return blocks
