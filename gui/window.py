"""The main window: it holds the two tabs and hands each file to the one that it fits."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QDeadlineTimer, QEvent, QEventLoop, QMimeData, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from core.base.errors import SandsawError
from gui import puzzle, sandpile, shell
from gui.platform.desktop_entry import install_desktop_entry
from gui.platform.storage import remember, setting
from gui.shell import dialogs
from gui.widgets.icons import application_icon, icon, recolour_icons
from gui.widgets.makers import make_action
from gui.widgets.theme import THEMES, apply_theme, flat_style

if TYPE_CHECKING:
    from core.kinds import Half
    from gui.puzzle import PuzzleTab
    from gui.sandpile import SandpileTab
    from gui.shell import RecentItem, RecentWork, Tab

_HALVES: tuple[Half, Half] = ("sandpile", "puzzle")
_TAB_ICONS = ("grid", "piece")
_EXPOSURE_MS = 30
_MESSAGE_MS = 5000


class MainWindow(QMainWindow):
    """A tab is built when it is first needed, which keeps the start quick."""

    def __init__(self, *, show_at_once: bool = False) -> None:
        super().__init__()
        self._built: dict[Half, Tab] = {}
        self._closing = False
        self._restyle()
        self.tabs = QTabWidget(documentMode=True)
        self._status = QStackedWidget()
        self._pages = {half: self._add_page(half) for half in _HALVES}
        self.setCentralWidget(self.tabs)
        self.statusBar().addWidget(self._status, 1)
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self._make_shared_menus()
        self._draw_tab_icons()
        self.resize(QSize(1180, 800).boundedTo(self.screen().availableSize() * 0.95))
        self.restoreGeometry(QByteArray.fromHex(setting("geometry").encode()))
        self.tabs.setCurrentIndex(int(setting("tab") == "puzzle"))
        self.tabs.currentChanged.connect(self._show_current)
        if show_at_once:
            self._show_frame()
        self._show_current()

    @property
    def sandpile(self) -> SandpileTab:
        return cast("SandpileTab", self._tab("sandpile"))

    @property
    def puzzle(self) -> PuzzleTab:
        return cast("PuzzleTab", self._tab("puzzle"))

    @property
    def half(self) -> Half:
        return _HALVES[self.tabs.currentIndex()]

    def show_half(self, half: Half) -> Tab:
        self.tabs.setCurrentIndex(_HALVES.index(half))
        return self._tab(half)

    def open_path(self, path: Path, fallback: str | None = None) -> None:
        """Open a file on the tab that it fits, or else on `fallback` or the one in front."""
        from core.kinds import half_of_file  # the readers would slow the start

        half = half_of_file(path) or (fallback if fallback in _HALVES else self.half)
        self.show_half(half).keeper.open_path(path)

    def shut_down(self) -> None:
        """Keep the work and stop, with no questions."""
        remember("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        remember("tab", self.half)
        self.hide()  # the wait for jobs can take a moment
        with ExitStack() as stack:  # a fault in one tab must not cost the other its work
            for tab in self._built.values():
                stack.callback(tab.shut_down)
            self._recent.jobs.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self._closing:
            return
        self._closing = True
        try:
            tabs = list(self._built.values())
            if not self.isVisible() or shell.may_close(self, tabs, self._show_tab):
                event.accept()
                self.shut_down()
        finally:
            self._closing = False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            _accept_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if _accept_copy(event):
            self._take(event.mimeData())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()
            recolour_icons(self)
            self._draw_tab_icons()
        elif event.type() == QEvent.Type.WindowStateChange:
            self.tabs.tabBar().setVisible(not self.isFullScreen())
            for tab in self._built.values():
                tab.menus.full_screen.setChecked(self.isFullScreen())
        super().changeEvent(event)

    @cached_property
    def _recent(self) -> RecentWork:
        recent = shell.RecentWork(self, _HALVES, lambda file: puzzle.standing_text(file))
        recent.chosen.connect(self._open_recent)
        return recent

    def _open_recent(self, item: RecentItem) -> None:
        if item.entry is not None:
            self.show_half(cast("Half", item.half)).keeper.resume(item.entry)
        elif item.info.path is not None:
            self.open_path(item.info.path, item.half)

    def _take(self, offer: QMimeData | None) -> None:
        """Open the file or the text that was pasted or dropped."""
        urls, text = (offer.urls(), offer.text()) if offer else ([], "")
        if files := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_path(files[0])
            if files[1:]:
                said = f"Opening the first of {len(files):,} files"
                self.statusBar().showMessage(said, _MESSAGE_MS)
        elif urls and text.strip() in ("", *(url.toString() for url in urls)):
            self._tab(self.half).notice.complain(
                "That is a link. Save its file on this computer, and open it from there."
            )
        elif text.strip():
            from core.kinds import half_of_text

            self.show_half(half_of_text(text) or self.half).keeper.open_text(text)
        else:
            self._tab(self.half).notice.complain("There is no text or file to paste.")

    def _show_tab(self, tab: Tab) -> None:
        self.show_half(next(half for half, each in self._built.items() if each is tab))

    def _show_frame(self) -> None:
        """Appear before the first tab loads NumPy. Clicks and keys wait for that tab."""
        self.menuBar().addMenu(self._help)  # holds the bar's height
        self.show()
        patience = QDeadlineTimer(_EXPOSURE_MS)
        while not (self.windowHandle().isExposed() or patience.hasExpired()):
            QGuiApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _add_page(self, half: Half) -> QVBoxLayout:
        page = QWidget()
        self.tabs.addTab(page, half.title())
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        return layout

    def _tab(self, half: Half) -> Tab:
        if half not in self._built:
            tab = self._built[half] = self._build(half)
            self._pages[half].addWidget(tab)
            tab.show()  # at once, so that it can take the focus
            self._status.addWidget(tab.status)
            tab.menus.file.addSeparator()
            tab.menus.file.addAction(self._quit)
            tab.menus.view.addSeparator()
            tab.menus.add_keys(*self._switches)
            tab.menus.view.addMenu(self._themes)
            tab.open_requested.connect(self.open_path)
            tab.paste_requested.connect(lambda: self._take(QGuiApplication.clipboard().mimeData()))
            tab.recent_requested.connect(lambda: dialogs.RecentWorkDialog(tab, self._recent).open())
            self._recent.follow(half, tab.keeper)
            tab.menus.full_screen.setChecked(self.isFullScreen())
            tab.keeper.changed.connect(self._show_title)
            tab.keeper.autosave.restore()
        return self._built[half]

    def _build(self, half: Half) -> Tab:
        if half == "sandpile":
            return sandpile.SandpileTab()
        return puzzle.PuzzleTab(self._recent, lambda: self.sandpile.picture())

    def _show_current(self) -> None:
        tab = self._tab(self.half)
        self.menuBar().clear()
        for menu in [*tab.menus.bar, self._help]:
            self.menuBar().addMenu(menu)
        self._status.setCurrentWidget(tab.status)
        self._show_title()
        tab.setFocus()

    def _show_title(self) -> None:
        info = self._built[self.half].keeper.info if self.half in self._built else None
        modified = info is not None and info.modified
        title = "Sandsaw"
        if info is not None and not info.is_blank:
            # Qt puts the desktop's mark of a modified file in place of a single "[*]".
            title = f"{info.name.replace('[*]', '[*][*]')}{'[*]' * modified} – {title}"
        self.setWindowTitle(title)
        self.setWindowModified(modified)

    def _restyle(self) -> None:
        if (sheet := flat_style()) != self.styleSheet():
            self.setStyleSheet(sheet)

    def _draw_tab_icons(self) -> None:
        for index, name in enumerate(_TAB_ICONS):
            self.tabs.setTabIcon(index, icon(name))

    def _make_shared_menus(self) -> None:
        self._quit = make_action(
            self, "&Quit", self.close, "Ctrl+Q", role=QAction.MenuRole.QuitRole
        )
        self._switches = [
            make_action(self, f"{half.title()} Tab", partial(self.show_half, half), f"Ctrl+{key}")
            for key, half in enumerate(_HALVES, 1)
        ]
        self._themes = QMenu("&Theme", self)
        group = QActionGroup(self)
        for theme in THEMES:
            action = make_action(
                group, theme.title(), partial(_choose_theme, theme), checkable=True
            )
            action.setChecked(theme == setting("theme", "system"))
            self._themes.addAction(action)
        self._help = QMenu("&Help", self)
        help_keys = QKeySequence.StandardKey.HelpContents
        self._help.addAction(make_action(self, "&Rules and Shortcuts", self._show_help, help_keys))
        if sys.platform == "linux":
            self._help.addAction(make_action(self, "Add to Applications &Menu", self._add_entry))
        role = QAction.MenuRole.AboutRole
        self._help.addAction(make_action(self, "&About Sandsaw", self._show_about, role=role))

    def _show_help(self) -> None:
        tabs = {half.title(): self._tab(half) for half in _HALVES}
        keys = {name: (tab.gestures, tab.menus) for name, tab in tabs.items()}
        dialogs.HelpDialog(self, keys).show()

    def _add_entry(self) -> None:
        notice = self._tab(self.half).notice
        try:
            notice.inform(f"Sandsaw is now in your applications menu: {install_desktop_entry()}")
        except SandsawError as error:
            notice.complain(str(error))

    def _show_about(self) -> None:
        dialogs.AboutDialog(self).open()


def _accept_copy(event: QDropEvent) -> bool:
    """Never a move, after which the source would delete what it gave."""
    can_copy = bool(event.possibleActions() & Qt.DropAction.CopyAction)
    if can_copy:
        event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(can_copy)
    return can_copy


def _choose_theme(theme: str) -> None:
    remember("theme", theme)
    apply_theme(theme)
