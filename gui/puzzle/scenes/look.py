"""What the faces of the pieces show: a picture, a colour for each ID, or a wash of colour."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QBrush, QColor, QImage, QTransform

from core.puzzle import cards
from core.puzzle.formats import Document
from core.puzzle.model import (
    BORDER_COLOUR,
    HOLE,
    Colour,
    Layout,
    Picture,
    Side,
    Sides,
    is_dark,
    side_colours,
    side_text,
)
from gui.puzzle.scenes.photo import resized
from gui.widgets.images import decoded

Colours = NDArray[np.uint32]

_OPAQUE = 0xFF000000
_UNPLACED = 0xFFC9C6BF
_SET_AHEAD = 40  # cards
_CARD = 0xFFFFFCF2
_BORDER_WEDGE = QColor(*BORDER_COLOUR).rgb()
_WASH_CORNERS = np.array([[250, 203, 98], [243, 128, 112], [70, 180, 155], [118, 146, 235]])


class PieceLook:
    """Plain faces. `colours` gives each piece one ARGB value, which is all that shows from afar."""

    pictured = False
    wedged = False
    faces: "cards.Faces | None" = None  # of a worksheet's cards, in place of IDs

    def __init__(self, document: Document, colours: Colours) -> None:
        self.pieces = document.pieces
        self.cell = document.cell
        self.colours = colours
        _ = self.pieces.has_numbers  # slow for a huge set, and a look is made in a job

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
        return side_text(self.pieces, side)


class _WedgeLook(PieceLook):
    """Four triangles, each in the colour of its side's ID, as edge-matching puzzles have."""

    wedged = True

    def __init__(self, document: Document, colours: dict[Side, Colour]) -> None:
        self._of_id = {side: QColor(*colour).rgb() for side, colour in colours.items()}
        self._dark = {side for side, colour in colours.items() if is_dark(colour)}
        tops = map(self._colour, document.pieces.columns[0])
        super().__init__(document, np.fromiter(tops, np.uint32))

    def brush(self, piece: int, scale: float) -> QBrush:
        quarters = QImage(2, 2, QImage.Format.Format_RGB32)
        for (x, y), side in zip(((0, 0), (1, 0), (1, 1), (0, 1)), self.sides(piece), strict=True):
            quarters.setPixel(x, y, self._colour(side))
        brush = QBrush(quarters)
        brush.setTransform(QTransform().rotate(45).translate(-1, -1))
        return brush

    def is_dark(self, side: Side) -> bool:
        return side in self._dark

    def _colour(self, side: Side) -> int:
        return self._of_id.get(side, _BORDER_WEDGE)


class PictureLook(PieceLook):
    pictured = True

    def __init__(self, document: Document, picture: Picture) -> None:
        image = decoded(picture.data).convertToFormat(QImage.Format.Format_RGB32)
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


def look_of(document: Document, layout: Layout | None) -> PieceLook:
    """Safe on any thread. Until they are laid, plain pieces are all alike."""
    if document.picture is not None:
        return PictureLook(document, document.picture)
    if wedges := side_colours(document.pieces):
        return _WedgeLook(document, wedges)
    if document.pieces.pairs:  # a colour by place would give the answer away
        look = PieceLook(document, np.full(len(document.pieces), _CARD, np.uint32))
        if sheet := document.worksheet:
            look.faces = cards.faces_of(sheet)
            look.faces.smallest(sheet.cards[:_SET_AHEAD])  # slow, and a look is made in a job
        return look
    colours = np.full(len(document.pieces), _UNPLACED, np.uint32)
    if layout:
        laid = np.array(layout.pieces)
        colours[laid[laid != HOLE]] = _wash(*layout.size)[laid != HOLE]
    return PieceLook(document, colours)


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
