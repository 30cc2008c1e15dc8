"""Buttons that type fractions, powers, roots and signs, for those who know no LaTeX."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QToolBar, QToolButton

from core.drawing import parts_of

_FORMULAS = {  # what is selected goes between the first braces
    "½": ("Fraction", r"\frac{}{}"),
    "xⁿ": ("Power", "^{}"),
    "xₙ": ("Index", "_{}"),
    "√": ("Square root", r"\sqrt{}"),
    "∛": ("Cube root", r"\sqrt[3]{}"),
}
_SIGNS = {"Signs": "×÷±·≠≈≤≥°∞∠", "Greek": "παβγδθλμσφωΔΣΩ"}


class FormulaPalette(QToolBar):
    """`editor` gives the field to type into, which keeps the focus."""

    def __init__(self, editor: Callable[[], QLineEdit]) -> None:
        super().__init__("Formulas")
        self._editor = editor
        for caption, (name, latex) in _FORMULAS.items():
            self.addAction(caption, partial(self._type, latex)).setToolTip(name)
        for name, signs in _SIGNS.items():
            button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setText(name)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setMenu(menu := QMenu(button))
            for sign in signs:
                menu.addAction(sign, partial(self._type, sign))
            self.addWidget(button)

    def _type(self, latex: str) -> None:
        editor = self._editor()
        if "{}" not in latex:
            editor.insert(latex)
            return
        chosen = editor.selectedText()
        editor.insert("")
        before, _, after = latex.partition("{}")
        before, after = f"{before}{{{chosen}", f"}}{after}"
        if chosen and after.startswith("}{"):
            before, after = before + "}{", after[2:]
        if not _is_in_formula(editor):
            before, after = f"${before}", f"{after}$"
        editor.insert(before + after)
        editor.cursorBackward(False, len(after))


def _is_in_formula(editor: QLineEdit) -> bool:
    """Qt counts two places for a letter such as an emoji."""
    at = editor.cursorPosition()
    for part, source in parts_of(re.sub("[^\0-\uffff]", "..", editor.text())):
        if source and 0 < at < len(part):
            return True
        at -= len(part)
    return False
