"""Where the rain falls: at random from a seed, or on one place."""

from PySide6.QtWidgets import QWidget

from core.sandpile.model.board import AnyBoard
from core.sandpile.rain.drops import Place, checked_target
from gui.sandpile.dialogs.place import PlaceFields
from gui.sandpile.view.words import cell_noun
from gui.widgets.fields import MOST_SEED, CountBox, choice_box
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label


class RainTarget(QWidget):
    def __init__(self, board: AnyBoard) -> None:
        super().__init__()
        self._board = board
        self.where = choice_box("Where the rain falls", {"At random": False, "On one cell": True})
        self._seed_label, self.seed = plain_label("Seed"), CountBox("Seed", 0, 0, MOST_SEED)
        self.place = PlaceFields(board)
        filled(self, row(self.where, self._seed_label, self.seed, self.place, grow=[self.where]))
        self.where.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def show_for(self, board: AnyBoard) -> None:
        before, self._board = self._board, board
        if board != before:
            self._refresh()

    def cell(self) -> Place | None:
        return checked_target(self.place.cell(), self._board) if self.where.currentData() else None

    def _refresh(self) -> None:
        on_one = self.where.currentData()
        self.where.setItemText(1, f"On one {cell_noun(self._board)}")
        if on_one:
            self.place.show_for(self._board)
        self.place.setVisible(on_one)
        for widget in (self._seed_label, self.seed):
            widget.setVisible(not on_one)
