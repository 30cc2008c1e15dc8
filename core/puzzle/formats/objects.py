"""Pieces in JSON, JSON Lines, source code and console output: which literal holds them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, count, pairwise
from typing import Any, NamedTuple

from core.base.errors import Alternative, SandsawError
from core.base.progress import part_of
from core.base.words import counted
from core.puzzle.formats.scanning import SIDE_KEY, Scan, with_side_keys
from core.puzzle.model import HOLE, SIDE_NAMES, PieceSet, gather, show_value, side_named
from core.text import Notes, TextSource, line_at
from core.text.literals import differ

_MAX_ALTERNATIVES = 8
_MOST_FRAMES = 3  # so that the four pieces of the smallest puzzle are too many
_HEAD_CHARACTERS = 100_000
_LEFT_ENDINGS = ("eft", "EFT", "est", "EST")
_PREVIEW = re.compile(r"\(([0-9]{1,7})\) \[(?>[ ,…]|\{…\})++\]")
_EXPANDED_ITEM = re.compile(r"^[^\w\n]*+[0-9]++\s*+:\s*+\w*+ ?\{[^…\n]*+$", re.MULTILINE)

Piece = dict[Any, Any]


class _Find(NamedTuple):
    """A list of pieces, a list of rows, or one piece that is in no list."""

    value: Any
    name: str
    offset: int
    nested: bool


def read_objects(source: TextSource, choice: int | None) -> PieceSet:
    """The pieces of the `choice`th list, from 1; by default of the list that looks meant."""
    text, notes, progress = with_side_keys(source.text), source.notes, source.progress
    if not SIDE_KEY.search(text, 0, _HEAD_CHARACTERS) and not any(w in text for w in _LEFT_ENDINGS):
        text = text[:_HEAD_CHARACTERS]  # There is no piece, and the start is enough to say why.
    scan = Scan(_without_preview(text).rstrip(), part_of(progress, 0, 0.7))
    literals = source.each(scan.literals)
    finds = [find for name, x in literals for find in _finds(x.value, name, x.start, nested=False)]
    if len(finds) <= _MOST_FRAMES:  # or they are pieces whose sides are all objects
        finds = [find._replace(value=_from_columns(find.value) or find.value) for find in finds]
    lists = [find for find in finds if isinstance(find.value, list)]
    singles = [find for find in finds if isinstance(find.value, dict)]
    if not finds and scan.quoted:
        # A console shows the result of JSON.stringify as one quoted string.
        notes.first_of(len(scan.quoted), "quoted list")
        return replace(read_objects(replace(source, text=scan.quoted[0]), choice), find_lines=tuple)
    if choice is None and _are_printed_rows(scan, lists):
        items = [find.value for find in lists]
    else:
        items = _chosen(scan, lists, choice, notes) if lists else _collected(scan, singles, notes)
    whole = [find.offset for find in singles if lists and _side_count(tuple(find.value)) > 2]
    _left_out(whole, "piece", "outside the list", scan, notes)
    pieces, rows = _flatten(items)
    _check_keys(scan, pieces, source)
    _unwrap_sides(pieces, notes)
    find_lines = partial(scan.lines, pieces)
    return gather(pieces, rows=rows, find_lines=find_lines, progress=part_of(progress, 0.8, 1))


def _without_preview(text: str) -> str:
    """Drops the line `(25) [{…}, {…}]` of a browser's console, if all 25 are spelled out below."""
    preview = _PREVIEW.search(text, 0, _HEAD_CHARACTERS)
    if preview is None or len(_EXPANDED_ITEM.findall(text)) != int(preview[1]):
        return text
    return text[: preview.start()] + text[preview.end() :]


def _finds(value: Any, name: str, offset: int, *, nested: bool) -> Iterator[_Find]:
    if isinstance(value, list):
        if any(map(_has_sides, value)) or any(map(_is_row, value)):
            yield _Find(value, name, offset, nested)
            return
        for item in value:
            if isinstance(item, dict | list):
                yield from _finds(item, name, offset, nested=True)
    elif isinstance(value, dict):
        if _side_count(tuple(value)) > 2:
            yield _Find(value, name, offset, nested)
            return
        holders = [(key, item) for key, item in value.items() if isinstance(item, dict | list)]
        inner = [find for key, item in holders for find in _finds(item, key, offset, nested=True)]
        yield from inner or [_Find(value, name, offset, nested)] * _has_sides(value)


@lru_cache(maxsize=64)
def _side_count(keys: tuple[Any, ...]) -> int:
    return sum(side_named(key) is not None for key in keys)


def _has_sides(item: object) -> bool:
    return isinstance(item, dict) and _side_count(tuple(item)) > 0


def _is_row(item: object) -> bool:
    return isinstance(item, list) and any(map(_has_sides, item))


def _from_columns(table: Any) -> list[Piece]:
    """The pieces of `{"top": [...], "left": [...]}`, as data frames are written."""
    if type(table) is not dict or not all(isinstance(x, list | dict) for x in table.values()):
        return []
    columns = [c if isinstance(c, dict) else dict(enumerate(c)) for c in table.values()]
    if any(column.keys() != columns[0].keys() for column in columns):
        return []
    return [dict(zip(table, [c[row] for c in columns], strict=True)) for row in columns[0]]


def _chosen(scan: Scan, lists: list[_Find], choice: int | None, notes: Notes) -> list[Any]:
    def title(number: int) -> str:
        _, name, offset, _ = lists[number - 1]
        where = show_value(name) if name else f"on line {line_at(scan.text, offset)}"
        return f"list {number}, {where}"

    choice = choice or next((n for n, x in enumerate(lists, 1) if "piece" in x.name.lower()), 1)
    if choice > len(lists):
        raise SandsawError(f"The text holds only {counted(len(lists), 'list')} of pieces.")
    for other in [n for n in range(1, len(lists) + 1) if n != choice][:_MAX_ALTERNATIVES]:
        way = Alternative("format", f"json:{other}", f"Read {title(other)}")
        notes.add(f"Of the {len(lists)} lists of pieces in the text, read {title(choice)}.", way)
    return list(lists[choice - 1].value)


def _left_out(offsets: list[int], noun: str, why: str, scan: Scan, notes: Notes) -> None:
    for line in (line_at(scan.text, offset) for offset in offsets[:1]):
        notes.add(f"Left out {counted(len(offsets), noun)} {why}, from line {line}.")


def _are_printed_rows(scan: Scan, lists: list[_Find]) -> bool:
    """Whether the text is one flat list after another, with nothing between them."""
    gaps = (scan.text[one.end : other.start] for (_, one), (_, other) in pairwise(scan.literals))
    are_rows = all(_is_row(find.value) and not find.nested for find in lists)
    is_all = 1 < len(lists) == len(scan.literals)
    return is_all and are_rows and not any(gap.strip(", \t\n") for gap in gaps)


def _collected(scan: Scan, singles: list[_Find], notes: Notes) -> list[Any]:
    # With no brackets around the pieces, anything that was passed over may have been one.
    if scan.doubts:
        raise scan.doubts[0]
    if not singles:
        raise SandsawError(
            "The text holds no pieces. Sandsaw reads a list of objects with top, right, bottom and "
            "left, a table whose header names those, or four numbers, digits or names to a line."
        )
    if any(find.nested for find in singles):
        notes.add("The pieces lie inside other objects, whose own keys are not kept.")
    used = {find.offset for find in singles}
    skipped = [x.start for _, x in scan.literals if x.start not in used and type(x.value) is dict]
    _left_out(skipped, "object", "with no sides", scan, notes)
    return [find.value for find in singles]


def _flatten(items: list[Any]) -> tuple[list[Piece], tuple[tuple[int, ...], ...] | None]:
    """The pieces in the order of the file, and their rows if they are laid out."""
    pieces, rows = items, None
    if all(isinstance(item, list) for item in items):
        index = count()
        rows = tuple(tuple(HOLE if item is None else next(index) for item in row) for row in items)
        pieces = [item for item in chain.from_iterable(items) if item is not None]
    for number, item in enumerate(pieces, 1):
        if not isinstance(item, dict):
            raise SandsawError(f"Item {number} of the list is {show_value(item)}, not a piece.")
    return pieces, rows


def _check_keys(scan: Scan, pieces: list[Piece], source: TextSource) -> None:
    """Refuses a piece that gives one side two values, and tells of other keys given twice."""
    shapes, repeated = set(map(tuple, source.each(pieces))), scan.parser.repeated
    has_twins = any(len(set(map(side_named, x)) - {None}) < _side_count(x) for x in shapes)
    for number, piece in enumerate(source.each(pieces if has_twins or repeated else ()), 1):
        firsts: dict[int, str] = {}
        for key, side in ((key, side) for key in piece if (side := side_named(key)) is not None):
            first, again = firsts.setdefault(side, key), key in repeated.get(id(piece), ())
            if again or differ(piece[first], piece[key]):
                where = "".join(f" (line {line})" for line in scan.lines([piece]))
                both = (f"{show_value(x)} is {show_value(piece[x])}" for x in (first, key))
                how = f" under {show_value(key)}" if again else f": {' and '.join(both)}"
                problem = f"gives its {SIDE_NAMES[side]} side twice{how}"
                raise SandsawError(f"Piece {number}{where} {problem}. Keep one.")
    if twice := next(chain.from_iterable(repeated.values()), None):
        source.notes.add(f"The key {show_value(twice)} is given twice; its last value is kept.")


def _unwrap_sides(pieces: list[Piece], notes: Notes) -> None:
    """Puts its value in the place of each side that is an object, if all have just one same key.

    With a second key, such as a tab or a socket, it is not plain which sides join.
    """
    if not pieces or not any(type(value) is dict for value in pieces[0].values()):
        return
    sides = [(piece, key) for piece in pieces for key in piece if side_named(key) is not None]
    wrapped = [(piece, key) for piece, key in sides if type(piece[key]) is dict]
    shapes = {tuple(piece[key]) for piece, key in wrapped}
    if len(shapes) == 1 and len(keys := shapes.pop()) == 1:
        for piece, key in wrapped:
            piece[key] = piece[key][keys[0]]
        notes.add(f"The sides are objects, so took the {show_value(keys[0])} of each as its ID.")
