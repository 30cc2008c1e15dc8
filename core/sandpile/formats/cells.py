"""Written cells as grains.

Readers keep a cell as a code: its grains, or one of the negative constants below.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.base.errors import Alternative, SandsawError
from core.base.limits import MAX_GRAINS, MAX_SIDE
from core.sandpile.model.checks import Counts
from core.text import Notes, line_at, quoted
from core.text.numbers import GROUPED, NUMBER, bare, is_whole, number_in

UNREACHED, SINK, EMPTY, WRONG = -1, -2, -3, -4
UNREACHED_NOTICE = "Read −1, which marks a cell that sand never reached, as empty."

_LONGEST_PLAIN_ROW = 32 * MAX_SIDE
_CACHED = 2**16
_ONE_CHARACTER = np.full(256, WRONG, np.int8)
_ONE_CHARACTER[list(b"0123456789xX")] = [*range(10), SINK, SINK]


class CellRows(NamedTuple):
    """What a reader of rows found. `rows` and `columns` are their labels, if they have any."""

    codes: Counts
    format: str
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()


class CellReader(dict[str, int]):
    """The code of each spelling met. Piles use few spellings, so most cells cost one lookup."""

    holds_grains = True

    def __init__(self, format: str | None, notes: Notes) -> None:
        self.format = format
        self._notes = notes
        self._has_integers = False
        self._decimal_marks: set[str] = set()
        self._doubtful: dict[str, str] = {}  # a mark, and a cell such as 1,000 that uses it
        self._decimal_comma = ""

    def __missing__(self, cell: str) -> int:
        if len(self) > _CACHED:
            self.clear()
        code = self[cell] = self.code(cell)
        return code

    def row(self, cells: Sequence[str]) -> Counts:
        return narrowed(np.fromiter(map(self.__getitem__, cells), np.int64, len(cells)))

    def plain_row(self, text: str, separator: str) -> Counts | None:
        """The codes at NumPy's speed, if the row is nothing but good integers."""
        if not 0 < len(text) < _LONGEST_PLAIN_ROW or not text.isascii():
            return None
        codes = _single_characters(text, separator)
        if codes is None:
            table = plain_integers(text, separator) if "\n" not in text else None
            if table is None or table.min() < UNREACHED or table.max() > MAX_GRAINS:
                return None
            codes = narrowed(table[0])
        self._has_integers = True
        return codes

    def judge_marks(self, text: str, *others: str) -> None:
        """Say how commas and points within the numbers of `text` were taken, or refuse to guess."""
        if self.format in ("thousands", "decimals"):
            return
        for mark, cell in self._doubtful.items():
            if mark in self._decimal_marks:
                continue
            small, large = cell.partition(mark)[0], cell.replace(mark, "")
            if self._has_integers:
                holds = f"Line {line_at(text, text.find(cell))} holds {cell}"
                ways = (Alternative("format", name) for name in ("decimals", "thousands"))
                raise SandsawError(f"{holds}, which could be {small} or {large}.", *ways)
            self._notes.add(f"Read {cell} as {small}, not {large}.", "thousands")
        if self._decimal_comma and "," in self._decimal_marks:
            self._notes.add(f"Read the comma in {self._decimal_comma} as a decimal mark.", *others)

    def code(self, cell: str) -> int:
        text = bare(cell)
        if text in ("", "x", "X"):
            return SINK if text else EMPTY
        value = number_in(text, thousands=self.format == "thousands")
        if value is None or not UNREACHED <= value <= MAX_GRAINS or not is_whole(value):
            return WRONG
        if written := NUMBER.fullmatch(text):
            self._observe(text, decimals=written[1], exponent=written[2])
        return int(value)

    def _observe(self, text: str, decimals: str | None, exponent: str | None) -> None:
        mark = "," if "," in text else "."
        if decimals is None:
            self._has_integers = True
        elif GROUPED.fullmatch(text):
            self._doubtful.setdefault(mark, text)
        else:
            self._decimal_marks.add(mark)
            if mark == ",":
                self._decimal_comma = self._decimal_comma or text
        if decimals and exponent and int(exponent) > len(decimals):
            self._notes.add("Counts with an exponent may have been rounded when they were printed.")


def cell_fault(place: str, cell: str, format: str | None = None) -> SandsawError:
    """Why the cell at `place` has the code EMPTY or WRONG."""
    text = bare(cell)
    value = number_in(text, thousands=format == "thousands")
    shown = quoted(text)[1:-1]
    if not text:
        problem = "is empty; write 0 in it."
    elif value is None and not text.isdigit():
        problem = f'holds "{shown}", not a number.'
    elif value is not None and not is_whole(value):
        problem = f"holds {shown}, not a whole number."
        if GROUPED.fullmatch(text):
            return SandsawError(f"{place} {problem}", Alternative("format", "thousands"))
    elif value is not None and value < 0:
        problem = f"holds {shown}; a cell cannot hold fewer than 0 grains."
    elif not text.isascii():
        problem = f'holds "{shown}"; write it with the digits 0 to 9.'
    else:
        problem = f"holds {shown}, past the limit of {MAX_GRAINS:,} grains on a cell."
    return SandsawError(f"{place} {problem}")


def plain_integers(text: str, separator: str) -> Counts | None:
    """The lines as a table, or None unless they are bare integers, as many in each."""
    # Some versions of NumPy would round 2.5 down, so it sees no text that could hold that.
    others = text.encode("ascii", "replace").translate(None, b"0123456789- \n" + separator.encode())
    if others or not text.strip():
        return None
    try:
        delimiter = separator.strip(" ") or None
        return np.loadtxt(text.split("\n"), np.int64, comments=None, delimiter=delimiter, ndmin=2)
    except ValueError:
        return None


def _single_characters(text: str, separator: str) -> Counts | None:
    """The codes if every cell is one character, which needs no splitting."""
    step = 3 if text[1:3] == separator + " " else 2
    gaps, rest = divmod(len(text) - 1, step)
    if rest or text[1::step] != separator * gaps or (step == 3 and text[2::3] != " " * gaps):
        return None
    codes = _ONE_CHARACTER.take(np.frombuffer(text[::step].encode(), np.uint8))
    return None if codes.min() == WRONG else codes


def narrowed(codes: Counts) -> Counts:
    """The codes in the smallest type that holds them."""
    largest = max(int(codes.max(initial=0)), -int(codes.min(initial=0)))
    return codes.astype(np.min_scalar_type(-largest - 1), copy=False)


def first_fault(codes: Counts) -> int | None:
    """The position in a row of the first cell that is neither a count nor a sink."""
    return int((codes <= EMPTY).argmax()) if codes.min(initial=0) <= EMPTY else None
