"""Where the rain falls: at random from a seed, or on one place."""

from PySide6.QtWidgets import QWidget

from core.sandpile.model import AnyBoard
from core.sandpile.rain import Drops
from gui.sandpile.dialogs.place import PlaceFields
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

    def cell(self) -> int | None:
        if not self.where.currentData():
            return None
        return Drops(self._board, 0, self.place.cell()).at  # which refuses a sink

    def _refresh(self) -> None:
        on_one = self.where.currentData()
        self.where.setItemText(1, f"On one {self._board.noun}")
        if on_one:
            self.place.show_for(self._board)
        self.place.setVisible(on_one)
        for widget in (self._seed_label, self.seed):
            widget.setVisible(not on_one)
