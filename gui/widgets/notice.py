"""The bar that tells of a problem or a judgement without stopping the work."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QToolButton, QWidget

from core.session.keeping import Choices
from gui.widgets.icons import icon, set_icon
from gui.widgets.makers import plain_label, plain_menu_text
from gui.widgets.theme import colours

_LONGEST_TEXT = 700


class NoticeBar(QWidget):
    """One message at a time, with optional buttons. It is hidden while it has none."""

    def __init__(
        self, parent: QWidget | None = None, name: str = "notice", *, closable: bool = True
    ) -> None:
        super().__init__(parent)
        self.is_error = False
        self._label = plain_label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # One long file name must not widen the window.
        policy = self._label.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self._label.setSizePolicy(policy)
        self._buttons: list[QPushButton] = []
        close = QToolButton(autoRaise=True)
        close.setText("Dismiss")
        close.setToolTip("Dismiss (Esc)")
        set_icon(close, "close")
        close.clicked.connect(self.dismiss)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(40, 6, 6, 6)
        self._row.addWidget(self._label, 1)
        self._row.addWidget(close)
        close.setVisible(closable)
        self._closable = closable
        self.setObjectName(name)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    @property
    def has_choices(self) -> bool:
        return bool(self._buttons)

    def inform(self, text: str, choices: Choices = ()) -> None:
        self._present(text, choices, is_error=False)

    def complain(self, text: str, choices: Choices = ()) -> None:
        self._present(text, choices, is_error=True)

    def dismiss(self) -> None:
        self.hide()
        self.is_error = False
        self._label.clear()
        while self._buttons:
            button = self._buttons.pop()
            button.hide()
            button.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = colours().danger if self.is_error else colours().accent
        tint = QColor(colour)
        tint.setAlpha(36)
        mark = QRectF(12, self.height() / 2 - 10, 20, 20).toRect()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().window())
            painter.fillRect(self.rect(), tint)
            icon("warning" if self.is_error else "info", colour).paint(painter, mark)

    def _present(self, text: str, choices: Choices, is_error: bool) -> None:
        self.dismiss()
        self.is_error = is_error
        self._label.setText(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
        for caption, run in dict(choices).items():
            button = QPushButton(plain_menu_text(caption), autoDefault=False)
            if callable(run):
                button.clicked.connect(partial(self._choose, caption, run))
            else:
                button.setMenu(self._filled(QMenu(button), run))
            self._row.insertWidget(self._row.count() - 1, button)
            self._buttons.append(button)
        self.show()

    def _filled(self, menu: QMenu, choices: Choices) -> QMenu:
        for caption, run in choices:
            if callable(run):
                menu.addAction(plain_menu_text(caption), partial(self._choose, caption, run))
            else:
                self._filled(menu.addMenu(plain_menu_text(caption)), run)
        return menu

    def _choose(self, caption: str, run: Callable[[], object], checked: bool = False) -> None:
        if self._closable and not caption.endswith("…"):  # a dialog may yet be cancelled
            self.dismiss()
        run()
