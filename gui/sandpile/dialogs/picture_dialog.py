"""Asks for the scale and the palette of an exported picture."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from core.base.errors import SandsawError
from core.sandpile.formats.png import shows_all
from core.sandpile.pictures.pixels import (
    MAX_PICTURE_SIDE,
    checked_scale,
    default_scale,
    picture_size,
)
from core.sandpile.piles.sand import Sand
from gui.sandpile.view.grid import thumbnail
from gui.sandpile.view.palettes import palette_box
from gui.sandpile.view.scene import Look, Scene
from gui.widgets.dialog import FormDialog
from gui.widgets.fields import CountBox, Remark


class PictureDialog(FormDialog):
    chosen = Signal(object)  # the keywords for the writer

    def __init__(self, parent: QWidget, kind: str, pile: Sand, look: Look, side: int) -> None:
        super().__init__(parent, f"Export {kind}", "Export…")
        self._board = board = pile.board
        self._preview = thumbnail(Scene(board, pile.raw_heights), Look(look.palette, "colour"), 300)
        self._preview.gapless = True
        noun = board.noun
        unit = "between &vertices" if noun == "vertex" else f"per &{noun}"
        self.scale_box = CountBox("Scale", default_scale(board, side), 1, MAX_PICTURE_SIDE)
        self.palette_box = palette_box(look.palette)
        self.embed = QCheckBox("&Include every name and edge, so that Sandsaw can open it")
        self._can_embed = kind.startswith("PNG")
        self.remark = Remark(lines=2)
        fields = QWidget()
        form = QFormLayout(fields)
        form.setContentsMargins(0, 6, 0, 0)
        form.addRow("&Palette:", self.palette_box)
        form.addRow(f"Pixels {unit}:", self.scale_box)
        form.addRow(self.embed)
        form.addRow(self.remark)
        self.fill(self._preview, fields)
        self.scale_box.valueChanged.connect(self._refresh)
        self.palette_box.currentIndexChanged.connect(self._refresh)
        self.accepted.connect(self._announce)
        self._refresh()

    def _announce(self) -> None:
        options = {"scale": self.scale_box.count, "palette": self.palette_box.currentData()}
        is_asked = self.embed.isChecked() and not self.embed.isHidden()
        self.chosen.emit(options | {"embed": True} if is_asked else options)

    def _refresh(self) -> None:
        self._preview.show_look(Look(self.palette_box.currentData(), "colour"))
        self.embed.setVisible(self._can_embed and not shows_all(self._board, self.scale_box.count))
        try:
            scale = checked_scale(self._board, self.scale_box.count)
            width, height = picture_size(self._board, scale)
        except SandsawError as error:
            self.remark.complain(error)
        else:
            slices = ", with every slice" * (self._preview.surface.layers > 1)
            self.remark.inform(f"The picture will be {width:,} × {height:,} pixels{slices}.")
        self.accept_button.setEnabled(not self.remark.is_error)
