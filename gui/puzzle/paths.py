"""Seams and outlines as painter paths, for the screen and for print. Do not change a result."""

from functools import lru_cache

from PySide6.QtGui import QPainterPath

from core.puzzle.outlines import Cell, seam_curve
from core.puzzle.pieces import Side, Sides


@lru_cache(maxsize=2**15)
def seam_path(side: Side, cell: Cell, down: bool) -> QPainterPath:
    """The cut from (0, 0) along a cell's top, or else down its left side."""
    points = iter(seam_curve(side, cell, down=down)[1:])
    path = QPainterPath()
    for a, b, end in zip(points, points, points, strict=True):
        path.cubicTo(a.real, a.imag, b.real, b.imag, end.real, end.imag)
    return path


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
