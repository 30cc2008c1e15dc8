"""What the faces of the pieces show: a picture, a colour for each ID, or a wash of colour."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QBrush, QColor, QImage, QTransform

from core.puzzle.formats.document import Document
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.picture import Picture
from core.puzzle.model.sides import Side, Sides, label
from core.text.lines import visible
from gui.puzzle.view.photo import picture_image, resized

Colours = NDArray[np.uint32]

_OPAQUE = 0xFF000000
_UNPLACED = 0xFFC9C6BF
_BORDER_WEDGE = 0xFF8D929B
_WASH_CORNERS = np.array([[250, 203, 98], [243, 128, 112], [70, 180, 155], [118, 146, 235]])
_WEDGES = "#f5cd5b #7fb2ee #ef8a76 #74cfb0 #c49be8 #f4f0e2 #f2a3c7 #b5d66a #cf9f72 #a9e3f2"


class Look:
    """Plain faces. `colours` gives each piece one ARGB value, which is all that shows from afar."""

    pictured = False
    wedged = False

    def __init__(self, document: Document, colours: Colours) -> None:
        self.pieces = document.pieces
        self.cell = document.cell
        self.colours = colours

    def sides(self, piece: int) -> Sides:
        tops, rights, bottoms, lefts = self.pieces.columns
        return tops[piece], rights[piece], bottoms[piece], lefts[piece]

    def brush(self, piece: int, scale: float) -> QBrush:
        """The face in world units about the piece's centre, sharp at `scale` pixels to a unit."""
        return QBrush(QColor.fromRgb(int(self.colours[piece])))

    def is_dark(self, side: Side) -> bool:
        """Whether the text on a side must be light."""
        return False

    def label(self, side: Side) -> str:
        """Quotation marks appear only where they tell IDs apart."""
        return visible(label(side, quote_text=self.pieces.has_numbers))


class _WedgeLook(Look):
    """Four triangles, each in the colour of its side's ID, as edge-matching puzzles have."""

    wedged = True

    def __init__(self, document: Document, ids: list[Side]) -> None:
        self._of_id = {side: _wedge_colour(rank) for rank, side in enumerate(ids)}
        tops = map(self._colour, document.pieces.columns[0])
        super().__init__(document, np.fromiter(tops, np.uint32))

    def brush(self, piece: int, scale: float) -> QBrush:
        quarters = QImage(2, 2, QImage.Format.Format_RGB32)
        for (x, y), side in zip(((0, 0), (1, 0), (1, 1), (0, 1)), self.sides(piece), strict=True):
            quarters.setPixel(x, y, self._colour(side))
        brush = QBrush(quarters)
        brush.setTransform(QTransform().rotate(45).translate(-1, -1))
        return brush

    def _colour(self, side: Side) -> int:
        return self._of_id.get(side, _BORDER_WEDGE)


class PictureLook(Look):
    pictured = True

    def __init__(self, document: Document, picture: Picture) -> None:
        image = picture_image(picture).convertToFormat(QImage.Format.Format_RGB32)
        self.layout = layout = picture.layout
        self._halvings = [image]
        while max(image.width(), image.height()) > 64:
            image = resized(image, QSize(max(image.width() // 2, 1), max(image.height() // 2, 1)))
            self._halvings.append(image)
        one_each = resized(self._halvings[0], QSize(*layout.size))
        colours = np.frombuffer(one_each.constBits(), np.uint32)
        super().__init__(document, colours[list(layout.places)])

    def brush(self, piece: int, scale: float) -> QBrush:
        layout, cell = self.layout, self.cell
        column, row = layout.xy(layout.places[piece])
        placing = QTransform().rotate(-90 * layout.turns[piece])
        placing.translate(-(column + 0.5) * cell.width, -(row + 0.5) * cell.height)
        return self.whole_brush(placing, scale)

    def whole_brush(self, placing: QTransform, scale: float) -> QBrush:
        """The picture in world units, with its top left corner where `placing` puts 0."""
        size = self.cell.span(*self.layout.size)
        brush = QBrush(image := self.image(size.real * scale))
        brush.setTransform(placing.scale(size.real / image.width(), size.imag / image.height()))
        return brush

    def image(self, width: float) -> QImage:
        """The smallest copy of the picture that is at least so many pixels wide."""
        sharp = (each for each in reversed(self._halvings) if each.width() >= width)
        return next(sharp, self._halvings[0])


def look_of(document: Document, layout: Layout | None) -> Look:
    """Safe on any thread. Until they are laid, plain pieces are all alike."""
    if document.picture is not None:
        return PictureLook(document, document.picture)
    if ids := document.pieces.repeated_ids:
        return _WedgeLook(document, ids)
    colours = np.full(len(document.pieces), _UNPLACED, np.uint32)
    if layout:
        laid = np.array(layout.pieces)
        colours[laid[laid != HOLE]] = _wash(*layout.size)[laid != HOLE]
    return Look(document, colours)


def _wash(width: int, height: int) -> Colours:
    """A colour for each place, blended between the corners, so that order shows at a glance."""
    x = np.linspace(0, 1, width, dtype=np.float32)[None, :, None]
    y = np.linspace(0, 1, height, dtype=np.float32)[:, None, None]
    a, b, c, d = _WASH_CORNERS.astype(np.float32)
    top, bottom = a + (b - a) * x, c + (d - c) * x
    blend = top + (bottom - top) * y
    blend += (250 - blend.max(axis=2, keepdims=True)) * 0.75  # or the middle would be mud
    red, green, blue = blend.astype(np.uint32).reshape(-1, 3).T
    return np.asarray(_OPAQUE | red << 16 | green << 8 | blue, np.uint32)


@cache
def _wedge_colour(rank: int) -> int:
    """Chosen colours first, then hues a golden angle apart. All of them carry dark text."""
    if rank < len(chosen := _WEDGES.split()):
        return QColor(chosen[rank]).rgb()
    return QColor.fromHslF((0.11 + rank * 0.381966) % 1, 0.58, (0.7, 0.82, 0.64)[rank % 3]).rgb()
