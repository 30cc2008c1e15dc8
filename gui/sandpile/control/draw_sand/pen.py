"""Turns drags and typed digits into edits. A stroke is one undo step."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.base.errors import SandsawError
from core.sandpile.model import Board, Cells
from core.sandpile.piles import Sand
from core.sandpile.workspace import Edit, Stroke, with_height, with_sink_cells
from gui.sandpile.control.draw_sand.bar import DrawBar
from gui.sandpile.control.stage import Stage
from gui.widgets.images import to_image
from gui.widgets.theme import colours

_MOST_OUTLINES = 2000
_SHEET = 1024  # pixels a side, for the shade of a larger stroke


class Pen:
    def __init__(self, stage: Stage, done: Callable[[], object]) -> None:
        self._session, self._grid = stage.session, stage.grid
        self.bar = DrawBar(self._grid.setFocus, done)
        self._board = self._grid.scene.board  # whose cells `_path` holds
        self._path: list[int] = []
        self._is_anchored = False  # a click has fixed one end of a line or a rectangle
        self._grid.stroked.connect(self._extend)
        self._grid.stroke_ended.connect(self._finish)
        self._grid.typed.connect(self._type)
        self._grid.laid_out.connect(self._follow_board)
        self._grid.overlays.insert(0, self._paint)
        self.bar.shapes.triggered.connect(lambda _: self.forget())

    def forget(self) -> None:
        self._path, self._is_anchored = [], False

    def _follow_board(self) -> None:
        """An earlier stroke may land in the middle of this one, and change the sinks."""
        old, self._board = self._board, self._grid.scene.board
        try:
            self._path = [self._board.same_cell(cell, old) for cell in self._path]
        except SandsawError:
            self.forget()

    def _extend(self, cell: int) -> None:
        if self._path[-1:] != [cell]:
            self._path.append(cell)
            self._grid.update()

    def _stroke(self, path: list[int]) -> Stroke:
        return Stroke(self.bar.shape, tuple(path), self.bar.size_box.count)

    def _finish(self) -> None:
        has_two_ends = self.bar.shape in ("line", "rectangle")
        if has_two_ends and len(self._path) == 1 and not self._is_anchored:
            self._is_anchored = True
        elif path := self._path:
            self.forget()
            self._draw(self._stroke(path), None if self.bar.paints_sinks else self.bar.grains.count)
        self._grid.update()

    def _type(self, text: str) -> None:
        """Like a typewriter: on to the next cell, and from the end of a row to the next row."""
        grid, board = self._grid, self._grid.scene.board
        cell = grid.move_cursor(0, 0) if grid.pointed_cell is None else grid.pointed_cell
        if cell is None:
            return
        if text != "x" or not board.is_sink(cell):
            self._draw(Stroke("brush", [cell]), None if text == "x" else int(text))
        if isinstance(board, Board):
            grid.put_cursor(min(cell + 1, board.size - 1))

    def _draw(self, stroke: Stroke, grains: int | None) -> None:
        """With no `grains` it paints sinks, or clears them if it starts on one."""
        seen = self._grid.scene.board
        makes_sinks = not seen.is_sink(stroke.path[0])

        def apply(sand: Sand) -> Sand:
            path = [sand.board.same_cell(cell, seen) for cell in stroke.path]
            cells = stroke._replace(path=path).cells(sand)
            if grains is None:
                return with_sink_cells(sand, cells, sink=makes_sinks)
            return with_height(sand, cells, grains)

        self._session.do(Edit(apply, label="Drawing"))

    def _paint(self, painter: QPainter) -> None:
        grid, board = self._grid, self._grid.scene.board
        path = self._path[:]
        if grid.pointed_cell is not None and (
            self._is_anchored or (not path and self.bar.shape != "rectangle")
        ):
            path.append(grid.pointed_cell)
        if not (grid.draws and path) or self.bar.shape == "fill":
            return
        colour = QColor(colours().accent)
        colour.setAlpha(150 if self._path else 70)
        cells = self._stroke(path).covered(board)
        if isinstance(board, Board) and len(cells) > _MOST_OUTLINES:
            self._shade(painter, board, cells, colour)
            return
        for cell in cells[:: len(cells) // (2 * _MOST_OUTLINES) + 1].tolist():
            painter.fillPath(grid.outline_of(cell, 2), colour)

    def _shade(self, painter: QPainter, board: Board, cells: Cells, colour: QColor) -> None:
        ys, xs = np.divmod(cells, board.width)
        left, top, right, bottom = int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max())
        stride = max(right - left, bottom - top) // _SHEET + 1
        sheet = np.zeros(((bottom - top) // stride + 1, (right - left) // stride + 1), np.uint8)
        sheet[(ys - top) // stride, (xs - left) // stride] = 1
        half = QPointF(0.5, 0.5) * self._grid.scale
        first, last = (
            self._grid.centre_of(board.number(at)) for at in ((left, top), (right, bottom))
        )
        box = QRectF(first - half, last + half)
        painter.drawImage(box, to_image(sheet, [0, colour.rgba()]))
