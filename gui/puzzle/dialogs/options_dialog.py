"""Asks how a set is to be read and solved."""

import math
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.words import counted
from core.puzzle.assembly import halves_on_offer
from core.puzzle.formats import Document
from core.puzzle.model import CASE, SIGN, check_halves, rectangles
from gui.puzzle.dialogs.reading_fields import ReadingFields
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import CountBox, Remark, choice_box
from gui.widgets.layouts import row
from gui.widgets.makers import plain_label

_A_DAY = 86_400
_NAMED = ","
_RULES = {
    "Equal IDs": "",
    "Halves by name: owl/head and owl/tail": _NAMED,
    "Halves by sign: 1 and -1": SIGN,
    "Halves by case: A and a": CASE,
}


class OptionsDialog(FormDialog):
    chosen = Signal(object, object)  # the document with its new options; changes to the reading

    def __init__(
        self,
        parent: QWidget,
        document: Document,
        reading: ReadingFields,
        size: tuple[int, int] | None,
        *,
        ask_size: bool = False,
    ) -> None:
        super().__init__(parent, "Assembly Options", "Assemble")
        self._document, self.reading = document, reading
        self.turning = QCheckBox("Pieces may be &turned")
        self.turning.setChecked(document.rotate)
        self.joining = choice_box("Sides join", _RULES)
        self.names = QLineEdit(placeholderText="head,tail")
        self.names.setToolTip("With head,tail the side owl/head joins owl/tail")
        offer, rule = halves_on_offer(document), document.pieces.halves
        self.joining.setCurrentIndex(self.joining.findData(_NAMED if "," in rule else rule))
        self.names.setText(next((r for r in (rule, offer and offer.rule) if r and "," in r), ""))
        self.problem = Remark()
        self.sized = QCheckBox("The board has a given &size")
        self.sized.setChecked(ask_size or document.size is not None)
        width, height = size or rectangles(len(document.pieces))[-1]
        self.columns = CountBox("Columns", width, 1, MAX_PIECES)
        self.rows = CountBox("Rows", height, 1, MAX_PIECES)
        self.seconds = CountBox("Time limit", math.ceil(document.time_limit or 0), 0, _A_DAY)
        self.seconds.setSuffix(" s")
        self.seconds.setSpecialValueText("None")
        self._count = plain_label(muted=True)
        self._lay_out()
        self.joining.currentIndexChanged.connect(self._refresh)
        self.sized.toggled.connect(self._refresh)
        self.columns.valueChanged.connect(self._refresh)
        self.rows.valueChanged.connect(self._refresh)
        self._refresh()

    def accept(self) -> None:
        size = (self.columns.count, self.rows.count) if self.sized.isChecked() else None
        seconds = self.seconds.count or None
        rotate, changes = self.turning.isChecked(), self.reading.changes()
        rule = self.joining.currentData()
        try:
            if rule == _NAMED:
                check_halves(rule := self.names.text().strip())
            document = self._document.with_halves(rule)
        except SandsawError as error:
            self.problem.complain(error)
            return
        options = replace(document, rotate=rotate, size=size, time_limit=seconds)
        super().accept()
        self.chosen.emit(options, changes)

    def _lay_out(self) -> None:
        size = row(self.columns, plain_label("×"), self.rows, grow=[self.columns, self.rows])
        form = QFormLayout(verticalSpacing=10)
        self.reading.add_to(form)
        form.addRow("Sides &join:", self.joining)
        form.addRow("The two &halves:", self.names)
        for field in (self.joining, self.names):
            form.setRowVisible(field, not (self._document.picture or self._document.pieces.pairs))
        form.addRow(self.turning)
        form.addRow(self.sized)
        form.addRow("Columns × rows:", size)
        form.addRow("", self._count)
        form.addRow("Time &limit of a search:", self.seconds)
        if self._document.picture is not None:
            form.addRow(plain_label("A picture fixes the size and the turning.", muted=True))
            self.turning.setEnabled(False)
            self.sized.setEnabled(False)
        self.fill(form, self.problem)

    def _refresh(self) -> None:
        self.names.setEnabled(self.joining.currentData() == _NAMED)
        for widget in (self.columns, self.rows, self._count):
            widget.setEnabled(self.sized.isChecked() and self._document.picture is None)
        places = self.columns.count * self.rows.count
        pieces = len(self._document.pieces)
        self._count.setText(f"{counted(places, 'place')} for {counted(pieces, 'piece')}")
