"""The rows of the worksheet dialog that say how its list was read: its header and its columns."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from core.puzzle.formats import PairList
from gui.widgets.layouts import column, filled, row


class ListFields(QWidget):
    """It shows only for a list that was opened or pasted, and its columns only if they are many."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.header = QCheckBox("The first row is a &header")
        self.header.clicked.connect(self.changed)
        self.columns = QComboBox(), QComboBox()
        for box, name in zip(self.columns, ("questions", "answers"), strict=True):
            box.setAccessibleName(f"Column of the {name}")
            box.setToolTip(box.accessibleName())
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(self._choose)
        filled(self, column(self.header, row(*self.columns)))
        self._used, self._chosen = (0, 1), dict[str, str]()

    @property
    def way(self) -> dict[str, Any]:
        """The keywords for `parse_pairs`."""
        return {"header": self.header.isChecked(), **self._chosen}

    def display(self, listed: PairList, *, is_new: bool) -> None:
        self._used, self._chosen = listed.used, {} if is_new else self._chosen
        self.setVisible(bool(listed.data))
        self.header.setChecked(listed.header)
        for box, used in zip(self.columns, listed.used, strict=True):
            box.clear()
            for position, name in listed.columns:
                box.addItem(name, position)
            box.setCurrentIndex(box.findData(used))
            box.setVisible(len(listed.columns) > 2)

    def _choose(self) -> None:
        first, second = (box.currentData() for box in self.columns)
        if first == second:  # taking the other's column swaps the two
            second, first = self._used
        self._chosen = {"columns": f"{first + 1},{second + 1}"}
        self.changed.emit()
