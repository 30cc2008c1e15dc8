"""The Recent Work dialog: what a tab has held, saved or not, as pictures."""

from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QDate,
    QDateTime,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QFontMetrics, QImage, QPainter, QPen
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from core.documents.store import MOST_BYTES, MOST_WORKS, Entry
from gui.widgets.dialog import FormDialog, ask
from gui.widgets.fields import Remark
from gui.widgets.makers import plain_label, plain_tooltip
from gui.widgets.theme import colours

if TYPE_CHECKING:
    from gui.shell.tab import Tab

_Index = QModelIndex | QPersistentModelIndex
_PICTURE = QSize(172, 124)
_MARGIN = 12
_COLUMNS = 4
_STATE = Qt.ItemDataRole.AccessibleDescriptionRole
_IMAGE = Qt.ItemDataRole.UserRole
_BOUNDS = (
    f"Each tab keeps its last {MOST_WORKS} pieces of work, up to {MOST_BYTES // 2**30} GiB. "
    "Past that, saved work leaves the list first, and then the oldest."
)


class RecentWorkDialog(FormDialog):
    def __init__(self, tab: "Tab") -> None:
        super().__init__(tab, "Recent Work", "&Open")
        self._tab, self._tracker = tab, tab.tracker
        self._entries: list[Entry] = []
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setAccessibleName("Recent work")
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setItemDelegate(_Card(self.list))
        self.list.setSpacing(2)
        self.list.itemDoubleClicked.connect(self.accept)
        self.list.currentRowChanged.connect(self._describe)
        self.remark = Remark()
        self.remove_button = self.buttons.addButton(
            "&Remove", QDialogButtonBox.ButtonRole.ResetRole
        )
        self.remove_button.setAutoDefault(False)
        self.remove_button.clicked.connect(self._remove)
        self.fill(self.list, self.remark, plain_label(_BOUNDS, wrap=True, muted=True))
        self._fill_list()
        rows = 1 if len(self._entries) < _COLUMNS else 2.3  # part of a row shows that there is more
        card = _card_size(self.fontMetrics()) + QSize(4, 4)
        self.resize(_COLUMNS * card.width() + 50, int(rows * card.height()) + 130)
        self.list.setFocus()
        tab.autosave.kept.connect(self._fill_list)
        tab.autosave.keep_now()

    def accept(self) -> None:
        if (entry := self._chosen()) is not None:
            self._tab.opener.resume(entry)
            super().accept()

    def _chosen(self) -> Entry | None:
        row = self.list.currentRow()
        return self._entries[row] if 0 <= row < len(self._entries) else None

    def _is_on_show(self, entry: Entry) -> bool:
        holder = self._tracker.holder_of(entry)
        return holder is not None and self._tracker.is_on_show(holder.subject)

    def _fill_list(self) -> None:
        chosen, entries = self._chosen(), self._tracker.store.entries()
        if entries and entries == self._entries:
            return
        self._entries = entries
        self.list.clear()
        for entry in entries:
            item = QListWidgetItem(entry.about.name, self.list)
            when = "open now" if self._is_on_show(entry) else _when(entry.time)
            state = (
                "Unsaved" if entry.about.modified else "Saved" if entry.about.path else "Example"
            )
            item.setData(_STATE, f"{state} · {when}")
            item.setData(_IMAGE, QImage(str(entry.thumbnail)))
            item.setToolTip(plain_tooltip(str(entry.about.path or entry.about.name)))
        rows = [
            row for row, entry in enumerate(entries) if chosen and entry.folder == chosen.folder
        ]
        rows += [row for row, entry in enumerate(entries) if not self._is_on_show(entry)]
        self.list.setCurrentRow(rows[0] if rows else 0)
        self._describe()

    def _describe(self) -> None:
        entry = self._chosen()
        self.accept_button.setEnabled(entry is not None)
        self.remove_button.setEnabled(entry is not None and not self._is_on_show(entry))
        if entry is None:
            self.remark.inform("Nothing yet. Whatever you open or make will be here, saved or not.")
        else:
            self.remark.inform(str(entry.about.path or "It has no file."))

    def _remove(self) -> None:
        if (entry := self._chosen()) is None:
            return
        text = f"Remove your unsaved work on {entry.about.name}?"
        if (
            entry.about.modified
            and ask(self, text, "This cannot be undone.", risky="&Remove") is None
        ):
            return
        if self._tracker.store.remove(entry):
            self._fill_list()
        else:
            self.remark.complain("It is open in another window.")


class _Card(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return _card_size(option.fontMetrics)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        card, line = option.rect, option.fontMetrics.height()
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.setPen(QPen(colours().accent, 2) if chosen else QPen(colours().line, 1))
        painter.setBrush(option.palette.window())
        painter.drawRoundedRect(card.adjusted(3, 3, -3, -3), 9, 9)
        room = QRect(card.topLeft(), _PICTURE).translated(_MARGIN, _MARGIN)
        if not (image := index.data(_IMAGE)).isNull():
            place = QRect()
            place.setSize(image.size().scaled(_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(room.center())
            painter.drawImage(place, image)
        row = QRect(room.left(), room.bottom() + _MARGIN, room.width(), line)
        for text, colour in ((index.data(), colours().ink), (index.data(_STATE), colours().muted)):
            shown = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideMiddle, row.width())
            painter.setPen(colour)
            painter.drawText(row, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, shown)
            row.translate(0, line)
        painter.restore()


def _card_size(metrics: QFontMetrics) -> QSize:
    return _PICTURE + QSize(2 * _MARGIN, 3 * _MARGIN + 2 * metrics.height())


def _when(seconds: float) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(seconds))
    today = moment.date() == QDate.currentDate()
    return QLocale().toString(moment, "HH:mm" if today else "d MMM yyyy")
