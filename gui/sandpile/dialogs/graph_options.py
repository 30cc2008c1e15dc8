"""Asks how to read a graph file: its sinks, its direction and its counts."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from core.sandpile.boards import Vertex
from core.text import Table
from gui.widgets.dialog import FormDialog
from gui.widgets.makers import plain_label

_DIRECTIONS = {None: "As the file has them", False: "Both ways", True: "From the first vertex"}


class GraphOptionsDialog(FormDialog):
    chosen = Signal(object)  # options for `parse_pile`

    def __init__(
        self, parent: QWidget, options: Mapping[str, Any], sinks: Sequence[Vertex]
    ) -> None:
        super().__init__(parent, "Sinks and Direction", "Read Again")
        self.sinks = QLineEdit(", ".join(map(_typed, options.get("sinks") or sinks)))
        self.sinks.setPlaceholderText("Let Sandsaw choose")
        self.sinks.selectAll()
        self.direction = QComboBox()
        self.direction.addItems(list(_DIRECTIONS.values()))
        self.direction.setCurrentText(_DIRECTIONS[options.get("directed")])
        format = options.get("format")
        self._format = "graph" if format in (None, "unweighted") else format
        self.unweighted = QCheckBox("Count each listed edge &once, whatever its weight")
        self.unweighted.setChecked(format == "unweighted")
        form = QFormLayout(verticalSpacing=10)
        form.addRow("&Sinks:", self.sinks)
        form.addRow("", plain_label("Names of vertices, with commas between them", muted=True))
        form.addRow("&Edges run:", self.direction)
        form.addRow(self.unweighted)
        self.fill(form)

    def accept(self) -> None:
        options = {
            "sinks": _names_in(self.sinks.text()) or None,
            "directed": list(_DIRECTIONS)[self.direction.currentIndex()],
            "format": "unweighted" if self.unweighted.isChecked() else self._format,
        }
        super().accept()
        self.chosen.emit(options)


def _names_in(line: str) -> list[str]:
    """Those of a typed list such as `a, (0, 1), "b, c"`."""
    return list(filter(None, Table("", ",").split(line)))


def _typed(vertex: Vertex) -> str:
    name = str(vertex)
    return name if _names_in(name) == [name] else '"{}"'.format(name.replace('"', '""'))
