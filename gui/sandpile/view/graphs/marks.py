"""What is drawn over a graph: the choice, the edit under way, what is unfinished, and fire."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.drawing import Place, Style
from core.sandpile.model import Graph, Mask
from core.sandpile.pictures import DOT_RADIUS, curve_items
from gui.sandpile.view.graphs.dots import DotSurface
from gui.sandpile.view.grid import Grid
from gui.widgets.sheets import SheetPainter
from gui.widgets.theme import colours

_FLAME = "#ff7a1a"
_BADGE = 8  # its radius, in points
_RING = 2 / DOT_RADIUS  # more scale, to lie two points outside a dot


class Marks:
    def __init__(self, painter: QPainter, view: Grid, surface: DotSurface) -> None:
        self._painter, self._view, self._surface = painter, view, surface
        self._radius = DOT_RADIUS * view.scale

    def ring(self, vertex: int) -> None:
        self._painter.setPen(pen := QPen(colours().accent, 3))
        self._painter.strokePath(self._view.outline_of(vertex, self._view.scale + _RING), pen)

    def edge(self, tail: int, head: int) -> None:
        self._stroke((self._surface.edges.ends == (tail, head)).all(1), colours().accent.name())

    def tick(self, vertex: int) -> None:
        self.ring(vertex)
        self._badge(vertex, "✓", colours().accent)

    def fire(self, vertices: list[int]) -> None:
        """Thick rims, and thick edges from them."""
        self._stroke(np.isin(self._surface.edges.ends, vertices).any(1), _FLAME)
        for vertex in vertices:
            rim = self._view.outline_of(vertex, self._view.scale + _RING)
            self._painter.strokePath(rim, QPen(QColor(_FLAME), min(6, self._radius)))

    def new_edge(self, tail: int, head: int) -> None:
        self.ring(tail)
        self.ring(head)
        self._line(self._centre(tail), self._centre(head))

    def moved(self, vertex: int, point: QPointF) -> None:
        place, ends = self._view.to_screen(point), self._surface.edges.ends
        self._painter.setPen(QPen(colours().accent, 2, Qt.PenStyle.DashLine))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawEllipse(place, self._radius, self._radius)
        for other in set(ends[(ends == vertex).any(1)].ravel().tolist()) - {vertex}:
            if self._surface.is_shown[other]:
                self._line(place, self._centre(other))

    def problems(self, graph: Graph, chosen: int | None) -> None:
        """A badge on each vertex that cannot reach a sink, and words beside one of them."""
        stranded = [vertex for vertex in graph.stranded if self._surface.is_shown[vertex]]
        for vertex in stranded:
            self._badge(vertex, "!", colours().danger)
        if stranded:
            words = "no path to a sink yet" if graph.sinks else "there is no sink yet"
            box = QRectF(0, 0, self._painter.fontMetrics().horizontalAdvance(words) + 16, 22)
            centre = self._centre(chosen if chosen in stranded else stranded[-1])
            box.moveCenter(centre + QPointF(0, self._radius + 20))
            self._label(box, words, self._view.palette().base().color(), colours().danger)

    def _stroke(self, strands: Mask | np.bool_, colour: str) -> None:
        origin = self._view.to_screen(QPointF())
        pen = Style("edge", stroke=colour, width=5 / self._view.scale)
        place = Place(complex(origin.x(), origin.y()), self._view.scale)
        curves = self._surface.edges.curves[strands]
        SheetPainter(self._painter).paint(curve_items(curves, pen), place)

    def _badge(self, vertex: int, sign: str, colour: QColor) -> None:
        box = QRectF(0, 0, 2 * _BADGE, 2 * _BADGE)
        box.moveCenter(self._centre(vertex) + QPointF(0.8, 0.8) * self._radius)
        self._label(box, sign, colour, colours().table)

    def _centre(self, vertex: int) -> QPointF:
        return self._view.to_screen(self._surface.centre(vertex))

    def _line(self, start: QPointF, end: QPointF) -> None:
        """From rim to rim."""
        line = QLineF(start, end)
        if line.length() > 2 * self._radius:
            share = self._radius / line.length()
            self._painter.drawLine(line.pointAt(share), line.pointAt(1 - share))

    def _label(self, box: QRectF, words: str, ground: QColor, ink: QColor) -> None:
        self._painter.setPen(ink)
        self._painter.setBrush(ground)
        self._painter.drawRoundedRect(box, _BADGE, _BADGE)
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
