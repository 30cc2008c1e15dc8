"""What the table is covered with."""

from functools import cache

import numpy as np
from PySide6.QtGui import QBrush, QColor

from gui.widgets.images import to_image
from gui.widgets.theme import colours

GROUNDS = {
    "Plain": "",
    "Green Felt": "#2f6247",
    "Blue Felt": "#2e4d73",
    "Red Felt": "#6e2f35",
    "Slate": "#33373e",
    "Linen": "#ddd3bf",
    "White": "#fbfbfa",
}
"""The plain one follows the theme."""

_WEAVE_SIDE = 128


def ground_brush(name: str) -> QBrush:
    return _woven(GROUNDS[name]) if GROUNDS.get(name) else QBrush(colours().table)


def ink_on(name: str) -> QColor:
    is_light = QColor(GROUNDS.get(name) or colours().table).lightness() > 128
    return QColor("#1e2126" if is_light else "#f4f4f2")


@cache
def _woven(colour: str) -> QBrush:
    grain = np.random.RandomState(0).normal(0, 2.2, (_WEAVE_SIDE, _WEAVE_SIDE, 1))
    own = QColor(colour)
    pixels = np.clip(grain + np.array([own.red(), own.green(), own.blue()]), 0, 255)
    image = to_image(pixels.astype(np.uint8))
    return QBrush(image.convertToFormat(image.Format.Format_RGB32))
