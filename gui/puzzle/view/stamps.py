"""Pieces as small ready-made images, for when there are too many to outline."""

import math
from functools import cache, lru_cache
from itertools import count

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from core.puzzle.outlines import Cell, is_mirrored
from core.puzzle.pieces import ABSENT, Side, Sides
from gui.puzzle.view.look import Look
from gui.puzzle.view.outlined import SEAM, centred_path, line_pen, placing
from gui.puzzle.view.scene import Poses

_SIZES = (12, 24, 48, 96)  # pixels to a world unit
_TRUE_SHAPES = 400  # larger sets share a few shapes, whose tabs point the true way
_MAX_BYTES = 2**26


class Stamps:
    """The stamps of one look, made as they are needed."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._size = 0
        self._made: dict[int, QImage] = {}

    def paint(self, painter: QPainter, poses: Poses, *, in_flight: bool = False) -> None:
        """Paint through the painter's transform. Pieces in flight put up with some blur."""
        view = painter.transform()
        self._choose_size(view.m11() * painter.device().devicePixelRatioF(), in_flight)
        size, made = self._size, self._made
        width, height = _stamp_size(self.look.cell, size)
        if len(made) * width * height * 4 > _MAX_BYTES:
            made.clear()
        to_pixels = QTransform.fromScale(1 / size, 1 / size) * view
        corner = QPointF(-width / 2, -height / 2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(to_pixels)
        draw = painter.drawImage
        for piece, x, y, turns in zip(*(part.tolist() for part in poses), strict=True):
            stamp = made.get(piece)
            if stamp is None:
                stamp = made[piece] = self._make(piece)
            if turns:
                painter.setTransform(placing(x * size, y * size, turns) * to_pixels)
                draw(corner, stamp)
                painter.setTransform(to_pixels)
            else:
                draw(QPointF(x * size - width / 2, y * size - height / 2), stamp)
        painter.restore()

    def _choose_size(self, scale: float, in_flight: bool) -> None:
        size = next((size for size in _SIZES if size >= scale), _SIZES[-1])
        if size != self._size and not (in_flight and size in (self._size * 2, self._size // 2)):
            self._size, self._made = size, {}

    def _make(self, piece: int) -> QImage:
        look, size = self.look, self._size
        sides = look.sides(piece)
        if len(look.pieces) > _TRUE_SHAPES:
            top, right, bottom, left = sides
            sides = _stand_in(top), _stand_in(right), _stand_in(bottom), _stand_in(left)
        if not (look.pictured or look.wedged):
            return _plain_stamp(sides, look.cell, size, int(look.colours[piece]))
        mask, seam = _stencil(sides, look.cell, size)
        stamp = mask.copy()
        brush = look.brush(piece, size)
        brush.setTransform(brush.transform() * _to_stamp(stamp, size))
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, look.pictured)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(stamp.rect(), brush)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.drawImage(0, 0, seam)
        return stamp


def _stamp_size(cell: Cell, size: int) -> tuple[int, int]:
    margin = 2 * cell.reach * size + 2
    return math.ceil(cell.width * size + margin), math.ceil(cell.height * size + margin)


def _to_stamp(stamp: QImage, size: int) -> QTransform:
    return QTransform(size, 0, 0, size, stamp.width() / 2, stamp.height() / 2)


def _stand_in(side: Side) -> Side:
    return side if side is None or side is ABSENT else _first_id(is_mirrored(side))


@cache
def _first_id(mirrored: bool) -> int:
    return next(number for number in count() if is_mirrored(number) == mirrored)


@lru_cache(maxsize=256)
def _stencil(sides: Sides, cell: Cell, size: int) -> tuple[QImage, QImage]:
    """A piece's shape in solid colour, and its outline alone."""
    images = []
    seam = QColor(SEAM)
    seam.setAlpha(70 if size == _SIZES[0] else 120)
    for brush in (QBrush(Qt.GlobalColor.white), QBrush()):
        image = QImage(*_stamp_size(cell, size), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(_to_stamp(image, size))
            painter.setPen(line_pen(seam, 1))
            painter.setBrush(brush)
            painter.drawPath(centred_path(sides, cell))
        images.append(image)
    return images[0], images[1]


@lru_cache(maxsize=256)
def _plain_stamp(sides: Sides, cell: Cell, size: int, colour: int) -> QImage:
    mask, seam = _stencil(sides, cell, size)
    stamp = mask.copy()
    with QPainter(stamp) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(stamp.rect(), QColor.fromRgb(colour))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, seam)
    return stamp
