"""Pieces as small ready-made images, for when there are too many to outline."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from core.puzzle.model import ABSENT, Cell, Side, Sides, is_mirrored
from gui.puzzle.painting.dots import argb_image
from gui.puzzle.painting.outlined import SEAM, hairline
from gui.puzzle.scenes import Colours, PieceLook, Poses, centred_path, placing

_SIZES = (12, 24, 48, 96)  # pixels to a world unit
_TRUE_SHAPES = 400  # larger sets share a few shapes, whose tabs point the true way
_MAX_BYTES = 2**26
_LONGEST_CELL = 5


class _Stencil(NamedTuple):
    """A shape in solid colour and its outline alone, with their corner from the piece's centre."""

    mask: QImage
    seam: QImage
    left: int
    top: int


class PieceStamps:
    """The stamps of one look, made as they are needed."""

    def __init__(self, look: PieceLook) -> None:
        self.look = look
        self._size = 0
        self._made: dict[int, QImage] = {}
        self._bytes = 0
        self._corners = np.zeros((len(look.colours), 2), np.int16)

    @property
    def are_practical(self) -> bool:
        """Stamps of long thin pieces would be huge; but few such pieces are in view at once."""
        return max(self.look.cell.width, self.look.cell.height) <= _LONGEST_CELL

    def paint(self, painter: QPainter, poses: Poses, *, in_flight: bool = False) -> None:
        """Paint through the painter's transform. Pieces in flight put up with some blur."""
        view = painter.transform()
        self._choose_size(view.m11() * painter.device().devicePixelRatioF(), in_flight)
        stamps = self._stamps_of(poses.pieces.tolist())
        # Whole stamp pixels, because building a QPointF takes longer than drawing.
        xs, ys = (np.floor(part * self._size + 0.5).astype(int) for part in (poses.x, poses.y))
        lefts, tops = self._corners[poses.pieces].T
        to_pixels = QTransform.fromScale(1 / self._size, 1 / self._size) * view
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if poses.turns.any():
            columns = (part.tolist() for part in (xs, ys, poses.turns, lefts, tops))
            for stamp, x, y, turns, left, top in zip(stamps, *columns, strict=True):
                painter.setTransform(placing(x, y, turns) * to_pixels)
                painter.drawImage(left, top, stamp)
        else:
            painter.setTransform(to_pixels)
            draw = painter.drawImage
            for x, y, stamp in zip(
                (xs + lefts).tolist(), (ys + tops).tolist(), stamps, strict=True
            ):
                draw(x, y, stamp)
        painter.restore()

    def _choose_size(self, scale: float, in_flight: bool) -> None:
        size = next((size for size in _SIZES if size >= scale), _SIZES[-1])
        will_do = size == self._size or (in_flight and size in (self._size * 2, self._size // 2))
        if not will_do or self._bytes > _MAX_BYTES:
            self._size, self._made, self._bytes = size, {}, 0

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
            self._corners[alike] = stencil.left, stencil.top
            self._bytes += len(alike) * stencil.mask.sizeInBytes()
            if look.pictured or look.wedged:
                made.update((piece, self._brushed(piece, stencil)) for piece in alike)
            else:
                made.update(zip(alike, _tinted(look.colours[alike], stencil), strict=True))
        return [made[piece] for piece in pieces]

    def _brushed(self, piece: int, stencil: _Stencil) -> QImage:
        look, size = self.look, self._size
        stamp, brush = stencil.mask.copy(), look.brush(piece, size)
        to_stamp = QTransform(size, 0, 0, size, -stencil.left, -stencil.top)
        brush.setTransform(brush.transform() * to_stamp)
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, look.pictured)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(stamp.rect(), brush)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.drawImage(0, 0, stencil.seam)
        return stamp


@lru_cache(maxsize=2**14)
def _stand_in(side: Side) -> Side:
    return side if side is None or side is ABSENT else _first_id(is_mirrored(side))


@cache
def _first_id(mirrored: bool) -> int:
    return next(number for number in count() if is_mirrored(number) == mirrored)


@lru_cache(maxsize=128)
def _stencil(sides: Sides, cell: Cell, size: int) -> _Stencil:
    path = QTransform.fromScale(size, size).map(centred_path(sides, cell))
    bounds = path.boundingRect().adjusted(-0.5, -0.5, 0.5, 0.5).toAlignedRect()
    seam = QColor(SEAM)
    seam.setAlpha(70 if size == _SIZES[0] else 120)
    images = []
    for brush in (QBrush(Qt.GlobalColor.white), QBrush()):
        image = QImage(bounds.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-bounds.topLeft())
            painter.setPen(hairline(seam))
            painter.setBrush(brush)
            painter.drawPath(path)
        images.append(image)
    return _Stencil(images[0], images[1], bounds.left(), bounds.top())


def _tinted(colours: Colours, stencil: _Stencil) -> list[QImage]:
    """A stamp in each colour. Arithmetic on all at once is far quicker than a painter for each."""
    cover = np.frombuffer(stencil.mask.constBits(), np.uint32) >> 24
    line = np.frombuffer(stencil.seam.constBits(), np.uint32)
    share = cover * (255 - (line >> 24)) // 255
    share += share >> 7  # from 0 to 256
    # Two channels fit in one multiplication.
    even = (colours[:, None] & 0x00FF00FF) * share >> 8 & 0x00FF00FF
    odd = (colours[:, None] >> 8 & 0x00FF00FF) * share & 0xFF00FF00
    width, height = stencil.mask.width(), stencil.mask.height()
    strip = argb_image(((even | odd) + line).reshape(-1, width))
    return [strip.copy(0, top, width, height) for top in range(0, strip.height(), height)]
