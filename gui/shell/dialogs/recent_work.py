"""The Recent Work dialog: what a tab has held, saved or not, as pictures."""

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
from PySide6.QtGui import QFontMetrics, QImage, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.base.words import listed
from core.session.keeping import MOST_BYTES, MOST_COPIES, Entry, Keeper
from gui.widgets.dialog import FormDialog, ask
from gui.widgets.fields import Remark
from gui.widgets.makers import make_action, plain_label, plain_tooltip
from gui.widgets.theme import colours

_Index = QModelIndex | QPersistentModelIndex
_PICTURE = QSize(172, 124)
_MARGIN = 12
_COLUMNS = 4
_STATE = Qt.ItemDataRole.AccessibleDescriptionRole
_THUMBNAIL = Qt.ItemDataRole.UserRole  # its path, so that only the cards in sight are read
_BOUNDS = (
    "Unsaved work stays until you remove it. Of saved files and untouched examples, "
    f"the last {MOST_COPIES} stay, up to {MOST_BYTES // 2**30} GiB."
)


class RecentWorkDialog(FormDialog):
    def __init__(self, parent: QWidget, keeper: Keeper) -> None:
        super().__init__(parent, "Recent Work", "&Open")
        self._opener, self._tracker = keeper.opener, keeper.tracker
        self._entries: list[Entry] = []
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setAccessibleName("Recent work")
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setItemDelegate(_Card(self.list))
        self.list.setSpacing(2)
        self.list.itemDoubleClicked.connect(self.accept)
        self.list.itemSelectionChanged.connect(self._describe)
        self.remark = Remark()
        self.remove_button = self.buttons.addButton(
            "&Remove", QDialogButtonBox.ButtonRole.ResetRole
        )
        self.remove_button.setAutoDefault(False)
        self.remove_button.clicked.connect(self._remove)
        self.addAction(
            make_action(self, "Remove", self.remove_button.click, QKeySequence.StandardKey.Delete)
        )
        self.fill(self.list, self.remark, plain_label(_BOUNDS, wrap=True, muted=True))
        self._fill_list()
        rows = 1 if len(self._entries) < _COLUMNS else 2.3  # part of a row shows that there is more
        card = _card_size(self.fontMetrics()) + QSize(4, 4)
        self.resize(_COLUMNS * card.width() + 50, int(rows * card.height()) + 130)
        self.list.setFocus()
        keeper.autosave.kept.connect(self._fill_list)
        self.finished.connect(lambda: keeper.autosave.kept.disconnect(self._fill_list))
        keeper.autosave.keep_now()

    def accept(self) -> None:
        if len(chosen := self._chosen()) == 1:
            self._opener.resume(chosen[0])
            super().accept()

    def _chosen(self) -> list[Entry]:
        return [self._entries[index.row()] for index in self.list.selectedIndexes()]

    def _removable(self) -> list[Entry]:
        return [entry for entry in self._chosen() if not self._is_on_show(entry)]

    def _is_on_show(self, entry: Entry) -> bool:
        holder = self._tracker.holder_of(entry)
        return holder is not None and self._tracker.is_on_show(holder.subject)

    def _fill_list(self) -> None:
        chosen, entries = {entry.folder for entry in self._chosen()}, self._tracker.store.entries()
        if entries and entries == self._entries:
            return
        self.list.clear()
        self._entries = entries
        for entry in entries:
            item = QListWidgetItem(entry.about.name, self.list)
            when = "open now" if self._is_on_show(entry) else _when(entry.time)
            source = "Saved" if entry.about.path else "Example"
            state = source if entry.about.can_be_had_again() else "Unsaved"
            item.setData(_STATE, f"{state} · {when}")
            item.setData(_THUMBNAIL, str(entry.thumbnail))
            item.setToolTip(plain_tooltip(str(entry.about.path or entry.about.name)))
        rows = [row for row, entry in enumerate(entries) if entry.folder in chosen]
        others = (row for row, entry in enumerate(entries) if not self._is_on_show(entry))
        self.list.setCurrentRow(rows[0] if rows else next(others, 0))
        for row in rows:
            self.list.item(row).setSelected(True)
        self._describe()

    def _describe(self) -> None:
        chosen = self._chosen()
        self.accept_button.setEnabled(len(chosen) == 1)
        self.remove_button.setEnabled(bool(self._removable()))
        if not self._entries:
            self.remark.inform("Nothing yet. Whatever you open or make will be here, saved or not.")
        elif len(chosen) == 1:
            self.remark.inform(str(chosen[0].about.path or "It has no file."))
        else:
            size = QLocale().formattedDataSize(sum(entry.size() for entry in chosen), 1)
            self.remark.inform(f"{len(chosen):,} of {len(self._entries):,} chosen, {size}.")

    def _remove(self) -> None:
        entries = self._removable()
        unsaved = [entry.about.name for entry in entries if not entry.about.can_be_had_again()]
        text = f"Remove your unsaved work on {listed(unsaved)}?"
        if unsaved and ask(self, text, "This cannot be undone.", risky="&Remove") is None:
            return
        left = [entry.about.name for entry in entries if not self._tracker.store.remove(entry)]
        self._fill_list()
        if left:
            self.remark.complain(f"Another window has {listed(left)} open.")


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
        if not (image := QImage(index.data(_THUMBNAIL))).isNull():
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
