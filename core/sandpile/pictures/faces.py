"""What one cell looks like when it is large enough to hold dots or a number."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from core.drawing import HEXAGON, Curve, Item, Polygons, Stamps, Style, Text, rectangle
from core.sandpile.boards.data import Plane
from core.sandpile.pictures.palettes import LINE_COLOUR, ink_on, paint_of

CellStyle = Literal["dots", "numbers", "colour"]
CELL_STYLES: tuple[CellStyle, ...] = ("dots", "numbers", "colour")

Form = Literal["square", "hexagon", "disc", "bare"]
"""A bare cell is only its marks, for a tile that is coloured already."""

_SMALLEST_MARKED = 9  # pixels
_MOST_DOTS = 8
_LONGEST_BRIEF = 9999
_ARMS = 0.18 * np.array([[-1 - 1j, 1 + 1j], [-1 + 1j, 1 - 1j]])


class Face(NamedTuple):
    """It shows `number` in the manner of `style`. A debt shows its minus sign in every style."""

    colour: str
    form: Form
    style: CellStyle
    number: int = 0
    ring: bool = False  # it is about to topple
    cross: bool = False  # it is a sink
    faint: bool = False
    is_brief: bool = False  # 12,345 is written 12k


def face_items(face: Face, places: Plane, size: float, scale: float, rim: float) -> Iterator[Item]:
    """The face at each place, `size` wide, where a unit is `scale` pixels. `rim` is a width."""
    ink, is_marked = ink_on(face.colour) + "5a" * face.faint, size * scale >= _SMALLEST_MARKED
    name = "sink" if face.cross else "vertex" if face.form == "disc" else "cell"
    bold = max(size * 0.06, 1.2 / scale)
    has_ring = face.ring and is_marked
    if face.form != "bare":  # the ring is the cell's own outline, so no colour shows outside it
        body = Style(name, paint_of(face.colour), LINE_COLOUR * bool(rim and not has_ring), rim)
        yield Stamps(outline_of(face.form, size - bold * has_ring), places, body)
    if has_ring:
        inner = size - bold * (1.4 if face.form == "bare" else 1)
        yield Stamps(outline_of(face.form, inner), places, Style("ring", stroke=ink, width=bold))
    if not is_marked:
        return
    if face.cross:
        arms = np.reshape(places[:, None, None] + size * _ARMS, (-1, 2))
        yield Polygons.of(arms, Style("cross", stroke=ink, width=bold))
    elif face.style == "dots" and 0 <= face.number <= _MOST_DOTS:
        dots = np.ravel(places[:, None] + size * _dots(face.number))
        yield Stamps(size * (0.085 if face.number < 6 else 0.068), dots, Style("grain", ink))
    elif face.style != "colour" or face.number < 0:
        digits = _brief(abs(face.number)) if face.is_brief else str(abs(face.number))
        text = "−" * (face.number < 0) + digits * (face.style != "colour")
        height = size * min(0.56, 1.15 / (len(text) + 0.3 * (face.number < 0)))
        pen = Style("count", ink)
        yield from (Text(text, place, height, pen, is_bold=True) for place in places.tolist())


def outline_of(form: Form, size: float) -> Curve | float:
    if form == "hexagon":
        return [size * point for point in HEXAGON]
    if form == "square":
        return rectangle(-size * (0.5 + 0.5j), size * (1 + 1j), size * 0.1)
    return size / 2


def _dots(count: int) -> Plane:
    reach = 0 if count == 1 else 0.16 if count == 2 else 0.19 if count == 3 else 0.23
    angles = np.linspace(0, math.tau, count, endpoint=False) + math.pi / 4 * (count == 4)
    return np.asarray(-1j * reach * np.exp(1j * angles) + 0.04j * (count == 3))


def _brief(count: int) -> str:
    if count <= _LONGEST_BRIEF:
        return str(count)
    power = (len(str(count)) - 1) // 3
    return f"{count // 1000**power}{' kMGTPE'[power]}"
