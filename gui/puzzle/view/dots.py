"""Pieces as one pixel each, for when they are too small or too many for anything else."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from core.puzzle.search.results import HOLE
from gui.images import to_image
from gui.puzzle.view.look import Colours, Look
from gui.puzzle.view.scene import Grid, Poses


def grid_dots(grid: Grid, colours: Colours) -> QImage:
    """An image with a pixel for each slot."""
    pixels = np.where(grid.cells == HOLE, np.uint32(0), colours[grid.cells])
    return _image(pixels.reshape(grid.rows, grid.columns))


def paint_dots(painter: QPainter, image: QImage, rect: QRectF) -> None:
    """Stretch the image over a part of the world: crisp when enlarged, blended when shrunk."""
    painter.save()
    enlarged = rect.width() * painter.transform().m11() > 2 * image.width()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not enlarged)
    painter.drawImage(rect, image)
    painter.restore()


def paint_flying_dots(painter: QPainter, look: Look, poses: Poses, area: QRectF) -> None:
    """Pieces anywhere in `area`, on a raster as coarse as the tray, which then shows no gaps."""
    least = 1 / painter.transform().m11()
    across, down = max(look.cell.width + 0.6, least), max(look.cell.height + 0.6, least)
    left, top = math.floor(area.left() / across), math.floor(area.top() / down)
    width, height = int(area.width() / across) + 2, int(area.height() / down) + 2
    columns = np.clip((poses.x / across - left).astype(np.int32), 0, width - 1)
    rows = np.clip((poses.y / down - top).astype(np.int32), 0, height - 1)
    pixels = np.zeros(width * height, np.uint32)
    pixels[rows * width + columns] = look.colours[poses.pieces]
    rect = QRectF(left * across, top * down, width * across, height * down)
    paint_dots(painter, _image(pixels.reshape(height, width)), rect)


def _image(pixels: Colours) -> QImage:
    image = to_image(pixels.view(np.uint8).reshape(*pixels.shape, 4))
    image.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return image
