"""What the window needs of a tab, and the parts that both tabs have."""

from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QToolBar, QWidget

from core.session.keeping import DataFolder, Keeper, WorkFiles
from gui import platform
from gui.jobs import QtClock, ThreadRunner
from gui.platform.storage import state_folder, take_lock
from gui.shell.menus import Menus
from gui.shell.prompts import TabPrompts
from gui.widgets.canvas import Canvas, Zoomable
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action
from gui.widgets.progress_strip import ProgressStrip


class Tab(QWidget):
    """A subclass calls `set_body` and `set_files`, and fills the toolbar, menus and status row.

    It hands its controllers the parts that they use, and itself only as their parent widget. The
    window shows `menus` and `status` while the tab is in front, so only then do its shortcuts act.
    """

    open_requested = Signal(Path)
    paste_requested = Signal()
    recent_requested = Signal()

    gestures: tuple[tuple[str, str], ...] = ()  # (to do what, use what), beyond the menus' keys

    def __init__(self) -> None:
        super().__init__()
        self.jobs, self.clock = ThreadRunner(self), QtClock(self)
        self.prompts = TabPrompts(self)
        self.notice = self.prompts.notice
        self.menus = Menus(self, self, lambda: self.zoomed)
        self.addAction(make_action(self, "Cancel", self.escape, "Esc"))
        self.toolbar = QToolBar(self, iconSize=QSize(20, 20))
        self.status_row = row()
        self.progress_strip = strip = ProgressStrip(self.jobs)
        line = row(self.status_row, self.prompts.receipt, strip, grow=[self.status_row])
        line.addStrut(strip.cancel_button.maximumHeight())  # or the view would jump
        self.status = filled(QWidget(self), line, (6, 0, 0, 0))

    def set_files(self, files: WorkFiles) -> None:
        folder = DataFolder(state_folder(), take_lock)
        self.keeper = Keeper(files, self.prompts, folder, ThreadRunner(self))

    def set_body(self, body: QWidget, canvas: Canvas) -> None:
        """Put `body` under the toolbar. `canvas` takes the focus and the zoom actions."""
        self.canvas = canvas
        self.setFocusProxy(canvas)
        self.keeper.autosave.restoring.connect(canvas.setDisabled)
        bars = (self.toolbar, self.prompts.warning, self.prompts.file_notice, self.notice)
        filled(self, column(*bars, body, grow=[body], spacing=0))

    @property
    def zoomed(self) -> Zoomable:
        return self.canvas

    @property
    def is_idle(self) -> bool:
        return self.keeper.is_idle

    def new(self) -> None:
        raise NotImplementedError

    def open(self) -> None:
        if path := platform.ask_open_path(self, "Open", self.keeper.files.open_filters):
            self.open_requested.emit(path)

    def show_recent_work(self) -> None:
        self.recent_requested.emit()

    def save(self) -> None:
        self.keeper.saver.save()

    def save_as(self) -> None:
        self.keeper.saver.save_as()

    def export(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def copy(self) -> None:
        raise NotImplementedError

    def paste(self) -> None:
        self.paste_requested.emit()

    def escape(self) -> None:
        """Stop long work, or else put a notice away."""
        if self.progress_strip.isVisible() or not self.prompts.put_notice_away():
            self.jobs.cancel_visible()

    def shut_down(self) -> None:
        """The window is closing. Subclasses stop their timers first."""
        self.keeper.close()
