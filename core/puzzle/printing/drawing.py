"""What goes on paper, as plain data that SVG, PDF, PNG and the previews all draw alike.

Lengths are millimetres, and points are complex numbers, as in the outlines.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

from core.base.progress import Progress, no_progress
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.outlines import Cell, Curve, seam_curve
from core.puzzle.model.sides import Side, Sides
from core.puzzle.model.tiles import BORDER_COLOUR, Colour

LASER_COLOUR = "#ff0000"
HAIRLINE_MM = 0.025  # a thousandth of an inch, up to which a cutter's driver cuts and not engraves

_LINE_MM = 0.25
_ARC_HANDLE = 0.5523  # of a quarter circle's radius


@dataclass(frozen=True)
class PicturePatch:
    """The part of the picture inside `clip`.

    The whole picture is `size` large, with its top left corner at `origin`, and is turned about
    that corner by `turns` clockwise quarter turns.
    """

    clip: Curve
    origin: complex
    size: complex
    turns: int = 0


class Fill(NamedTuple):
    outline: Curve
    colour: Colour


@dataclass(frozen=True)
class PageDrawing:
    """Four layers, bottom first. Each is made as it is read, and can be read only once."""

    size: complex
    cell: Cell
    patches: Iterable[PicturePatch]
    fills: Iterable[Fill]
    cuts: Iterable[Curve]
    labels: Iterable[Label]
    for_laser: bool = False

    @property
    def line_mm(self) -> float:
        """The width of cuts that are to be seen, which must not blot out tiny pieces."""
        return min(_LINE_MM, self.cell.width / 40, self.cell.height / 40)


class Pages(Protocol):
    """What can be painted: a booklet, or a board."""

    @property
    def document(self) -> Document: ...
    @property
    def pages(self) -> int: ...
    def page(self, number: int, progress: Progress = no_progress) -> PageDrawing: ...


def line(start: complex, run: complex) -> Curve:
    return [start, start, start + run, start + run]


def rectangle(corner: complex, size: complex, radius: float = 0) -> Curve:
    """Closed, clockwise, and with its corners rounded."""
    corners = [corner, corner + size.real, corner + size, corner + size.imag * 1j, corner]
    curve = [corner + radius]
    for quarter, (_, point) in enumerate(pairwise(corners)):
        ahead, round_the_bend = radius * 1j**quarter, radius * 1j ** (quarter + 1)
        curve += line(curve[-1], point - ahead - curve[-1])[1:]
        if radius:
            slack = 1 - _ARC_HANDLE
            curve += [point - ahead * slack, point + round_the_bend * slack, point + round_the_bend]
    return [*curve[:-1], curve[0]]


def wedges(
    sides: Sides, cell: Cell, centre: complex, colours: dict[Side, Colour]
) -> Iterator[Fill]:
    """From each side to the centre, in the colour of its ID."""
    corner = centre - cell.span(0.5, 0.5)
    starts = corner, corner + cell.width, corner + cell.height * 1j, corner
    for number, side in enumerate(sides if colours else ()):
        edge = [starts[number] + point for point in seam_curve(side, cell, down=number % 2 == 1)]
        outline = [
            *edge,
            *line(edge[-1], centre - edge[-1])[1:],
            *line(centre, edge[0] - centre)[1:],
        ]
        yield Fill(outline, colours.get(side, BORDER_COLOUR))
