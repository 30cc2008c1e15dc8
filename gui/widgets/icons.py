"""Line icons from `resources/icons`, drawn in the theme's colours."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from gui.widgets.theme import colours

_NAME_PROPERTY = "iconName"
_SIDE = 60
_DISABLED = QColor(139, 142, 148, 150)


def icon(name: str, colour: QColor | None = None) -> QIcon:
    return _line_icon(name, (colour or colours().ink).name())


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """Give `target` an icon that follows the theme."""
    target.setProperty(_NAME_PROPERTY, name)
    target.setIcon(icon(name))


def recolour_icons(root: QObject) -> None:
    """Redraw every icon below `root` after a change of theme."""
    targets: list[QAction | QAbstractButton] = [*root.findChildren(QAction)]
    targets += root.findChildren(QAbstractButton)
    for target in targets:
        if name := target.property(_NAME_PROPERTY):
            target.setIcon(icon(name))


def application_icon() -> QIcon:
    return QIcon(_render(files("resources").joinpath("sandsaw.svg").read_bytes(), 128))


@cache
def _line_icon(name: str, colour: str) -> QIcon:
    svg = files("resources").joinpath("icons", f"{name}.svg").read_bytes()
    pixmap = _render(svg.replace(b"currentColor", colour.encode()), _SIDE)
    faded = QPixmap(pixmap)
    with QPainter(faded) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(faded.rect(), _DISABLED)
    result = QIcon(pixmap)
    result.addPixmap(faded, QIcon.Mode.Disabled)
    return result


def _render(svg: bytes, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg).render(painter)
    return pixmap
