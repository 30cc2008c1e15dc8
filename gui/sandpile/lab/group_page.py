"""The lab's page on the sandpile group."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.base.progress import Progress
from core.base.words import counted
from core.sandpile import algebra, chips
from core.sandpile.algebra import (
    MAX_FACTOR_CELLS,
    MAX_GROUP_CELLS,
    decimal,
    group_size,
    invariant_factors,
    is_quick,
    written,
)
from core.sandpile.model import AnyBoard
from core.sandpile.piles import Sandpile
from core.sandpile.workspace import Change
from core.session import LatestJob
from gui.sandpile.control.stage import Stage
from gui.sandpile.lab.answer import Answer, Found
from gui.sandpile.lab.members import MemberTable
from gui.widgets.fields import CountBox, Remark, push_button
from gui.widgets.layouts import row
from gui.widgets.makers import heading, plain_label

_CALM_MS = 150
_MOST_COPIES = 10**15
_SHORT_DIGITS = 12
_MOST_UNASKED_CELLS, _MOST_UNASKED_PILES = 64, 50_000
_RECURRENT = "Recurrent: adding grains can lead to it from every pile, so it is in the group."
_TRANSIENT = "Not recurrent: from some piles no added grains lead to it, so it is not in the group."


class GroupPage(QWidget):
    def __init__(self, stage: Stage, burn: QAction, operations: list[QAction]) -> None:
        super().__init__()
        self._session = stage.session
        self._pile = self._finished_pile()  # what the answers are about
        tip = "The group as a product of cyclic groups"
        self.structure = Answer(
            stage, "Structure", tip, _structure, MAX_GROUP_CELLS, most_lines=6, size=1.35
        )
        tip = "How many recurrent piles there are"
        self.group_size = Answer(stage, "Size", tip, _size, MAX_GROUP_CELLS)
        tip = "The fewest copies that add up to the identity"
        self.order = Answer(stage, "Order", tip, _order, MAX_GROUP_CELLS, most_lines=2)
        self.members = MemberTable(stage.session)
        tip = "Each recurrent pile is a sum of their multiples in just one way"
        self.generators = Answer(stage, "Generators", tip, _generators, algebra.MAX_GENERATOR_CELLS)
        tip = "Each row is what one toppling takes from each cell"
        self.laplacian = Answer(
            stage, "Laplacian", tip, _laplacian, chips.MAX_WRITTEN_CELLS, most_lines=7
        )
        tip = "Over every cell of every recurrent pile"
        self.mean = Answer(stage, "Mean height", tip, _mean_height, algebra.MAX_LISTED_CELLS)
        self._tables = self.generators, self.laplacian
        for answer in self._tables:
            answer.text.keep_columns()
        self._of_board = self.structure, self.group_size, *self._tables, self.mean
        self.verdict = Remark(lines=2)
        self.copies = CountBox("Number of copies", 2, 0, _MOST_COPIES)
        self.multiply_button = push_button(
            "Multiply", self._multiply, tip="Add up this many copies of the pile"
        )
        self._testing = LatestJob(stage.session.runner, self.verdict.complain)
        self._timer = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._timer.timeout.connect(self._catch_up)
        self._lay_out(burn, operations)
        self._session.done.connect(lambda _: self._note_change())

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._testing.cancel()
        for answer in (*self._of_board, self.order):
            answer.pause()

    def _lay_out(self, burn: QAction, operations: list[QAction]) -> None:
        column = QVBoxLayout(self)
        column.addWidget(heading("Replace the pile by"))
        column.addLayout(row(*(push_button(each.iconText(), each.trigger) for each in operations)))
        times = row(plain_label("Itself ×"), self.copies, self.multiply_button, grow=[self.copies])
        column.addLayout(times)
        column.addSpacing(8)
        column.addWidget(heading("The group of this board"))
        column.addWidget(self.structure)
        column.addWidget(self.group_size)
        column.addSpacing(8)
        column.addWidget(heading("This pile"))
        column.addWidget(self.verdict)
        tip = "It ends on the spanning tree that the fire took"
        column.addWidget(push_button("Play the Burning Test", burn.trigger, icon="play", tip=tip))
        column.addWidget(self.order)
        column.addSpacing(8)
        column.addWidget(heading("Inside the group"))
        for part in (self.members, *self._tables, self.mean):
            column.addWidget(part)
        column.addStretch(1)

    def _finished_pile(self) -> Sandpile | None:
        pile = self._session.table.shown
        return pile if isinstance(pile, Sandpile) else None

    def _note_change(self) -> None:
        before, self._pile = self._pile, self._finished_pile()
        if self._pile is before:
            return
        if self._pile is None or before is None or self._pile.board != before.board:
            self.members.show_board(None)
            for answer in self._of_board:
                answer.forget()
        self.order.forget()
        self._testing.cancel()
        if self.isVisible():
            self.verdict.wait()
            self._timer.start()
        else:
            self.verdict.inform("")

    def _catch_up(self) -> None:
        if (pile := self._pile) is None:
            self.verdict.inform("The graph has a group once every vertex can reach a sink.")
            return
        quick = is_quick(pile.board)
        # Only a graph can be sparse enough for the higher limit.
        self.structure.most_cells = MAX_GROUP_CELLS if pile.board.is_named else MAX_FACTOR_CELLS

        def judge(recurrent: bool) -> None:
            self.verdict.inform(_RECURRENT if recurrent else _TRANSIENT)
            for answer in (self.structure, self.group_size):
                answer.prepare(pile, unasked=quick)
            self.members.show_board(pile.board)
            for answer in self._tables:
                answer.prepare(pile, unasked=pile.board.cell_count <= _MOST_UNASKED_CELLS)
            self.mean.prepare(pile, unasked=_has_few_piles(pile.board))
            if recurrent:
                self.order.prepare(pile, unasked=quick)
            else:
                self.order.explain("Only a recurrent pile has one.")

        self.verdict.wait()
        self._testing.start(lambda progress: pile.is_recurrent(progress=progress), judge)

    def _multiply(self) -> None:
        copies = self.copies.count
        self._session.do(
            Change("Multiplying", lambda pile, tell: Sandpile(pile).times(copies, progress=tell))
        )


def _structure(pile: Sandpile, progress: Progress) -> Found:
    factors = invariant_factors(pile.board, progress=progress)
    gist = counted(len(factors), "invariant factor")
    return Found(written(factors), gist, {"List": f"[{', '.join(map(decimal, factors))}]"})


def _generators(pile: Sandpile, progress: Progress) -> Found:
    generators = chips.group_generators(pile.board, progress=progress)
    return _table(partial(chips.generators_text, pile.board, generators))


def _laplacian(pile: Sandpile, progress: Progress) -> Found:
    return _table(partial(chips.laplacian_text, pile.board))


def _table(write: Callable[[str], str]) -> Found:
    notations = {name: write(name) for name in chips.NOTATIONS}
    return Found(notations["Text"], "", notations)


def _has_few_piles(board: AnyBoard) -> bool:
    """Whether even its stable ones are few."""
    is_small = board.cell_count <= _MOST_UNASKED_CELLS
    return is_small and board.links.thresholds.prod(dtype=float) <= _MOST_UNASKED_PILES


def _mean_height(pile: Sandpile, progress: Progress) -> Found:
    mean = chips.mean_height(pile.board, progress)
    latex = rf"\frac{{{mean.numerator}}}{{{mean.denominator}}}"
    notations = {"Text": str(mean), "LaTeX": latex, "Sage": f"QQ('{mean}')"}
    return Found(str(mean), f"about {float(mean):.4f}", notations)


def _size(pile: Sandpile, progress: Progress) -> Found:
    return _number(group_size(pile.board, progress=progress))


def _order(pile: Sandpile, progress: Progress) -> Found:
    return _number(pile.order(progress=progress))


def _number(number: int) -> Found:
    digits = decimal(number)
    return Found(digits, counted(len(digits), "digit") if len(digits) > _SHORT_DIGITS else "")
