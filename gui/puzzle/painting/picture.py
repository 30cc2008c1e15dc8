"""A whole scene as one image, for export and for thumbnails. Safe on any thread."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from core.base.progress import Progress, chunks, no_progress
from gui.puzzle.painting.decorations import paint_faults, paint_table
from gui.puzzle.painting.dots import grid_dots, paint_dots, paint_flying_dots
from gui.puzzle.painting.layers import STAMP_SCALE
from gui.puzzle.painting.outlined import paint_outlined
from gui.puzzle.painting.stamps import PieceStamps
from gui.puzzle.scenes import PuzzleScene, grown
from gui.widgets.theme import colours

_MAX_OUTLINED = 20_000


def scene_picture(
    scene: PuzzleScene,
    scale: float,
    *,
    labels: bool,
    dots: bool = False,
    margin: int = 0,
    progress: Progress = no_progress,
) -> QImage:
    """The scene at `scale` pixels to a piece, on a clear ground. `dots` skips the outlines."""
    world = grown(scene.world, margin / scale)
    size = math.ceil(world.width() * scale), math.ceil(world.height() * scale)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise MemoryError
    image.fill(0)
    with QPainter(image) as painter:
        painter.setTransform(QTransform.fromScale(scale, scale).translate(-world.x(), -world.y()))
        paint_table(painter, scene, world, colours().ink)
        if (dots or scale < STAMP_SCALE) and scene.is_table:
            paint_flying_dots(painter, scene.look, scene.stacked, world, gap=0)
        elif dots or scale < STAMP_SCALE:
            for grid in scene.grids:
                paint_dots(painter, grid_dots(grid, scene.look.colours), grid.rect)
        else:
            _paint_pieces(painter, scene, world, labels, progress)
        paint_faults(painter, scene, world, labels=labels)
    return image


def _paint_pieces(
    painter: QPainter, scene: PuzzleScene, world: QRectF, labels: bool, progress: Progress
) -> None:
    poses, stamps = scene.stacked.within(world, scene.look), PieceStamps(scene.look)
    count = len(poses.pieces)
    outlined = count <= _MAX_OUTLINED or not stamps.are_practical
    for chunk in chunks(count, progress, cells=(128 if outlined else 32) ** 2):  # pixels a piece
        batch = poses.only(chunk)
        if outlined and scene.is_table:
            for layer in scene.layers(batch):
                paint_outlined(painter, scene.look, layer, labels=labels, height=0)
        elif outlined:
            # A later batch would cast its shadows on an earlier one.
            paint_outlined(
                painter, scene.look, batch, labels=labels, shadows=len(batch.pieces) == count
            )
        else:
            stamps.paint(painter, batch)
