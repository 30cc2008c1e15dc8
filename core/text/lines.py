"""The lines of a text, and the messages that every reader of rows needs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, no_progress
from core.base.words import counted

SAMPLE, SAMPLE_LINES = 2**16, 60
"""How many characters, and how many lines, are looked at to tell what kind of text this is."""

# A wide table is printed in several blocks, so it has more lines than rows.
MAX_LINES = 16 * MAX_SIDE
_LONGEST_LINE = 64 * MAX_SIDE
_NOT_SPACE = re.compile(r"\S")
_FILLED = re.compile(r"\S.*+")


class Line(NamedTuple):
    """A view of one line, so that a huge text is not held twice."""

    number: int
    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def opening(self) -> str:
        """Enough of the line to tell its kind, without the space around it."""
        first = _NOT_SPACE.search(self.source, self.start, self.end)
        start = first.start() if first else self.end
        return self.source[start : min(self.end, start + SAMPLE)].rstrip()


def filled_lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, numbered from 1."""
    number, end = 1, 0
    for found in _FILLED.finditer(text):
        number += text.count("\n", end, found.start())
        start = text.rfind("\n", end, found.start()) + 1
        yield Line(number, text, start, end := found.end())


def grid_lines(text: str, progress: Progress = no_progress) -> list[Line]:
    """The filled lines, refused as soon as they are too many or too long for the largest grid."""
    lines = []
    for line in filled_lines(text):
        lines.append(line)
        if line.end - line.start > _LONGEST_LINE:
            raise too_many("columns")
        if len(lines) > MAX_LINES:
            raise too_many("rows")
        progress(line.end / len(text))
    return lines


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def quoted(text: str) -> str:
    """A user's text as it is shown in a message."""
    short = text if len(text) <= 40 else text[:37] + "..."
    return f'"{visible(short)}"'


def visible(text: str) -> str:
    """The text with what cannot be printed spelt out as escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def too_many(what: str, limit: int = MAX_SIDE) -> SandsawError:
    return SandsawError(f"There are more {what} than the limit of {limit:,}.")


def no_rows() -> SandsawError:
    return SandsawError("There are no rows.")


def ragged(place: str, cells: int, first_place: str, first_cells: int) -> SandsawError:
    first = f"{first_place.lower()} has {first_cells:,}"
    return SandsawError(f"{place} has {counted(cells, 'cell')}; {first}.")
