"""The diagnosis as a list of cards. A click on one shows its place."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QWidget

from core.base.words import sentence
from core.puzzle.model import Diagnosis, Fault, Finding
from gui.puzzle.control import Button
from gui.puzzle.panel.widgets import CONTENT_WIDTH, narrow
from gui.widgets.layouts import column, filled
from gui.widgets.makers import heading, plain_label, plain_menu_text, plain_tooltip
from gui.widgets.theme import colours

_HEADINGS = {Fault.OUT_OF_TIME: "No answer yet"}  # also true of a search stopped by the user
_ENTER_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FindingCard(QWidget):
    def __init__(
        self, finding: Finding, remedies: list[Button], pick: Callable[[], object]
    ) -> None:
        super().__init__()
        self._pick = pick
        self.setAccessibleName(finding.text)
        kind = _HEADINGS.get(finding.kind, sentence(finding.kind))
        kind = (
            "Part of a puzzle" if finding.is_part else "What to change" if finding.offer else kind
        )
        title = heading(kind)
        text = narrow(plain_label(finding.text, wrap=True))
        self.buttons = [self._button(*remedy) for remedy in remedies]
        filled(self, column(title, text, *self.buttons, spacing=4), (10, 8, 10, 9))
        if finding.spots:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setToolTip("Click to show the place")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS:
            self._pick()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours().accent, 2) if self.hasFocus() else QPen(colours().line))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _button(self, caption: str, run: Callable[[], object]) -> QPushButton:
        metrics, lines = self.fontMetrics(), [caption]
        if metrics.horizontalAdvance(caption) > CONTENT_WIDTH:
            lines = re.split(" (?=to )", caption, maxsplit=1)  # the new ID gets a line to itself
        shown = (metrics.elidedText(x, Qt.TextElideMode.ElideRight, CONTENT_WIDTH) for x in lines)
        button = narrow(QPushButton(plain_menu_text("\n".join(shown))))
        button.setToolTip(plain_tooltip(caption))
        button.clicked.connect(lambda: run())
        return button


class FindingList(QWidget):
    picked = Signal(object)  # a Finding

    def __init__(self, remedies: Callable[[Finding], list[Button]]) -> None:
        super().__init__()
        self.cards: list[FindingCard] = []
        self._remedies = remedies
        self._diagnosis: Diagnosis | None = None
        self._more = plain_label(wrap=True, muted=True)
        self._column = column(self._more)
        filled(self, self._column)

    def show_diagnosis(self, diagnosis: Diagnosis | None) -> None:
        self.setVisible(diagnosis is not None and diagnosis.total > 0)
        if diagnosis is self._diagnosis or diagnosis is None:
            return
        self._diagnosis = diagnosis
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = [
            FindingCard(finding, self._remedies(finding), partial(self.picked.emit, finding))
            for finding in diagnosis.findings
        ]
        for number, card in enumerate(self.cards):
            self._column.insertWidget(number, card)
        more = diagnosis.total - len(self.cards)
        self._more.setText(f"… and {more:,} more, of {diagnosis.total:,} in all.")
        self._more.setVisible(more > 0)
