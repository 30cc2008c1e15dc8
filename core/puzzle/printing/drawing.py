"""What goes on paper, as plain data that SVG, PDF and the previews all draw alike.

Lengths are millimetres, and points are complex numbers, as in the outlines.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.puzzle.model.outlines import Cell, Curve, seam_curve
from core.puzzle.model.sides import Sides, label
from core.text.lines import visible

_LINE_MM = 0.25
_ID_SIZE = 0.095  # of the cell's shorter side
_LONG_PIECE_ID_SIZE = 0.155
_ID_GAP = 0.025
_LONGEST_ID = 24


@dataclass(frozen=True)
class Patch:
    """The part of the picture inside `clip`.

    The whole picture is `size` large, with its top left corner at `origin`, and is turned about
    that corner by `turns` clockwise quarter turns.
    """

    clip: Curve
    origin: complex
    size: complex
    turns: int = 0


@dataclass(frozen=True)
class Label:
    """One line of plain text, `size` high. A `plate` of white keeps it legible on a picture."""

    text: str
    centre: complex
    size: float
    turns: int = 0
    muted: bool = False
    plate: bool = False

    @property
    def width(self) -> float:
        return self.size * _ems(self.text)


@dataclass(frozen=True)
class Drawing:
    """Three layers, bottom first. Each is made as it is read, and can be read only once."""

    size: complex
    cell: Cell
    patches: Iterable[Patch]
    cuts: Iterable[Curve]
    labels: Iterable[Label]

    @property
    def line_mm(self) -> float:
        """The width of the cuts, which must not blot out tiny pieces."""
        return min(_LINE_MM, self.cell.width / 40, self.cell.height / 40)


def line(start: complex, run: complex) -> Curve:
    return [start, start, start + run, start + run]


def rectangle(corner: complex, size: complex) -> Curve:
    corners = [corner + size.real, corner + size, corner + size.imag * 1j, corner]
    return [corner, *(point for point in corners for _ in range(3))]


def fitted_size(text: str, size: float, room: float) -> float:
    """`size`, or less if the text would then be wider than `room`."""
    return min(size, room / max(1, _ems(text)))


def printable(text: str, longest: int) -> str:
    """Text with its control characters spelt out, and its middle dropped if it is too long."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}…{text[-(longest // 2) + 1 :]}"
    return visible(text)


def id_labels(sides: Sides, cell: Cell, centre: complex, *, plate: bool) -> Iterator[Label]:
    """Each ID beside its side, clear of the socket and of the other sides' labels."""
    unit = min(cell.width, cell.height)
    is_long = max(cell.width, cell.height) >= 2 * unit
    height = unit * (_LONG_PIECE_ID_SIZE if is_long else _ID_SIZE)
    for number, side in enumerate(sides):
        if side is None:
            continue
        down = number % 2 == 1
        length, span = (cell.height, cell.width) if down else (cell.width, cell.height)
        outwards = -1j * 1j**number
        depth = max((-point / outwards).real for point in seam_curve(side, cell, down=down))
        inner = depth + _ID_GAP * unit + height
        room = max(length - unit, 0.8 * unit) if is_long else length - 2 * inner
        text = printable(label(side), _LONGEST_ID)
        if cell.turnable and set(text) <= set("0689") and set(text) & set("69"):
            text += "."  # as on dice, since the matching side reads it upside down
        size = fitted_size(text, height, room)
        place = centre + outwards * (span / 2 - inner + height / 2)
        # Text that all stood one way up would tell how a turnable piece lies.
        yield Label(text, place, size, number if cell.turnable else 3 * down, plate=plate)


def _ems(text: str) -> float:
    """A generous width, since the font is the viewer's choice."""
    return sum(
        1 if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF" else 0.66
        for letter in text
    )
