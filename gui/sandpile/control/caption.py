"""The line of text that floats over the grid while it shows something unusual."""

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter

from core.base.words import counted
from core.sandpile.model import Graph
from core.sandpile.workspace import PileSession, Timeline
from gui.sandpile.view.grid import Grid
from gui.widgets.theme import colours

_FLASH_MS = 2500


class Caption(QObject):
    def __init__(self, session: PileSession, grid: Grid) -> None:
        super().__init__(grid)
        self._session, self._grid = session, grid
        self.hint = ""  # how to use the tool in hand
        self._flash = ""
        self._timer = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._timer.timeout.connect(grid.update)
        grid.overlays.append(self._paint)
        grid.laid_out.connect(self._make_room)

    def flash(self, words: str) -> None:
        """Say something for a moment."""
        self._flash = words
        self._timer.start()
        self._grid.update()

    def text(self) -> str:
        timeline = self._session.timeline
        if self._timer.isActive():
            return self._flash
        if timeline is not None and timeline.hand and not (timeline.step or timeline.at_end):
            return f"Click a ringed {timeline.cascade.board.noun} to topple it"
        if self.hint and (timeline is None or timeline.kind != "burning"):
            return self.hint
        if timeline is None:
            shows_odometer = self._grid.scene.odometer is not None
            noun = self._grid.scene.board.noun
            return f"Start an avalanche to see how often each {noun} topples" * shows_odometer
        if timeline.kind == "burning":
            return _about_burning(timeline, self._grid)
        if timeline.kind == "film":
            return "The identity under the harmonic field xy. A click ends it." * (
                not timeline.at_end
            )
        replays = timeline.kind == "replay" and not timeline.at_end
        return "Replay of the largest avalanche. A click ends it." if replays else ""

    def _make_room(self) -> None:
        """Names reach to the very top of a graph, where a grid has only more cells."""
        grid = self._grid
        grid.head = (grid.fontMetrics().height() + 10) * (grid.scene.board.noun == "vertex")
        if grid.fitted:
            grid.fit()

    def _paint(self, painter: QPainter) -> None:
        if words := self.text():
            wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            metrics, room = painter.fontMetrics(), QRect(0, 0, self._grid.width() - 40, 0)
            box = QRectF(metrics.boundingRect(room, wrapped, words)).adjusted(-14, -5, 14, 5)
            box.moveCenter(QPointF(self._grid.width() / 2, 6.5 + box.height() / 2))
            painter.setPen(colours().line)
            painter.setBrush(self._grid.palette().base())
            painter.drawRoundedRect(box, metrics.height() / 2 + 5, metrics.height() / 2 + 5)
            painter.setPen(colours().ink)
            painter.drawText(box.adjusted(13, 0, -13, 0), wrapped, words)


def _about_burning(timeline: Timeline, grid: Grid) -> str:
    if not timeline.at_end:
        return "Burning test: the fire starts where sand leaves the board"
    board, tree = timeline.cascade.board, ""
    if unburnt := board.cell_count - (timeline.outcome or timeline.cascade).area:
        return f"Not recurrent: {counted(unburnt, board.noun)} did not burn. Esc ends the test."
    is_directed = isinstance(board, Graph) and board.directed
    if is_directed and not np.array_equal(timeline.heights, grid.scene.heights):
        return "Not recurrent: some vertices toppled too seldom. Esc ends the test."
    if grid.shows_tree:
        tree = ", along these edges" if is_directed else ", along this spanning tree"
    elif grid.scene.tree is not None:
        tree = ". Zoom in to see the spanning tree"
    return f"Recurrent: every {board.noun} burnt{tree}. Esc ends the test."
