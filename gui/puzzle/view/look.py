"""What the faces of the pieces show: a picture, a colour for each ID, or a wash of colour."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QBrush, QColor, QImage, QTransform

from core.puzzle.formats.document import Document
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.picture import Picture
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, Side, Sides, label
from gui.puzzle.view.photo import picture_image, resized

Colours = NDArray[np.uint32]

_OPAQUE = 0xFF000000
_UNPLACED = 0xFFC9C6BF
_BORDER_WEDGE = 0xFF8D929B
_WASH_CORNERS = np.array([[250, 203, 98], [243, 128, 112], [70, 180, 155], [118, 146, 235]])
_WEDGES = "#f5cd5b #7fb2ee #ef8a76 #74cfb0 #c49be8 #f4f0e2 #f2a3c7 #b5d66a #cf9f72 #a9e3f2"
_SAMPLE = 4096
_MAX_WEDGE_COLOURS = 1000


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

    def label(self, side: Side) -> str:
        """An ID as short text. Quotation marks appear only where they tell IDs apart."""
        return label(side, longest=60, quote_text=self._has_numbers).replace("\n", "↵")

    @cached_property
    def _has_numbers(self) -> bool:
        kinds = {kind for column in self.pieces.columns for kind in set(map(type, column))}
        return bool(kinds - {str, type(None), type(ABSENT)})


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


class _PictureLook(Look):
    pictured = True

    def __init__(self, document: Document, picture: Picture) -> None:
        image = picture_image(picture).convertToFormat(QImage.Format.Format_RGB32)
        self._layout = layout = picture.layout
        self._halvings = [image]
        while max(image.width(), image.height()) > 64:
            image = resized(image, QSize(max(image.width() // 2, 1), max(image.height() // 2, 1)))
            self._halvings.append(image)
        one_each = resized(self._halvings[0], QSize(*layout.size))
        colours = np.frombuffer(one_each.constBits(), np.uint32)
        super().__init__(document, colours[list(layout.places)])

    def brush(self, piece: int, scale: float) -> QBrush:
        layout, cell = self._layout, self.cell
        across, down = layout.width * cell.width, layout.height * cell.height
        sharp = (each for each in reversed(self._halvings) if each.width() >= across * scale)
        image = next(sharp, self._halvings[0])
        column, row = layout.xy(layout.places[piece])
        placing = QTransform().rotate(-90 * layout.turns[piece])
        placing.translate(-(column + 0.5) * cell.width, -(row + 0.5) * cell.height)
        brush = QBrush(image)
        brush.setTransform(placing.scale(across / image.width(), down / image.height()))
        return brush


def look_of(document: Document, layout: Layout | None) -> Look:
    """Safe on any thread. Until they are laid, plain pieces are all alike."""
    if document.picture is not None:
        return _PictureLook(document, document.picture)
    if ids := _repeated_ids(document.pieces):
        return _WedgeLook(document, ids)
    colours = np.full(len(document.pieces), _UNPLACED, np.uint32)
    if layout:
        laid = np.array(layout.pieces)
        colours[laid[laid != HOLE]] = _wash(*layout.size)[laid != HOLE]
    return Look(document, colours)


def _repeated_ids(pieces: PieceSet) -> list[Side]:
    """The IDs of an edge-matching set, whose pieces have no one place; none for other sets."""
    columns = [column[:_SAMPLE] for column in pieces.columns]
    named = [[side for side in column if side is not None] for column in columns]
    count = sum(map(len, named))
    repeats = count - sum(len(set(column)) for column in named)
    ids = list(dict.fromkeys(side for column in named for side in column))
    has_border = count < 4 * len(columns[0])
    if len(ids) > _MAX_WEDGE_COLOURS or (has_border and repeats <= count / 5):
        return []
    return ids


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
