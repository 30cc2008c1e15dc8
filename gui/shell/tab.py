"""What the window needs of a tab, and the actions, menus and bars that both tabs have."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from core.base.progress import no_progress
from core.documents.about import About
from core.documents.store import WorkStore
from core.documents.tracker import WorkTracker
from gui.jobs.clock import QtClock
from gui.jobs.runner import ThreadRunner
from gui.platform.storage import state_folder, take_lock
from gui.shell.autosave import Autosave
from gui.shell.opener import Opener
from gui.shell.saver import Saver
from gui.shell.work import WorkFiles
from gui.widgets.canvas import Canvas, Zoomable
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action, plain_label
from gui.widgets.notice import NoticeBar
from gui.widgets.progress_strip import ProgressStrip

_Key = QKeySequence.StandardKey


class Tab(QWidget):
    """A subclass calls `set_body` and `set_files`, and fills the toolbar, menus and status row.

    It calls `note_change` whenever its work may have changed. The window shows `menus` and
    `status` while the tab is in front, so only then do the tab's shortcuts act.
    """

    file_used = Signal(Path)  # opened or saved: it joins the recent files
    about_changed = Signal()
    open_requested = Signal(Path)
    paste_requested = Signal()

    gestures: tuple[tuple[str, str], ...] = ()  # (to do what, use what), beyond the menus' keys

    def __init__(self) -> None:
        super().__init__()
        self.canvas: Canvas
        self.notice = NoticeBar(self)
        self.file_notice = NoticeBar(self, "fileNotice")  # how the work stands to its file
        self.warning = NoticeBar(self, "warning", closable=False)  # work that cannot be kept
        self.receipt = plain_label(muted=True)  # what was written, until the work changes
        self.receipt.setMaximumWidth(280)
        self.jobs, self.clock = ThreadRunner(self), QtClock(self)
        self.jobs.failed.connect(self.notice.complain)
        self.toolbar = QToolBar(self, iconSize=QSize(20, 20))
        self.status_row = row()
        self.progress_strip = ProgressStrip(self.jobs)
        line = row(self.status_row, self.receipt, self.progress_strip, grow=[self.status_row])
        line.addStrut(self.progress_strip.cancel_button.maximumHeight())  # or the view would jump
        self.status = filled(QWidget(self), line, (6, 0, 0, 0))
        self._make_actions()
        self._make_menus()

    def set_body(self, body: QWidget, canvas: Canvas) -> None:
        """Put `body` under the toolbar. `canvas` takes the focus and the zoom actions."""
        self.canvas = canvas
        self.setFocusProxy(canvas)
        bars = (self.toolbar, self.warning, self.file_notice, self.notice)
        filled(self, column(*bars, body, grow=[body], spacing=0))

    def set_files(self, files: WorkFiles) -> None:
        self.files = files
        store = WorkStore(state_folder() / "work" / files.half, files.suffix, take_lock)
        self.tracker = WorkTracker(store, partial(files.write, progress=no_progress))
        self.tracker.note(files.snapshot())
        self.autosave, self.opener, self.saver = Autosave(self), Opener(self), Saver(self)

    @property
    def zoomed(self) -> Zoomable:
        return self.canvas

    @property
    def is_idle(self) -> bool:
        return not (self.jobs.busy or self.files.is_changing or self.saver.is_busy)

    @property
    def about(self) -> About | None:
        """Of the work on show."""
        return self.tracker.current and self.tracker.about(self.tracker.current)

    def note_change(self) -> None:
        before = self.tracker.current
        if differs := self.tracker.note(self.files.snapshot()):
            self.receipt.clear()
        self.opener.note_change(before, differs=differs)
        self.autosave.keep_soon()
        self.about_changed.emit()

    def add_menu(self, title: str) -> QMenu:
        self.menus.append(QMenu(title, self))
        return self.menus[-1]

    def new(self) -> None:
        raise NotImplementedError

    def open_path(self, path: Path, reading: Mapping[str, Any] | None = None) -> None:
        self.autosave.when_restored(partial(self.opener.open, path, reading))

    def open_text(self, text: str) -> None:
        """Take pasted or dropped text."""
        self.autosave.when_restored(partial(self.files.open_text, text))

    def save(self) -> None:
        self.saver.save()

    def copy(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def escape(self) -> None:
        """Stop long work, or else put a notice away."""
        if self.progress_strip.isVisible() or not self.put_notice_away():
            self.jobs.cancel_visible()

    def put_notice_away(self) -> bool:
        bars = [bar for bar in (self.notice, self.file_notice) if bar.isVisible()]
        for bar in bars[:1]:
            bar.dismiss()
        return bool(bars)

    def shut_down(self) -> None:
        """The window is closing. Subclasses stop their timers first."""
        self.opener.close()
        try:
            self.autosave.close()
        finally:
            self.jobs.close()

    def _show_recent_work(self) -> None:
        from gui.shell.recent_work import RecentWorkDialog

        RecentWorkDialog(self).open()

    def _ask_to_open(self) -> None:
        from gui.platform.file_dialogs import ask_open_path

        if path := ask_open_path(self, "Open", self.files.open_filters):
            self.open_requested.emit(path)

    def _make_actions(self) -> None:
        self.new_action = make_action(self, "&New…", self.new, _Key.New, icon="new")
        self.open_action = make_action(self, "&Open…", self._ask_to_open, _Key.Open, icon="open")
        self.save_action = make_action(self, "&Save", self.save, _Key.Save, icon="save")
        self.save_as_action = make_action(
            self, "Save &As…", lambda: self.saver.save_as(), "Ctrl+Shift+S"
        )
        self.recent_work_action = make_action(
            self, "Recent &Work…", self._show_recent_work, "Ctrl+Shift+O"
        )
        self.undo_action = make_action(self, "&Undo", self.undo, _Key.Undo, icon="undo")
        self.redo_action = make_action(
            self, "&Redo", self.redo, _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo"
        )
        self.copy_action = make_action(self, "&Copy", self.copy, _Key.Copy, icon="copy")
        self.paste_action = make_action(
            self, "&Paste", self.paste_requested.emit, _Key.Paste, icon="paste"
        )
        self.zoom_in_action = make_action(
            self, "Zoom &In", lambda: self.zoomed.zoom_in(), _Key.ZoomIn, "Ctrl+=", icon="zoom-in"
        )
        self.zoom_out_action = make_action(
            self, "Zoom &Out", lambda: self.zoomed.zoom_out(), _Key.ZoomOut, icon="zoom-out"
        )
        self.fit_action = make_action(
            self, "&Fit to Window", lambda: self.zoomed.fit(), "Ctrl+0", icon="fit"
        )
        self.addAction(make_action(self, "Cancel", self.escape, "Esc"))

    def _make_menus(self) -> None:
        self.menus: list[QMenu] = []
        self.file_menu = self.add_menu("&File")
        self.file_menu.addActions([self.new_action, self.open_action, self.recent_work_action])
        self.examples_menu = QMenu("E&xamples", self)
        self.file_menu.addMenu(self.examples_menu)
        self.file_menu.addSeparator()
        self.file_menu.addActions([self.save_action, self.save_as_action])
        self.export_menu = QMenu("&Export", self)
        self.file_menu.addMenu(self.export_menu)
        self.edit_menu = self.add_menu("&Edit")
        self.edit_menu.addActions([self.undo_action, self.redo_action])
        self.edit_menu.addSeparator()
        self.edit_menu.addActions([self.copy_action, self.paste_action])
        self.view_menu = self.add_menu("&View")
        self.view_menu.addActions([self.zoom_in_action, self.zoom_out_action, self.fit_action])
        self.view_menu.addSeparator()
