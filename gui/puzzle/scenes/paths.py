"""Seams and outlines as painter paths.

The cached ones are shared: never change them, and draw them on the GUI thread only.
"""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QTransform

from core.puzzle.model import Cell, Curve, Side, Sides, seam_curve


def curve_path(curve: Curve) -> QPainterPath:
    points = iter(curve[1:])
    path = QPainterPath(QPointF(curve[0].real, curve[0].imag))
    for a, b, end in zip(points, points, points, strict=True):
        path.cubicTo(a.real, a.imag, b.real, b.imag, end.real, end.imag)
    return path


@lru_cache(maxsize=2**15)
def seam_path(side: Side, cell: Cell, down: bool) -> QPainterPath:
    """The cut from (0, 0) along a cell's top, or else down its left side."""
    return curve_path(seam_curve(side, cell, down=down))


@lru_cache(maxsize=2**14)
def piece_path(sides: Sides, cell: Cell) -> QPainterPath:
    """The closed outline of a piece whose cell has its top left corner at (0, 0)."""
    top, right, bottom, left = sides
    path = QPainterPath(seam_path(top, cell, False))
    path.connectPath(seam_path(right, cell, True).translated(cell.width, 0))
    path.connectPath(seam_path(bottom, cell, False).toReversed().translated(0, cell.height))
    path.connectPath(seam_path(left, cell, True).toReversed())
    path.closeSubpath()
    return path


def centred_path(sides: Sides, cell: Cell) -> QPainterPath:
    """A copy of the outline about its centre. Painting changes a path, so threads share none."""
    return piece_path(sides, cell).translated(-cell.width / 2, -cell.height / 2)


def placing(x: float, y: float, turns: float) -> QTransform:
    return QTransform.fromTranslate(x, y).rotate(90 * turns)
