"""Many lines and curves, of which a patch paints only those that cross it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from core.sandpile.boards.data import Plane
from core.sandpile.model.links import Cells
from gui.sandpile.view.patches import Spot


class Boxes:
    """Upright boxes, given by two corners. One that is NaN meets nothing."""

    def __init__(self, lows: NDArray[np.float64], highs: NDArray[np.float64]) -> None:
        self._edges = np.concatenate([lows, highs], axis=1).T.copy()

    def meeting(self, area: QRectF, among_first: int | None = None) -> Cells:
        left, top, right, bottom = self._edges[:, :among_first]
        across = (left <= area.right()) & (right >= area.left())
        return np.flatnonzero(across & (top <= area.bottom()) & (bottom >= area.top()))


def boxes_of(curves: Plane) -> Boxes:
    xs, ys = curves.real.T, curves.imag.T
    return Boxes(np.c_[xs.min(0), ys.min(0)], np.c_[xs.max(0), ys.max(0)])


def point_of(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def on_patch(places: Plane, spot: Spot) -> Plane:
    """From the world to a patch's pixels."""
    return np.asarray(places * spot.scale - complex(*spot.corner))


def set_pen(painter: QPainter, colour: QColor, width: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.SquareCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def paint_lines(painter: QPainter, starts: Plane, ends: Plane) -> None:
    columns = (each.tolist() for each in (starts.real, starts.imag, ends.real, ends.imag))
    painter.drawLines(list(map(QLineF, *columns)))


def paint_curves(painter: QPainter, curves: Plane) -> None:
    """Cubic Bézier curves, in pixels. Most are straight, and lines are far quicker."""
    is_straight = np.abs(curves[:, 0] - curves[:, 1] - curves[:, 2] + curves[:, 3]) < 0.5
    paint_lines(painter, curves[is_straight, 0], curves[is_straight, 3])
    for start, *others in curves[~is_straight].tolist():
        path = QPainterPath(point_of(start))
        path.cubicTo(*map(point_of, others))
        painter.drawPath(path)
