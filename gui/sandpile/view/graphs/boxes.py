"""Finds which of many things may cross a patch."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from core.sandpile.boards import Plane
from core.sandpile.model import Cells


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
