"""Palettes as the window offers and remembers them."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox

from core.base.errors import SandsawError
from core.drawing import channels
from core.sandpile.pictures.palettes import palette_named, palettes
from gui.platform.storage import setting


def palette_icon(name: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for index, colour in enumerate(channels(palette_named(name).heights[4]).tolist()):
            painter.fillRect(QRectF(index % 2 * 24, index // 2 * 24, 24, 24), QColor(*colour))
    return QIcon(pixmap)


def remembered_palette(key: str) -> str:
    """Empty if there is none, or the settings are damaged."""
    try:
        palette_named(name := setting(key))
    except SandsawError:
        return ""
    return name


def palette_box(current: str) -> QComboBox:
    box, own = QComboBox(), remembered_palette("own-palette") if current in palettes() else current
    box.setAccessibleName("Palette")
    for name in filter(None, [*palettes(), own]):
        box.addItem(palette_icon(name), name.title() if name in palettes() else "Own colours", name)
    box.setCurrentIndex(box.findData(current))
    return box
