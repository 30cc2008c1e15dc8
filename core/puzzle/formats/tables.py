"""Pieces in a table with named columns: CSV, TSV, Markdown, or columns lined up by spaces."""

import re
from collections.abc import Sequence, Set
from itertools import islice
from typing import Any

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, part_of
from core.base.words import counted, listed
from core.puzzle.formats.headers import BOX, find_header, spelled_out
from core.puzzle.formats.result import PuzzleReading
from core.puzzle.model.pieces import TOO_MANY_PIECES, gather, side_named
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.wording import show_value
from core.text.literals import CUT_SHORT, unquote
from core.text.notes import Notes
from core.text.tables import csv_rows
from core.text.wrapping import PANDAS_FOOTER, is_decoration

_FILLED_LINE = re.compile(r"\w[^\n]*+")
_RULE = re.compile(r"[-=:+\s─├┼┤└┴┘]*")
_REMARK = re.compile(rf"/\* .* \*/|{PANDAS_FOOTER}")  # whatever number of words it has
_WHOLE_FLOAT = re.compile(r"(-?[0-9]+)[.,]0+")


def read_table(text: str, notes: Notes, progress: Progress) -> PuzzleReading:
    """The pieces of a table, as mappings from heading to cell. A border becomes False."""
    header = find_header(text)
    if header is None:
        raise SandsawError("A table needs a header line that names top, right, bottom and left.")
    refuse_too_many_lines(text, text.find("\n", header.offset), _FILLED_LINE)
    rows = csv_rows(text, header.offset, header.delimiter, part_of(progress, 0, 0.85))
    if header.delimiter == BOX:
        rows = ((line, list(map(_unquoted, cells))) for line, cells in rows)
    first, headings = next(rows)
    table = _PieceRows(first, spelled_out(headings), notes, spaced=header.delimiter == " ")
    for number, (line, cells) in enumerate(rows):
        if not _is_rule("".join(cells), header.delimiter, number):
            table.add(line, cells)
    table.finish()
    table.join_spellings(part_of(progress, 0.85, 0.9))
    pieces = gather(table.pieces, find_lines=table.lines.copy, progress=part_of(progress, 0.9, 1))
    return PuzzleReading(pieces, "table", notes.notices)


def refuse_too_many_lines(text: str, start: int, line: re.Pattern[str]) -> None:
    """Counts the lines that hold a piece, so as to refuse too many before any is made."""
    past_limit = islice(line.finditer(text, start), MAX_PIECES, None)
    if text.count("\n", start) >= MAX_PIECES and next(past_limit, None):
        raise SandsawError(TOO_MANY_PIECES)


def guarded(text: str) -> str:
    """Text as a cell that neither a spreadsheet nor `read_table` takes for something else."""
    return f"'{text}" if _needs_guard(text) else text


def respelled(columns: Sequence[Set[Any]]) -> dict[str, str]:
    """From `1.0` to `1`, where one side column has each: pandas chooses a type for each column.

    A column that holds both means two IDs by them.
    """
    floats = (
        _WHOLE_FLOAT.fullmatch(value)
        for column in columns
        for value in column
        if isinstance(value, str) and value.endswith("0")
    )
    return {
        found[0]: found[1]
        for found in filter(None, floats)
        if any(found[1] in column for column in columns)
        and not any(found[0] in column and found[1] in column for column in columns)
    }


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    special = bare.lower() in ("", "false", "...", "..", "…") or side_named(bare) is not None
    return special or bare[0] in "=+-@" or bare != bare.strip()


def _text_of(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()


def _is_rule(row: str, delimiter: str, number: int) -> bool:
    """Whether a row is only a line that a printed table draws between its parts."""
    drawn = delimiter in ("|", BOX) or (delimiter == " " and number == 0 and "-----" in row)
    return drawn and bool(_RULE.fullmatch(row))


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return guarded(unquote(cell)) if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


class _PieceRows:
    """Turns the rows under a header into pieces."""

    def __init__(self, line: int, headings: list[str], notes: Notes, *, spaced: bool) -> None:
        self.pieces: list[dict[str, Any]] = []
        self.lines: list[int] = []
        self._headings, self._notes, self._spaced = headings, notes, spaced
        self._side_columns = _side_columns(headings, line)
        self._keys = _distinct_keys(headings)
        self._unnamed = {
            k for k, name in zip(self._keys, headings, strict=True) if not name.strip()
        }
        self._sideless: list[tuple[int, list[str]]] = []
        self._short: list[int] = []

    def add(self, line: int, cells: list[str]) -> None:
        width = len(self._keys)
        if cells == self._headings or (len(cells) < 2 and not "".join(cells).strip()):
            return
        if {cell.strip() for cell in cells} - {""} <= {"...", "..", "…"} and "".join(cells).strip():
            raise SandsawError(f"Line {line}: {CUT_SHORT}.")
        if self._is_remark(cells):
            self._sideless.append((line, cells[:1]))
            return
        if self._spaced and len(cells) == width + 1:
            cells = cells[1:]  # the index that pandas and R print
        if "".join(cells[width:]).strip() or (self._spaced and len(cells) < width):
            raise SandsawError(
                f"Line {line} has {counted(len(cells), 'cell')}, but the header names {width}."
            )
        sides = [cells[column] for column in self._side_columns if column < len(cells)]
        if not "".join(sides).strip():
            if not self._sideless or "".join(cells).strip():
                self._sideless.append((line, cells))
            return
        if len(sides) < 4:
            if cells[0].startswith("/*"):  # `read_text` tries again without closed comments
                raise SandsawError(f"Line {line}: a comment is never closed.")
            self._short.append(line)
        self._append(line, cells)

    def finish(self) -> None:
        """Notes what was judged."""
        if not self.pieces:
            # Four empty sides are a 1×1 puzzle only where they cannot be a spacer or a footer.
            full = [row for row in self._sideless if len(row[1]) > max(self._side_columns)]
            if not full:
                raise SandsawError("The table has a header but no pieces.")
            self._append(*full[0])
            self._sideless.remove(full[0])
        if remarks := [line for line, cells in self._sideless if "".join(cells).strip()]:
            self._notes.add(f"Left out {_lines(remarks)}, where no side is filled in.")
        if self._short:
            self._notes.add(f"The cells missing at the end of {_lines(self._short)} are borders.")

    def join_spellings(self, progress: Progress) -> None:
        keys = [self._keys[column] for column in self._side_columns]
        columns = []
        for number, key in enumerate(keys):
            progress(number / 4)
            columns.append({piece[key] for piece in self.pieces})
        if not (whole := respelled(columns)):
            return
        for number, key in enumerate(keys):
            progress(number / 4)
            for piece in self.pieces:
                piece[key] = whole.get(piece[key], piece[key])
        written, read = min(whole.items())
        self._notes.add(f"Read IDs such as {written} as {read}, the way other columns have them.")

    def _is_remark(self, cells: list[str]) -> bool:
        """A full row is a piece even if it starts as a comment does: #ff0000 is an ID."""
        if len(cells) > 1 and not self._spaced:
            return False
        text = " ".join(cells).strip()
        if self._spaced and len(cells) - len(self._keys) in (0, 1):
            return bool(_REMARK.fullmatch(text))
        return is_decoration(text) or (not self._spaced and cells[0].startswith("#"))

    def _append(self, line: int, cells: list[str]) -> None:
        piece: dict[str, Any] = dict(zip(self._keys, map(_text_of, cells), strict=False))
        for column in self._side_columns:
            if column >= len(cells) or cells[column].strip().lower() in ("", "false"):
                piece[self._keys[column]] = False
        if self._unnamed:
            piece = {k: cell for k, cell in piece.items() if cell != "" or k not in self._unnamed}
        self.pieces.append(piece)
        self.lines.append(line)


def _side_columns(headings: list[str], line: int) -> list[int]:
    columns = []
    for side, name in enumerate(SIDE_NAMES):
        named = [column for column, heading in enumerate(headings) if side_named(heading) == side]
        if not named:
            raise SandsawError(f"The header on line {line} has no column named “{name}”.")
        if len(named) > 1:
            both = listed([show_value(headings[column]) for column in named])
            raise SandsawError(f"Line {line} names the {name} side more than once: {both}.")
        columns += named
    return columns


def _distinct_keys(headings: list[str]) -> list[str]:
    keys: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        key = _text_of(heading) or f"column {number}"
        while key in keys:
            key = f"{key} (column {number})"
        keys[key] = None
    return list(keys)


def _lines(numbers: list[int]) -> str:
    return ("line " if len(numbers) == 1 else "lines ") + listed([str(n) for n in numbers])
