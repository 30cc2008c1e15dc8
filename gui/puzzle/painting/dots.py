"""Pieces as one pixel each, for when they are too small or too many for anything else."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter, QTransform

from core.puzzle.model import HOLE
from gui.puzzle.scenes import Colours, PieceLook, Poses, SlotGrid
from gui.widgets.images import to_image

_LONGEST_SIDE = 8192


def grid_dots(grid: SlotGrid, colours: Colours) -> QImage:
    """An image with a pixel for each slot."""
    pixels = np.where(grid.cells == HOLE, np.uint32(0), colours[grid.cells])
    return argb_image(pixels.reshape(grid.rows, grid.columns))


def paint_dots(painter: QPainter, image: QImage, rect: QRectF) -> None:
    """Stretch the image over a part of the world: crisp when enlarged, blended when shrunk."""
    to_world = QTransform.fromTranslate(rect.x(), rect.y())
    to_world.scale(rect.width() / image.width(), rect.height() / image.height())
    to_pixels = to_world * painter.transform()
    # Only the part in view, because Qt's scaling goes wrong past 32,767 pixels.
    seen = to_pixels.inverted()[0].mapRect(QRectF(painter.viewport())) & QRectF(image.rect())
    if (part := seen.toAlignedRect() & image.rect()).isEmpty():
        return
    image, pixels = image.copy(part), to_pixels.mapRect(QRectF(part))
    if part.width() > _LONGEST_SIDE or part.height() > _LONGEST_SIDE:
        image = image.scaled(min(part.width(), _LONGEST_SIDE), min(part.height(), _LONGEST_SIDE))
    pixels.setSize(pixels.size().expandedTo(QSizeF(2, 2)))  # a long row must not vanish
    painter.save()
    painter.resetTransform()
    enlarged = pixels.width() > 2 * image.width()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not enlarged)
    painter.drawImage(pixels, image)
    painter.restore()


def paint_flying_dots(
    painter: QPainter, look: PieceLook, poses: Poses, area: QRectF, *, gap: float = 0.6
) -> None:
    """Pieces anywhere in `area`, on a raster so coarse that a `gap` between them does not show."""
    least = 1 / painter.transform().m11()
    across, down = max(look.cell.width + gap, least), max(look.cell.height + gap, least)
    left, top = math.floor(area.left() / across) - 1, math.floor(area.top() / down) - 1
    width, height = int(area.width() / across) + 4, int(area.height() / down) + 4
    # Pieces out of view pile up on the raster's rim, which is out of view too.
    columns = np.clip((poses.x / across - left).astype(np.int32), 0, width - 1)
    rows = np.clip((poses.y / down - top).astype(np.int32), 0, height - 1)
    pixels = np.zeros(width * height, np.uint32)
    pixels[rows * width + columns] = look.colours[poses.pieces]
    rect = QRectF(left * across, top * down, width * across, height * down)
    paint_dots(painter, argb_image(pixels.reshape(height, width)), rect)


def argb_image(pixels: Colours) -> QImage:
    image = to_image(pixels.view(np.uint8).reshape(*pixels.shape, 4))
    image.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return image
