"""Own Colours…: a colour for each height and for sinks, beside a preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QFormLayout, QLineEdit, QPushButton, QWidget

from core.base.errors import SandsawError
from core.sandpile.model import Board
from core.sandpile.pictures import CLEAR, DEFAULT_PALETTE, height_colours, palette_named
from gui.sandpile.view.grid import thumbnail
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import Remark, push_button
from gui.widgets.layouts import column, row

_MOST_HEIGHTS = 8
_ABOUT = "Type or paste colours from height 0 up. The same text works after --palette."


class PaletteDialog(FormDialog):
    """The text is the palette. The buttons only rewrite it."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget, scene: Scene, palette: str) -> None:
        super().__init__(parent, "Own Colours", "Use")
        board = scene.board
        self._count = board.threshold if isinstance(board, Board) else _MOST_HEIGHTS
        self._solid = self._colours(DEFAULT_PALETTE)  # to go back to when one is no longer clear
        self._preview = thumbnail(replace(scene, odometer=None), Look(palette, "colour"), 280)
        self._preview.gapless = True
        names = [*map(str, range(self._count)), "Sinks"]
        self.swatches: list[QPushButton] = []
        for number, name in enumerate(names):
            self.swatches.append(
                push_button(name, partial(self._pick, number), tip="Choose the colour")
            )
            self.swatches[-1].setIconSize(QSize(18, 18))
        self.clear_ground, self.clear_sinks = QCheckBox("Clear &ground"), QCheckBox("Clear &sinks")
        self.text, self.remark = QLineEdit(), Remark(lines=2)
        self.text.setAccessibleName("Colours")
        form = QFormLayout()
        form.addRow("Heights:", row(*self.swatches))
        form.addRow("", row(self.clear_ground, self.clear_sinks, grow=[self.clear_sinks]))
        form.addRow("As &text:", self.text)
        self.fill(column(self._preview, form, grow=[self._preview]), self.remark)
        self.text.textChanged.connect(self._refresh)
        for box, number in ((self.clear_ground, 0), (self.clear_sinks, -1)):
            box.clicked.connect(
                lambda clear, n=number: self.set_colour(n, CLEAR if clear else self._solid[n])
            )
        self.accepted.connect(lambda: self.chosen.emit(self.text.text()))
        self._write(self._colours(palette))
        self.resize(560, 520)

    def set_colour(self, number: int, colour: str) -> None:
        colours = self._colours(self._preview.look.palette)
        colours[number] = colour
        self._write(colours)

    def _colours(self, palette: str) -> list[str]:
        return [*height_colours(palette, self._count), palette_named(palette).sink]

    def _write(self, colours: list[str]) -> None:
        *heights, sink = ("clear" if colour == CLEAR else colour for colour in colours)
        self.text.setText(",".join([*heights, f"sink={sink}"]))

    def _pick(self, number: int) -> None:
        if (colour := QColorDialog.getColor(QColor(self._solid[number]), self)).isValid():
            self.set_colour(number, colour.name())

    def _refresh(self) -> None:
        try:
            colours = self._colours(self.text.text())
        except SandsawError as error:
            self.remark.complain(error)
        else:
            self.remark.inform(_ABOUT)
            self._preview.show_look(Look(self.text.text(), "colour"))
            self.clear_ground.setChecked(colours[0] == CLEAR)
            self.clear_sinks.setChecked(colours[-1] == CLEAR)
            for number, (button, colour) in enumerate(zip(self.swatches, colours, strict=True)):
                patch = QPixmap(36, 36)
                patch.fill(QColor("transparent" if colour == CLEAR else colour))
                button.setIcon(QIcon(patch))
                self._solid[number] = self._solid[number] if colour == CLEAR else colour
        self.accept_button.setEnabled(not self.remark.is_error)
