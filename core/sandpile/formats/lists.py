"""Rows in brackets, as JSON, Python, NumPy, MATLAB and Mathematica write them."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.formats import labels
from core.sandpile.formats.cells import CellReader, CellRows, cell_fault, first_fault
from core.sandpile.model.checks import Counts
from core.text import TextSource, has_word, is_cell, number_in
from core.text.lines import SAMPLE, line_at, no_rows, quoted, ragged, too_many
from core.text.literals import CLOSERS, COMMENT, Parser
from core.text.wrapping import FENCE, PADDING, stated_numbers

_SPACE = r"(?>\s++|(?:#|//|%).{0,200}+\n){0,40}+"
_CELL = r"""(?:[-+−]?\.?\d|np\.\w+\(|["']?[xX][,\s"'\]}]|["'][\dxX]+["'](?!\s*:)|nan|NaN|null)"""
_NESTED = re.compile(rf"(?<!\w)[\[{{]{_SPACE}(?:array\()?[\[{{(]|\(\s*+\(")
_FLAT = re.compile(rf"(?<![\w\]])[\[{{]{_SPACE}(?:{_CELL}|[\]}}])(?!\d*+ rows|\d*+,\] +\S)")
_COMMENTS = re.compile(rf"{COMMENT}|%.*")
_NEXT_ROW = re.compile(rf"(?>[\s,;\\]++|{_COMMENTS.pattern})*+(?={_FLAT.pattern})")
_NUMBERS_LINE = re.compile(r'^[-|" \t,;]*+[\dxX][-+|"\d \t,;.eExX]*+$', re.MULTILINE)
_CALLS_BEFORE = re.compile(
    r"\b(?:transpose|flip\w*|rot90|reverse|reshape)\b|[*+-][ \t]*$"
    r"|\b(?:zeros|ones|empty|full|tile|diag|DiagonalMatrix|ConstantArray|Table)(?:[(\[]|$)",
    re.IGNORECASE,
)
_CALLS_AFTER = re.compile(
    r"(?>,\s*(?:dtype|shape)=(?:\([\d, ]*\)|[\w.'\"<]+)|[ \t)])*+"
    r"(?:['*+^-]|\.(?:T\b|transpose|reshape|')|\[|// *Transpose)"
)
_SIDE_NAMES = ("width|w|n?cols|columns", "height|h|n?rows")
_STATED_SIDE = r"""(?i)\b(?:{})["']?\s*+[:=]\s*+(\d{{1,5}})\b"""
_KNOWN_WORDS = re.compile(
    r"(?:dtype|shape)=[\w.'\"<]*|(?:np\.|numpy\.)?(?:array|matrix|tensor)\(|Out\[|In ?\[|\w+ *:?="
    rf"|{FENCE}"
)
_STRING = re.compile(r"""["'](\w++)["']""")
_STRINGS = re.compile(rf"(?>\s*+{_STRING.pattern}\s*+,?)++\s*+")
_TWO_LINES = re.compile(r"[^,\s\\][ \t]*\n\s*[^,\s]")


def is_list(source: TextSource) -> bool:
    return _start(source) is not None or _holds_objects(source)


def is_semicolon_rows(source: TextSource) -> bool:
    """Whether the text is one line such as `1 3 0; 1 2 1`. In `4,0;3,0` a part is one number."""
    first, _, rest = "".join(source.table.sample[:1]).partition(";")
    cells = first.replace(",", " ").split()
    is_row = len(cells) > 1 and all(map(is_cell, cells)) and number_in(first) is None
    return len(source.table.sample) == 1 and is_row and bool(rest.strip(PADDING))


def read_semicolon_rows(source: TextSource, cells: CellReader) -> CellRows:
    rows = _matlab_rows("\n".join(line.text for line in source.table.lines(source.progress)))
    return CellRows(_stacked(rows, source, cells), "semicolon-rows")


def read_lists(source: TextSource, cells: CellReader) -> CellRows:
    """A list of rows, one list after another, or a single list that holds the rows."""
    text, parser, start = source.text, Parser(source.text, dialect="matrix"), _start(source)
    if start is None:
        usual = "A pile in brackets is a list of rows of numbers, such as [[1, 3], [0, 2]]."
        advice = ' This holds objects. From pandas, use to_json(orient="values").'
        raise SandsawError(usual + advice * _holds_objects(source))
    value, _, end = parser.parse(start)
    is_flat, rows = not isinstance(value, list), value if isinstance(value, list) else [value]
    while is_flat and len(rows) <= MAX_SIDE and (gap := _NEXT_ROW.match(text, end)):
        value, _, end = parser.parse(gap.end())
        rows.append(value)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, slice):
            what = "holds another list" if isinstance(row, list) else "is not in brackets"
            raise SandsawError(f"Row {number} {what}. Each row is a list of numbers of its own.")
    texts: Iterable[str] = (_without_comments(text[row]) for row in rows)
    if is_flat and len(rows) == 1:
        texts = _rows_within(_without_comments(text[rows[0]]))
    codes = _stacked(texts, source, cells)
    before, after = _without_comments(text[:start]), text[end : end + SAMPLE]
    _check_around(source, before, after, end, codes)
    sides = (re.search(_STATED_SIDE.format(names), before + after) for names in _SIDE_NAMES)
    width, height = (int(side[1]) if side else 0 for side in sides)
    if is_flat and codes.shape == (1, width * height):
        source.notes.add(f"Read the flat list row by row, as {width}×{height}.")
        codes = codes.reshape(height, width)
    return CellRows(codes, "lists")


def _start(source: TextSource) -> int | None:
    head = source.head
    if "\\begin{" in head or not (found := _NESTED.search(head) or _FLAT.search(head)):
        return None
    # Brackets in a title, as in "Pile [2]", have rows of numbers below them.
    start, end = head.rfind("\n", 0, found.start()) + 1, head.find("\n", found.start()) + 1
    in_title = CLOSERS[found[0][0]] in head[found.start() : end] and has_word(head[start:end])
    has_rows = re.search(_NUMBERS_LINE if found.re is _NESTED else r"\d", head[end:])
    is_object = re.match(r"""\[\s*+\{\s*+["']?\w+["']?\s*+:""", head[found.start() :])
    is_title = in_title and has_rows and not _FLAT.search(head, end)
    return None if is_title or is_object else found.start()


def _holds_objects(source: TextSource) -> bool:
    return source.literal is not None and source.head.lstrip().startswith(("[", "{"))


def _without_comments(text: str) -> str:
    has_any = any(mark in text for mark in "#/%")
    return _COMMENTS.sub(lambda comment: "\n" * comment[0].count("\n"), text) if has_any else text


def _rows_within(inside: str) -> Iterable[str]:
    """Strings of digits, a MATLAB matrix, or a single row."""
    if _STRINGS.fullmatch(inside):
        return (" ".join(row[1][: MAX_SIDE + 1]) for row in _STRING.finditer(inside))
    is_matrix = ";" in inside or ("\n" in inside and _TWO_LINES.search(inside))
    return _matlab_rows(inside) if is_matrix else [inside]


def _matlab_rows(text: str) -> Iterator[str]:
    if ";" in text:
        text = re.sub(r"\.\.\.[ \t]*\n", " ", text)  # a row that goes on in the next line
    return filter(str.strip, re.split("[;\n]", text, maxsplit=4 * MAX_SIDE))


def _stacked(texts: Iterable[str], source: TextSource, cells: CellReader) -> Counts:
    rows, done = list[Counts](), 0
    for number, text in enumerate(texts, 1):
        rows.append(_row(text.strip().removesuffix(","), number, cells))
        if max(number, len(rows[-1])) > MAX_SIDE:
            raise too_many("rows" if number > MAX_SIDE else "columns")
        if len(rows[-1]) != len(rows[0]):
            raise ragged(f"Row {number}", len(rows[-1]), "Row 1", len(rows[0]))
        source.progress(min((done := done + len(text)) / len(source.text), 1))
    if not rows or not len(rows[0]):
        raise no_rows()
    return np.stack(rows)


def _row(text: str, number: int, reader: CellReader) -> Counts:
    if (codes := reader.plain_row(text, "," if "," in text else " ")) is not None:
        return codes
    cells = text.split("," if "," in text else None, MAX_SIDE) if text else []
    if first_fault(codes := reader.row(cells[:MAX_SIDE])) is not None:
        # MATLAB lets commas and spaces mix.
        cells = re.split(r"\s*,\s*|\s+", text.replace("\\\n", ""), maxsplit=MAX_SIDE)
        if (position := first_fault(codes := reader.row(cells[:MAX_SIDE]))) is not None:
            raise cell_fault(f"Row {number}, column {position + 1}", cells[position])
    if len(cells) > MAX_SIDE:
        raise too_many("columns")
    return codes


def _check_around(source: TextSource, before: str, after: str, end: int, codes: Counts) -> None:
    """Refuse text around the list that may be more of the pile, or may change it."""
    line = line_at(source.text, end)
    if _CALLS_BEFORE.search(before.rpartition("\n")[2]) or _CALLS_AFTER.match(after):
        problem = "computes with the list, and Sandsaw runs no code"
        raise SandsawError(f"Line {line} {problem}. Print the result and open that.")
    after = _without_comments(after)
    # The other values of an object may be numbers too.
    is_value = before.rstrip().endswith(":") and "{" in before
    numbers = _NUMBERS_LINE.finditer(before, 0, 0 if is_value else 2000)
    above = [(line_at(before, found.start()), found[0]) for found in numbers]
    loose = None if is_value else _NUMBERS_LINE.search(after) or _FLAT.search(after)
    if labels.is_size([stated_numbers(text) for _, text in above], *codes.shape[::-1]):
        source.notes.preamble(above)
    elif above:
        raise SandsawError(f"Line {above[0][0]}, {quoted(above[0][1])}, is outside the list.")
    if more := _NESTED.search(after) or loose:
        line, text = line + line_at(after, more.start()) - 1, after[more.start() :].split("\n")[0]
        raise SandsawError(f"Line {line}, {quoted(text)}, is outside the list.")
    if has_word(_KNOWN_WORDS.sub("", f"{before[-200:]} {after[:200]}")):
        source.notes.add("Skipped the text around the list.")
