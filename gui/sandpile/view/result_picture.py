"""An experiment's result in small, for the list of recent work."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from core.sandpile.experiment import Result, View, chart_of


def result_picture(result: Result, side: int) -> QImage:
    """Its distributions, with no axes. Safe on any thread."""
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    curves = [each for each in chart_of(result, "distribution", View()).series if len(each.xs)]
    logs = [np.abs(np.log(np.array([each.xs, each.ys]))).T for each in curves]
    reach = np.vstack([[1, 1], *logs]).max(axis=0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for series, points in zip(curves, logs, strict=True):
            painter.setPen(QPen(QColor(series.colour("black")), side / 50))
            painter.drawPolyline([QPointF(*each) for each in side * (0.1 + 0.8 * points / reach)])
    return image
