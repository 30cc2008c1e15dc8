"""The choice of cell style and palette, and the odometer view."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.sandpile.pictures.palettes import palettes
from gui.platform.storage import remember, setting
from gui.sandpile.control.context import Context
from gui.sandpile.view.legend import Legend, palette_icon
from gui.sandpile.view.scene import STYLES, Look
from gui.widgets.fields import choice_box
from gui.widgets.makers import make_action


def remembered_look() -> Look:
    usual, palette, style = Look(), setting("palette"), setting("cells")
    return Look(
        palette if palette in palettes() else usual.palette,
        next((each for each in STYLES if each == style), usual.style),
    )


class Appearance:
    def __init__(self, context: Context, legend: Legend) -> None:
        self._grid, self._stage, self._legend = context.grid, context.stage, legend
        menu, look = context.tab.view_menu, context.grid.look
        self.style_box = choice_box("Show cells as", {style.title(): style for style in STYLES})
        self.style_box.setToolTip("Show cells as dots, numbers or plain colour")
        self.style_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.style_box.setCurrentIndex(STYLES.index(look.style))
        self._styles = QActionGroup(menu)
        for index, style in enumerate(STYLES):
            choose = partial(self.style_box.setCurrentIndex, index)
            action = make_action(
                self._styles, f"&{style.title()}", choose, style[0], checkable=True
            )
            action.setChecked(style == look.style)
            menu.addAction(action)
        self.style_box.currentIndexChanged.connect(self._choose_style)
        self.palette_menu = QMenu("&Palette", menu)
        group = QActionGroup(menu)
        for name in palettes():
            action = make_action(
                group, name.title(), partial(self._choose, palette=name), checkable=True
            )
            action.setIcon(palette_icon(name))
            action.setChecked(name == look.palette)
            self.palette_menu.addAction(action)
        menu.addMenu(self.palette_menu)
        menu.addSeparator()
        self.odometer_action = make_action(
            menu, "Odo&meter", self._toggle_odometer, "O", checkable=True
        )
        menu.addAction(self.odometer_action)
        self.actions = [
            *self._styles.actions(),
            self.odometer_action,
        ]
        context.stage.changed.connect(legend.refresh)

    def _choose_style(self, index: int) -> None:
        self._styles.actions()[index].setChecked(True)
        self._choose(style=STYLES[index])

    def _choose(self, **choice: Any) -> None:
        look = replace(self._grid.look, **choice)
        self._grid.show_look(look)
        self._legend.refresh()
        remember("palette", look.palette)
        remember("cells", look.style)

    def _toggle_odometer(self) -> None:
        self._stage.show_odometer(self.odometer_action.isChecked())
