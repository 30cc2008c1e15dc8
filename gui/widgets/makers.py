"""Small widget makers. Whatever shows text here shows it as plain text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel

from gui.widgets.icons import set_icon

Shortcut = QKeySequence.StandardKey | str


def plain_label(text: str = "", *, wrap: bool = False, muted: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        label.setForegroundRole(label.palette().ColorRole.PlaceholderText)
    return label


def heading(text: str = "", size: float = 1) -> QLabel:
    """Bold text, `size` times as large as usual."""
    label = plain_label(text)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(True)
    label.setFont(font)
    return label


def plain_tooltip(text: str) -> str:
    """`text` in a form that a tooltip cannot take for markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>'


def plain_menu_text(text: str) -> str:
    """`text` in a form that a menu or a button cannot take for a mnemonic."""
    return text.replace("&", "&&")


def make_action(
    parent: QObject,
    text: str,
    run: Callable[[], object],
    *shortcuts: Shortcut,
    icon: str = "",
    tip: str = "",
    checkable: bool = False,
    role: QAction.MenuRole = QAction.MenuRole.NoRole,
) -> QAction:
    """An action that calls `run` with no arguments; its tooltip names its shortcut.

    Left to guess the role from a text such as "Options…", macOS would take it from its menu.
    """
    action = QAction(text, parent)
    action.triggered.connect(lambda: run())
    action.setCheckable(checkable)
    action.setMenuRole(role)
    keys = [key for shortcut in shortcuts for key in _key_sequences(shortcut)]
    # A key that is bound twice is ambiguous to Qt, and does nothing.
    action.setShortcuts(list({key.toString(): key for key in keys}.values()))
    hint = f" ({keys[0].toString(QKeySequence.SequenceFormat.NativeText)})" if keys else ""
    action.setToolTip((tip or action.iconText().removesuffix("…")) + hint)
    if icon:
        set_icon(action, icon)
    return action


def _key_sequences(shortcut: Shortcut) -> list[QKeySequence]:
    if isinstance(shortcut, str):
        return [QKeySequence(shortcut)]
    return QKeySequence.keyBindings(shortcut)
