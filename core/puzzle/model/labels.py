"""Sets the text of each side inside its piece: wrapped and shrunk as needed, but never cut short.

Paper and screen share this, each in its own unit. A side owns the part of the piece between the
45° lines from its ends, so texts cannot meet. Widths are generous guesses, since the font of an SVG
is the viewer's choice.
"""

import math
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.puzzle.model.outlines import Cell, seam_curve
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import BOTTOM, RIGHT, Side, label
from core.text.breaking import JOINERS, line_units, spelt_out

SMALLEST_POINTS = 8
MOST_LETTERS = 1000
"""A longer text fits no piece."""

_LEADING = 1.2  # from one line to the next, as all of these a share of the text's size
_INK, _CRAMPED_INK = 0.9, 0.68  # how high a line is
_MARGIN = 0.3  # from the cut
_SHRINK = 0.92
_RATHER_THAN_WRAP = 0.72  # a formula reads better small than broken
_SHORT_ROOM = 1.25  # from a socket to the centre, for one line that clears those beside it
_UPRIGHT_EMS = 3.3  # no longer texts stand upright on the left and right
_NARROW, _WIDE = " !'(),-./:;I[]fijlrt|²³¹", "%&@MWmw#+<=>^~×÷−±√¼½¾…—"


@dataclass(frozen=True)
class Label:
    """One line of plain text, `size` high. A `plate` of white keeps it legible on anything.

    It is `light` on a dark colour.
    """

    text: str
    centre: complex
    size: float
    turns: int = 0
    muted: bool = False
    light: bool = False
    plate: bool = False

    @property
    def width(self) -> float:
        return self.size * ems(self.text)


class Setting(NamedTuple):
    """`middle` is how far from the centre the texts stop. If `any_way_up`, they show no top.

    Where it may be `cramped`, a text that has no room behind a socket lies over it, on a plate.
    """

    cell: Cell
    smallest: float
    largest: float
    middle: float = 0
    any_way_up: bool = False
    cramped: bool = False


def side_text(pieces: PieceSet, side: Side) -> str:
    return spelt_out(label(side, quote_text=pieces.has_numbers)[: MOST_LETTERS + 1])


@lru_cache(maxsize=2**14)
def side_labels(text: str, number: int, depth: float, setting: Setting) -> tuple[Label, ...] | None:
    """The lines of a side's text behind a socket so deep, about the centre, if they fit."""
    size, cell = max(setting.largest, setting.smallest), setting.cell
    if len(text) > MOST_LETTERS:
        return None
    if setting.cramped and cell.tabs and _room_behind(cell.reach, setting) < _SHORT_ROOM * size:
        return _on_plate(text, number, setting)  # all alike, since so few would fit otherwise
    if upright := _upright(text, number, depth, setting):
        return (upright,)
    length = (cell.height if number % 2 else cell.width) - 2 * depth
    one_line = length / (ems(text) + 2 * (_MARGIN + _INK) + 0.01)
    if max(setting.smallest, _RATHER_THAN_WRAP * size) <= one_line < size:
        size = one_line
    while not (labels := _along(text, number, depth + _MARGIN * size, size, setting)):
        if size <= setting.smallest:
            return _on_plate(text, number, setting) if setting.cramped else None
        size = max(size * _SHRINK, setting.smallest)
    return labels


def growth_needed(text: str, number: int, setting: Setting) -> float:
    """How many times as large the piece must be, to a hundredth, for a text to fit any side."""

    def fits(factor: float) -> bool:
        grown = setting._replace(cell=setting.cell.scaled(factor), largest=0)
        return side_labels(text, number, grown.cell.reach, grown) is not None

    if len(text) > MOST_LETTERS:
        return math.inf
    if fits(1):
        return 1
    low, high = 1.0, 2.0
    while not fits(high):
        low, high = high, 2 * high
    while high > 1.01 * low:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if fits(middle) else (middle, high)
    return high


@lru_cache(maxsize=2**14)
def ems(text: str) -> float:
    """The width of a line, in units of its size."""
    return sum(map(_letter_ems, text))


def _letter_ems(letter: str) -> float:
    if letter in _WIDE or unicodedata.east_asian_width(letter) in "WF" or letter in "жмшщфюЖМШЩФЮ":
        return 1
    if unicodedata.combining(letter) or letter in JOINERS:
        return 0
    return 0.42 if letter in _NARROW else 0.79 if letter.isupper() else 0.64


def _room_behind(depth: float, setting: Setting) -> float:
    return min(setting.cell.width, setting.cell.height) / 2 - depth - setting.middle


def _upright(text: str, number: int, depth: float, setting: Setting) -> Label | None:
    """A short text, level on the left and right. On a cramped screen it may leave its own part."""
    cell, width, is_across = setting.cell, ems(text), number % 2 == 1
    if setting.any_way_up or width > _UPRIGHT_EMS or not (is_across or setting.cramped):
        return None
    # On paper the deepest socket decides, so that all pieces look alike.
    room = _room_behind(depth if setting.cramped else cell.reach, setting)
    margin, slack = (_MARGIN / 2, 0) if setting.cramped and cell.tabs else (_MARGIN, _INK / 2)
    need = margin + max(width + slack, _SHORT_ROOM) if is_across else _SHORT_ROOM + slack
    if (size := min(max(setting.largest, setting.smallest), room / need)) < setting.smallest:
        return None
    span, extent = (cell.width, width) if is_across else (cell.height, _INK)
    return Label(text, -1j * 1j**number * (span / 2 - depth - size * (margin + extent / 2)), size)


def _on_plate(text: str, number: int, setting: Setting) -> tuple[Label, ...] | None:
    """Clear of the cut where there is room, or the two 4s of a seam would read as 44."""
    size, cell = setting.smallest, setting.cell
    gap, width = size / 4, ems(text) * size
    if number % 2 and ems(text) <= _UPRIGHT_EMS and width + 2 * gap <= cell.width / 2:
        return (Label(text, (2 - number) * ((cell.width - width) / 2 - gap), size, plate=True),)
    tries = (_along(text, number, start, size, setting, plate=True) for start in (gap, gap / 2, 0))
    return next(filter(None, tries), None)


def _along(
    text: str, number: int, start: float, size: float, setting: Setting, *, plate: bool = False
) -> tuple[Label, ...] | None:
    """In as few lines as will do, parallel to the side and from `start` inwards."""
    cell, ink = setting.cell, size * (_CRAMPED_INK if plate else _INK)
    length, span = (cell.height, cell.width) if number % 2 else (cell.width, cell.height)
    # Both texts of a seam face one way, so here the first line is the innermost.
    inverted = number in (RIGHT, BOTTOM) and not setting.any_way_up
    depths: list[float] = []
    while (inner := start + len(depths) * size * _LEADING + ink) <= (
        min(length, span) / 2 - max(setting.middle, size * _INK / 2)
    ):
        depths.insert(0 if inverted else len(depths), inner)
        rooms = [(length - 2 * depth) / size for depth in depths]
        if sum(rooms) >= ems(text) - len(rooms) and (lines := wrapped(text, rooms)):
            outwards, turns = -1j * 1j**number, (number + 2 * inverted) % 4
            centres = (outwards * (span / 2 - depth + ink / 2) for depth in depths)
            return tuple(
                Label(line, centre, size, turns, plate=plate)
                for line, centre in zip(lines, centres, strict=True)
                if line
            )
    return None


def wrapped(text: str, rooms: list[float]) -> list[str] | None:
    lines, line = [""] * len(rooms), 0
    for word in [text] if ems(text) <= rooms[0] else line_units(text):
        while ems((lines[line] + word).rstrip()) > rooms[line]:
            if (line := line + 1) == len(rooms):
                return None
        lines[line] += word
    return [line.rstrip() for line in lines]


@lru_cache(maxsize=2**14)
def socket_depth(side: Side, number: int, cell: Cell) -> float:
    """How far a side cuts into its piece."""
    inwards = 1j * 1j**number
    curve = seam_curve(side, cell, down=number % 2 == 1)
    return min(max((point / inwards).real for point in curve), cell.reach)
