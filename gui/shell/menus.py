"""The menus and actions that both tabs have. Each tab adds its own to them."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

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
        self.examples = QMenu("E&xamples", parent)
        self.save = act("&Save", commands.save, _Key.Save, icon="save")
        self.save_as = act("Save &As…", commands.save_as, "Ctrl+Shift+S")
        self.export = QMenu("&Export", parent)
        self.file = self.add("&File")
        self.file.addActions([self.new, self.open, self.recent_work])
        self.file.addMenu(self.examples)
        fill(self.file, [], [self.save, self.save_as])
        self.file.addMenu(self.export)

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
        self.view = self.add("&View")
        fill(self.view, [self.zoom_in, self.zoom_out, self.fit], [])

    def add_keys(self, *actions: QAction) -> None:
        """For what a button already offers. Help lists these with the menus' shortcuts."""
        self.keys += actions
        self.parent.addActions(actions)

    def add(self, title: str) -> QMenu:
        self.bar.append(QMenu(title, self.parent))
        return self.bar[-1]


def fill(target: QMenu | QToolBar, *groups: list[QAction]) -> None:
    """Add groups of actions, with a separator between each and the next."""
    for number, group in enumerate(groups):
        if number:
            target.addSeparator()
        target.addActions(group)
