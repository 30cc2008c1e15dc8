"""The lines of a text, and the messages that every text reader needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress

SAMPLE = 2**16
"""How many characters are looked at to tell what kind of text or line this is."""

# A wide table is printed in several blocks, so it has more lines than rows.
_MAX_LINES = 16 * MAX_SIDE
# A spreadsheet's #REF! is a cell, and #30 is a slip of the shift key.
COMMENT = re.compile(r"(?:#(?![A-Z/0]+[!?]|N/A|#*[,;\t\d])|%(?![,;\t\d])|//).*")

_LONGEST_LINE = 64 * MAX_SIDE
_LINE = re.compile(rf"\S.{{0,{_LONGEST_LINE}}}+")
_LETTERS = re.compile(r"(?<![^\W_])[^\W\d_]{2,}")
# Letters that get typed for digits, the sink's x, and what programs print for a missing number.
_NOT_A_WORD = re.compile(r"[oilx]+|na|nan|inf|null|none|true|false", re.IGNORECASE)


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
        return self.source[self.start : min(self.end, self.start + SAMPLE)].strip()


def filled_lines(text: str, progress: Progress) -> list[Line]:
    """The lines that are not blank, numbered from 1."""
    lines: list[Line] = []
    number, previous_end = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", previous_end, found.start())
        start = text.rfind("\n", previous_end, found.start()) + 1
        lines.append(Line(number, text, start, previous_end := found.end()))
        if previous_end - found.start() > _LONGEST_LINE:
            raise too_many("columns")
        if len(lines) > _MAX_LINES:
            raise too_many("rows")
        progress(previous_end / len(text))
    return lines


def has_word(text: str) -> bool:
    return any(not _NOT_A_WORD.fullmatch(run[0]) for run in _LETTERS.finditer(text))


def quoted(text: str) -> str:
    """A user's text as it is shown in a message."""
    short = text if len(text) <= 40 else text[:37] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short) + '"'


def too_many(what: str) -> SandsawError:
    return SandsawError(f"The pile has more {what} than the limit of {MAX_SIDE:,}.")


def no_rows(titles: Sequence[Line] = ()) -> SandsawError:
    if not titles:
        return SandsawError("The file holds no rows.")
    first = f"line {titles[0].number} is {quoted(titles[0].opening)}"
    return SandsawError(f"The file holds no rows of numbers; {first}.")


def ragged(place: str, cells: int, first_place: str, first_cells: int) -> SandsawError:
    return SandsawError(
        f"{place} has {cells:,} cell{'s' * (cells != 1)}; "
        f"{first_place.lower()} has {first_cells:,}."
    )
