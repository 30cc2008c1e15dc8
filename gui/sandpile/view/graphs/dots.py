"""A graph as dots with names, and the edges between them."""

import cmath
import math
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from core.sandpile.boards.data import as_plane, as_points
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import Cells
from core.sandpile.pictures.figure import DOT_RADIUS, NAME_SIZE, Figure, half_size
from gui.sandpile.view.graphs.base import GraphSurface, Patch, runs
from gui.sandpile.view.graphs.edges import Edges
from gui.sandpile.view.graphs.labels import WIDEST_IN_UNITS, Labels
from gui.sandpile.view.patches import SIDE, Spot, clear_image
from gui.sandpile.view.sprites import Face, cell_outline
from gui.sandpile.view.strokes import Boxes, on_patch, point_of
from gui.sandpile.view.surface import LOST, Ways

_SMALLEST_RADIUS = 1.3  # points
_SMALLEST_TARGET = 8  # the points around a dot's centre within which it is always hit
_SMALLEST_SMOOTH = 10  # points to a unit; below it there may be too many dots for sprites
_FEW_DOTS = 3000
_MOST_FITTED_NAMES = 200  # more are too small to show when all is in view


class DotSurface(GraphSurface):
    largest_fit = 110.0
    grain_radius = 0.06
    smallest_face = 22

    def __init__(self, graph: Graph, figure: Figure, layer: int) -> None:
        super().__init__(graph, figure, layer)
        self._figure = figure
        self.edges = Edges(graph, figure)
        points = as_points(np.where(self.is_shown, self.places, np.nan))
        self._boxes = Boxes(points - DOT_RADIUS, points + DOT_RADIUS)
        if len(points) <= _MOST_FITTED_NAMES:
            self._fit_names()

    def outline(self, cell: int) -> QPainterPath:
        box = QRectF(-DOT_RADIUS, -DOT_RADIUS, 2 * DOT_RADIUS, 2 * DOT_RADIUS)
        return cell_outline(box, "square" if self.graph.is_sink(cell) else "disc")

    def cell_at(self, point: QPointF, scale: float) -> int | None:
        return self.nearest(point, max(1.2 * DOT_RADIUS, _SMALLEST_TARGET / scale))

    def room_near(self, point: QPointF) -> QPointF:
        """The first place, on a spiral from `point`, that is clear of the dots."""
        spiral = (point + point_of(cmath.rect(1.5 * (n // 6), n * math.pi / 3)) for n in count(5))
        return next(place for place in spiral if self.nearest(place, 1.2) is None)

    def cells_near(self, area: QRectF) -> Cells:
        return np.unique(self.edges.ends[self.edges.meeting(area)])

    def ways(self, board: AnyBoard, cells: Cells) -> Ways:
        tails, order = self._leaving
        cells = cells[cells < board.size]
        chosen = order[runs(*(np.searchsorted(tails, cells + past) for past in (0, 1)))[1]]
        is_back, strands = np.divmod(chosen, len(self.edges.ends))
        ends, curves = self.edges.ends[strands], self.edges.curves[strands]
        ends[is_back > 0], curves[is_back > 0] = ends[is_back > 0, ::-1], curves[is_back > 0, ::-1]
        heads = np.where(ends[:, 1] < board.size, ends[:, 1], LOST)
        return Ways(ends[:, 0], heads, curves, np.zeros(len(ends), complex))

    @cached_property
    def _leaving(self) -> tuple[Cells, Cells]:
        """The sorted tails of the strands, forwards and then backwards, and the order taken."""
        tails, heads = self.edges.ends.T
        tails = np.r_[tails, np.where((tails == heads) | self.graph.directed, -1, heads)]
        order = np.argsort(tails, kind="stable")
        return tails[order], order

    def _fit_names(self) -> None:
        for vertex in np.flatnonzero(self.is_shown).tolist():
            half = half_size(self.graph.cell_name(vertex), NAME_SIZE).real
            half, side = min(half, WIDEST_IN_UNITS / 2), self._figure.name_sides[vertex, 0]
            middle = self.places[vertex].real + side * (DOT_RADIUS + half)
            self._bounds |= QRectF(middle - half, self._bounds.top(), 2 * half, 1)

    def _reach(self) -> QRectF:
        return self.bounds().adjusted(-5, -1, 5, 1)  # names stick out

    def _patch(self, spot: Spot, ratio: float) -> Patch:
        radius = max(DOT_RADIUS * spot.scale, _SMALLEST_RADIUS * ratio)
        patch = Patch(spot, self._boxes.meeting(spot.area(2 * ratio)), None, below=clear_image())
        assert patch.below is not None
        with QPainter(patch.below) as painter:
            self.edges.paint(painter, spot, ratio)
            if spot.scale >= self.smallest_face * ratio:
                self._paint_names(Labels(painter, spot.scale, ratio), spot)
        if spot.scale >= _SMALLEST_SMOOTH * ratio or len(self.places) <= _FEW_DOTS:
            self._add_faces(patch, np.full(len(patch.cells), 2 * radius))
        else:
            patch.owners = self._stamped(patch.cells, spot, radius)
        return patch

    def _stamped(self, cells: Cells, spot: Spot, radius: float) -> NDArray[np.unsignedinteger]:
        """Which dot covers each pixel."""
        reach = int(radius)
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        disc = down**2 + across**2 <= radius**2
        centres = np.floor(as_points(on_patch(self.places[cells], spot))).astype(int)
        xs, ys = centres[:, :1] + across[disc], centres[:, 1:] + down[disc]
        owners = np.zeros((SIDE + 2, SIDE + 2), np.min_scalar_type(len(cells)))
        owners[ys.clip(-1, SIDE), xs.clip(-1, SIDE)] = np.arange(1, len(cells) + 1)[:, None]
        return owners[:SIDE, :SIDE].copy()

    def _paint_names(self, labels: Labels, spot: Spot) -> None:
        found = self._boxes.meeting(spot.area(1.2 * labels.room))
        sides = as_plane(self._figure.name_sides[found])
        gaps = np.where(
            found < self.graph.size, 1.2, 1.2 / np.maximum(abs(sides.real), abs(sides.imag))
        )
        places = on_patch(self.places[found] + DOT_RADIUS * gaps * sides, spot)
        for vertex, place, side in zip(
            found.tolist(), places.tolist(), sides.tolist(), strict=True
        ):
            labels.write(self.graph.cell_name(vertex), place, side)

    def _dressed(self, face: Face) -> Face:
        return face
