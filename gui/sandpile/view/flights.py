"""Grains on their way from toppling cells to the neighbours, or over the edge."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from core.sandpile.model.links import Cells
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.surface import LOST, along

_MOST_GRAINS = 3200


def paint_flights(
    painter: QPainter, grid: Grid, toppling: tuple[Cells, Cells], share: float
) -> None:
    """Paint the grains when `share` of their flight is over. Lost ones shrink and fade."""
    board, (xs, ys) = grid.scene.board, toppling
    flown = 0.2 + 0.72 * share * share * (3 - 2 * share)
    radius = max(grid.scale * grid.surface.grain_radius, 2.8)
    painter.setBrush(QColor("#ffffff"))
    painter.setPen(QPen(QColor("#231d2b"), max(radius * 0.3, 1)))
    ways = grid.surface.ways(board, ys * board.width + xs)
    places = along(ways.curves, [flown])[:, 0] + ways.jumps * (flown > 0.5)
    fades = (ways.heads == LOST) * share**3
    for place, fade in zip(places[:_MOST_GRAINS].tolist(), fades.tolist(), strict=False):
        painter.setOpacity(1 - fade)
        size = radius * (1 - 0.7 * fade)
        painter.drawEllipse(grid.to_screen(QPointF(place.real, place.imag)), size, size)
    painter.setOpacity(1)
