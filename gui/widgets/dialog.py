"""The frames of dialogs. Each deletes itself when it closes."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QMessageBox, QWidget

from gui.widgets.fields import CountBox
from gui.widgets.layouts import column

_Role = QDialogButtonBox.ButtonRole
_MOOT = 1000  # an outcome that no button has


class Dialog(QDialog):
    """Its contents above a button that closes it."""

    def __init__(self, parent: QWidget | None, title: str, way_out: str = "Close") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Qt's standard buttons would bring icons that match none of ours.
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(way_out, _Role.RejectRole)
        self.buttons.rejected.connect(self.reject)

    def fill(self, *parts: QWidget | QLayout) -> None:
        """Stack `parts` above the buttons. Layouts take the spare room."""
        layouts = [part for part in parts if isinstance(part, QLayout)]
        self.setLayout(column(*parts, self.buttons, grow=layouts))


class FormDialog(Dialog):
    """It asks for something, and the button named `verb` accepts."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, "Cancel")
        self.accept_button = self.buttons.addButton(verb, _Role.AcceptRole)
        # A click leaves the focus in the field, so that `accept` still sees what was typed.
        self.accept_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons.accepted.connect(self.accept)

    def takes_entries(self) -> bool:
        """False if the field that is being typed in has to complain."""
        if isinstance(field := self.focusWidget(), CountBox) and field.complain():
            return False
        self.accept_button.setFocus()  # which makes any other field take its text
        return True

    def accept(self) -> None:
        if self.takes_entries():
            super().accept()

    def fill(self, *parts: QWidget | QLayout) -> None:
        super().fill(*parts)
        self.accept_button.setDefault(True)  # it has no effect until the button is in a dialog


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    *,
    risky: str,
    safe: str = "",
    until: Callable[[], bool] | None = None,
) -> Literal["risky", "safe", "moot"] | None:
    """Wait for one of the buttons, or None for Cancel. It is "moot" as soon as `until` holds."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Sandsaw", question, parent=parent)
    box.setInformativeText(detail)
    box.setTextFormat(Qt.TextFormat.PlainText)  # afterwards, so that it covers the detail too
    cancel = box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    risky_button = box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole)
    safe_button = box.addButton(safe, QMessageBox.ButtonRole.AcceptRole) if safe else None
    box.setDefaultButton(safe_button or cancel)
    box.setEscapeButton(cancel)
    timer = QTimer(box, interval=50)
    if until is not None:
        timer.timeout.connect(lambda: box.done(_MOOT) if until() else None)
        timer.start()
    outcome = box.exec()
    timer.stop()
    box.deleteLater()
    if outcome == _MOOT:
        return "moot"
    if box.clickedButton() is risky_button:
        return "risky"
    return "safe" if safe_button and box.clickedButton() is safe_button else None
