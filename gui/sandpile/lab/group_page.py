"""The lab's page on the sandpile group."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from core.base.progress import Progress
from core.base.words import counted
from core.sandpile.algebra.group import (
    MAX_FACTOR_CELLS,
    MAX_GROUP_CELLS,
    decimal,
    group_size,
    invariant_factors,
)
from core.sandpile.pile import Sandpile
from core.sandpile.workspace.actions import Change, Peek
from gui.jobs.latest import LatestJob
from gui.sandpile.control.context import Context
from gui.widgets.fields import CountBox, Remark, push_button
from gui.widgets.layouts import row
from gui.widgets.makers import heading, plain_label

_Answer = tuple[str, str]  # the text, and a few words on its length

_CALM_MS = 150
_MOST_COPIES = 10**15
_RECURRENT = "Recurrent: adding grains can lead back to this pile, so it is in the group."
_TRANSIENT = "Not recurrent: no added grains lead back to it, so it has no inverse and no order."


class GroupPage(QWidget):
    def __init__(self, context: Context, burn: QAction, operations: list[QAction]) -> None:
        super().__init__()
        self._session = context.session
        self._answer_holds: Callable[[Sandpile], bool] = lambda _: True
        self.verdict, self.remark = Remark(lines=2), Remark()
        self.copies = CountBox("Number of copies", 2, 0, _MOST_COPIES)
        self.answer = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.answer.setAccessibleName("Answer")
        self.answer.setPlaceholderText(
            f"Exact answers appear here. Order and size take boards of up to {MAX_GROUP_CELLS:,} "
            f"cells, invariant factors up to {MAX_FACTOR_CELLS:,}."
        )
        self._testing = LatestJob(context.tab.jobs, self.verdict.complain)
        self._counting = LatestJob(context.tab.jobs, self.remark.complain)
        self._timer = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._timer.timeout.connect(self._test)
        self._lay_out(burn, operations)
        self._session.done.connect(lambda _: self._note_change())

    def showEvent(self, event: QShowEvent) -> None:
        self._test()

    def _lay_out(self, burn: QAction, operations: list[QAction]) -> None:
        column = QVBoxLayout(self)
        column.addWidget(heading("This pile"))
        column.addWidget(self.verdict)
        column.addWidget(push_button("Play the Burning Test", burn.trigger, icon="play"))
        column.addSpacing(10)
        column.addWidget(heading("Replace it by"))
        column.addLayout(row(*(push_button(each.iconText(), each.trigger) for each in operations)))
        self.multiply_button = push_button(
            "Multiply", self._multiply, tip="Add up this many copies of the pile"
        )
        times = row(plain_label("Itself ×"), self.copies, self.multiply_button, grow=[self.copies])
        column.addLayout(times)
        column.addSpacing(10)
        column.addWidget(heading("Work out"))
        order = partial(self._count, "The order of this pile", _order)
        size = partial(self._count, "Recurrent piles on this board", _size, of_board=True)
        factors = partial(self._count, "Invariant factors", _factors, of_board=True)
        questions = row(
            push_button("Order", order, tip="The fewest copies that add up to the identity"),
            push_button("Group Size", size, tip="How many recurrent piles the board has"),
            push_button("Invariant Factors", factors),
        )
        column.addLayout(questions)
        column.addWidget(self.remark)
        column.addWidget(self.answer, 1)

    def _note_change(self) -> None:
        if not self._answer_holds(self._session.pile):
            self._answer_holds = lambda _: True
            self._counting.cancel()
            self.answer.clear()
            self.remark.inform("")
        self._testing.cancel()
        if self.isVisible():
            self.verdict.wait()
            self._timer.start()

    def _test(self) -> None:
        pile = self._session.pile
        self._testing.start(
            lambda progress: pile.is_recurrent(progress=progress),
            lambda recurrent: self.verdict.inform(_RECURRENT if recurrent else _TRANSIENT),
        )

    def _multiply(self) -> None:
        copies = self.copies.count
        self._session.do(
            Change("Multiplying", lambda pile, tell: pile.times(copies, progress=tell))
        )

    def _count(
        self, title: str, work: Callable[[Sandpile, Progress], _Answer], of_board: bool = False
    ) -> None:
        def show(found: _Answer) -> None:
            self.answer.setPlainText(found[0])
            self.remark.inform(f"{title} ({found[1]}):")

        def begin(pile: Sandpile) -> None:
            self._answer_holds = lambda now: now.board == pile.board if of_board else now == pile
            self.answer.clear()
            self.remark.inform("")
            self._counting.start(lambda progress: work(pile, progress), show, "Counting")

        self._session.do(Peek(begin))


def _order(pile: Sandpile, progress: Progress) -> _Answer:
    return _digits(pile.order(progress=progress))


def _size(pile: Sandpile, progress: Progress) -> _Answer:
    return _digits(group_size(pile.board, progress=progress))


def _factors(pile: Sandpile, progress: Progress) -> _Answer:
    factors = invariant_factors(pile.board, progress=progress)
    repeats = Counter(factors).items()
    lines = [decimal(factor) + f" ({times} times)" * (times > 1) for factor, times in repeats]
    return "\n".join(lines) or "None: the group has one pile.", f"{len(factors):,} above 1"


def _digits(number: int) -> _Answer:
    digits = decimal(number)
    return digits, counted(len(digits), "digit")
