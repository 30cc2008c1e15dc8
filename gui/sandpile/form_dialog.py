"""The frame of a dialog that asks for something."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from gui.dialog import Dialog


class FormDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)

    def fill(self, *widgets: QWidget) -> None:
        super().fill(*widgets)
        self.accept_button.setDefault(True)  # it has no effect until the button is in a dialog
