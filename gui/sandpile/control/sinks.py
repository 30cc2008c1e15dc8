"""Painting sinks by hand. A stroke is one undo step."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from core.base.progress import Progress
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board, with_sinks
from core.sandpile.pictures.palettes import palette_named
from core.sandpile.pile import heap_on
from core.sandpile.random_pile import Pile, ordinary
from core.sandpile.workspace.actions import Change
from gui.sandpile.control.context import Context
from gui.sandpile.view.tiling import Cell
from gui.widgets.makers import make_action


class SinkBrush:
    def __init__(self, context: Context) -> None:
        self._session, self._grid = context.session, context.grid
        self._stroke: set[Cell] = set()
        self._sink = True
        self.action = make_action(
            context.tab,
            "Paint &Sinks",
            self._toggle,
            "S",
            icon="brush",
            tip="Paint sinks, which swallow sand",
            checkable=True,
        )
        self._grid.stroked.connect(self._add)
        self._grid.stroke_ended.connect(self._finish)
        self._grid.laid_out.connect(self._forget)
        self._grid.overlays.insert(0, self._paint)

    def _toggle(self) -> None:
        self._grid.draws = self.action.isChecked()
        self._grid.update()

    def _add(self, x: int, y: int) -> None:
        if not self._stroke:
            self._sink = not self._grid.scene.board.is_sink(x, y)
        self._stroke.add((x, y))
        self._grid.update()

    def _forget(self) -> None:
        self._stroke = set()  # its cells were those of the last board

    def _finish(self) -> None:
        cells, sink, self._stroke = self._stroke, self._sink, set()
        painted_on = self._grid.scene.board

        def make(present: Pile, progress: Progress) -> Heap:
            pile = ordinary(present)
            if isinstance(pile.board, Board) and isinstance(painted_on, Board):
                return heap_on(pile, with_sinks(pile.board, cells, sink=sink))
            from core.sandpile.workspace.edits import mark_sinks

            return mark_sinks(pile, [painted_on.address(*cell)[0] for cell in cells], sink)

        if cells:
            self._session.do(Change("Changing the board", make))
            self._grid.update()

    def _paint(self, painter: QPainter) -> None:
        grid, palette = self._grid, palette_named(self._grid.look.palette)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(palette.sink if self._sink else palette.heights[4][0]))
        for cell in self._stroke:
            painter.drawPath(grid.outline_of(cell, 2))
