"""A cell by its (x, y), or a vertex by its name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.sandpile.boards import VertexFinder, spellings
from core.sandpile.model import AnyBoard
from core.text import quoted
from gui.platform.entries import keep_entries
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
        self._board, address = board, board.address(board.middle())
        if board.is_named:
            self.vertex.setText(spellings([address])[0])
        else:
            self.column.setValue(address[0])
            self.row.setValue(address[1])
        for field in (self.column, self.row, self.vertex):
            field.setHidden(board.is_named != (field is self.vertex))

    def cell(self) -> int:
        board, name = self._board, self.vertex.text().strip()
        if not board.is_named:
            return board.number((self.column.count, self.row.count))
        number = VertexFinder([*map(board.address, range(board.size))]).by_cell(name)
        if number is None:
            raise SandsawError(f"The graph has no vertex {quoted(name)} that holds sand.")
        return number


class DropDialog(FormDialog):
    chosen = Signal(int)

    def __init__(self, parent: QWidget, board: AnyBoard) -> None:
        super().__init__(parent, "Drop At", "Drop")
        self._board, self.place, self.remark = board, PlaceFields(board), Remark(lines=2)
        self.fill(self.place, self.remark)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 50)
        fields = {name: getattr(self.place, name) for name in ("column", "row", "vertex")}
        keep_entries(self, "drop-at", fields)
        self.place.changed.connect(self._refresh)
        self.accepted.connect(lambda: self.chosen.emit(self.place.cell()))
        self._refresh()
        if self.remark.is_error:  # the last place was on another board
            self.place.show_for(board)
        first = self.place.vertex if board.is_named else self.place.column
        first.setFocus()
        first.selectAll()

    def _refresh(self) -> None:
        try:
            self.place.cell()
        except SandsawError as error:
            self.remark.complain(error)
        else:
            self.remark.inform(f"The centre is {self._board.cell_name(self._board.middle())}.")
        self.accept_button.setEnabled(not self.remark.is_error)
