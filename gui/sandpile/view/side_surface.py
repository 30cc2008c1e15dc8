"""A heap on a line as a `Surface`, against a wall, seen from the side. A cell is a column."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from core.sandpile.model import AnyBoard, Cells
from gui.sandpile.view.surface import LOST, Frame, Routes
from gui.widgets.theme import colours

_GRAIN = 0.4  # its height, in columns
_SMALLEST_GRAIN, _SMALLEST_NUMBER = 3, 13  # pixels


class SideSurface:
    largest_fit = 90.0
    grain_radius = 0.2
    layer, layers = 0, 1

    def __init__(self, board: AnyBoard) -> None:
        self._board, self._length = board, board.size
        self._floor = (2 * board.size + 2) * _GRAIN  # under the steepest heap
        self._thickness = max(board.size / 80, 0.15)  # of the wall and the floor
        self._tops = np.full(board.size + 1, self._floor)  # as last painted

    def serves(self, board: AnyBoard) -> bool:
        return board == self._board

    def bounds(self) -> QRectF:
        return QRectF(-self._thickness, 0, self._length + 1, self._floor + self._thickness + 0.8)

    def centre(self, cell: int) -> QPointF:
        return QPointF(cell + 0.5, (self._tops[cell] + self._floor) / 2)

    def outline(self, cell: int) -> QPainterPath:
        path, height = QPainterPath(), self._floor - self._tops[cell]
        path.addRect(QRectF(-0.5, -height / 2, 1, height).adjusted(0, -_GRAIN * (not height), 0, 0))
        return path

    def cell_at(self, point: QPointF, scale: float) -> int | None:
        is_near = self.bounds().contains(point)
        return min(max(int(point.x()), 0), self._length - 1) if is_near else None

    def next_cell(self, cell: int | None, dx: int, dy: int) -> int:
        return min(max((cell or 0) + dx, 0), self._length - 1)

    def cells_near(self, area: QRectF) -> Cells:
        return np.arange(max(int(area.left()), 0), min(int(area.right()) + 1, self._length))

    def ways(self, board: AnyBoard, cells: Cells) -> Routes:
        """A grain hops onto the next column, or off the end."""
        starts, stops = (at + 0.5 + 1j * (self._tops[at] - _GRAIN / 2) for at in (cells, cells + 1))
        curves = np.c_[starts, starts + 0.6 - 0.2j, stops.real + 1j * starts.imag, stops]
        return Routes(
            cells, np.where(cells + 1 < self._length, cells + 1, LOST), curves, 0 * starts
        )

    def shows_faces(self, seen: QRectF, scale: float) -> bool:
        return scale * _GRAIN >= _SMALLEST_GRAIN

    def paint(self, painter: QPainter, frame: Frame) -> bool:
        scene, scale = frame.scene, frame.scale
        columns = scene.rule.grains(scene.heights).ravel().astype(np.int64)
        codes = scene.codes(slice(None), slice(None))[0]
        if scene.flying and scene.unstable is not None:
            columns[scene.unstable] -= 1
        self._tops[:-1] = self._floor - columns * _GRAIN

        def x_of(x: float) -> int:
            return round(frame.origin.x() + x * scale)

        def y_of(y: float) -> int:
            return max(min(round(frame.origin.y() + y * scale), frame.size.height() + 9), -9)

        def fill(left: float, top: float, right: float, bottom: float, colour: QColor) -> None:
            x, y = x_of(left), y_of(top)
            painter.fillRect(x, y, x_of(right) - x, y_of(bottom) - y, colour)

        seen = QRectF(-frame.origin / scale, frame.size.toSizeF() / scale)
        for x in self.cells_near(seen).tolist():
            fill(x, self._tops[x], x + 1, self._floor, QColor(frame.table[codes[x]]))
        if frame.style and self.shows_faces(seen, scale / frame.ratio):
            levels = np.arange(self._floor - _GRAIN, max(seen.top(), self._tops[0]), -_GRAIN)
            lines = [QLineF(x_of(0), y_of(y), x_of(self._length), y_of(y)) for y in levels]
            for x in self.cells_near(seen).tolist():
                lines.append(QLineF(x_of(x), y_of(self._tops[0]), x_of(x), y_of(self._floor)))
            painter.setPen(QPen(colours().table, max(round(scale * 0.04), 1)))
            painter.drawLines(lines)
        base = self._floor + self._thickness
        fill(-self._thickness, 0, 0, base, colours().muted)
        fill(0, self._floor, self._length, base, colours().muted)
        if frame.style in ("dots", "numbers") and scale >= _SMALLEST_NUMBER * frame.ratio:
            font = painter.font()
            font.setPixelSize(round(min(scale * 0.6, 15 * frame.ratio)))
            painter.setFont(font)
            painter.setPen(colours().muted)
            numbers = scene.heights if scene.odometer is None else scene.odometer
            for x in self.cells_near(seen).tolist():
                box = QRectF(x_of(x), y_of(base), scale, font.pixelSize() * 1.5)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(numbers[0, x]))
        return True
