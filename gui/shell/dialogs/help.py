"""The Help menu's dialogs: the rules with the shortcuts, and About."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

import PySide6
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
    QTabWidget,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core.base.version import VERSION
from gui.shell.menus import Menus
from gui.widgets.dialog import Dialog
from gui.widgets.icons import application_icon
from gui.widgets.makers import heading, plain_label

_Gestures = Sequence[tuple[str, str]]


class HelpDialog(Dialog):
    """The shortcuts are read from the menus, so the list cannot go stale."""

    def __init__(self, parent: QWidget, tabs: Mapping[str, tuple[_Gestures, Menus]]) -> None:
        super().__init__(parent, "Rules and Shortcuts")
        rules = QTextBrowser()
        rules.document().setDocumentMargin(14)
        rules.setMarkdown(files("resources").joinpath("rules.md").read_text(encoding="utf-8"))
        pages = QTabWidget()
        pages.addTab(rules, "&Rules")
        for name, tab in tabs.items():
            pages.addTab(_shortcut_table(*tab), f"{name} Shortcuts")
        self.fill(pages)
        self.resize(660, 580)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Sandsaw")
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(80))
        name = heading(f"Sandsaw {VERSION}", 1.6)
        purpose = plain_label("An abelian sandpile lab and a jigsaw puzzle workshop.")
        terms = plain_label(
            f"Free software under the MIT licence.\nBuilt on Qt for Python {PySide6.__version__} "
            "(LGPL), NumPy, Numba,\nSciPy, FLINT, pyqtgraph, Matplotlib, Pillow and PyAV.",
            muted=True,
        )
        for label in (logo, name, purpose, terms):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setContentsMargins(20, 4, 20, 4)
        self.fill(logo, name, purpose, terms)


def _shortcut_table(gestures: _Gestures, menus: Menus) -> QTreeWidget:
    table = QTreeWidget(columnCount=2)
    table.setRootIsDecorated(False)
    table.setAlternatingRowColors(True)
    table.setHeaderLabels(["To", "Use"])
    rows = [*gestures, ("Zoom", "The wheel"), ("Cancel long work", "Esc")]
    rows += [row for menu in menus.bar for row in _shortcuts(menu.actions())]
    rows += _shortcuts(menus.keys)
    table.addTopLevelItems([QTreeWidgetItem(list(row)) for row in dict.fromkeys(rows)])
    table.resizeColumnToContents(0)
    table.setColumnWidth(0, table.columnWidth(0) + 24)
    return table


def _shortcuts(actions: Sequence[QAction]) -> Iterator[tuple[str, str]]:
    for action in actions:
        if isinstance(submenu := action.menu(), QMenu):
            yield from _shortcuts(submenu.actions())
        elif keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield action.text().replace("&", "").removesuffix("…"), keys
