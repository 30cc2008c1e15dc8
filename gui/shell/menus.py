"""The menus and actions that both tabs have. Each tab adds its own to them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from gui.widgets.canvas import Zoomable
from gui.widgets.makers import make_action

_Key = QKeySequence.StandardKey


class StandardCommands(Protocol):
    """What the actions do."""

    def new(self) -> None: ...
    def open(self) -> None: ...
    def show_recent_work(self) -> None: ...
    def save(self) -> None: ...
    def save_as(self) -> None: ...
    def export(self) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def copy(self) -> None: ...
    def paste(self) -> None: ...


class Menus:
    """`bar` lists the menus in order. `keys` are actions that have a shortcut but no menu item."""

    def __init__(
        self, parent: QWidget, commands: StandardCommands, zoomed: Callable[[], Zoomable]
    ) -> None:
        self.parent = parent
        self.bar: list[QMenu] = []
        self.keys: list[QAction] = []
        act = partial(make_action, parent)
        self.new = act("&New…", commands.new, _Key.New, icon="new")
        self.open = act("&Open…", commands.open, _Key.Open, icon="open")
        self.recent_work = act("Recent &Work…", commands.show_recent_work, "Ctrl+Shift+O")
        self.save = act("&Save", commands.save, _Key.Save, icon="save")
        self.save_as = act("Save &As…", commands.save_as, "Ctrl+Shift+S")
        self.export = act("&Export…", commands.export, icon="export")
        self.file = self.add("&File")
        self.file.addActions([self.new, self.open, self.recent_work])
        fill(self.file, [], [self.save, self.save_as, self.export])

        self.undo = act("&Undo", commands.undo, _Key.Undo, icon="undo")
        self.redo = act("&Redo", commands.redo, _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo")
        self.copy = act("&Copy", commands.copy, _Key.Copy, icon="copy")
        self.paste = act("&Paste", commands.paste, _Key.Paste, icon="paste")
        self.edit = self.add("&Edit")
        fill(self.edit, [self.undo, self.redo], [self.copy, self.paste])

        self.zoom_in = act(
            "Zoom &In", lambda: zoomed().zoom_in(), _Key.ZoomIn, "Ctrl+=", icon="zoom-in"
        )
        self.zoom_out = act("Zoom &Out", lambda: zoomed().zoom_out(), _Key.ZoomOut, icon="zoom-out")
        self.fit = act("&Fit to Window", lambda: zoomed().fit(), "Ctrl+0", icon="fit")
        self.full_screen = act(
            "F&ull Screen",
            self._toggle_screen,
            "F11",
            _Key.FullScreen,
            icon="enlarge",
            checkable=True,
        )
        self.view = self.add("&View")
        fill(self.view, [self.zoom_in, self.zoom_out, self.fit, self.full_screen], [])

    def add_keys(self, *actions: QAction) -> None:
        """For what a button already offers. Help lists these with the menus' shortcuts."""
        self.keys += actions
        self.parent.addActions(actions)

    def add(self, title: str) -> QMenu:
        self.bar.append(QMenu(title, self.parent))
        return self.bar[-1]

    def _toggle_screen(self) -> None:
        window = self.parent.window()
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


class Shelf:
    """Takes over a menu or a toolbar, and shows only some of its actions at a time.

    Hiding an action itself would turn its shortcut off. What is added later stays at the end.
    """

    def __init__(self, target: QMenu | QToolBar, *groups: list[QAction]) -> None:
        self._target = target
        self.actions = [action for group in groups for action in group]
        for action in target.actions():
            target.removeAction(action)
        self._groups = [(QAction(target), group) for group in groups]
        for separator, _ in self._groups:
            separator.setSeparator(True)
        self._shown: list[QAction] = []
        self._end = target.addSeparator()
        self._end.setVisible(False)

    def show(self, is_shown: Callable[[QAction], bool]) -> None:
        wanted: list[QAction] = []
        for separator, group in self._groups:
            if actions := [action for action in group if is_shown(action)]:
                wanted += [separator, *actions] if wanted else actions
        for action in set(self._shown) - set(wanted):
            self._target.removeAction(action)
        for following, action in pairwise([self._end, *reversed(wanted)]):
            if action not in self._target.actions():
                self._target.insertAction(following, action)
        self._shown = wanted


def fill(target: QMenu | QToolBar, *groups: list[QAction]) -> None:
    """Add groups of actions, with a separator between each and the next."""
    for number, group in enumerate(groups):
        if number:
            target.addSeparator()
        target.addActions(group)
