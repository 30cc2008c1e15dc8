"""The Recent Work dialog, in which work is opened again or removed."""

from PySide6.QtCore import QLocale, QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from core.base.words import listed
from core.session.keeping import MOST_BYTES, MOST_COPIES
from gui.shell.recent import RecentItem, RecentWork
from gui.shell.recent_list import RecentList
from gui.widgets.dialog import FormDialog, ask
from gui.widgets.fields import Remark
from gui.widgets.makers import make_action, plain_label

_COLUMNS = 5
_BOUNDS = (
    "Unsaved work stays until you remove it. Of saved files and untouched examples, "
    f"each tab keeps the last {MOST_COPIES}, up to {MOST_BYTES // 2**30} GiB."
)


class RecentWorkDialog(FormDialog):
    def __init__(self, parent: QWidget, recent: RecentWork) -> None:
        super().__init__(parent, "Recent Work", "&Open")
        self._recent = recent
        self.list = RecentList(recent, buttons=False)
        self.list.picked.connect(self.accept)
        self.list.itemSelectionChanged.connect(self._describe)
        self.list.refreshed.connect(self._describe)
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
        self.list.refresh()
        rows = 1 if self.list.count() < _COLUMNS else 2.3  # part of a row shows that there is more
        self.resize(self.list.size_for(_COLUMNS, rows) + QSize(30, 130))
        self.list.setFocus()
        self.finished.connect(self.list.stop)
        recent.keep_now()

    def accept(self) -> None:
        if len(chosen := self.list.chosen) == 1:
            super().accept()
            self._recent.chosen.emit(chosen[0])

    def _removable(self) -> list[RecentItem]:
        return [item for item in self.list.chosen if not self._recent.is_on_show(item)]

    def _describe(self) -> None:
        chosen = self.list.chosen
        self.accept_button.setEnabled(len(chosen) == 1)
        self.remove_button.setEnabled(bool(self._removable()))
        if not self.list.count():
            self.remark.inform("Nothing yet. Whatever you open or make will be here, saved or not.")
        elif len(chosen) == 1:
            self.remark.inform(str(chosen[0].info.path or "It has no file."))
        else:
            size = QLocale().formattedDataSize(sum(i.entry.size() for i in chosen if i.entry), 1)
            self.remark.inform(f"{len(chosen):,} of {self.list.count():,} chosen, {size}.")

    def _remove(self) -> None:
        chosen = {item.identity for item in self.list.chosen}
        # Work that is still being kept is locked. The wait can move the list's selection.
        self._recent.catch_up()
        items = [item for item in self._removable() if item.identity in chosen]
        unsaved = [i.info.name for i in items if i.entry and not i.info.can_be_had_again()]
        text = f"Remove your unsaved work on {listed(unsaved)}?"
        if unsaved and ask(self, text, "This cannot be undone.", risky="&Remove") is None:
            return
        left = [item.info.name for item in items if not self._recent.remove(item)]
        self._recent.changed.emit()
        if left:
            self.remark.complain(f"Another window has {listed(left)} open.")
