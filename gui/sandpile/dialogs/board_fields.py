"""The size and the options of a new board. Only those of the chosen kind show."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from core.base.words import sentence
from core.sandpile.boards.named import NAMED_BOARDS
from core.sandpile.model.board import OUTLINES, AnyBoard, Board
from core.sandpile.workspace.plans import Count, GridPlan, NamedPlan, Plan, SamePlan
from gui.sandpile.dialogs.board_picker import GRIDS
from gui.sandpile.view.words import cells_words
from gui.widgets.fields import MOST_TYPED, CountBox, choice_box
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label

_USUAL_SIDE = 21


class BoardFields(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout, present: AnyBoard) -> None:
        super().__init__(form)
        self._form, self._present = form, present
        height, width = present.shape if isinstance(present, Board) else (_USUAL_SIDE, _USUAL_SIDE)
        self.columns = CountBox("Width", width, 1, MOST_TYPED)
        self.rows = CountBox("Height", height, 1, MOST_TYPED)
        self.outline = choice_box("Outline", {name.title(): name for name in OUTLINES})
        self.wrap = QCheckBox("&Wrap into a torus")
        self.sizes = {
            name: CountBox(sentence(board.counts), board.default, 0, MOST_TYPED)
            for name, board in NAMED_BOARDS.items()
        }
        self.count = plain_label(muted=True)
        sides = row(self.columns, plain_label("×"), self.rows, grow=[self.columns, self.rows])
        self._sides = filled(QWidget(), sides)
        self._sides.setFocusProxy(self.columns)
        form.addRow("Si&ze:", self._sides)
        for name, box in self.sizes.items():
            box.setSuffix(f" {NAMED_BOARDS[name].counts}")
            form.addRow("Si&ze:", box)
        form.addRow("", self.count)
        form.addRow("&Outline:", self.outline)
        form.addRow("", self.wrap)
        for box in (self.columns, self.rows, *self.sizes.values()):
            box.valueChanged.connect(self.changed)
        self.outline.currentIndexChanged.connect(self.changed)
        self.wrap.toggled.connect(self.changed)

    @property
    def by_name(self) -> dict[str, QWidget]:
        sides = {"width": self.columns, "height": self.rows}
        return {**sides, "outline": self.outline, "wrap": self.wrap, **self.sizes}

    def plan(self, kind: str) -> Plan:
        if kind in GRIDS:
            options = GRIDS[kind], self.wrap.isChecked(), self.outline.currentData()
            return GridPlan(self.columns.count, self.rows.count, *options)
        if kind in self.sizes:
            return NamedPlan(kind, self.sizes[kind].count)
        return SamePlan(self._present)

    def show_for(self, kind: str | None) -> None:
        for field in (self._sides, self.outline, self.wrap):
            self._form.setRowVisible(field, kind in GRIDS)
        for name, box in self.sizes.items():
            self._form.setRowVisible(box, kind == name)
        self._form.setRowVisible(self.count, kind is not None)

    def show_count(self, count: Count, like: AnyBoard) -> None:
        """`like` is a board of the same kind, which tells tiles from vertices."""
        about = "about " * (not count.is_exact)
        self.count.setText(f"Sand lies on {about}{cells_words(like, count.cells)}.")
