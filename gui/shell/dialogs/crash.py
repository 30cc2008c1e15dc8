"""The report shown for an exception that nobody expected."""

import platform
import traceback

import PySide6
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QWidget

from core.base.version import VERSION
from gui.widgets.dialog import Dialog
from gui.widgets.makers import plain_label


class CrashDialog(Dialog):
    def __init__(self, parent: QWidget | None, error: BaseException) -> None:
        super().__init__(parent, "Something Went Wrong")
        report = (
            f"Sandsaw {VERSION}, Python {platform.python_version()}, "
            f"PySide6 {PySide6.__version__}, {platform.platform()}\n\n"
            + "".join(traceback.format_exception(error))
        )
        apology = (
            "Sandsaw ran into a fault of its own. Your work is still there, and you can carry on. "
            "If you report the fault, please include the text below."
        )
        text = QPlainTextEdit(readOnly=True)
        text.setPlainText(report)
        text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy_button = self.buttons.addButton(
            "&Copy Report", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.copy_button.clicked.connect(lambda: QApplication.clipboard().setText(report))
        self.fill(plain_label(apology, wrap=True), text)
        self.resize(700, 420)


def show_report(error: BaseException) -> None:
    """Show one report at a time, since a fault in painting repeats with every frame."""
    windows = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    if windows and not any(isinstance(window, CrashDialog) for window in windows):
        CrashDialog(QApplication.activeWindow() or windows[0], error).show()
