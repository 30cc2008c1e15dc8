"""Input widgets for toolbars, dialogs and panels."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPalette, QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLabel, QPushButton, QToolTip

from core.base.counts import typed_count
from core.base.errors import SandsawError
from gui.widgets.icons import set_icon
from gui.widgets.makers import plain_tooltip
from gui.widgets.theme import colours

MOST_SEED = 2**32 - 1
MOST_TYPED = 10**12  # past every limit, so that a figure too large is explained, not cut short

_PATIENCE_MS = 300
_DIGIT = re.compile(r"\d")


class CountBox(QDoubleSpinBox):
    """A whole number, written as on the command line. It may be past the 31 bits of a QSpinBox.

    Qt's own box drops the keys that it does not expect, which turns 1e5 into 15. This one takes
    them all, and says so if they make no number in its range.
    """

    def __init__(self, name: str, value: int, least: int, most: int) -> None:
        super().__init__(decimals=0)
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setValue(value)
        self._before_typing = self.value()

    @property
    def count(self) -> int:
        return int(self.value())

    def complain(self) -> bool:
        """Say what is wrong with the text, beside it. False if nothing is."""
        try:
            self._read(self.text())
        except SandsawError as error:
            below = self.mapToGlobal(self.rect().bottomLeft())
            QToolTip.showText(below, plain_tooltip(str(error)), self)
            return True
        return False

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._read(text)
        except SandsawError:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> float:
        try:
            return self._read(text)
        except SandsawError:
            return self.value()

    def fixup(self, text: str) -> str:
        """Qt would take out the commas, and so make 15 of 1,5."""
        return text

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._before_typing = self.value()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.complain():  # the value is by now that of the first few keys
            self.setValue(self._before_typing)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.complain()):
            super().keyPressEvent(event)

    def _read(self, text: str) -> int:
        least, most = int(self.minimum()), int(self.maximum())
        if text and text == self.specialValueText():
            return least
        text = text.removeprefix(self.prefix()).removesuffix(self.suffix())
        grouped, is_grouped = self.locale().toLongLong(text)
        count = grouped if is_grouped else typed_count(text)
        if not least <= count <= most:
            raise SandsawError(f"Choose a number from {least:,} to {most:,}.")
        return count

    def sizeHint(self) -> QSize:
        """Room for everyday numbers, not for the largest."""
        return QSize(
            self.fontMetrics().horizontalAdvance("000000") + 28, super().sizeHint().height()
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Readout(QLabel):
    """A line that changes every frame. Its fixed size spares the window a new layout each time."""

    def __init__(self, usual: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._usual = usual
        self.say("")

    def say(self, text: str) -> None:
        metrics = self.fontMetrics()
        widest = max(
            metrics.horizontalAdvance(_DIGIT.sub("0", each)) for each in (text, self._usual)
        )
        self.setFixedSize(widest + 4, metrics.height())
        self.setText(text)


class Remark(QLabel):
    """Text beside the thing that it concerns: a note or a problem. It keeps room for `lines`."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.is_error = False
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumSize(1, lines * self.fontMetrics().lineSpacing() + 2)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self.inform("Working…"))

    def inform(self, text: str) -> None:
        self._say(text, is_error=False)

    def complain(self, problem: object) -> None:
        self._say(str(problem), is_error=True)

    def wait(self) -> None:
        """Say that work is going on, unless there is something else to say very soon."""
        if not self._patience.isActive():
            self._patience.start()

    def _say(self, text: str, is_error: bool) -> None:
        self._patience.stop()
        palette, role = QPalette(), QPalette.ColorRole
        palette.setColor(role.BrightText, colours().danger)
        self.setPalette(palette)
        self.setForegroundRole(role.BrightText if is_error else role.PlaceholderText)
        self.is_error = is_error
        self.setText(text)


def choice_box(name: str, choices: Mapping[str, object]) -> QComboBox:
    """`choices` maps each caption to the value that `currentData` gives."""
    box = QComboBox()
    box.setAccessibleName(name)
    for caption, value in choices.items():
        box.addItem(caption, value)
    return box


def push_button(
    text: str, run: Callable[[], object], *, icon: str = "", tip: str = ""
) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.setToolTip(tip)
    button.setAccessibleName(text or tip)
    button.clicked.connect(lambda: run())
    if icon:
        set_icon(button, icon)
    return button
