"""Pieces as four numbers, digits or names each, and the numbers that may stand above them."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, takewhile
from typing import Any, NamedTuple

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import part_of, tracked
from core.base.words import counted
from core.puzzle.formats.tables import refuse_too_many_lines
from core.puzzle.model import Sides, rectangles
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import TOO_MANY_PIECES
from core.text import Notes, TextSource, has_word
from core.text.lines import SAMPLE, SAMPLE_LINES, filled_lines, quoted
from core.text.literals import CLOSERS, CUT_SHORT, STRING, unquote
from core.text.wrapping import INDEX, is_decoration, stated_numbers, uncommented, without_numbering

_FOUR_NUMBERS = re.compile(r'(?m)^[ \t"|│]*+(?:[-+]?[0-9.]++(?:[ \t,;"|│@]++|$)){4}')
_DIGIT_PIECE = re.compile(r'(@?)[ \t"]*+([0-9]{4})(?![0-9])[ \t,;"]*+(@?)[ \t,;"]*+')
_FOUR_DIGITS = re.compile(rf"(?m)^(?>{_DIGIT_PIECE.pattern})++(?:(?:#|//|%).*)?$")
_FOUR = r"(?:[-\w]++(?:[ \t,;@]++|$)){4}$"
_NUMBERED = re.compile(rf"(?m){INDEX}(?:[.:)]?[ \t,;]++(?={_FOUR})|[.:)] ++(?=\d{{4}}[ @]*+$))")
_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*)?")
_CELL = re.compile(rf"""{STRING}|[^\s,;|│]+""")
_LISTED_CELL = re.compile(rf"""{STRING}|[^][(){{}},;"'\s:=][^][(){{}},;"\n:=]{{0,99}}+""")
_NAME_START = re.compile(r"""["']?#?[^\W\d]|#\d|[-_*.]$""")
_INNERMOST = rf"""[(\[{{](?P<inside>(?>{STRING}|[^][(){{}}"]){{0,2000}}+)(?P<closer>[)\]}}])"""
# A colour such as #ff0000 is a name, unless it starts a line.
_TOKEN = re.compile(
    rf"(?m)(?://|#(?!\w)|^[#%]).*+|/\*(?s:.*?)(?:\*/|\Z)|{_INNERMOST}(?P<pin> *+@)?"
    rf"""|(?P<entry>\w++["']?: *+(?:{STRING}|[\w.]*+))|(?P<word>\w++|\.\.\.|…)"""
)
_WORDS = dict.fromkeys(("false", "False", "FALSE", "null", "None"))


class Unnamed(NamedTuple):
    """A piece as it is written: its line, and its sides in the order of the file."""

    line: int
    sides: Sides
    pinned: bool = False


_Found = list[tuple[list[Any], bool]]  # the values of each piece on a line, and if it is pinned


def has_unnamed(source: TextSource) -> bool:
    text = without_numbering(source.table.text[:SAMPLE], _NUMBERED, Notes())
    return _splitter(text) is not None or _has_tuples(source.head)


def is_plainly_unnamed(head: str) -> bool:
    """Whether it pins a piece, or has several lines of four names in brackets, as no pile does."""
    lines = (re.fullmatch(rf"\s*+{_INNERMOST}[\s,;@]*+", x) for x in head.split("\n", 99)[:99])
    rows = [_inside(found["inside"]) for found in lines if found]
    named = sum(len(cells) == 4 and all(map(_NAME_START.match, cells)) for cells in rows)
    return named > 3 or any("@" in line[0] for line in _FOUR_DIGITS.finditer(head))


def read_unnamed(source: TextSource) -> tuple[list[Unnamed], Size | None]:
    """The pieces, and the size that the numbers above them state."""
    text, passed = without_numbering(source.table.text, _NUMBERED, source.notes), dict[int, str]()
    split = _splitter(text[:SAMPLE])
    refuse_too_many_lines(text, 0, _FOUR_DIGITS if split is _digits else _FOUR_NUMBERS)
    if split is None and _has_tuples(source.head):
        found = _in_brackets(text, passed, source.notes)
    else:
        found = _on_lines(text, split or _numbers, passed)
    found = tracked(found, part_of(source.progress, 0, 0.75), text.count("\n"))
    if not 0 < len(rows := list(islice(found, MAX_PIECES + 1))) <= MAX_PIECES:
        raise SandsawError(TOO_MANY_PIECES if rows else "There are no pieces.")
    source.notes.skipped(list(passed.items()), "as no piece")
    return _without_preamble(text, rows, source.notes)


def _splitter(head: str) -> Callable[[str], _Found] | None:
    """Unlike prose, lines of four names repeat most of their words."""
    lines = (line.opening for line in islice(filled_lines(head), SAMPLE_LINES))
    rows = [_cells(line) for line in lines if not (_is_remark(line) or _stated(line))]
    fours = [cells for cells in rows if len(cells) == 4]
    names = [name for cells in fours for name in cells]
    is_worded = sum(any(map(_NAME_START.match, cells)) for cells in fours) > 3
    is_bare = len(fours) >= len(rows) - 2 and not re.search(r"[][(){}&\\]", "".join(names))
    if is_worded and is_bare and 3 * len(set(names)) <= 2 * len(names):
        return _names
    numbers, digits = len(_FOUR_NUMBERS.findall(head)), [x[0] for x in _FOUR_DIGITS.finditer(head)]
    # Four groups of four digits are four numbers, unless one starts with a zero.
    if len(digits) + any(re.search(r"\b0\d{3}\b", line) for line in digits) > numbers:
        return _digits
    return _numbers if numbers and not head.lstrip().startswith(("[", "{")) else None


def _has_tuples(head: str) -> bool:
    """Whether most of the first brackets hold four values, with little else between them."""
    tokens = list(islice(_TOKEN.finditer(head), 40 * SAMPLE_LINES))
    sizes = [len(_inside(token["inside"])) for token in tokens if token["closer"]]
    words, fours = sum(bool(token["word"] or token["entry"]) for token in tokens), sizes.count(4)
    return 2 * fours >= len(sizes) > 0 and words <= 8 * fours


def _numbers(line: str) -> _Found:
    cells = re.findall(r'[^\s,;"|│]+', (content := uncommented(line)).removesuffix("@"))
    values = [int(found[1]) for found in map(_NUMBER.fullmatch, cells) if found]
    return [(values, content.endswith("@"))] if len(values) == len(cells) else []


def _digits(line: str) -> _Found:
    pieces = _DIGIT_PIECE.findall(uncommented(line)) if _FOUR_DIGITS.match(line) else []
    return [([*map(int, digits)], bool(before or after)) for before, digits, after in pieces]


def _names(line: str) -> _Found:
    return [] if _is_remark(line) else [([*map(_value, _cells(line))], line.endswith("@"))]


def _on_lines(
    text: str, split: Callable[[str], _Found], passed: dict[int, str]
) -> Iterator[Unnamed]:
    """Titles and a preamble may stand above the pieces."""
    started = False
    for line in filled_lines(text):
        pieces = split(content := line.opening)
        if pieces and len(pieces[0][0]) == 4:
            started = True
            yield from (Unnamed(line.number, tuple(values), pin) for values, pin in pieces)
        elif not is_decoration(content) and (started or not _stated(content)):
            is_slip = sorted(bool(_NUMBER.fullmatch(x)) for x in _cells(content)) == [0, 1, 1, 1]
            if started or (split is not _names and (is_slip or not has_word(content))):
                raise _no_piece(line.number, content, len(pieces[0][0]) if pieces else 4)
            passed[line.number] = content


def _in_brackets(text: str, passed: dict[int, str], notes: Notes) -> Iterator[Unnamed]:
    """Code may stand above, below and beside the pieces, but no line of it between them."""
    line, offset, last = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line, offset = line + text.count("\n", offset, token.start()), token.start()
        cells = _inside(token["inside"]) if token["closer"] else []
        is_code = (token["word"] or cells) and (last or not token[0][0].isdigit())
        if len(cells) == 4 and CLOSERS[token[0][0]] == token["closer"]:
            passed.pop(line, None)
            if last and next(reversed(passed), 0) > last:
                raise _no_piece(*next(each for each in passed.items() if each[0] > last))
            yield Unnamed(last := line, tuple(map(_value, cells)), bool(token["pin"]))
        elif token["entry"]:
            notes.add("Only the four sides of each piece were read, and none of the keys around.")
        elif len(cells) > 2 or token["word"] in ("...", "…"):
            raise _no_piece(line, token[0], len(cells))
        elif is_code and line != last and line not in passed:
            passed[line] = text[text.rfind("\n", 0, offset) + 1 : offset + 99].partition("\n")[0]


def _cells(line: str) -> list[str]:
    cells = _CELL.findall(content := re.sub(r"\s(?://|#\s).*", "", line).removesuffix("@"))
    if len(cells) > 4 and len(named := re.split("[,;\t]", content.strip(" ,;\t"))) == 4:
        return [name.strip() for name in named if name.strip()]  # such as dark green
    return cells


def _inside(inside: str) -> list[str]:
    if (":" in inside or "=" in inside) and re.search("[:=]", re.sub(STRING, "", inside)):
        return []  # an object, whose values have keys
    pattern = _LISTED_CELL if "," in inside or ";" in inside else _CELL
    return [cell.strip() for cell in pattern.findall(inside)]


def _is_remark(line: str) -> bool:
    return is_decoration(line) and not (line[1:2].isalnum() and len(_cells(line)) == 4)


def _value(cell: str) -> Any:
    if cell[0] == cell[-1] and cell[0] in "\"'" and len(cell) > 1:
        return unquote(cell)
    return int(cell) if re.fullmatch("-?(?:0|[1-9][0-9]{0,17})", cell) else _WORDS.get(cell, cell)


def _no_piece(line: int, text: str, values: int = 4) -> SandsawError:
    if "..." in text or "…" in text:
        return SandsawError(f"Line {line}: {CUT_SHORT}.")
    if values != 4:
        return SandsawError(f"Line {line} has {counted(values, 'value')}, but a piece has 4.")
    return SandsawError(f"Line {line}, {quoted(text)}, is not a piece as the others are written.")


def _stated(line: str) -> list[int]:
    """The numbers of a line that is too short for a piece."""
    return [] if len(found := stated_numbers(line)) > 3 or _FOUR_DIGITS.match(line) else found


def _without_preamble(
    text: str, rows: list[Unnamed], notes: Notes
) -> tuple[list[Unnamed], Size | None]:
    above = takewhile(lambda line: line.number < rows[0].line, filled_lines(text))
    lines = [(line.number, line.opening) for line in above if _stated(line.opening)]
    stated = [_stated(text) for _, text in lines]
    numbers = [number for line in stated for number in line]
    if lines:
        # Eternity solvers end a preamble with a count of clues, which are four numbers each.
        extra = numbers[-1] if len(stated[-1]) == 1 and 0 < numbers[-1] < min(len(rows), 30) else 0
        extra *= bool(_agreeing_size(numbers[:-1], len(rows) - extra))
        size = _agreeing_size(numbers, len(rows) - extra)
    else:
        extra = bool(size := _size_in_first(rows))
    if lines and size is None and len(rows) not in numbers:
        # They may state a size that the pieces miss, but may also be a piece that lost a side.
        for line, values in zip(lines, stated, strict=True):
            if len(values) > 2 or min(values) < 1:
                raise _no_piece(*line, len(values))
        size = stated[0][0], stated[0][-1]
    notes.preamble(lines + [(row.line, " ".join(map(str, row.sides))) for row in rows[:extra]])
    return rows[extra:], size


def _agreeing_size(numbers: list[int], count: int) -> Size | None:
    pairs = list(pairwise(numbers))
    sizes = [*pairs[:1], *((n, n) for n in numbers[:1]), *(p for p in pairs if 1 not in p)]
    return next(((w, h) for w, h in sizes if w > 0 and w * h == count), None)


def _size_in_first(rows: list[Unnamed]) -> Size | None:
    """A first row such as `4 4 2 3` is no piece if it starts with the size that the others make."""
    zeros, first = sum(row.sides.count(0) for row in rows), rows[0].sides
    sizes = (way for w, h in rectangles(len(rows) - 1, zeros) for way in ((w, h), (h, w)))
    is_piece = 0 in first or rectangles(len(rows), zeros)
    return None if is_piece else next((size for size in sizes if size == first[:2]), None)
