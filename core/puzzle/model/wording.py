"""The phrases that messages about pieces are made of."""

import json
from collections.abc import Sequence

from core.base.words import MOST_LISTED, listed
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, SIDE_NAMES, Side
from core.text.lines import visible

_LONGEST_VALUE = 60


def show_value(value: object) -> str:
    """A value as JSON writes it, so that 1 and "1" differ and odd characters can be seen."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    plain = value is None or isinstance(value, str | int | float)
    text = json.dumps(value, ensure_ascii=False) if plain else repr(value)
    if len(text) > _LONGEST_VALUE:
        text = f"{text[: _LONGEST_VALUE - 10]}…{text[-9:]}"
    return visible(text)


def show_side(side: Side) -> str:
    return "a border" if side is None else "unknown" if side is ABSENT else show_value(side)


def has_side(side: int, value: Side) -> str:
    """`right "h1"`, or `a border on the right`."""
    if value is None:
        return f"a border on the {SIDE_NAMES[side]}"
    return f"{SIDE_NAMES[side]} {show_side(value)}"


def name_piece(pieces: PieceSet, piece: int) -> str:
    """`piece 12 (line 13)`."""
    line = pieces.line_of(piece)
    return f"piece {piece + 1}" + (f" (line {line})" if line else "")


def name_pieces(pieces: PieceSet, members: Sequence[int]) -> str:
    return listed([name_piece(pieces, piece) for piece in members[:MOST_LISTED]], len(members))


def name_place(place: tuple[int, int]) -> str:
    return f"row {place[1] + 1}, column {place[0] + 1}"


def name_size(size: Size) -> str:
    return f"{size[0]}×{size[1]}"
