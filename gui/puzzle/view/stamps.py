"""Pieces as small ready-made images, for when there are too many to outline."""

import math
from collections import defaultdict
from functools import cache, lru_cache
from itertools import count

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from core.puzzle.outlines import Cell, is_mirrored
from core.puzzle.pieces import ABSENT, Side, Sides
from gui.puzzle.view.dots import argb_image
from gui.puzzle.view.look import Colours, Look
from gui.puzzle.view.outlined import SEAM, centred_path, hairline, placing
from gui.puzzle.view.scene import Poses

_SIZES = (12, 24, 48, 96)  # pixels to a world unit
_TRUE_SHAPES = 400  # larger sets share a few shapes, whose tabs point the true way
_MAX_BYTES = 2**26
_LONGEST_CELL = 5


class Stamps:
    """The stamps of one look, made as they are needed."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._size = 0
        self._made: dict[int, QImage] = {}

    @property
    def are_practical(self) -> bool:
        """Stamps of long thin pieces would be huge; but few such pieces are in view at once."""
        return max(self.look.cell.width, self.look.cell.height) <= _LONGEST_CELL

    def paint(self, painter: QPainter, poses: Poses, *, in_flight: bool = False) -> None:
        """Paint through the painter's transform. Pieces in flight put up with some blur."""
        view = painter.transform()
        self._choose_size(view.m11() * painter.device().devicePixelRatioF(), in_flight)
        size = self._size
        width, height = _stamp_size(self.look.cell, size)
        if len(self._made) * width * height * 4 > _MAX_BYTES:
            self._made = {}
        stamps = self._stamps_of(poses.pieces.tolist())
        lefts, tops = poses.x * size - width / 2, poses.y * size - height / 2
        to_pixels = QTransform.fromScale(1 / size, 1 / size) * view
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(to_pixels)
        corners = map(QPointF, lefts.tolist(), tops.tolist())
        for stamp, corner, turns in zip(stamps, corners, poses.turns.tolist(), strict=True):
            if turns:
                centre = corner.x() + width / 2, corner.y() + height / 2
                painter.setTransform(placing(*centre, turns) * to_pixels)
                painter.drawImage(QPointF(-width / 2, -height / 2), stamp)
                painter.setTransform(to_pixels)
            else:
                painter.drawImage(corner, stamp)
        painter.restore()

    def _choose_size(self, scale: float, in_flight: bool) -> None:
        size = next((size for size in _SIZES if size >= scale), _SIZES[-1])
        if size != self._size and not (in_flight and size in (self._size * 2, self._size // 2)):
            self._size, self._made = size, {}

    def _stamps_of(self, pieces: list[int]) -> list[QImage]:
        look, made = self.look, self._made
        by_shape = defaultdict(list)
        for piece in pieces:
            if piece not in made:
                sides = look.sides(piece)
                if len(look.colours) > _TRUE_SHAPES:
                    top, right, bottom, left = map(_stand_in, sides)
                    sides = top, right, bottom, left
                by_shape[sides].append(piece)
        for sides, alike in by_shape.items():
            stencil = _stencil(sides, look.cell, self._size)
            if look.pictured or look.wedged:
                made.update((piece, self._brushed(piece, *stencil)) for piece in alike)
            else:
                made.update(zip(alike, _tinted(look.colours[alike], *stencil), strict=True))
        return [made[piece] for piece in pieces]

    def _brushed(self, piece: int, mask: QImage, seam: QImage) -> QImage:
        look, size = self.look, self._size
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


@lru_cache(maxsize=2**14)
def _stand_in(side: Side) -> Side:
    return side if side is None or side is ABSENT else _first_id(is_mirrored(side))


@cache
def _first_id(mirrored: bool) -> int:
    return next(number for number in count() if is_mirrored(number) == mirrored)


@lru_cache(maxsize=128)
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
            painter.setPen(hairline(seam))
            painter.setBrush(brush)
            painter.drawPath(centred_path(sides, cell))
        images.append(image)
    return images[0], images[1]


def _tinted(colours: Colours, mask: QImage, seam: QImage) -> list[QImage]:
    """A stamp in each colour. Arithmetic on all at once is far quicker than a painter for each."""
    cover = np.frombuffer(mask.constBits(), np.uint32) >> 24
    line = np.frombuffer(seam.constBits(), np.uint32)
    share = cover * (255 - (line >> 24)) // 255
    share += share >> 7  # from 0 to 256
    # Two channels fit in one multiplication.
    even = (colours[:, None] & 0x00FF00FF) * share >> 8 & 0x00FF00FF
    odd = (colours[:, None] >> 8 & 0x00FF00FF) * share & 0xFF00FF00
    width, height = mask.width(), mask.height()
    strip = argb_image(((even | odd) + line).reshape(-1, width))
    return [strip.copy(0, top, width, height) for top in range(0, strip.height(), height)]
