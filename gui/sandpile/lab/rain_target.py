"""Where the rain falls: at random from a seed, on a grid's (x, y), or on a vertex by name."""

from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.boards.names import VertexFinder, spellings
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.rain.drops import Place, checked_target
from core.sandpile.workspace.recipes import middle
from core.text.lines import quoted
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
        self.column, self.row = (CountBox(name, 0, 0, MAX_SIDE - 1) for name in "xy")
        for box in (self.column, self.row):
            box.setPrefix(f"{box.accessibleName()} ")
        self.vertex = QLineEdit(placeholderText="Its name")
        self.vertex.setAccessibleName("Name of the vertex")
        fields = self._seed_label, self.seed, self.column, self.row, self.vertex
        filled(self, row(self.where, *fields, grow=[self.where, self.vertex]))
        self.where.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def show_for(self, board: AnyBoard) -> None:
        before, self._board = self._board, board
        if board != before:
            self._refresh()

    def cell(self) -> Place | None:
        board, name = self._board, self.vertex.text().strip()
        if not self.where.currentData():
            return None
        if isinstance(board, Board):
            return checked_target((self.column.count, self.row.count), board)
        number = VertexFinder(board.data.names).by_cell(name)
        if number is None or board.is_sink(number, 0):
            raise SandsawError(f"The graph has no vertex {quoted(name)} that holds sand.")
        return number, 0

    def _refresh(self) -> None:
        board, on_one = self._board, self.where.currentData()
        self.where.setItemText(1, f"On one {cell_noun(board)}")
        if on_one:
            x, y = middle(board)
            if isinstance(board, Board):
                self.column.setValue(x)
                self.row.setValue(y)
            else:
                self.vertex.setText(spellings([board.vertices[x]])[0])
        for box in (self.column, self.row):
            box.setVisible(on_one and isinstance(board, Board))
        self.vertex.setVisible(on_one and not isinstance(board, Board))
        for widget in (self._seed_label, self.seed):
            widget.setVisible(not on_one)
