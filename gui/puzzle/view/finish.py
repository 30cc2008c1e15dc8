"""The end of a game: the seams fade, grains rain over the table, and a card tells how it went."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from gui.puzzle.scenes import PictureLook
from gui.puzzle.view.overlays import Floating
from gui.puzzle.view.table_board import TableBoard
from gui.widgets.fields import push_button
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import heading, plain_label

_MS = 3200
_GRAINS = 260
_COLOURS = ("#f0b254", "#e4572e", "#47c2ad", "#6cacff", "#fbf1d9", "#c49be8")
_GLOSS = 0.9  # a trace of the seams stays


class Finish(QFrame):
    def __init__(self, board: TableBoard, again: QAction, another: QAction) -> None:
        super().__init__(board)
        self.setObjectName("finish")
        self._board = board
        self.summary = plain_label()
        buttons = [push_button("Play Again", again.trigger), push_button("New…", another.trigger)]
        words = column(heading("Solved!", 1.4), self.summary, spacing=2)
        line = row(words, *buttons)
        line.insertSpacing(1, 24)
        line.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # the card follows its words
        filled(self, line, (18, 9, 14, 10))
        self.hide()
        Floating(self, 0.5, 1)
        self._rain = _Rain(board)
        self.animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MS)
        self.animation.valueChanged.connect(self._show_share)

    def celebrate(self, summary: str, *, at_once: bool) -> None:
        self.summary.setText(summary)
        self.show()
        self._board.foot = self.height()
        self._board.fit()
        if at_once:
            self._show_share(1)
        else:
            self.animation.start()

    def clear(self) -> None:
        self.animation.stop()
        self._board.gloss = self._board.foot = 0
        self._rain.hide()
        self.hide()

    def _show_share(self, share: float) -> None:
        board, table = self._board, self._board.table
        # With repeating IDs, another solution is not the picture.
        if table and isinstance(table.look, PictureLook) and table.look.layout == table.game.layout:
            board.gloss = _GLOSS * float(np.clip(3 * share - 1.5, 0, 1))
        self._rain.share = share
        self._rain.setGeometry(board.rect())
        self._rain.setVisible(share < 1)
        board.update()


class _Rain(QWidget):
    def __init__(self, board: TableBoard) -> None:
        super().__init__(board)
        self.share = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        across, delay, sway, size = np.random.RandomState(0).random((4, _GRAINS))
        fallen = (self.share - 0.45 * delay) / (0.35 + 0.2 * size)
        x = (across + 0.02 * np.sin(7 * fallen + 20 * sway)) * self.width()
        y = (fallen * (0.4 + 0.6 * abs(fallen))) * (self.height() + 20) - 10
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for number, side in enumerate((5 + 5 * size).tolist()):
                grain = QRectF(0, 0, side, side)
                grain.moveCenter(QPointF(x[number], y[number]))
                painter.setBrush(QColor(_COLOURS[number % len(_COLOURS)]))
                painter.drawRoundedRect(grain, 2, 2)
