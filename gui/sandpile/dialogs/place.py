"""A cell by its (x, y), or a vertex by its name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.boards.names import VertexFinder, spellings
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.checks import checked_place
from core.sandpile.workspace.recipes import middle
from core.text.lines import quoted
from gui.platform.entries import keep_entries
from gui.sandpile.view.tiling import Cell
from gui.sandpile.view.words import cell_name
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import CountBox, Remark
from gui.widgets.layouts import filled, row


class PlaceFields(QWidget):
    changed = Signal()

    def __init__(self, board: AnyBoard) -> None:
        super().__init__()
        self.column, self.row = (CountBox(name, 0, 0, MAX_SIDE - 1) for name in "xy")
        for box in (self.column, self.row):
            box.setPrefix(f"{box.accessibleName()} ")
            box.valueChanged.connect(self.changed)
        self.vertex = QLineEdit(placeholderText="Its name")
        self.vertex.setAccessibleName("Name of the vertex")
        self.vertex.textChanged.connect(self.changed)
        filled(self, row(self.column, self.row, self.vertex))
        self.show_for(board)

    def show_for(self, board: AnyBoard) -> None:
        """It starts at the middle."""
        self._board, (x, y) = board, middle(board)
        if isinstance(board, Board):
            self.column.setValue(x)
            self.row.setValue(y)
        else:
            self.vertex.setText(spellings([board.data.names[x]])[0])
        for field in (self.column, self.row, self.vertex):
            field.setHidden(isinstance(board, Board) == (field is self.vertex))

    def cell(self) -> Cell:
        board, name = self._board, self.vertex.text().strip()
        if isinstance(board, Board):
            return checked_place(self.column.count, self.row.count, board.width, board.height)
        number = VertexFinder(board.data.names).by_cell(name)
        if number is None or board.is_sink(number, 0):
            raise SandsawError(f"The graph has no vertex {quoted(name)} that holds sand.")
        return number, 0


class DropDialog(FormDialog):
    chosen = Signal(int, int)

    def __init__(self, parent: QWidget, board: AnyBoard) -> None:
        super().__init__(parent, "Drop At", "Drop")
        self._board, self.place, self.remark = board, PlaceFields(board), Remark(lines=2)
        self.fill(self.place, self.remark)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 50)
        keep_entries(
            self,
            "drop-at",
            {name: getattr(self.place, name) for name in ("column", "row", "vertex")},
        )
        self.place.changed.connect(self._refresh)
        self.accepted.connect(lambda: self.chosen.emit(*self.place.cell()))
        self._refresh()
        if self.remark.is_error:  # the last place was on another board
            self.place.show_for(board)
        first = self.place.column if isinstance(board, Board) else self.place.vertex
        first.setFocus()
        first.selectAll()

    def _refresh(self) -> None:
        try:
            self.place.cell()
        except SandsawError as error:
            self.remark.complain(error)
        else:
            self.remark.inform(f"The centre is {cell_name(self._board, middle(self._board))}.")
        self.accept_button.setEnabled(not self.remark.is_error)
