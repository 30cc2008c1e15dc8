"""Grains on their way from toppling cells to the neighbours, or over the edge."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from core.sandpile.model import Cells
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.surface import LOST, Routes, along

_MOST_GRAINS = 3200


def paint_flights(
    painter: QPainter,
    grid: Grid,
    cells: Cells,
    share: float,
    targets: Cells | None = None,
) -> None:
    """Paint the grains when `share` of their flight is over. Lost ones shrink and fade.

    A grain takes each way, unless `targets` [cell, grain] says where each goes.
    """
    board = grid.scene.board
    flown = 0.2 + 0.72 * share * share * (3 - 2 * share)
    radius = max(grid.scale * grid.surface.grain_radius, 2.8)
    painter.setBrush(QColor("#ffffff"))
    painter.setPen(QPen(QColor("#231d2b"), max(radius * 0.3, 1)))
    ways, lags = grid.surface.ways(board, cells), np.zeros(1, np.intp)
    if targets is not None:
        ways, lags = _taken(ways, cells, np.where(targets < board.size, targets, LOST))
    spots = along(ways.curves, [flown, flown - 0.2])
    places = spots[np.arange(len(spots)), lags] + ways.jumps * (flown - 0.2 * lags > 0.5)
    fades = (ways.heads == LOST) * share**3
    for place, fade in zip(places[:_MOST_GRAINS].tolist(), fades.tolist(), strict=False):
        painter.setOpacity(1 - fade)
        size = radius * (1 - 0.7 * fade)
        painter.drawEllipse(grid.to_screen(QPointF(place.real, place.imag)), size, size)
    painter.setOpacity(1)


def _taken(ways: Routes, cells: Cells, targets: Cells) -> tuple[Routes, Cells]:
    """The way of each grain that has one on show, and 1 where it follows another along it."""
    known = {ends: way for way, ends in enumerate(zip(ways.tails, ways.heads, strict=True))}
    taken = [
        (known[cell, end], end in pair[:place])
        for cell, pair in zip(cells, targets, strict=True)
        for place, end in enumerate(pair)
        if (cell, end) in known
    ]
    numbers, lags = np.array(taken, np.intp).reshape(-1, 2).T
    return Routes._make(part[numbers] for part in ways), lags
