"""Asks for a vertex's new name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.errors import SandsawError
from core.sandpile.boards import Vertex, name_text
from core.sandpile.model import Graph
from core.sandpile.workspace import checked_name
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import Remark


class RenameDialog(FormDialog):
    renamed = Signal(str)

    def __init__(self, parent: QWidget, graph: Graph, vertex: Vertex) -> None:
        super().__init__(parent, "Rename Vertex", "Rename")
        self._graph, self._vertex = graph, vertex
        self.name, self.remark = QLineEdit(name_text(vertex)), Remark()
        self.name.setAccessibleName("Name")
        self.name.setMinimumWidth(280)
        self.name.selectAll()
        self.fill(self.name, self.remark)

    def accept(self) -> None:
        try:
            name = checked_name(self._graph, self._vertex, self.name.text())
        except SandsawError as error:
            self.remark.complain(error)
            return
        if name != self._vertex:
            self.renamed.emit(self.name.text())
        super().accept()
