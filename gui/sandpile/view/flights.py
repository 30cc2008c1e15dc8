"""Grains on their way from toppling cells to the neighbours, or over the edge."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter, QPen

from core.sandpile.model.links import follow_all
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
    _, ends, _, lost = follow_all(board.links, ys * board.width + xs)
    fates = zip(ends.tolist(), lost.tolist(), strict=True)
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        start = grid.centre_of(x, y)
        for (dx, dy), (end, is_lost) in zip(board.lattice.offsets[y % 2], fates, strict=False):
            way = grid.centre_of(x + dx, y + dy) - start
            place, fade = start + way * flown, share**3 * is_lost
            if end >= 0 and flown > 0.5:  # over a wrapped edge it comes in from the other side
                place = grid.centre_of(end % board.width, end // board.width) - way * (1 - flown)
            painter.setOpacity(1 - fade)
            painter.drawEllipse(place, radius * (1 - 0.7 * fade), radius * (1 - 0.7 * fade))
    painter.setOpacity(1)
