"""What the window needs of a tab, and the actions, menus and bars that both tabs have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolBar, QVBoxLayout, QWidget

from core.base.progress import Progress
from gui.jobs import JobRunner
from gui.platform.file_dialogs import ask_open_path
from gui.widgets.canvas import Canvas
from gui.widgets.makers import make_action
from gui.widgets.notice import NoticeBar
from gui.widgets.progress_strip import ProgressStrip

_Key = QKeySequence.StandardKey


class Tab(QWidget):
    """A subclass calls `set_body`, fills the toolbar, menus and status row, and does the work.

    The window shows `menus` and `status` while the tab is in front, so only then do the tab's
    shortcuts act.
    """

    work_changed = Signal()  # there is something new for `snapshot` to keep
    file_used = Signal(Path)  # opened or saved: it joins the recent files
    subject_changed = Signal(str)  # what the title bar calls the work
    open_requested = Signal(Path)
    paste_requested = Signal()

    recovery_name: str  # the file that keeps the work between runs
    open_filters: tuple[str, ...] = ()
    gestures: tuple[tuple[str, str], ...] = ()  # (to do what, use what), beyond the menus' keys

    def __init__(self) -> None:
        super().__init__()
        self.canvas: Canvas
        self.notice = NoticeBar(self)
        self.jobs = JobRunner(self)
        self.jobs.failed.connect(self.notice.complain)
        self.toolbar = QToolBar(self, iconSize=QSize(20, 20))
        self.status = QWidget(self)
        self.status_row = QHBoxLayout()
        self.progress_strip = ProgressStrip(self.jobs)
        row = QHBoxLayout(self.status)
        row.setContentsMargins(6, 0, 0, 0)
        row.addLayout(self.status_row, 1)
        row.addWidget(self.progress_strip)
        row.addStrut(self.progress_strip.cancel_button.maximumHeight())  # or the view would jump
        self._make_actions()
        self._make_menus()

    def set_body(self, body: QWidget, canvas: Canvas) -> None:
        """Put `body` under the toolbar. `canvas` takes the focus and the zoom actions."""
        self.canvas = canvas
        self.setFocusProxy(canvas)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.toolbar)
        column.addWidget(self.notice)
        column.addWidget(body, 1)

    def add_menu(self, title: str) -> QMenu:
        self.menus.append(QMenu(title, self))
        return self.menus[-1]

    def new(self) -> None:
        raise NotImplementedError

    def open_path(self, path: Path) -> None:
        raise NotImplementedError

    def open_text(self, text: str) -> None:
        """Take pasted or dropped text."""
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def save_as(self) -> None:
        raise NotImplementedError

    def copy(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def snapshot(self) -> Callable[[Path], object] | None:
        """A function, safe on any thread, that writes the work as it is now; None for no work."""
        raise NotImplementedError

    def read_snapshot(self, path: Path, progress: Progress) -> Any:
        """Read what `snapshot` wrote. It may run on another thread, so it touches no widget."""
        raise NotImplementedError

    def restore(self, work: Any) -> None:
        """Show what `read_snapshot` gave, as the start of the undo history."""
        raise NotImplementedError

    def escape(self) -> None:
        """Stop long work, or else put the notice away."""
        if self.progress_strip.isVisible() or not self.notice.isVisible():
            self.jobs.cancel_visible()
        else:
            self.notice.dismiss()

    def shut_down(self) -> None:
        """The window is closing; `snapshot` is called afterwards. Subclasses stop their timers."""
        self.jobs.close()

    def _ask_to_open(self) -> None:
        if path := ask_open_path(self, "Open", self.open_filters):
            self.open_requested.emit(path)

    def _make_actions(self) -> None:
        self.new_action = make_action(self, "&New…", self.new, _Key.New, icon="new")
        self.open_action = make_action(self, "&Open…", self._ask_to_open, _Key.Open, icon="open")
        self.save_action = make_action(self, "&Save", self.save, _Key.Save, icon="save")
        self.save_as_action = make_action(self, "Save &As…", self.save_as, "Ctrl+Shift+S")
        self.undo_action = make_action(self, "&Undo", self.undo, _Key.Undo, icon="undo")
        self.redo_action = make_action(
            self, "&Redo", self.redo, _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo"
        )
        self.copy_action = make_action(self, "&Copy", self.copy, _Key.Copy, icon="copy")
        self.paste_action = make_action(
            self, "&Paste", self.paste_requested.emit, _Key.Paste, icon="paste"
        )
        self.zoom_in_action = make_action(
            self, "Zoom &In", lambda: self.canvas.zoom_in(), _Key.ZoomIn, "Ctrl+=", icon="zoom-in"
        )
        self.zoom_out_action = make_action(
            self, "Zoom &Out", lambda: self.canvas.zoom_out(), _Key.ZoomOut, icon="zoom-out"
        )
        self.fit_action = make_action(
            self, "&Fit to Window", lambda: self.canvas.fit(), "Ctrl+0", icon="fit"
        )
        self.addAction(make_action(self, "Cancel", self.escape, "Esc"))

    def _make_menus(self) -> None:
        self.menus: list[QMenu] = []
        self.file_menu = self.add_menu("&File")
        self.file_menu.addActions([self.new_action, self.open_action])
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
