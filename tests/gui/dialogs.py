"""Someone who answers the real dialogs that block the window until they are closed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
)


def take_choice(notice, *captions):
    """Use the notice's one button, or the entry of its menu that the captions lead to."""
    (button,) = (each for each in notice.findChildren(QPushButton) if each.isVisible())
    entry = button
    for caption in captions:
        if not entry.text().startswith(caption):
            entry = next(x for x in entry.menu().actions() if x.text().startswith(caption))
    button.click() if entry is button else entry.trigger()


class Answers:
    """Types `file` into every file dialog, and presses the `buttons` in turn at each question.

    A caption of None leaves the question open. A dialog with no answer is cancelled.
    """

    def __init__(self):
        self.file = self.kind = None
        self.file_dialogs = 0
        self.buttons, self.questions, self.unexpected = [], [], []
        self._timer = QTimer(interval=5, timeout=self._look)
        self._timer.start()

    def choose(self, file, kind=None):
        self.file, self.kind = file, kind
        return file

    def press(self, *captions):
        self.buttons += captions

    def stop(self):
        self._timer.stop()

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog | QMessageBox) and not dialog.property("answered"):
            dialog.setProperty("answered", True)
            owner = dialog.parentWidget().window()
            dialog.finished.connect(lambda: _activate(owner))
            answer = self._fill_in if isinstance(dialog, QFileDialog) else self._reply
            QTimer.singleShot(0, dialog, lambda: answer(dialog))  # so that this timer runs on

    def _fill_in(self, dialog):
        self.file_dialogs += 1
        if self.file is not None:
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            if self.kind:
                kinds = dialog.findChild(QComboBox, "fileTypeCombo")
                while self.kind not in kinds.currentText():
                    assert kinds.currentIndex() < kinds.count() - 1
                    QTest.keyClick(kinds, Qt.Key.Key_Down)
            if self.file:
                field.setText(str(self.file))
            QTest.keyClick(field, Qt.Key.Key_Return)
        if dialog.isVisible():
            dialog.reject()

    def _reply(self, box):
        self.questions.append(f"{box.text()} {box.informativeText()}")
        if not isinstance(box.parent(), QFileDialog):  # ours, which name the user's files
            labels = [label for label in box.findChildren(QLabel) if label.text()]
            assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
        if not self.buttons:
            self.unexpected.append(self.questions[-1])
            box.reject()
        elif (caption := self.buttons.pop(0)) is not None:
            if caption == "Cancel":
                self.file = None
            (button,) = (each for each in box.buttons() if each.text().replace("&", "") == caption)
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def _activate(window):
    """A desktop would hand the focus back."""
    window.activateWindow()
    QApplication.processEvents()


def choose_export(dialog, subject, suffix):
    """`subject` is a part of its title."""
    dialog.subject.setCurrentIndex(dialog.subject.findText(subject, Qt.MatchFlag.MatchContains))
    dialog.format.setCurrentIndex(dialog.format.findData(suffix))
    assert subject in dialog.subject.currentText() and dialog.format.currentData() == suffix
    return dialog
