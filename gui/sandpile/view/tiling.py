"""Where cells lie in the plane. A cell is one unit wide."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.drawing import HEXAGON_HEIGHT, HEXAGON_PITCH
from core.sandpile.boards import Plane
from core.sandpile.model import Board, Cells


@dataclass(frozen=True)
class CellLayout:
    """Squares, or hexagons with a point at the top and odd rows half a cell to the right."""

    width: int
    height: int
    hexagons: bool

    @staticmethod
    def of(board: Board) -> "CellLayout":
        return CellLayout(board.width, board.height, board.lattice.hexagonal)

    @property
    def pitch(self) -> float:
        """From one row to the next."""
        return HEXAGON_PITCH if self.hexagons else 1.0

    @property
    def cell_height(self) -> float:
        return HEXAGON_HEIGHT if self.hexagons else 1.0

    def bounds(self) -> QRectF:
        stagger = 0.5 * (self.hexagons and self.height > 1)
        return QRectF(0, 0, self.width + stagger, (self.height - 1) * self.pitch + self.cell_height)

    def centre(self, x: int, y: int) -> QPointF:
        return QPointF(x + 0.5 + self.shift(y), y * self.pitch + self.cell_height / 2)

    def centres(self, xs: Cells, ys: Cells) -> Plane:
        across = xs + 0.5 + ys % 2 * self.shift(1)
        return np.asarray(across + 1j * (ys * self.pitch + self.cell_height / 2))

    def cell_at(self, point: QPointF) -> int | None:
        y = math.floor(point.y() / self.pitch)
        rows = (y - 1, y) if self.hexagons else (y,)
        cells = [(math.floor(point.x() - self.shift(row)), row) for row in rows]
        x, y = min(cells, key=lambda cell: math.hypot(*(self.centre(*cell) - point).toTuple()))
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def window(self, area: QRectF) -> tuple[slice, slice]:
        """The rows and columns that may show in `area`."""
        spare = int(self.hexagons)
        top, bottom = math.floor(area.top() / self.pitch), math.ceil(area.bottom() / self.pitch)
        return (
            _within(top - spare, bottom, self.height),
            _within(math.floor(area.left()) - spare, math.ceil(area.right()), self.width),
        )

    def shift(self, y: int) -> float:
        """How far row `y` lies to the right."""
        return 0.5 * (y % 2) if self.hexagons else 0.0


def _within(start: int, stop: int, size: int) -> slice:
    start = min(max(start, 0), size)
    return slice(start, min(max(stop, start), size))
