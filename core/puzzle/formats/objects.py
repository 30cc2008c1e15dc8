"""Pieces in JSON, JSON Lines, source code and console output: which literal holds them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, count, islice, pairwise
from typing import Any, NamedTuple

from core.base.errors import Alternative, SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, part_of, tracked
from core.base.words import counted
from core.puzzle.formats.scanning import SIDE_KEY, Scan, with_side_keys
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import TOO_MANY_PIECES, PieceSet, gather, side_named
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.wording import show_value
from core.text.lines import line_at
from core.text.literals import differ
from core.text.notes import Notes
from core.text.source import Source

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


def read_objects(source: Source, choice: int | None) -> PieceSet:
    """The pieces of the `choice`th list, from 1; by default of the list that looks meant."""
    text, notes, progress = with_side_keys(source.text), source.notes, source.progress
    if not SIDE_KEY.search(text, 0, _HEAD_CHARACTERS) and not any(w in text for w in _LEFT_ENDINGS):
        text = text[:_HEAD_CHARACTERS]  # There is no piece, and the start is enough to say why.
    scan = Scan(_without_preview(text).rstrip(), part_of(progress, 0, 0.7))
    literals = tracked(scan.literals, lambda _: progress(0.7), 1)
    finds = [find for name, x in literals for find in _finds(x.value, name, x.start, nested=False)]
    finds = _with_data_frames(finds)
    lists = [find for find in finds if isinstance(find.value, list)]
    singles = [find for find in finds if isinstance(find.value, dict)]
    if not finds and scan.quoted:
        # A console shows the result of JSON.stringify as one quoted string.
        if len(scan.quoted) > 1:
            notes.add(f"Read the first of {len(scan.quoted):,} quoted texts that hold pieces.")
        return replace(read_objects(replace(source, text=scan.quoted[0]), choice), find_lines=tuple)
    items = (
        _choose_list(scan, lists, singles, choice, notes)
        if lists
        else _collect_singles(scan, singles, notes)
    )
    pieces, rows = _flatten(items)
    _check_keys(scan, pieces, notes, part_of(progress, 0.7, 0.8))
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


def _with_data_frames(finds: list[_Find]) -> list[_Find]:
    """A piece whose sides are all objects looks like a data frame, but is one of many."""
    singles = (find.value for find in finds if isinstance(find.value, dict))
    nested = [one for one in islice(singles, 4 * _MOST_FRAMES) if _has_nested_side(one)]
    if not 0 < len(nested) <= _MOST_FRAMES or not all(map(_from_columns, nested)):
        return finds
    return [
        find._replace(value=columns)
        if isinstance(find.value, dict) and (columns := _from_columns(find.value))
        else find
        for find in finds
    ]


def _has_nested_side(piece: Piece) -> bool:
    return any(isinstance(v, list | dict) and side_named(k) is not None for k, v in piece.items())


def _from_columns(table: Piece) -> list[Piece]:
    """The pieces of `{"top": [...], "left": [...]}`, as data frames are written."""
    if not all(isinstance(column, list | dict) for column in table.values()):
        return []
    columns = [c if isinstance(c, dict) else dict(enumerate(c)) for c in table.values()]
    if any(column.keys() != columns[0].keys() for column in columns):
        return []
    return [dict(zip(table, [c[row] for c in columns], strict=True)) for row in columns[0]]


def _choose_list(
    scan: Scan, lists: list[_Find], singles: list[_Find], choice: int | None, notes: Notes
) -> list[Any]:
    if whole := [find for find in singles if _side_count(tuple(find.value)) > 2]:
        notes.add(
            f"Left out {counted(len(whole), 'piece')} outside the list, "
            f"from line {line_at(scan.text, whole[0].offset)}."
        )
    if choice is None and _are_printed_rows(scan, lists):
        return [find.value for find in lists]
    if choice is None:
        choice = next((n for n, find in enumerate(lists, 1) if "piece" in find.name.lower()), 1)
    if choice > len(lists):
        raise SandsawError(f"The text holds only {counted(len(lists), 'list')} of pieces.")
    for other in [n for n in range(1, len(lists) + 1) if n != choice][:_MAX_ALTERNATIVES]:
        notes.add(
            f"Of the {len(lists)} lists of pieces in the text, read {_title(scan, lists, choice)}.",
            Alternative("format", f"json:{other}", f"Read {_title(scan, lists, other)}"),
        )
    return list(lists[choice - 1].value)


def _title(scan: Scan, lists: list[_Find], number: int) -> str:
    find = lists[number - 1]
    if find.name:
        return f"list {number}, {show_value(find.name)}"
    return f"list {number}, on line {line_at(scan.text, find.offset)}"


def _are_printed_rows(scan: Scan, lists: list[_Find]) -> bool:
    """Whether the text is one flat list after another, with nothing between them."""
    gaps = (scan.text[one.end : other.start] for (_, one), (_, other) in pairwise(scan.literals))
    return (
        1 < len(lists) == len(scan.literals)
        and all(_is_row(find.value) and not find.nested for find in lists)
        and not any(gap.strip(", \t\n") for gap in gaps)
    )


def _collect_singles(scan: Scan, singles: list[_Find], notes: Notes) -> list[Any]:
    # With no brackets around the pieces, anything that was passed over may have been one.
    if scan.doubts:
        raise scan.doubts[0]
    if not singles:
        raise SandsawError(
            "The text holds no pieces. A piece has four named sides, as in "
            '{"top": false, "right": "a", "bottom": "b", "left": false}.'
        )
    if any(find.nested for find in singles):
        notes.add("The pieces lie inside other objects, whose own keys are not kept.")
    used = {find.offset for find in singles}
    skipped = [x for _, x in scan.literals if x.start not in used and isinstance(x.value, dict)]
    if skipped:
        notes.add(
            f"Left out {counted(len(skipped), 'object')} with no sides, "
            f"from line {line_at(scan.text, skipped[0].start)}."
        )
    return [find.value for find in singles]


def _flatten(items: list[Any]) -> tuple[list[Piece], tuple[tuple[int, ...], ...] | None]:
    """The pieces in the order of the file, and their rows if they are laid out."""
    pieces, rows = items, None
    if all(isinstance(item, list) for item in items):
        index = count()
        rows = tuple(tuple(HOLE if item is None else next(index) for item in row) for row in items)
        pieces = [item for item in chain.from_iterable(items) if item is not None]
    if len(pieces) > MAX_PIECES:
        raise SandsawError(TOO_MANY_PIECES)
    for number, item in enumerate(pieces, 1):
        if not isinstance(item, dict):
            raise SandsawError(f"Item {number} of the list is {show_value(item)}, not a piece.")
    return pieces, rows


def _check_keys(scan: Scan, pieces: list[Piece], notes: Notes, progress: Progress) -> None:
    """Refuses a piece that gives one side two values, and tells of other keys given twice."""
    shapes = set(map(tuple, tracked(pieces, progress, len(pieces))))
    if not scan.parser.repeated and not any(map(_names_a_side_twice, shapes)):
        return
    for index, piece in enumerate(tracked(pieces, lambda _: progress(1), 1)):
        if clash := _clash(piece, scan.parser.repeated.get(id(piece), [])):
            where = "".join(f" (line {line})" for line in scan.lines([piece]))
            raise SandsawError(f"Piece {index + 1}{where} gives its {clash}. Keep one.")
    if twice := next(chain.from_iterable(scan.parser.repeated.values()), None):
        notes.add(f"The key {show_value(twice)} is given twice; its last value is kept.")


def _names_a_side_twice(keys: tuple[Any, ...]) -> bool:
    return len(set(map(side_named, keys)) - {None}) < _side_count(keys)


def _clash(piece: Piece, repeated: list[str]) -> str:
    first_keys: dict[int, str] = {}
    for key, value in piece.items():
        if (side := side_named(key)) is None:
            continue
        if key in repeated:
            return f"{SIDE_NAMES[side]} side twice under {show_value(key)}, with different values"
        first = first_keys.setdefault(side, key)
        if differ(piece[first], value):
            return (
                f"{SIDE_NAMES[side]} side twice: {show_value(first)} is "
                f"{show_value(piece[first])} and {show_value(key)} is {show_value(value)}"
            )
    return ""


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
