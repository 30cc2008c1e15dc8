"""Two columns of questions and answers to type or paste into. The last row is always empty."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QImage,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.base.errors import SandsawError
from core.puzzle.cards import picture_name
from core.puzzle.formats import looks_like_pairs, parse_pairs, tidy
from core.puzzle.model import MOST_PAIRS, Pair
from gui.puzzle.dialogs.pair_cells import PairCells
from gui.puzzle.scenes import cell_picture, photo_of, read_photo
from gui.widgets.icons import icon
from gui.widgets.makers import plain_tooltip
from gui.widgets.theme import colours


class PairTable(QTableWidget):
    edited = Signal()
    pasted = Signal(object, int)  # a PairList, and the row that it is to start on
    refused = Signal(str)

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        super().__init__(1, 2)
        self.pictures = dict(pictures)
        self.setItemDelegate(PairCells(self, self.pictures))
        self.setAcceptDrops(True)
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

    def mark(self, faults: Mapping[str, str], left_out: Collection[int]) -> None:
        """Beside the rows, since a change to a cell would undo what is being typed in it."""
        for row, pair in enumerate(self.pairs):
            fault = next((faults[x] for x in map(tidy, pair) if x in faults), "")
            if fault or row in left_out:
                sign = icon("warning", colours().danger) if fault else QIcon()
                item = QTableWidgetItem(sign, f"{row + 1}" + " left out" * (row in left_out))
                item.setToolTip(plain_tooltip(fault or "This pair is on no card."))
                self.setVerticalHeaderItem(row, item)
            elif self.verticalHeaderItem(row):
                self.takeVerticalHeaderItem(row)
                self.model().headerDataChanged.emit(Qt.Orientation.Vertical, row, row)

    def editor(self) -> QLineEdit:
        """That of the current cell, opened at the end of its text if it is not open yet."""
        if not self._editors:
            self.setCurrentCell(max(self.currentRow(), 0), max(self.currentColumn(), 0))
            self.edit(self.currentIndex())
            self._editors[0].end(False)
        self._editors[0].setFocus()
        return self._editors[0]

    @property
    def _editors(self) -> list[QLineEdit]:
        return [each for each in self.viewport().findChildren(QLineEdit) if each.isVisible()]

    def finish_typing(self) -> None:
        for editor in self._editors:
            self.commitData(editor)

    def add_picture(self, source: Path | QImage) -> None:
        """After the text of the current cell."""
        try:
            photo = (
                photo_of("", source, sharp=True)
                if isinstance(source, QImage)
                else read_photo(source)
            )
            data = cell_picture(photo)
        except SandsawError as error:
            self.refused.emit(str(error))
            return
        self.finish_typing()
        self.pictures[name := picture_name(data)] = data
        row, column = max(self.currentRow(), 0), max(self.currentColumn(), 0)
        self.setItem(row, column, QTableWidgetItem(f"{self._text(row, column)} {name}".strip()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(_picture_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if (source := _picture_in(event.mimeData())) is not None:
            at = event.position().toPoint()
            self.setCurrentCell(self.rowAt(at.y()) % self.rowCount(), self.columnAt(at.x()) % 2)
            self.add_picture(source)
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste(QGuiApplication.clipboard().mimeData())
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

    def _paste(self, data: QMimeData | None) -> None:
        """A list fills both columns; the lines of a single column fill the one that is current."""
        text = data.text() if data else ""
        # A spreadsheet offers a picture of its cells too.
        if data and (data.hasUrls() or not text) and (source := _picture_in(data)) is not None:
            self.add_picture(source)
            return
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


def _picture_in(data: QMimeData) -> Path | QImage | None:
    files = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    image = data.imageData()
    return next(files, image if isinstance(image, QImage) and not image.isNull() else None)
