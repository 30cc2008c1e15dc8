"""Paints the cells in view, in whichever way suits their size. It works in device pixels."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from core.drawing import HEXAGON_HEIGHT, HEXAGON_PITCH
from core.sandpile.pictures import CellStyle
from gui.sandpile.view.overview import Overview
from gui.sandpile.view.scene import OUTSIDE
from gui.sandpile.view.sprites import face_of, sprite
from gui.sandpile.view.surface import Frame
from gui.sandpile.view.tiling import CellLayout
from gui.widgets.images import to_image

_SMALLEST_HEXAGON = 3.0  # pixels; smaller ones are drawn as rows of squares


class CellPainter:
    def __init__(self, frame: Frame, tiling: CellLayout) -> None:
        self._scene, self._table, self._size = frame.scene, frame.table, frame.size
        self._origin, self._scale, self._tiling = frame.origin, frame.scale, tiling
        self.in_view = QRectF(-frame.origin / frame.scale, frame.size.toSizeF() / frame.scale)
        self._rows, self._columns = tiling.window(self.in_view)
        self.cells_in_view = frame.scene.heights[self._rows, self._columns].size

    def paint_faces(self, painter: QPainter, style: CellStyle) -> None:
        """Each cell as a tile of its own, with its dots or its number."""
        scene, rows, columns, scale = self._scene, self._rows, self._columns, self._scale
        codes, counts = scene.codes(rows, columns).tolist(), scene.numbers(rows, columns).tolist()
        gap = max(round(scale * 0.05), 1)
        sprites: dict[tuple[int, int, int, int], QImage] = {}
        spans = [self._column_spans(parity) for parity in (0, 1)]
        for y, (row_codes, row_counts) in enumerate(zip(codes, counts, strict=True), rows.start):
            top, height = self._row_span(y)
            for (left, width), code, count in zip(spans[y % 2], row_codes, row_counts, strict=True):
                if code != OUTSIDE:
                    if (key := (code, count, width, height)) not in sprites:
                        face = face_of(code, count, self._table, scene.board, style)
                        sprites[key] = sprite(face, width, height, gap)
                    painter.drawImage(left, top, sprites[key])

    def paint_colours(self, painter: QPainter, overview: Overview) -> None:
        """The cells as images, with nothing on them."""
        tiling, scale = self._tiling, self._scale
        if scale < 1:
            overview.prepare(self._scene, self._table, self._rows, self._columns, scale)
            cell, board = QSizeF(scale, scale * tiling.pitch), QSize(tiling.width, tiling.height)
            overview.paint(painter, self._origin.toPoint(), cell, board)
        elif tiling.hexagons and scale >= _SMALLEST_HEXAGON:
            painter.drawImage(0, 0, self._hexagons())
        else:
            self._paint_squares(painter)

    def _paint_squares(self, painter: QPainter) -> None:
        rows, columns = self._rows, self._columns
        image = to_image(self._scene.codes(rows, columns), self._table)
        image.convertTo(QImage.Format.Format_RGB32)
        left, right = (self._x(edge) for edge in (columns.start, columns.stop))
        top, bottom = (self._y(edge) for edge in (rows.start, rows.stop))
        # Cells of one and of two pixels would beat against each other, so small ones are blended.
        blended = self._scale < 3
        if blended and self._scale >= 1.5:
            image = image.scaled(image.size() * 2)  # keeps their edges crisp
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, blended)
        painter.drawImage(QRectF(left, top, right - left, bottom - top), image)

    def _hexagons(self) -> QImage:
        """Even rows and odd rows are two plain grids; a pixel takes the nearer of their centres."""
        rows, columns = self._rows, self._columns
        codes = np.pad(self._scene.codes(rows, columns), 1, constant_values=OUTSIDE)
        xs = (np.arange(self._size.width()) + 0.5 - self._origin.x()) / self._scale - 0.5
        ys = (np.arange(self._size.height()) + 0.5 - self._origin.y()) / self._scale
        ys = (ys - HEXAGON_HEIGHT / 2) / HEXAGON_PITCH
        pictures, across, down = [], [], []
        for parity in (0, 1):
            x, y = np.rint(xs - parity / 2), np.rint((ys - parity) / 2) * 2 + parity
            across.append((xs - parity / 2 - x) ** 2)
            down.append(((ys - y) * HEXAGON_PITCH) ** 2)
            wide = codes.take(x.astype(int) - columns.start + 1, axis=1, mode="clip")
            pictures.append(wide.take(y.astype(int) - rows.start + 1, axis=0, mode="clip"))
        even = (across[0] - across[1]) < (down[1] - down[0])[:, None]
        return to_image(pictures[0] * even + pictures[1] * ~even, self._table)

    def _column_spans(self, parity: int) -> list[tuple[int, int]]:
        shift = self._tiling.shift(parity)
        columns = range(self._columns.start, self._columns.stop)
        return [(self._x(x + shift), self._x(x + shift + 1) - self._x(x + shift)) for x in columns]

    def _row_span(self, y: int) -> tuple[int, int]:
        if self._tiling.hexagons:
            return self._y(y), round(self._scale * HEXAGON_HEIGHT)
        return self._y(y), self._y(y + 1) - self._y(y)

    def _x(self, column: float) -> int:
        return math.floor(self._origin.x() + column * self._scale + 0.5)

    def _y(self, row: int) -> int:
        return math.floor(self._origin.y() + row * self._tiling.pitch * self._scale + 0.5)
