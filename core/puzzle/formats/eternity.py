"""The Eternity text layout: an optional size line, then four numbers a line, 0 for the border."""

import re
from collections.abc import Iterator

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.base.words import counted
from core.puzzle.formats.result import Alternative, PuzzleReading
from core.puzzle.formats.tables import refuse_too_many_lines
from core.puzzle.model.pieces import PieceSet, gather, side_named
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.wording import show_value
from core.text.lines import filled_lines
from core.text.literals import CUT_SHORT
from core.text.notes import Notes
from core.text.wrapping import TRAILING_COMMENT, is_decoration

FOUR_NUMBERS = re.compile(r'^[ \t"|│]*+(?:[-+]?[0-9.]++(?:[ \t,;"|│]++|$)){4}', re.MULTILINE)

_USUAL_ORDERS = ("trbl", "tblr", "tlbr", "ltrb", "bltr", "tlrb")
_SIDE_OF_LETTER = dict(zip("trblneswud", [0, 1, 2, 3] * 2 + [0, 2], strict=True))
_CELL = re.compile(r'[^\s,;"|│]+')
_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*)?")
_SIZE = re.compile(r"\s*([0-9]+)\s*[x×]\s*([0-9]+)\s*")
_WORD = re.compile(r"[^\W\d_]{2}")
_LONGEST_LINE = 4096


def read_eternity(
    text: str, side_order: str | None, notes: Notes, progress: Progress
) -> PuzzleReading:
    """The pieces as mappings with numbers for IDs and False for a border."""
    order = _parse_order(side_order or _USUAL_ORDERS[0])
    refuse_too_many_lines(text, 0, FOUR_NUMBERS)
    places = [order.index(side) for side in range(4)]
    pieces: list[dict[str, int]] = []
    lines: list[int] = []
    stated: list[int] = []
    for line, numbers in _number_lines(text, part_of(progress, 0, 0.9)):
        if len(numbers) == 4:
            sides = [numbers[place] or False for place in places]
            pieces.append(dict(zip(SIDE_NAMES, sides, strict=True)))
            lines.append(line)
        elif len(numbers) <= 2 and not pieces and not stated and min(numbers) > 0:
            stated = numbers
        else:
            raise SandsawError(
                f"Line {line} has {counted(len(numbers), 'number')}, but a piece has 4."
            )
    gathered = gather(pieces, find_lines=lines.copy, progress=part_of(progress, 0.9, 1))
    if side_order is None:
        notes.add(
            f"Read as the Eternity layout: sides in the order {_spelled(order)}, and 0 for the "
            "border. If they come in another order, choose the side order."
        )
    alternatives = [
        Alternative(f"Sides: {_spelled(_parse_order(other))}", "eternity", other)
        for other in _USUAL_ORDERS
        if _parse_order(other) != order
    ]
    size = _size(stated, gathered)
    return PuzzleReading(gathered, "eternity", notes.notices, tuple(alternatives), size)


def _parse_order(order: str) -> list[int]:
    words = re.findall(r"[a-z]+", order.lower())
    names = list(words[0]) if len(words) == 1 else words
    found = [_SIDE_OF_LETTER.get(name, side_named(name)) for name in names]
    sides = [side for side in found if side is not None]
    if len(found) != 4 or sorted(sides) != [0, 1, 2, 3]:
        raise SandsawError(
            f"The side order {show_value(order)} must name each side once, "
            "as in top,right,bottom,left or nesw."
        )
    return sides


def _spelled(order: list[int]) -> str:
    return ", ".join(SIDE_NAMES[side] for side in order)


def _number_lines(text: str, progress: Progress) -> Iterator[tuple[int, list[int]]]:
    """The numbers of each line that is neither blank, decoration, nor a title above the data."""
    started = False
    for line, _, start, end in tracked(filled_lines(text), progress, text.count("\n")):
        content = TRAILING_COMMENT.sub("", text[start : min(end, start + _LONGEST_LINE)])
        size = _SIZE.fullmatch(content)
        cells = list(size.groups()) if size else _CELL.findall(content)
        numbers = [int(number[1]) for cell in cells if (number := _NUMBER.fullmatch(cell))]
        if len(numbers) == len(cells):
            if numbers:
                started = started or len(numbers) == 4
                yield line, numbers
        elif is_decoration(content.strip()):
            continue
        elif started or not _WORD.search(content) or (len(cells), len(numbers)) == (4, 3):
            odd = next(cell for cell in cells if not _NUMBER.fullmatch(cell))
            problem = (
                CUT_SHORT if odd in ("...", "…") else f"{show_value(odd)} is not a whole number"
            )
            raise SandsawError(f"Line {line}: {problem}.")


def _size(stated: list[int], pieces: PieceSet) -> tuple[int, int] | None:
    """One number is a square's side or the count; the borders may show that rows come first."""
    if not stated or stated == [len(pieces)]:
        return None
    width, height = stated[0], stated[-1]
    tops, rights, bottoms, lefts = (column.count(None) for column in pieces.columns)
    if (tops, bottoms, lefts, rights) == (height, height, width, width):
        return height, width
    return width, height
