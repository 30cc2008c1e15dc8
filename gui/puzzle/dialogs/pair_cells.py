"""How the cells of the pair table are shown: typeset, and each in its own direction."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.drawing import Place, TextBand, Typesetter, parts_of, reads_leftwards
from core.puzzle.model import LONGEST_TEXT
from gui.widgets.sheets import SheetPainter

_Index = QModelIndex | QPersistentModelIndex
_PADDING = 4
_TYPESET_LINES = 2.8  # which hold a fraction


class PairCells(QStyledItemDelegate):
    def __init__(self, parent: QWidget, pictures: Mapping[str, bytes]) -> None:
        super().__init__(parent)
        self._pictures = pictures

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        if self._is_typeset(option.text):
            option.text = ""
        elif reads_leftwards(option.text):
            option.direction = Qt.LayoutDirection.RightToLeft

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        """It typesets nothing, since every row is asked."""
        if not self._is_typeset(text := index.data() or ""):
            return super().sizeHint(option, index)
        return QSize(1, round((_TYPESET_LINES + len(text) // 50) * option.fontMetrics.height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        if not self._is_typeset(text := index.data() or ""):
            return
        is_chosen, roles = option.state & QStyle.StateFlag.State_Selected, QPalette.ColorRole
        ink = option.palette.color(roles.HighlightedText if is_chosen else roles.Text)
        cell, setter = option.rect, Typesetter(self._pictures, ink.name())
        room = TextBand(max(cell.width() - 2 * _PADDING, 1), max(cell.height() - _PADDING, 1))
        block = setter.block(text, room, 0.85 * option.fontMetrics.height())
        aside = (room.length - block.width) / 2 * (1 if setter.reads_leftwards(text) else -1)
        top = complex(cell.center().x() + aside, cell.center().y() + 1 - block.height / 2)
        painter.save()
        SheetPainter(painter).paint([block.group], Place(top))
        painter.restore()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """A picture that is pasted into a cell's editor goes on to the table."""
        is_paste = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if (
            is_paste
            and event.type() == QEvent.Type.KeyPress
            and not QGuiApplication.clipboard().text()
        ):
            event.ignore()
            return True
        return super().eventFilter(editor, event)

    def _is_typeset(self, text: str) -> bool:
        parts = parts_of(text if len(text) <= LONGEST_TEXT else "")
        return any(source or part in self._pictures for part, source in parts)
