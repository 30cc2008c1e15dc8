"""The frames of dialogs. Each deletes itself when it closes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QVBoxLayout, QWidget

_Role = QDialogButtonBox.ButtonRole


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
        column = QVBoxLayout(self)
        for part in (*parts, self.buttons):
            if isinstance(part, QLayout):
                column.addLayout(part, 1)
            else:
                column.addWidget(part)


class FormDialog(Dialog):
    """It asks for something, and the button named `verb` accepts."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, "Cancel")
        self.accept_button = self.buttons.addButton(verb, _Role.AcceptRole)
        self.buttons.accepted.connect(self.accept)

    def fill(self, *parts: QWidget | QLayout) -> None:
        super().fill(*parts)
        self.accept_button.setDefault(True)  # it has no effect until the button is in a dialog
