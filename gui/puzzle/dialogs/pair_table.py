"""Two columns of questions and answers to type or paste into. The last row is always empty."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.base.errors import SandsawError
from core.puzzle.formats.pairs import looks_like_pairs, parse_pairs
from core.puzzle.model import MOST_PAIRS, Pair


class PairTable(QTableWidget):
    edited = Signal()
    pasted = Signal(object, int)  # a PairList, and the row that it is to start on
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(1, 2)
        self.setAccessibleName("Questions and answers")
        self.setHorizontalHeaderLabels(["Question", "Answer"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setCurrentCell(0, 0)
        self.itemChanged.connect(self._announce)

    @property
    def pairs(self) -> list[Pair]:
        return [(self._text(row, 0), self._text(row, 1)) for row in range(self.rowCount())]

    def set_pairs(self, pairs: Iterable[Pair], first: int = 0) -> None:
        """Over the rows from `first` on."""
        with QSignalBlocker(self):
            for row, pair in enumerate(pairs, first):
                self.setRowCount(max(self.rowCount(), row + 1))
                for column, text in enumerate(pair):
                    self.setItem(row, column, QTableWidgetItem(text))
        self._announce()

    def finish_typing(self) -> None:
        for editor in self.viewport().findChildren(QLineEdit):
            if editor.isVisible():
                self.commitData(editor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            with QSignalBlocker(self):
                for item in self.selectedItems():
                    item.setText("")
            self._announce()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() != self.State.EditingState:  # or else `closeEditor` follows
                self._go_on()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # which is Enter
            self._go_on()

    def _go_on(self) -> None:
        """Enter goes to the next cell, as a list is typed, and not to the dialog's button."""
        row, column = divmod(2 * self.currentRow() + self.currentColumn() + 1, 2)
        self.setCurrentCell(min(row, self.rowCount() - 1), column)

    def _paste(self, text: str) -> None:
        """A list fills both columns; the lines of a single column fill the one that is current."""
        row, column = max(self.currentRow(), 0), max(self.currentColumn(), 0)
        lines = text.strip().splitlines()
        if "\t" in text or (len(lines) > 1 and not column and looks_like_pairs(text)):
            try:
                self.pasted.emit(parse_pairs(text), row)
            except SandsawError as error:
                self.refused.emit(str(error))
        else:
            others = (self._text(y, 1 - column) for y in range(row, row + len(lines)))
            both = zip(lines[: MOST_PAIRS + 1], others, strict=False)
            self.set_pairs([(other, new) if column else (new, other) for new, other in both], row)

    def _text(self, row: int, column: int) -> str:
        return item.text() if (item := self.item(row, column)) else ""

    def _announce(self) -> None:
        if any(self.pairs[-1]):
            self.setRowCount(self.rowCount() + 1)
        self.edited.emit()
