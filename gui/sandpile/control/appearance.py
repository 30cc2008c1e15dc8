"""The choice of cell style and palette, and the odometer view."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.sandpile.pictures import CELL_STYLES
from core.sandpile.pictures.palettes import palettes
from gui.platform.storage import remember, setting
from gui.sandpile import dialogs
from gui.sandpile.control.stage import Stage
from gui.sandpile.view.palettes import palette_icon, remembered_palette
from gui.sandpile.view.scene import Look
from gui.widgets.fields import choice_box
from gui.widgets.makers import make_action


def remembered_look() -> Look:
    saved = setting("cells")
    style = next((each for each in CELL_STYLES if each == saved), Look().style)
    return Look(remembered_palette("palette") or Look().palette, style)


class Appearance:
    def __init__(self, stage: Stage, menu: QMenu) -> None:
        self._grid, self._stage = stage.grid, stage
        look = stage.grid.look
        self.style_box = choice_box(
            "Show cells as", {style.title(): style for style in CELL_STYLES}
        )
        self.style_box.setToolTip("Show cells as dots (D), numbers (N) or plain colour (C)")
        self.style_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.style_box.setCurrentIndex(CELL_STYLES.index(look.style))
        self._styles = QActionGroup(menu)
        for index, style in enumerate(CELL_STYLES):
            choose = partial(self.style_box.setCurrentIndex, index)
            action = make_action(
                self._styles, f"Cells as {style.title()}", choose, style[0], checkable=True
            )
            action.setChecked(style == look.style)
        self.style_box.currentIndexChanged.connect(self._choose_style)
        self.palette_menu = QMenu("&Palette", menu)
        self._palettes = QActionGroup(menu)
        for name in palettes():
            choose = partial(self._choose, palette=name)
            make_action(self._palettes, name.title(), choose, checkable=True).setIcon(
                palette_icon(name)
            )
        self.own_action = make_action(
            self._palettes, "&Own Colours…", self._ask_for_colours, checkable=True
        )
        self.palette_menu.addActions(self._palettes.actions())
        self.palette_menu.insertSeparator(self.own_action)
        self._tick_palette()
        menu.addMenu(self.palette_menu)
        self.odometer_action = make_action(
            menu, "Odo&meter", self._toggle_odometer, "O", checkable=True
        )
        menu.addAction(self.odometer_action)
        self.style_actions = self._styles.actions()

    def _choose_style(self, index: int) -> None:
        self._styles.actions()[index].setChecked(True)
        self._choose(style=CELL_STYLES[index])

    def _choose(self, **choice: Any) -> None:
        look = replace(self._grid.look, **choice)
        self._grid.show_look(look)
        self._tick_palette()
        self._stage.changed.emit()
        remember("palette", look.palette)
        remember("cells", look.style)

    def _tick_palette(self) -> None:
        names, palette = list(palettes()), self._grid.look.palette
        self._palettes.actions()[names.index(palette) if palette in names else -1].setChecked(True)

    def _ask_for_colours(self) -> None:
        self._tick_palette()
        start = remembered_palette("own-palette") or self._grid.look.palette
        dialog = dialogs.PaletteDialog(self._grid.window(), self._grid.scene, start)
        dialog.chosen.connect(partial(remember, "own-palette"))
        dialog.chosen.connect(lambda palette: self._choose(palette=palette))
        dialog.open()

    def _toggle_odometer(self) -> None:
        self._stage.show_odometer(self.odometer_action.isChecked())
