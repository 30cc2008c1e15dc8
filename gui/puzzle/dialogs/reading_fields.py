"""The rows of the options that say how a file is read: which list, side order and border."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout

from core.base.errors import Alternative
from core.puzzle.formats import ALL_ORDERS, NO_BORDER, spelled

_JUDGED = "Tell from the pieces"
_NO_ID = "None"


class ReadingFields:
    """`way` holds the present choices; `order` and `border` say whether those rows apply."""

    def __init__(
        self, way: Mapping[str, Any], others: Sequence[Alternative], *, order: bool, border: bool
    ) -> None:
        self._way, self._has_order, self._has_border = way, order, border
        self.list, self.order, self.border = QComboBox(), QComboBox(), QComboBox(editable=True)
        self.list.addItem("As it is now", way.get("format"))
        for other in others:
            if other.option == "format":
                self.list.addItem(other.label, other.value)
        self.order.addItem(_JUDGED)
        for letters in ALL_ORDERS:
            self.order.addItem(spelled(letters), letters)
        self.order.setCurrentIndex(max(self.order.findData(way.get("side_order")), 0))
        self.border.addItems([_JUDGED, _NO_ID, "0"])
        # Or typing the ID T would choose the first entry.
        self.border.setCompleter(None)  # type: ignore[arg-type]
        self.border.setToolTip("Type the ID that stands for the border. None makes 0 a label.")
        named = way.get("border") or _JUDGED
        self.border.setCurrentText(_NO_ID if named == NO_BORDER else named)

    def add_to(self, form: QFormLayout) -> None:
        """Adds the rows that apply to this file."""
        if self.list.count() > 1:
            form.addRow("&Read:", self.list)
        if self._has_order:
            form.addRow("Side &order:", self.order)
        if self._has_border:
            form.addRow("&Border ID:", self.border)

    def changes(self) -> dict[str, str | None]:
        """The keywords for `parse_pieces` that differ from those of the present reading."""
        typed = self.border.currentText().strip()
        chosen = {
            "format": self.list.currentData(),
            "side_order": self.order.currentData(),
            "border": {_JUDGED: None, "": None, _NO_ID: NO_BORDER}.get(typed, typed),
        }
        return {key: value for key, value in chosen.items() if value != self._way.get(key)}
