"""A page of a puzzle as a sheet of the display list. Its lengths are millimetres."""

from collections.abc import Callable, Iterable, Iterator

from core.drawing import (
    Bitmap,
    Curve,
    Group,
    Item,
    Lazy,
    Path,
    Sheet,
    Style,
    Text,
    line,
    rectangle,
)
from core.puzzle.formats.document import Document
from core.puzzle.model.labels import Label
from core.puzzle.model.outlines import Cell, seam_curve
from core.puzzle.model.sides import Side, Sides
from core.puzzle.model.tiles import BORDER_COLOUR, Colour

_LASER_COLOUR = "#ff0000"
_HAIRLINE_MM = 0.025  # a thousandth of an inch, up to which a cutter's driver cuts and not engraves
_LINE_MM = 0.25
_HALO, _PLATE = "#ffffff6e", Style("plate", "#ffffffcc")


def page_of(
    document: Document | None,
    size: complex,
    cell: Cell,
    *,
    faces: Callable[[], Iterable[Bitmap | Path]] = list,
    labels: Callable[[], Iterable[Label | Item]] = list,
    cuts: Callable[[], Iterable[Curve]] = list,
    on_photo: bool = False,
    for_laser: bool = False,
) -> Sheet:
    """The picture, the IDs and the cuts are a group each, so that each can go to its own tool."""
    seen = min(_LINE_MM, cell.width / 40, cell.height / 40)  # which does not blot out tiny pieces
    pen = Style(
        "cut", "", *((_LASER_COLOUR, _HAIRLINE_MM) if for_laser else ("#000000", seen)), 4 * seen
    )
    # A black line alone is lost on a dark photo. A laser would cut the halo too.
    pens = [Style("halo", "", _HALO, 2.2 * seen, 8.8 * seen)] * (on_photo and not for_laser) + [pen]
    lines = Lazy(lambda: (Path([curve], each) for curve in cuts() for each in pens))
    texts = Lazy(lambda: (each for label in labels() for each in _written(label, for_laser)))
    groups = Group(Lazy(faces), "picture"), Group(texts, "ids"), Group(lines, "cuts", style=pen)
    return Sheet(size, groups, title=document.title or document.name if document else "")


def wedges(
    sides: Sides, cell: Cell, centre: complex, colours: dict[Side, Colour]
) -> Iterator[Path]:
    """From each side to the centre, in the colour of its ID."""
    corner = centre - cell.span(0.5, 0.5)
    starts = corner, corner + cell.width, corner + cell.height * 1j, corner
    for number, side in enumerate(sides if colours else ()):
        edge = [starts[number] + point for point in seam_curve(side, cell, down=number % 2 == 1)]
        edge += [*line(edge[-1], centre - edge[-1])[1:], *line(centre, edge[0] - centre)[1:]]
        yield Path([edge], Style("side", f"#{bytes(colours.get(side, BORDER_COLOUR)).hex()}"))


def _written(label: Label | Item, is_outline: bool) -> Iterator[Item]:
    if not isinstance(label, Label):
        yield label
        return
    if label.plate:
        size = complex(label.width + 0.3 * label.size, 1.1 * label.size)
        plate = Path([rectangle(-size / 2, size)], _PLATE)
        yield Group([plate], origin=label.centre, factor=1j**label.turns)
    ink = Style("id", "#666666" if label.muted else "#ffffff" if label.light else "#000000")
    yield Text(label.text, label.centre, label.size, ink, 90 * label.turns, is_outline=is_outline)
