"""A graph as dots with names, and the edges between them."""

import cmath
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from core.drawing import Item, Style
from core.sandpile.boards import Plane, as_points
from core.sandpile.model import AnyBoard, Cells, Graph
from core.sandpile.pictures import (
    DOT_RADIUS,
    NAME_SIZE,
    Figure,
    detail_items,
    dot_numbers,
    half_size,
    name_items,
)
from gui.sandpile.view.graphs.base import GraphSurface, Patch, runs
from gui.sandpile.view.graphs.boxes import Boxes, point_of
from gui.sandpile.view.graphs.edges import Edges
from gui.sandpile.view.sprites import cell_outline
from gui.sandpile.view.surface import LOST, Routes, on_patch
from gui.widgets.sheets import SheetPainter
from gui.widgets.theme import colours
from gui.widgets.tile_cache import TileSpot

_SMALLEST_RADIUS = 1.3  # points
_SMALLEST_TARGET = 8  # the points around a dot's centre within which it is always hit
_SMALLEST_SMOOTH = 10  # points to a unit; below it there may be too many dots for sprites
_SMALLEST_DETAIL = 18  # likewise
_SMALLEST_TYPE, _LARGEST_TYPE, _WIDEST_NAME = 10, 20, 200  # points; a longer name is cut short
_WIDEST_IN_UNITS = 3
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
        return cell_outline("square" if self.graph.is_sink(cell) else "disc", 2 * DOT_RADIUS)

    def cell_at(self, point: QPointF, scale: float) -> int | None:
        return self.nearest(point, max(1.2 * DOT_RADIUS, _SMALLEST_TARGET / scale))

    def room_near(self, point: QPointF) -> QPointF:
        """The first place, on a spiral from `point`, that is clear of the dots."""
        spiral = (point + point_of(cmath.rect(1.5 * (n // 6), n * math.pi / 3)) for n in count(5))
        return next(place for place in spiral if self.nearest(place, 1.2) is None)

    def cells_near(self, area: QRectF) -> Cells:
        return np.unique(self.edges.ends[self.edges.meeting(area)])

    def ways(self, board: AnyBoard, cells: Cells) -> Routes:
        tails, order = self._leaving
        cells = cells[cells < board.size]
        chosen = order[runs(*(np.searchsorted(tails, cells + past) for past in (0, 1)))[1]]
        is_back, strands = np.divmod(chosen, len(self.edges.ends))
        ends, curves = self.edges.ends[strands], self.edges.curves[strands]
        ends[is_back > 0], curves[is_back > 0] = ends[is_back > 0, ::-1], curves[is_back > 0, ::-1]
        heads = np.where(ends[:, 1] < board.size, ends[:, 1], LOST)
        return Routes(ends[:, 0], heads, curves, np.zeros(len(ends), complex))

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
            half, side = min(half, _WIDEST_IN_UNITS / 2), self._figure.name_sides[vertex, 0]
            middle = self.places[vertex].real + side * (DOT_RADIUS + half)
            self._bounds |= QRectF(middle - half, self._bounds.top(), 2 * half, 1)

    def _reach(self) -> QRectF:
        return self.bounds().adjusted(-5, -1, 5, 1)  # names stick out

    def _patch(self, spot: TileSpot, ratio: float) -> Patch:
        radius = max(DOT_RADIUS * spot.scale, _SMALLEST_RADIUS * ratio)
        patch = Patch(spot, self._boxes.meeting(spot.area(2 * ratio)), None, below := spot.blank())
        with QPainter(below) as painter:
            SheetPainter(painter).paint(self.edges.items(spot, ratio), on_patch(spot))
            if spot.scale >= _SMALLEST_DETAIL * ratio:
                SheetPainter(painter).paint(self._details(spot, ratio), on_patch(spot, self.unit))
        if spot.scale >= _SMALLEST_SMOOTH * ratio or len(self.places) <= _FEW_DOTS:
            self._add_faces(patch, np.full(len(patch.cells), 2 * radius))
        else:
            places = on_patch(spot).of(self.places[patch.cells])
            owners = dot_numbers(places, radius, spot.side, spot.side) + 1
            patch.owners = owners.astype(np.min_scalar_type(len(places)))
        return patch

    def _details(self, spot: TileSpot, ratio: float) -> Iterator[Item]:
        def is_near(points: Plane) -> NDArray[np.bool_]:
            offsets = on_patch(spot, self.unit).of(points) - spot.side * (0.5 + 0.5j)
            return (
                np.maximum(abs(offsets.real), abs(offsets.imag)) < spot.side / 2 + 1.5 * spot.scale
            )

        pixels = min(max(NAME_SIZE * spot.scale, _SMALLEST_TYPE * ratio), _LARGEST_TYPE * ratio)
        pen, size = Style("vertex name", colours().ink.name()), pixels / spot.scale * self.unit
        yield from detail_items(self._figure, (colours().muted.name(),) * 2, pen, size, is_near)
        if spot.scale >= self.smallest_face * ratio:
            room = min(_WIDEST_NAME * ratio, _WIDEST_IN_UNITS * spot.scale)
            area = spot.area(2 * pixels).adjusted(-room / spot.scale, 0, room / spot.scale, 0)
            found, longest = self._boxes.meeting(area), int(room / pixels / 0.55)
            yield from name_items(self.graph, self._figure, found, pen, size, longest)
