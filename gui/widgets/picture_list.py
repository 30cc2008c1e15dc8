"""Pictures with titles, in rows, to choose one from."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gui.widgets.makers import heading
from gui.widgets.theme import colours

_MARGIN = 12  # by which a title may be wider than its picture


class PictureList(QListWidget):
    def __init__(
        self,
        name: str,
        titles: Sequence[str],
        side: int,
        columns: int,
        headings: Mapping[int, str] = {},
    ) -> None:
        """`headings` start new rows, before the pictures with those numbers."""
        super().__init__()
        self._side = side
        self.setAccessibleName(name)
        self.setViewMode(self.ViewMode.IconMode)
        self.setMovement(self.Movement.Static)
        self.setIconSize(QSize(side, side))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        metrics, blank = self.fontMetrics(), QPixmap(side, side)
        wraps = max(map(metrics.horizontalAdvance, titles)) > side + _MARGIN
        self.setWordWrap(wraps)
        cell = QSize(side + _MARGIN + 12, side + metrics.height() * (1 + wraps) + 12)
        blank.fill(colours().table)
        width, line = columns * cell.width(), metrics.height() + 8
        self._pictures: list[QListWidgetItem] = []
        for number, title in enumerate(titles):
            if number in headings:
                self._add_heading(headings[number], QSize(width, line))
            self._pictures.append(QListWidgetItem(title, self))
            self._pictures[-1].setSizeHint(cell)
            self.set_picture(number, blank)
        rim, bar = 2 * self.frameWidth() + 2, self.verticalScrollBar().sizeHint().width()
        groups = pairwise(sorted({0, *headings, len(titles)}))
        rows = sum(math.ceil((past - first) / columns) for first, past in groups)
        self._whole = QSize(width + rim + bar, rows * cell.height() + len(headings) * line + rim)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.number = 0

    @property
    def number(self) -> int:
        """Of the picture that is chosen."""
        return self._pictures.index(self.currentItem())

    @number.setter
    def number(self, number: int) -> None:
        self.setCurrentItem(self._pictures[number])

    def offer(self, number: int, is_offered: bool) -> None:
        self._pictures[number].setHidden(not is_offered)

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
        self._pictures[number].setIcon(icon)

    def _add_heading(self, text: str, size: QSize) -> None:
        item = QListWidgetItem(self)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setSizeHint(size)
        self.setItemWidget(item, label := heading(text))
        label.setIndent(8)
