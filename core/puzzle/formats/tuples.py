"""Pieces as four names each: in brackets, as in `(teal, lime, grey, rust)`, or bare on a line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.puzzle.formats.numbers import Row, is_preamble
from core.puzzle.model.sides import Sides
from core.text.lines import SAMPLE_LINES, filled_lines, line_at, quoted
from core.text.literals import BLOCK_COMMENT, CLOSERS, CUT_SHORT, STRING, unquote
from core.text.notes import Notes
from core.text.wrapping import is_decoration

# A colour such as #ff0000 is a name, unless it starts a line.
_COMMENT = rf"(?://|#(?!\w)|^[#%])[^\n]*+|{BLOCK_COMMENT}"
_NAME = r"""[^][(){},;"'\s:=][^][(){},;"\n:=]{0,99}+"""
_CELL = re.compile(rf"{STRING}|{_NAME}")
_SPACED_CELL = re.compile(rf"{STRING}|[^\s,;|]+")
_GROUP = rf"""[(\[{{](?P<inside>(?>{STRING}|[^][(){{}}"]){{0,2000}}+)(?P<closer>[)\]}}])"""
_ENTRY = rf"""\w++["']?: *+(?:{STRING}|[\w.]*+)"""  # such as `id: 7`, beside a piece's sides
_TOKEN = re.compile(
    rf"{_COMMENT}|{_GROUP}(?P<pin> *+@)?|(?P<entry>{_ENTRY})|(?P<word>\w++|\.\.\.|…)", re.MULTILINE
)
_REMARK_BESIDE = re.compile(r"\s(?://|#\s).*")
_NAME_START = re.compile(r"""["']?#?[^\W\d]|#\d|[-_*.]$""")
_WHOLE_LINE = re.compile(rf"\s*+{_GROUP}[\s,;@]*+")
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})")
_BORDERS = ("false", "False", "FALSE", "null", "None")


def has_tuples(head: str) -> bool:
    """Whether most of the first brackets hold four values, with little else between them."""
    tokens = list(islice(_TOKEN.finditer(head), 40 * SAMPLE_LINES))
    sizes = [len(_cells(token["inside"])) for token in tokens if token["closer"]]
    words, fours = sum(bool(token["word"] or token["entry"]) for token in tokens), sizes.count(4)
    return 2 * fours >= len(sizes) > 0 and words <= 8 * fours


def has_named_tuples(head: str) -> bool:
    """Whether several lines are nothing but four names in brackets, as no pile's rows are."""
    groups = map(_WHOLE_LINE.fullmatch, head.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
    rows = [_cells(group["inside"]) for group in groups if group]
    return sum(len(cells) == 4 and all(map(_NAME_START.match, cells)) for cells in rows) > 3


def has_bare_names(head: str) -> bool:
    """Whether nearly every line is four words. Unlike prose, pieces repeat most of theirs."""
    lines = [
        _bare_cells(line.opening)
        for line in islice(filled_lines(head), SAMPLE_LINES)
        if not (_is_remark(line.opening) or is_preamble(line))
    ]
    fours = [cells for cells in lines if len(cells) == 4]
    names = [name for cells in fours for name in cells]
    worded = sum(any(map(_NAME_START.match, cells)) for cells in fours)
    return (
        worded > 3
        and len(fours) >= len(lines) - 2
        and 3 * len(set(names)) <= 2 * len(names)
        and not re.search(r"[][(){}&\\│]", "".join(names))
    )


def tuple_rows(text: str, notes: Notes, progress: Progress) -> Iterator[Row]:
    """Code may stand above, below and beside the pieces, but no line of it between them."""
    line, counted_to, last, passed = 1, 0, 0, dict[int, int]()
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        progress(counted_to / len(text))
        if token["word"] in ("...", "…"):
            raise SandsawError(f"Line {line}: {CUT_SHORT}.")
        cells = _cells(token["inside"]) if token["closer"] else []
        if len(cells) == 4 and CLOSERS[token[0][0]] == token["closer"]:
            passed.pop(line, None)
            if last and next(reversed(passed), 0) > last:
                raise _no_piece(text, next(at for n, at in passed.items() if n > last))
            last = line
            yield Row(line, _sides(cells), bool(token["pin"]))
        elif token["entry"]:
            notes.add("Only the four sides of each piece were read, and none of the keys around.")
        elif len(cells) > 2:
            raise _no_piece(text, token.start(), len(cells))
        elif line != last and (token["word"] or cells) and (last or not token[0][0].isdigit()):
            passed.setdefault(line, token.start())
    _tell_passed(text, passed, notes)


def bare_rows(text: str, notes: Notes, progress: Progress) -> Iterator[Row]:
    """Lines of four names, perhaps under a title."""
    started, passed = False, dict[int, int]()
    for line in filled_lines(text):
        progress(line.end / len(text))
        content = line.opening
        if _is_remark(content) or (not started and is_preamble(line)):
            continue
        cells = _bare_cells(content)
        if len(cells) == 4:
            started = True
            yield Row(line.number, _sides(cells), content.endswith("@"))
        elif started:
            raise _no_piece(text, line.start, len(cells))
        else:
            passed[line.number] = line.start
    _tell_passed(text, passed, notes)


def _bare_cells(line: str) -> list[str]:
    content = _REMARK_BESIDE.sub("", line).removesuffix("@")
    cells = _SPACED_CELL.findall(content)
    if len(cells) > 4 and len(named := re.split("[,;\t]", content.strip(" ,;\t"))) == 4:
        return [name.strip() for name in named if name.strip()]  # such as dark green
    return cells


def _is_remark(line: str) -> bool:
    return is_decoration(line) and not (line[1:2].isalnum() and len(_bare_cells(line)) == 4)


def _cells(inside: str) -> list[str]:
    if (":" in inside or "=" in inside) and re.search("[:=]", re.sub(STRING, "", inside)):
        return []  # an object, whose values have keys
    pattern = _CELL if "," in inside or ";" in inside else _SPACED_CELL
    return [cell.strip() for cell in pattern.findall(inside)]


def _sides(cells: list[str]) -> Sides:
    first, second, third, fourth = map(_value, cells)
    return first, second, third, fourth


def _value(cell: str) -> Any:
    if cell[0] == cell[-1] and cell[0] in "\"'" and len(cell) > 1:
        return unquote(cell)
    return None if cell in _BORDERS else int(cell) if _INTEGER.fullmatch(cell) else cell


def _line_around(text: str, offset: int) -> str:
    start = text.rfind("\n", 0, offset) + 1
    return text[start : start + 300].partition("\n")[0].strip()


def _no_piece(text: str, offset: int, cells: int = 4) -> SandsawError:
    line = f"Line {line_at(text, offset)}"
    if cells != 4:
        return SandsawError(f"{line} has {counted(cells, 'value')}, but a piece has 4.")
    return SandsawError(f"{line}, {quoted(_line_around(text, offset))}, is not a piece.")


def _tell_passed(text: str, passed: dict[int, int], notes: Notes) -> None:
    """Any of these lines may be a piece that lost a bracket or a name."""
    if passed:
        line, start = next(iter(passed.items()))
        more = f", and {counted(len(passed) - 1, 'other line')}" * (len(passed) > 1)
        notes.add(f"Passed over line {line}, {quoted(_line_around(text, start))}{more}.")
