"""Pictures with titles, in rows, to choose one from."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gui.widgets.theme import colours


class PictureList(QListWidget):
    def __init__(self, name: str, titles: Sequence[str], side: int, columns: int) -> None:
        super().__init__()
        self._side = side
        self.setAccessibleName(name)
        self.setViewMode(self.ViewMode.IconMode)
        self.setMovement(self.Movement.Static)
        self.setIconSize(QSize(side, side))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        metrics, blank = self.fontMetrics(), QPixmap(side, side)
        cell = QSize(
            max(side, *map(metrics.horizontalAdvance, titles)) + 12, side + metrics.height() + 16
        )
        blank.fill(colours().table)
        for number, title in enumerate(titles):
            QListWidgetItem(title, self).setSizeHint(cell)
            self.set_picture(number, blank)
        rim, bar = 2 * self.frameWidth() + 2, self.verticalScrollBar().sizeHint().width()
        rows = -(-len(titles) // columns)
        self._whole = QSize(columns * cell.width() + rim + bar, rows * cell.height() + rim)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setCurrentRow(0)

    def sizeHint(self) -> QSize:
        return self._whole

    def set_picture(self, number: int, picture: QPixmap) -> None:
        """It is square. When it is selected it gains a frame, where Qt would tint it."""
        picture.setDevicePixelRatio(picture.width() / self._side)
        icon, framed = QIcon(picture), picture.copy()
        with QPainter(framed) as painter:
            painter.setPen(QPen(colours().accent, 6))
            painter.drawRect(0, 0, self._side, self._side)
        icon.addPixmap(framed, QIcon.Mode.Selected)
        self.item(number).setIcon(icon)
