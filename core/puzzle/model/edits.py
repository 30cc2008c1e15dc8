"""Changes to a set of pieces. Each gives a new set, and leaves the old one's objects alone."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.base.errors import SandsawError
from core.puzzle.model.findings import Fix
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import (
    PieceSet,
    Rows,
    as_mapping,
    gather,
    side_keys,
    with_sides,
    written_sides,
)
from core.puzzle.model.pins import PIN
from core.puzzle.model.sides import ABSENT, Side

_BORDER_WORDS = ("", "border", "false", "null")


def apply_fix(pieces: PieceSet, fix: Fix) -> PieceSet:
    """A new set in which the mended pieces are new mappings. Order, lines and rows stay."""
    written = _as_written(pieces, fix.value)
    mended = list(pieces.pieces)
    columns = [list(column) for column in pieces.columns]
    for piece, side in fix.targets:
        mended[piece] = with_sides(mended[piece], {side: written})
        columns[side][piece] = fix.value
    return replace(pieces, pieces=tuple(mended), columns=columns)


def with_new(
    pieces: PieceSet, sides: Sequence[Side], xy: tuple[int, int] | None = None
) -> PieceSet:
    """With one more piece, at the end. In rows, it takes the place `xy` if that is a hole."""
    keys = side_keys(as_mapping(pieces.pieces[0]))
    known = ((key, side) for key, side in zip(keys, sides, strict=True) if side is not ABSENT)
    return _appended(pieces, {key: _as_written(pieces, side) for key, side in known}, xy)


def with_copy(pieces: PieceSet, piece: int) -> PieceSet:
    copy = as_mapping(pieces.pieces[piece])
    copy.pop(PIN, None)  # a place holds one piece
    return _appended(pieces, copy, None)


def without(pieces: PieceSet, piece: int) -> PieceSet:
    """The others keep their order and lines. In rows, the piece leaves a hole."""
    if len(pieces) == 1:
        raise SandsawError("A set needs at least one piece.")
    rows = pieces.rows and tuple(
        tuple(HOLE if other == piece else other - (other > piece) for other in row)
        for row in pieces.rows
    )
    find_lines = pieces.find_lines  # or else the new set would keep the whole old one alive
    rest = _holding(pieces, pieces.pieces[:piece] + pieces.pieces[piece + 1 :], rows)
    return replace(rest, find_lines=lambda: [at for n, at in enumerate(find_lines()) if n != piece])


def side_as_typed(side: Side) -> str:
    """The text that `typed_side` reads as this side. An absent side has none."""
    if side is None or side is ABSENT:
        return "border" * (side is None)
    return json.dumps(side, ensure_ascii=False, default=str)


def typed_side(pieces: PieceSet, text: str) -> Side:
    """Quotation marks make text of anything. Bare digits are a number in a set that has numbers."""
    if (text := text.strip()).lower() in _BORDER_WORDS:
        return None
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        if type(value) is str or (type(value) in (int, float) and pieces.has_numbers):
            return value if value == value else text  # NaN would join nothing
    return text


def _appended(pieces: PieceSet, piece: dict[Any, Any], xy: tuple[int, int] | None) -> PieceSet:
    rows = [list(row) for row in pieces.rows or ()]
    if xy is not None and xy[1] < len(rows) and rows[xy[1]][xy[0] : xy[0] + 1] in ([], [HOLE]):
        row = rows[xy[1]]
        row[:] = [*row[: xy[0]], *[HOLE] * (xy[0] - len(row)), len(pieces), *row[xy[0] + 1 :]]
    else:
        rows = []  # the piece has no place in them, so the set becomes a plain list
    return _holding(pieces, (*pieces.pieces, piece), tuple(map(tuple, rows)) or None)


def _holding(pieces: PieceSet, held: tuple[Any, ...], rows: Rows | None) -> PieceSet:
    return replace(pieces, pieces=held, columns=gather(held).columns, rows=rows)


def _as_written(pieces: PieceSet, value: Side) -> object:
    """A border is False, or None in a set that writes its borders so."""
    for side, column in enumerate(pieces.columns if value is None else ()):
        if None in column:
            return written_sides(pieces.pieces[column.index(None)])[side]
    return False if value is None else value
