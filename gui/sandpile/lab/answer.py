"""One exact answer on the group page: worked out unasked or by its button, and copied whole."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QGuiApplication, QTextOption
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit, QToolButton, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.base.words import counted
from core.sandpile.piles import Sandpile
from core.session import Job
from gui.sandpile.control.stage import Stage
from gui.widgets.fields import Remark, push_button
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import make_action, plain_label


class Found(NamedTuple):
    text: str
    gist: str = ""  # of a text that is too long to take in, such as "230 digits"
    notations: Mapping[str, str] = {}  # the same for other programs, by their names


class _LongText(QPlainTextEdit):
    """As tall as its text, up to `most_lines`; then it scrolls."""

    def __init__(self, most_lines: int, size: float) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._most_lines, self._spare = most_lines, 1
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * size)
        self.setFont(font)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def keep_columns(self) -> None:
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setWordWrapMode(QTextOption.WrapMode.NoWrap)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._spare = self.horizontalScrollBar().sizeHint().height()

    def _fit(self) -> None:
        lines = min(max(self.document().lineCount(), 1), self._most_lines)
        line = math.ceil(QFontMetricsF(self.font()).lineSpacing())
        self.setFixedHeight(lines * line + 2 * int(self.document().documentMargin()) + self._spare)


class Answer(QWidget):
    def __init__(
        self,
        stage: Stage,
        name: str,
        tip: str,
        work: Callable[[Sandpile, Progress], Found],
        most_cells: int,
        *,
        most_lines: int = 4,
        size: float = 1,
    ) -> None:
        super().__init__(toolTip=tip)
        self._stage, self._name, self._work = stage, name.lower(), work
        self.most_cells = most_cells
        self._job: Job | None = None
        self._found: Found | None = None
        self.text = _LongText(most_lines, size)
        self.text.setAccessibleName(name)
        self.gist, self.remark = plain_label(muted=True), Remark()
        self.button = push_button("Work It Out", self._ask, tip="On this board it may take a while")
        self.button.setAccessibleName(f"Work out the {self._name}")
        self.copy_action = make_action(self, f"Copy the {self._name}", self._copy, icon="copy")
        self.notations = QMenu(self)
        self._tools = [QToolButton(autoRaise=True) for _ in range(2)]
        self._tools[0].setText("Copy as  ")
        self._tools[0].setMenu(self.notations)
        self._tools[0].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._tools[1].setDefaultAction(self.copy_action)
        head = row(plain_label(name), self.gist, *self._tools, grow=[self.gist], spacing=8)
        head.addStrut(self._tools[0].sizeHint().height())
        filled(self, column(head, self.text, self.button, self.remark, spacing=2))
        self.forget()

    def prepare(self, pile: Sandpile, *, unasked: bool) -> None:
        """Start on it, or offer the button, unless it is known or under way."""
        if self._found is None and self._job is None and not self.remark.text():
            if unasked:
                self._start(pile, "")
            elif pile.board.cell_count > self.most_cells:
                self.explain(f"For boards of up to {counted(self.most_cells, pile.board.noun)}.")
            else:
                self._show(self.button)

    def take(self, found: Found) -> None:
        self.forget()
        self._found = found
        self.text.setPlainText(found.text)
        self.gist.setText(found.gist)
        self.notations.clear()
        for name, text in found.notations.items():
            self.notations.addAction(make_action(self.notations, name, partial(self._put, text)))
        self._tools[0].setVisible(bool(found.notations))
        self.copy_action.setEnabled(True)

    def explain(self, why_none: str) -> None:
        self.forget()
        self.remark.inform(why_none)
        self._show(self.remark)

    def forget(self) -> None:
        self._stage.session.runner.cancel(self._job)
        self._job = self._found = None
        self.text.clear()
        self.text.setPlaceholderText("")
        self.gist.clear()
        self.remark.inform("")
        self._tools[0].hide()
        self.copy_action.setEnabled(False)
        self._show(self.text)

    def pause(self) -> None:
        """Give up work that nobody asked for."""
        if self._job is not None and not self._job.label:
            self.forget()

    def _ask(self) -> None:
        def start(pile: object) -> None:
            if isinstance(pile, Sandpile):
                self._start(pile, f"Finding the {self._name}")

        self._stage.session.with_pile(start)

    def _start(self, pile: Sandpile, label: str) -> None:
        self.forget()
        self.text.setPlaceholderText("Working…" if label else "")
        self._job = self._stage.session.runner.start(
            label,
            lambda progress: self._work(pile, progress),
            self.take,
            on_error=self._fail,
            on_cancel=self._offer_again,
        )

    def _fail(self, error: SandsawError) -> None:
        self._job = None
        self.remark.complain(error)
        self._show(self.remark)

    def _offer_again(self) -> None:
        self._job = None
        self._show(self.button)

    def _show(self, part: QWidget) -> None:
        has_focus = self.button.hasFocus()
        part.show()
        if has_focus:
            part.setFocus()
        for other in {self.text, self.button, self.remark} - {part}:
            other.hide()

    def _copy(self) -> None:
        self._put(self.text.toPlainText())

    def _put(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._stage.caption.flash(f"Copied the {self._name}")
