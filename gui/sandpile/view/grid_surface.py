"""A grid of squares or hexagons as a `Surface`."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from core.sandpile.model import AnyBoard, Board, Cells, follow_all, grid_of
from gui.sandpile.view.cells import CellPainter
from gui.sandpile.view.overview import Overview
from gui.sandpile.view.sprites import cell_outline, form_of
from gui.sandpile.view.surface import LOST, Frame, Routes, straight
from gui.sandpile.view.tiling import CellLayout
from gui.widgets.canvas import Canvas

_SMALLEST_FACE, _MOST_FACES = 13, 6000  # pixels, and cells in view
_SMALLEST_TILE, _MOST_TILES = 8, 1200


class GridSurface:
    largest_fit = Canvas.max_scale
    grain_radius = 0.11
    layer, layers = 0, 1

    def __init__(self, board: Board) -> None:
        self.overview = Overview()
        self._tiling, self._form = CellLayout.of(board), form_of(board)

    def serves(self, board: AnyBoard) -> bool:
        return isinstance(board, Board) and CellLayout.of(board) == self._tiling

    def bounds(self) -> QRectF:
        return self._tiling.bounds()

    def centre(self, cell: int) -> QPointF:
        return self._tiling.centre(*self._place(cell))

    def outline(self, cell: int) -> QPainterPath:
        return cell_outline(self._form, 1)

    def cell_at(self, point: QPointF, scale: float) -> int | None:
        return self._tiling.cell_at(point)

    def next_cell(self, cell: int | None, dx: int, dy: int) -> int:
        width, height = self._tiling.width, self._tiling.height
        x, y = (width // 2, height // 2) if cell is None else self._place(cell)
        return min(max(y + dy, 0), height - 1) * width + min(max(x + dx, 0), width - 1)

    def cells_near(self, area: QRectF) -> Cells:
        rows, columns = self._tiling.window(area.adjusted(-1, -1, 1, 1))
        # One more all round, taken from the far side, for the ways over a wrapped edge.
        ys = np.unique(np.arange(rows.start - 1, rows.stop + 1) % self._tiling.height)
        xs = np.unique(np.arange(columns.start - 1, columns.stop + 1) % self._tiling.width)
        return np.ravel(ys[:, None] * self._tiling.width + xs)

    def ways(self, board: AnyBoard, cells: Cells) -> Routes:
        board = grid_of(board)
        owners, ends, _, lost = follow_all(board.links, cells)
        ys, xs = np.divmod(cells[owners], board.width)
        dxs, dys = np.array(board.lattice.offsets)[cells // board.width % 2].reshape(-1, 2).T
        starts, stops = self._tiling.centres(xs, ys), self._tiling.centres(xs + dxs, ys + dys)
        heads = self._tiling.centres(ends % board.width, ends // board.width)
        curves, jumps = straight(starts, stops), (heads - stops) * (ends >= 0)
        return Routes(cells[owners], np.where(lost, LOST, ends), curves, jumps)

    def shows_faces(self, seen: QRectF, scale: float) -> bool:
        seen = seen.intersected(self.bounds())
        return scale >= _SMALLEST_FACE and seen.width() * seen.height() <= _MOST_FACES

    def paint(self, painter: QPainter, frame: Frame) -> bool:
        cells, scale = CellPainter(frame, self._tiling), frame.scale / frame.ratio
        self.overview.is_complete = True
        if frame.style and self.shows_faces(cells.in_view, scale):
            cells.paint_faces(painter, frame.style)
        elif frame.style and scale >= _SMALLEST_TILE and cells.cells_in_view <= _MOST_TILES:
            cells.paint_faces(painter, "colour")
        elif cells.cells_in_view:
            cells.paint_colours(painter, self.overview)
        return self.overview.is_complete

    def _place(self, cell: int) -> tuple[int, int]:
        return cell % self._tiling.width, cell // self._tiling.width
