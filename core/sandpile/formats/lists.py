"""Bracketed lists, as JSON, Python, NumPy, MATLAB and Mathematica write them. Nothing is run."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_NESTING, MAX_SIDE
from core.base.progress import Progress
from core.sandpile.formats.cells import CellReader, cell_fault, first_fault
from core.sandpile.model.checks import Counts
from core.text.lines import SAMPLE, Line, line_at, no_rows, quoted, ragged, too_many
from core.text.literals import CLOSERS
from core.text.notes import Notes
from core.text.tables import has_word
from core.text.wrapping import FENCE, TRAILING_COMMENT

_COMMENT = TRAILING_COMMENT.pattern
_SPACE = r"(?>\s++|(?:#|//|%).{0,200}+\n){0,40}+"
_CELL = r"""(?:[-+−]?\.?\d|np\.\w+\(|["']?[xX][,\s"'\]}]|["'][\dxX]+["'](?!\s*:)|nan|NaN|null)"""
_NESTED = re.compile(rf"(?<!\w)[\[{{]{_SPACE}(?:array\()?[\[{{(]|\(\s*+\(")
_FLAT = re.compile(rf"(?<![\w\]])[\[{{]{_SPACE}(?:{_CELL}|[\]}}])(?!\d*+ rows|\d*+,\] +\S)")
_GAP = re.compile(rf"(?>[\s,;\\]++|{_COMMENT}|array\(|dtype=[\w.']+|(?<!\s)\)(?=\s*[,\]]))*+")
_DEEP = re.compile(rf"(?:[\[{{(]\s*+){{{MAX_NESTING + 1}}}")
_NUMBERS_LINE = re.compile(r'^[-|" \t,;]*+[\dxX][-+|"\d \t,;.eExX]*+$', re.MULTILINE)
_DIGIT = re.compile(r"\d")
_CALLS_BEFORE = re.compile(
    r"\b(?:transpose|flip\w*|rot90|reverse|reshape)\b|[*+-][ \t]*$"
    r"|\b(?:zeros|ones|empty|full|tile|diag|DiagonalMatrix|ConstantArray|Table)(?:[(\[]|$)",
    re.IGNORECASE,
)
_STATED_SIDE = r"""\b(?:{})["']?\s*+[:=]\s*+(\d{{1,5}})\b"""
_STATED_WIDTH = re.compile(_STATED_SIDE.format("width|w|n?cols|columns"), re.IGNORECASE)
_STATED_HEIGHT = re.compile(_STATED_SIDE.format("height|h|n?rows"), re.IGNORECASE)
_CALLS_AFTER = re.compile(
    r"(?>,\s*(?:dtype|shape)=(?:\([\d, ]*\)|[\w.'\"<]+)|[ \t)])*+"
    r"(?:['*+^-]|\.(?:T\b|transpose|reshape|')|\[|// *Transpose)"
)
_KNOWN_WORDS = re.compile(
    r"(?:dtype|shape)=[\w.'\"<]*|(?:np\.|numpy\.)?(?:array|matrix|tensor)\(|Out\[|In ?\[|\w+ *:?="
    rf"|{_COMMENT}|{FENCE.pattern}"
)
_STRING = re.compile(r"""["'](\w++)["']""")
_STRINGS = re.compile(rf"(?>\s*+{_STRING.pattern}\s*+,?)++\s*+")
_TWO_LINES = re.compile(r"[^,\s\\][ \t]*\n\s*[^,\s]")
_ROW_END = re.compile(r"[;\n]")
_CELL_END = re.compile(r"\s*,\s*|\s+")


def list_start(text: str) -> int | None:
    """Where the list begins, or None if this text is not a list."""
    opening = text[:SAMPLE]
    found = _NESTED.search(opening) or _FLAT.search(opening)
    if not found:
        return None
    line_start = opening.rfind("\n", 0, found.start()) + 1
    # Brackets in a title, as in "Pile [2]", have rows of numbers below them.
    line_end = opening.find("\n", found.start()) + 1
    closes_here = CLOSERS[found[0][0]] in opening[found.start() : line_end]
    if closes_here and has_word(opening[line_start:line_end]):
        below = opening[line_end:]
        numbers = _NUMBERS_LINE if found.re is _NESTED else _DIGIT
        if numbers.search(below) and not _FLAT.search(below):
            return None
    return found.start()


class ListReader:
    """Reads the one list in a text."""

    def __init__(self, text: str, notes: Notes) -> None:
        self._text = text
        self._notes = notes
        self._cells = CellReader("decimals", notes)
        self._position = 0

    def read(self, start: int, progress: Progress) -> Counts:
        if _DEEP.match(self._text, start):
            raise SandsawError(f"The lists are nested deeper than the limit of {MAX_NESTING}.")
        self._position = start
        is_nested = _NESTED.match(self._text, start)
        codes = self._grid(self._inner_rows() if is_nested else self._flat_rows(), progress)
        self._check_surroundings(start)
        return codes if is_nested else self._folded(codes, start)

    def read_bare(self, lines: Sequence[Line], progress: Progress) -> Counts:
        """Rows that end at semicolons, with no brackets around them."""
        return self._grid(_matlab_rows("\n".join(line.text for line in lines)), progress)

    def _grid(self, texts: Iterator[str], progress: Progress) -> Counts:
        rows: list[Counts] = []
        done = 0
        for number, text in enumerate(texts, 1):
            if number > MAX_SIDE:
                raise too_many("rows")
            rows.append(self._row(text, number))
            if len(rows[-1]) != len(rows[0]):
                raise ragged(f"Row {number}", len(rows[-1]), "Row 1", len(rows[0]))
            progress((done := done + len(text)) / len(self._text))
        if not rows or not len(rows[0]):
            raise no_rows()
        return np.stack(rows)

    def _folded(self, codes: Counts, start: int) -> Counts:
        """One flat list as rows, if the text around it gives a width and a height that fit."""
        around = self._text[:start] + self._text[self._position : self._position + SAMPLE]
        width, height = _STATED_WIDTH.search(around), _STATED_HEIGHT.search(around)
        if not (width and height and codes.shape == (1, int(width[1]) * int(height[1]))):
            return codes
        self._notes.add(f"Read the flat list row by row, as {width[1]}×{height[1]}.")
        return codes.reshape(-1, int(width[1]))

    def _row(self, text: str, number: int) -> Counts:
        text = text.strip().removesuffix(",")
        separator = "," if "," in text else " "
        codes = self._cells.plain_row(text, separator)
        if codes is None:
            cells = text.split("," if separator == "," else None, MAX_SIDE) if text else []
            codes = self._cells.row(cells[:MAX_SIDE])
            if first_fault(codes) is not None:  # MATLAB lets commas and spaces mix
                cells = _CELL_END.split(text.replace("\\\n", ""), MAX_SIDE)
                codes = self._cells.row(cells[:MAX_SIDE])
            if len(cells) > MAX_SIDE:
                raise too_many("columns")
            if (position := first_fault(codes)) is not None:
                raise cell_fault(f"Row {number}, column {position + 1}", cells[position])
        if len(codes) > MAX_SIDE:
            raise too_many("columns")
        return codes

    def _inner_rows(self) -> Iterator[str]:
        closer = CLOSERS[self._text[self._position]]
        self._position += 1
        while (mark := self._next_mark()) != closer:
            if mark not in CLOSERS:
                raise self._unexpected("a row in brackets" if mark else f'the closing "{closer}"')
            yield self._bracketed()
        self._position += 1

    def _flat_rows(self) -> Iterator[str]:
        """One list after another, strings of digits, a MATLAB matrix, or a single row."""
        inside = self._bracketed()
        end = self._position
        if self._next_mark() in ("[", "{"):
            yield inside
            while self._next_mark() in ("[", "{"):
                yield self._bracketed()
            return
        self._position = end
        if _STRINGS.fullmatch(inside):
            yield from (" ".join(row[1][: MAX_SIDE + 1]) for row in _STRING.finditer(inside))
        elif ";" in inside or ("\n" in inside and _TWO_LINES.search(inside)):
            yield from _matlab_rows(inside)
        else:
            yield inside

    def _next_mark(self) -> str:
        """Move over what lies between rows. Empty at the end of the text."""
        if gap := _GAP.match(self._text, self._position):
            self._position = gap.end()
        return self._text[self._position : self._position + 1]

    def _bracketed(self) -> str:
        opener = self._text[self._position]
        end = self._text.find(CLOSERS[opener], self._position)
        if end < 0:
            raise SandsawError(f'The "{opener}" on line {self._line()} is never closed.')
        inside = self._text[self._position + 1 : end]
        if any(mark in inside for mark in "#/%"):
            inside = TRAILING_COMMENT.sub("", inside)
        if opener in inside:
            raise SandsawError(
                f"The row that starts on line {self._line()} holds another list. A pile is a "
                "list of rows, each a list of numbers in its own pair of brackets."
            )
        self._position = end + 1
        return inside

    def _check_surroundings(self, start: int) -> None:
        """Refuse text around the list that may be more of the pile, or may change it."""
        before = self._text[:start]
        after = self._text[self._position : self._position + SAMPLE]
        lead = before.rpartition("\n")[2]
        if _CALLS_BEFORE.search(lead) or _CALLS_AFTER.match(after):
            raise SandsawError(
                f"Line {self._line()} computes with the list, and Sandsaw runs no code. "
                "Print the result and open that."
            )
        # The other values of an object may be numbers too.
        is_value = before.rstrip().endswith(":") and "{" in before
        if not is_value and (numbers := _NUMBERS_LINE.search(before)):
            self._position = numbers.start()
            raise self._unexpected("a row in brackets")
        loose = None if is_value else _NUMBERS_LINE.search(after) or _FLAT.search(after)
        if more := _NESTED.search(after) or loose:
            self._position += more.start()
            raise self._unexpected("nothing more after the list")
        if has_word(_KNOWN_WORDS.sub("", f"{before[-200:]} {after[:200]}")):
            self._notes.add("Skipped the text around the list.")

    def _unexpected(self, wanted: str) -> SandsawError:
        found = self._text[self._position : self._position + 50].partition("\n")[0].strip()
        what = quoted(found) if found else "the end of the text"
        return SandsawError(f"Line {self._line()}: expected {wanted}, but found {what}.")

    def _line(self) -> int:
        return line_at(self._text, self._position)


def _matlab_rows(text: str) -> Iterator[str]:
    if ";" in text:
        text = re.sub(r"\.\.\.[ \t]*\n", " ", text)  # a row that goes on in the next line
    rows = _ROW_END.split(text, 4 * MAX_SIDE)
    return (row for row in rows if row.strip())
