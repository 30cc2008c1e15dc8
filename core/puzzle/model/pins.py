"""Pinned pieces. The pin is a key of the piece, so it lasts through every format and script."""

from collections.abc import Mapping

from core.base.errors import SandsawError
from core.puzzle.model.layout import HOLE, Layout, Size
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.wording import name_piece, name_pieces, show_value

PIN = "pinned at"
"""Its value is the piece's place, counted row by row from 1. A pinned piece does not turn."""


def pins_of(pieces: PieceSet) -> dict[int, int]:
    """The piece that is pinned to each place, both from 0."""
    pins: dict[int, int] = {}
    # Each type is asked once, since asking a million pieces whether they are mappings is slow.
    mappings = {kind for kind in set(map(type, pieces.pieces)) if issubclass(kind, Mapping)}
    for piece in [n for n, own in enumerate(pieces.pieces) if type(own) in mappings and PIN in own]:
        written = pieces.pieces[piece][PIN]
        if written in (None, ""):  # a table has a cell for every piece
            continue
        text = str(written)
        if not (text.isdecimal() and len(text) < 9 and 0 < int(text) <= len(pieces)):
            raise SandsawError(
                f"The pin of {name_piece(pieces, piece)} is {show_value(written)}, "
                f"but places go from 1 to {len(pieces):,}."
            )
        if (other := pins.setdefault(int(text) - 1, piece)) != piece:
            raise SandsawError(
                f"Place {text} is pinned twice: {name_pieces(pieces, [other, piece])}."
            )
    return pins


def layout_of_pins(pins: Mapping[int, int], size: Size) -> Layout:
    """A board with only the pinned pieces on it."""
    laid = [HOLE] * (size[0] * size[1])
    for place, piece in pins.items():
        laid[place] = piece
    return Layout(*size, tuple(laid), (0,) * len(laid))
