"""Add two piles: A + B = C, where C follows every edit."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy, QWidget

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model import Board
from core.sandpile.piles import Sand, Sandpile, sum_of
from core.sandpile.workspace import Change, PileSession, Start, State, sand_on
from core.session import LatestJob
from core.session.keeping import WorkLine
from gui.sandpile.dialogs.operand import Operand
from gui.sandpile.dialogs.pile_card import PileCard
from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import Look
from gui.sandpile.view.slices import SliceBar
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import push_button
from gui.widgets.layouts import filled, row
from gui.widgets.makers import make_action, plain_label

_TABLE, _EMPTY, _INVERSE = "The Table", "Empty", "Inverse of A"
_IDENTITY, _SMALL = "Identity", "3×3"
_SMALL_A, _SMALL_B = "130/121/322", "102/213/011"
_MOST_COMPARED = 10_000  # cells, up to which a typed pile is recognised as the identity
_ON_A_BOARD: dict[str, Start] = {
    _EMPTY: "empty",
    "Full": "full",
    _IDENTITY: "identity",
    "Random": "random",
    "Random Recurrent": "recurrent",
}


class Operands(NamedTuple):
    """A and B as they were left. `first` is None if A was just the pile on the table."""

    first: Sand | None
    second: Sand
    tables: list[State]  # what the table showed then, and with their sum on it


class AddDialog(FormDialog):
    ordered = Signal(Change)
    left = Signal(object)  # its `Operands`

    def __init__(
        self, parent: QWidget, session: PileSession, look: Look, last: Operands | None = None
    ) -> None:
        """The `last` ones come back while the table is unchanged, so a typo can be mended."""
        super().__init__(parent, "Add Two Piles", "Put the Sum on the Table")
        self._session, self._tables, pile = session, [session.state], session.pile
        self._is_open = True
        start = table = Sand(pile.raw_heights, pile.board)
        other = Sand(np.zeros_like(pile.raw_heights), pile.board)
        if last and session.is_idle and any(session.state is each for each in last.tables):
            start, other = last.first or table, last.second
        boards: dict[tuple[int, ...], Board] = {}
        self.first = Operand("A", start, look, session.runner, boards)
        self.second = Operand("B", other, look, session.runner, boards)
        self.first.partner, self.second.partner = self.second, self.first
        self.first.preset = _TABLE if start is table else None
        self.second.preset = None if other.raw_heights.any() else _EMPTY
        self._hint = plain_label(muted=True)
        self.small_button = push_button("Start with &3×3", self._start_small)
        self.before_toppling = QCheckBox("&Before toppling")
        self.before_toppling.toggled.connect(self._show_total)
        self.total = PileCard("C", start, look, self.before_toppling)
        self._sum: Sand | None = None
        self._settled: Sand | None = None
        self._notices: tuple[str, ...] = ()
        self._job = LatestJob(session.runner, self.total.blank)
        self._offer_presets()
        self._lay_out()
        self.first.changed.connect(self._follow_first)
        self.second.changed.connect(self._add)
        self.accepted.connect(self._order)
        self.finished.connect(self._stop_work)
        # Enter alone starts the next row.
        self.addAction(make_action(self, "Accept", self.accept_button.click, "Ctrl+Return"))
        self.accept_button.setToolTip("Ctrl+Enter")
        self._add()
        if not session.is_idle:
            self._use(self.first, _TABLE)

    def _offer_presets(self) -> None:
        for operand, more in ((self.first, []), (self.second, [_INVERSE])):
            for preset in (_TABLE, *_ON_A_BOARD, *more):
                operand.menu.addAction(
                    make_action(self, preset, partial(self._use, operand, preset))
                )

    def _lay_out(self) -> None:
        a, b, c = self.first, self.second, self.total
        body = filled(QWidget(), row(a, _sign("+"), b, _sign("="), c, grow=[a, b, c]))
        self.slices = SliceBar(a.grid)
        for card in (a, b, c):
            card.grid.laid_out.connect(partial(self._share_slice, card.grid))
        head = filled(QWidget(), row(self._hint, self.small_button, grow=[self._hint]))
        self.fill(head, body, self.slices)
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.resize(940, 560)
        self.first.text.setFocus()
        self.first.text.selectAll()
        self.setTabOrder(self.first.text, self.second.text)

    def _share_slice(self, leader: Grid) -> None:
        layer, layers = leader.surface.layer, leader.surface.layers
        for card in (self.first, self.second, self.total):
            if card.grid.surface.layers == layers and card.grid.surface.layer != layer:
                card.grid.lay_out(layer)

    def _use(self, operand: Operand, preset: str) -> None:
        # B takes the board of A. So does A, unless B was made by hand.
        by_hand = operand is self.first and self.second.preset in (None, _TABLE)
        board = (self.second if by_hand else self.first).board
        if preset == _TABLE:  # as it will be once the grains that are on their way have landed
            operand.wait_for(preset)
            self._session.with_pile(partial(self._take_table, operand))
        elif preset == _INVERSE:
            operand.fill(preset, partial(_inverse, self.first.sand))
        else:
            operand.fill(preset, partial(sand_on, board, _ON_A_BOARD[preset]))

    def _start_small(self) -> None:
        self.second.fill(_SMALL, lambda _: Sandpile(_SMALL_B))
        self.first.fill(_SMALL, lambda _: Sandpile(_SMALL_A))

    def _take_table(self, operand: Operand, pile: Sand) -> None:
        if self._is_open and operand.preset == _TABLE:
            self._tables = [self._session.state]
            operand.fill(_TABLE, lambda _: pile)

    def _follow_first(self) -> None:
        second, preset = self.second, self.second.preset
        outgrown = preset in _ON_A_BOARD and (second.board != self.first.board or not second.sand)
        if preset and self.first.sand is not None and (outgrown or preset == _INVERSE):
            self._use(second, preset)
        else:
            self._add()

    def _add(self) -> None:
        board = self.first.board
        lines = "lines of vertex,grains" if board.is_named else "rows of digits"
        self._hint.setText(
            f"Type {lines}, or click a {board.noun} to raise it and right-click to lower it."
        )
        self._job.cancel()
        self._sum = self._settled = None
        self.accept_button.setEnabled(False)
        first, second = self.first.sand, self.second.sand
        if first is not None and second is not None:
            self._job.start(lambda _: sum_of(first, second), self._take_sum)
            self.total.remark.wait()
        elif self.first.is_coming or self.second.is_coming:
            self.total.remark.wait()
        else:
            self.total.blank(f"There is no sum until {'B' if first else 'A'} is put right.")

    def _take_sum(self, total: Sand) -> None:
        first, second = ((each.sand, each.preset) for each in (self.first, self.second))

        def settle(progress: Progress) -> tuple[Sandpile, tuple[str, ...]]:
            pile = Sandpile(total, progress=progress)
            for name, (sand, _), other in (("A", first, second), ("B", second, first)):
                if _is_identity(*other) and pile != Sandpile(sand, progress=progress):
                    return pile, (f"{name} is not recurrent, so adding the identity changes it.",)
            return pile, ()

        self._sum = total
        self.accept_button.setEnabled(True)
        self._job.start(settle, self._take_settled)
        self._show_total()

    def _take_settled(self, found: tuple[Sand, tuple[str, ...]]) -> None:
        self._settled, self._notices = found
        self._show_total()

    def _show_total(self) -> None:
        if self._sum is not None and self.before_toppling.isChecked():
            self.total.display(self._sum)
        elif self._settled is not None:
            self.total.display(self._settled, self._notices)

    def _stop_work(self) -> None:
        self._is_open = False
        for job in (self._job, self.first.job, self.second.job):
            job.cancel()
        if self.first.sand is not None and self.second.sand is not None:
            first = None if self.first.preset == _TABLE else self.first.sand
            self.left.emit(Operands(first, self.second.sand, self._tables))

    def _order(self) -> None:
        if (sand := self._sum) is not None:
            session, tables = self._session, self._tables
            self.ordered.emit(Change("Adding", lambda *_: sand, WorkLine(), promise=lambda: sand))
            session.when_done(lambda: tables.append(session.state))


def _is_identity(sand: Sand | None, preset: str | None) -> bool:
    if sand is None or sand.board.size > _MOST_COMPARED:
        return preset == _IDENTITY
    return np.array_equal(sand.raw_heights, Sandpile.identity(board=sand.board).raw_heights)


def _inverse(sand: Sand | None, progress: Progress) -> Sandpile:
    if sand is None:
        raise SandsawError("A is not ready, so it has no inverse yet.")
    return Sandpile(sand, progress=progress).inverse(progress=progress)


def _sign(text: str) -> QLabel:
    label = plain_label(text, muted=True)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * 2.2)
    label.setFont(font)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    label.setContentsMargins(0, 0, 0, 150)  # level with the grids, which lie above the text
    return label
