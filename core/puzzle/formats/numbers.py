"""Pieces as a line of four numbers or of four digits, and the numbers that may stand above them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress, tracked
from core.base.words import counted
from core.puzzle.model.counting import rectangles
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import Sides
from core.puzzle.model.wording import show_value
from core.text.lines import SAMPLE_LINES, Line, filled_lines, quoted
from core.text.literals import CUT_SHORT
from core.text.notes import Notes
from core.text.preambles import note_preamble
from core.text.wrapping import INDEX, PADDING, TRAILING_COMMENT, is_decoration

FOUR_NUMBERS = re.compile(r'^[ \t"|│]*+(?:[-+]?[0-9.]++(?:[ \t,;"|│@]++|$)){4}', re.MULTILINE)
_DIGIT_PIECE = re.compile(r'(@?)[ \t"]*+([0-9]{4})(?![0-9])[ \t,;"]*+(@?)[ \t,;"]*+')
FOUR_DIGITS = re.compile(rf"^(?>{_DIGIT_PIECE.pattern})++(?:(?:#|//|%).*)?$", re.MULTILINE)
NUMBERED_PIECE = re.compile(
    rf"{INDEX}(?:[.:)]?[ \t,;]++(?=(?:[-\w]++(?:[ \t,;@]++|$)){{4}}$)|[.:)] ++(?=\d{{4}}[ @]*+$))",
    re.MULTILINE,
)

_CELL = re.compile(r'[^\s,;"|│]+')
_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*)?")
_SIZE = re.compile(r"\s*([0-9]+)\s*[x×]\s*([0-9]+)\s*")
_WORD = re.compile(r"[^\W\d_]{2}")
_LONGEST_LINE = 4096


class Row(NamedTuple):
    """A piece as it is written: its line, and its sides in the order of the file."""

    line: int
    sides: Sides
    pinned: bool = False


def number_rows(text: str, notes: Notes, progress: Progress) -> Iterator[Row]:
    """Titles and shorter lines of numbers may stand above the pieces."""
    started = False
    for line in tracked(filled_lines(text), progress, text.count("\n")):
        content = _content(line)
        pinned = "@" in content and content.rstrip(PADDING).endswith("@")
        cells, numbers = _numbers(content.rpartition("@")[0] if pinned else content)
        if len(numbers) == len(cells) == 4:
            started = True
            yield Row(line.number, (numbers[0], numbers[1], numbers[2], numbers[3]), pinned)
        elif len(numbers) == len(cells):
            if len(numbers) > 4 or (numbers and started):
                raise _no_piece(line, numbers)
        elif is_decoration(content.strip()):
            continue
        elif started or not _WORD.search(content) or (len(cells), len(numbers)) == (4, 3):
            odd = next(cell for cell in cells if not _NUMBER.fullmatch(cell))
            problem = (
                CUT_SHORT if odd in ("...", "…") else f"{show_value(odd)} is not a whole number"
            )
            raise SandsawError(f"Line {line.number}: {problem}.")
        elif len(cells) == 4:
            heading = f"line {line.number}, {quoted(line.opening)}"
            notes.add(f"Passed over {heading}, which is no piece and does not name the four sides.")


def digit_rows(text: str, notes: Notes, progress: Progress) -> Iterator[Row]:
    """A piece is written as `5051`, or as `5051 @` if it is pinned. A line may hold several."""
    started = False
    for line in tracked(filled_lines(text), progress, text.count("\n")):
        content = line.opening
        if FOUR_DIGITS.fullmatch(content):
            started = True
            for before, digits, after in _DIGIT_PIECE.findall(TRAILING_COMMENT.sub("", content)):
                first, second, third, fourth = map(int, digits)
                yield Row(line.number, (first, second, third, fourth), bool(before or after))
        elif not is_decoration(content) and (
            started or not (is_preamble(line) or _WORD.search(content))
        ):
            problem = "is not a piece of four digits"
            raise SandsawError(f"Line {line.number}, {quoted(content)}, {problem}.")


def is_preamble(line: Line) -> bool:
    """Whether a line above the first piece is nothing but a few numbers."""
    cells, numbers = _numbers(_content(line))
    return 0 < len(numbers) == len(cells) < 4


def without_preamble(text: str, rows: list[Row], notes: Notes) -> tuple[list[Row], Size | None]:
    """The rows that are pieces, and the size that the numbers above them state."""
    above = takewhile(lambda line: line.number < rows[0].line, filled_lines(text))
    lines = list(filter(is_preamble, above))
    stated = [_numbers(_content(line))[1] for line in lines]
    numbers = [number for line in stated for number in line]
    if lines:
        extra = _clues(stated, len(rows))
        size = _agreeing_size(numbers, len(rows) - extra)
    else:
        size = _size_in_first(rows)
        extra = 1 if size else 0
    if lines and size is None and len(rows) not in numbers:
        # They may state a size that the pieces miss, but may also be a piece that lost a side.
        if odd := [n for n, line in enumerate(stated) if len(line) > 2 or min(line) < 1]:
            raise _no_piece(lines[odd[0]], stated[odd[0]])
        size = stated[0][0], stated[0][-1]
    taken = {row.line for row in rows[:extra]}
    lines += [line for line in islice(filled_lines(text), SAMPLE_LINES) if line.number in taken]
    if lines:
        note_preamble(lines, notes)
    return rows[extra:], size


def _content(line: Line) -> str:
    end = min(line.end, line.start + _LONGEST_LINE)
    return TRAILING_COMMENT.sub("", line.source[line.start : end])


def _numbers(content: str) -> tuple[list[str], list[int]]:
    """A line's cells, and those of them that are whole numbers."""
    size = _SIZE.fullmatch(content)
    cells = list(size.groups()) if size else _CELL.findall(content)
    return cells, [int(number[1]) for cell in cells if (number := _NUMBER.fullmatch(cell))]


def _no_piece(line: Line, numbers: list[int]) -> SandsawError:
    has = counted(len(numbers), "number")
    return SandsawError(f"Line {line.number} has {has}, but a piece has 4.")


def _agreeing_size(numbers: list[int], count: int) -> Size | None:
    pairs = list(pairwise(numbers))
    sizes = [*pairs[:1], *((n, n) for n in numbers[:1]), *(p for p in pairs if 1 not in p)]
    return next(((w, h) for w, h in sizes if w > 0 and w * h == count), None)


def _clues(stated: list[list[int]], rows: int) -> int:
    """Eternity solvers end a preamble with a count of clues, which are four numbers each."""
    *sizes, last = stated
    numbers = [number for line in sizes for number in line]
    counts_clues = len(last) == 1 and 0 < last[0] < min(rows, SAMPLE_LINES // 2)
    return last[0] if counts_clues and _agreeing_size(numbers, rows - last[0]) else 0


def _size_in_first(rows: list[Row]) -> Size | None:
    """A first row such as `4 4 2 3` is no piece if it starts with the size that the others make."""
    zeros = sum(row.sides.count(0) for row in rows)
    if 0 in rows[0].sides or rectangles(len(rows), zeros):
        return None
    sizes = (way for w, h in rectangles(len(rows) - 1, zeros) for way in ((w, h), (h, w)))
    return next((size for size in sizes if size == rows[0].sides[:2]), None)
