"""A grid that only shows."""

from PySide6.QtCore import Qt

from gui.sandpile.view.grid import Grid
from gui.sandpile.view.scene import Look, Scene


def thumbnail(scene: Scene, look: Look, side: int) -> Grid:
    grid = Grid(scene, look)
    grid.setAccessibleName("Preview")
    grid.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    grid.setMinimumSize(side, side)
    return grid
