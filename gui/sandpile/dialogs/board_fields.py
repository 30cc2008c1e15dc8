"""The size and the options of a new board. Only those of the chosen kind show."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.words import counted, sentence
from core.sandpile.boards import NAMED_BOARDS
from core.sandpile.model import OUTLINES, AnyBoard
from core.sandpile.workspace import Count, GridPlan, NamedPlan, Plan, SamePlan
from gui.platform.file_dialogs import ask_open_path
from gui.sandpile.dialogs.board_picker import GRIDS
from gui.widgets.fields import MOST_TYPED, CountBox, choice_box, push_button
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label, plain_menu_text

_USUAL_SIDE = 21
_ROOM_FOR_A_MASK = 256
_PICTURES = ["Pictures (*.png *.jpg *.jpeg *.gif *.webp *.bmp *.tif *.tiff)"]


class BoardFields(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout, present: AnyBoard) -> None:
        super().__init__(form)
        self._form, self._present = form, present
        height, width = (_USUAL_SIDE, _USUAL_SIDE) if present.is_named else present.shape
        self.columns = CountBox("Width", width, 1, MOST_TYPED)
        self.rows = CountBox("Height", height, 1, MOST_TYPED)
        self.outline = choice_box(
            "Outline", {name.title(): name for name in (*OUTLINES, "text", "picture")}
        )
        self.text = QLineEdit("Sand", maxLength=500)
        self.text.setAccessibleName("Text")
        self.picture_button = push_button(
            "Choose…", self._choose_picture, icon="picture", tip="Sand lies where it is dark"
        )
        self.inverted = QCheckBox("In&vert: sand lies around it")
        self._picture: bytes | SandsawError = SandsawError(
            "Choose a picture. Sand will lie where it is dark."
        )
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
        form.addRow("&Text:", self.text)
        form.addRow("P&icture:", self.picture_button)
        form.addRow("", self.inverted)
        form.addRow("", self.wrap)
        for box in (self.columns, self.rows, *self.sizes.values()):
            box.valueChanged.connect(self.changed)
        self.outline.activated.connect(self._make_room)
        for signal in (
            self.outline.currentIndexChanged,
            self.text.textChanged,
            self.wrap.toggled,
            self.inverted.toggled,
        ):
            signal.connect(self.changed)

    @property
    def by_name(self) -> dict[str, QWidget]:
        return {
            "width": self.columns,
            "height": self.rows,
            "outline": self.outline,
            "wrap": self.wrap,
            "text": self.text,
            "inverted": self.inverted,
            **self.sizes,
        }

    def plan(self, kind: str) -> Plan:
        if kind in GRIDS:
            outline = self.outline.currentData()
            plan = GridPlan(self.columns.count, self.rows.count, GRIDS[kind], self.wrap.isChecked())
            if outline in OUTLINES:
                return replace(plan, outline=outline)
            mask = self.text.text() if outline == "text" else self._picture
            if isinstance(mask, SandsawError):
                raise mask
            return replace(plan, mask=mask, inverted=self.inverted.isChecked())
        if kind in self.sizes:
            return NamedPlan(kind, self.sizes[kind].count)
        return SamePlan(self._present)

    def show_for(self, kind: str | None, *, is_endless: bool) -> None:
        for field in (self._sides, self.outline, self.wrap):
            self._form.setRowVisible(field, kind in GRIDS)
            field.setEnabled(not is_endless)
        outline = self.outline.currentData() if kind in GRIDS and not is_endless else None
        self._form.setRowVisible(self.text, outline == "text")
        self._form.setRowVisible(self.picture_button, outline == "picture")
        self._form.setRowVisible(self.inverted, outline in ("text", "picture"))
        for name, box in self.sizes.items():
            self._form.setRowVisible(box, kind == name)
        self._form.setRowVisible(self.count, kind is not None)

    def show_count(self, count: Count, like: AnyBoard) -> None:
        """`like` is a board of the same kind, which tells tiles from vertices."""
        about = "about " * (not count.is_exact)
        self.count.setText(f"Sand lies on {about}{counted(count.cells, like.noun)}.")

    def _make_room(self) -> None:
        is_small = max(self.columns.count, self.rows.count) < 64
        if is_small and self.outline.currentData() not in OUTLINES:
            for box in (self.columns, self.rows):
                box.setValue(_ROOM_FOR_A_MASK)

    def _choose_picture(self) -> None:
        if path := ask_open_path(self.picture_button, "Choose a Picture", _PICTURES):
            try:
                self._picture = read_file(path)
            except SandsawError as error:
                self._picture = error
            name = self.count.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 180)
            self.picture_button.setText(plain_menu_text(name))
            self.changed.emit()
