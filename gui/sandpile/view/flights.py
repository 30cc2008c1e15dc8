"""Grains on their way from toppling cells to the neighbours, or over the edge."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter, QPen

from core.sandpile.geometry import OFFSETS
from gui.sandpile.view.grid import Grid


def paint_flights(
    painter: QPainter, grid: Grid, toppling: tuple[NDArray[np.intp], NDArray[np.intp]], share: float
) -> None:
    """Paint the grains when `share` of their flight is over. Lost ones shrink and fade."""
    board, (xs, ys) = grid.scene.board, toppling
    flown = 0.2 + 0.72 * share * share * (3 - 2 * share)
    radius = max(grid.scale * 0.11, 2.8)
    painter.setBrush(QColor("#ffffff"))
    painter.setPen(QPen(QColor("#231d2b"), max(radius * 0.3, 1)))
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        start = grid.centre_of(x, y)
        for dx, dy in OFFSETS[board.neighbours][y % 2]:
            way = grid.centre_of(x + dx, y + dy) - start
            to_x, to_y = (x + dx) % board.width, (y + dy) % board.height
            leaves = (to_x, to_y) != (x + dx, y + dy)
            sinks = board.sinks is not None and board.sinks[to_y, to_x]
            fade = share**3 if sinks or (leaves and not board.wrap) else 0
            place = start + way * flown
            if leaves and board.wrap and flown > 0.5:
                place = grid.centre_of(to_x, to_y) - way * (1 - flown)
            painter.setOpacity(1 - fade)
            painter.drawEllipse(place, radius * (1 - 0.7 * fade), radius * (1 - 0.7 * fade))
    painter.setOpacity(1)
