"""A tiling: each vertex is a polygon."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from core.drawing import Polygons, Style
from core.sandpile.boards import TileShapes, as_plane
from core.sandpile.model import AnyBoard, Cells, Graph
from core.sandpile.pictures import Face, Figure, face_sizes, tile_numbers
from gui.sandpile.view.graphs.base import GraphSurface, Patch, runs
from gui.sandpile.view.graphs.boxes import Boxes, point_of
from gui.sandpile.view.surface import LOST, Routes, on_patch, straight
from gui.widgets.canvas import Canvas
from gui.widgets.sheets import SheetPainter
from gui.widgets.theme import colours
from gui.widgets.tile_cache import TileSpot

_FEW_TILES = 4000
# The points to a unit from which tiles show their outlines, and their counts. With many tiles in
# view, these would slow a cascade.
_DETAIL_OF_FEW, _DETAIL_OF_MANY = (7, 14), (14, 24)
_SMALLEST_WIDELY_OUTLINED = 40  # pixels; a wide pen is slow
_GAP = 0.04


class TileSurface(GraphSurface):
    largest_fit = Canvas.max_scale
    grain_radius = 0.09

    def __init__(self, graph: Graph, figure: Figure, layer: int) -> None:
        super().__init__(graph, figure, layer)
        assert figure.drawing.tiles is not None
        self.is_shown &= np.diff(figure.drawing.tiles.starts) > 0
        self._cells = np.flatnonzero(self.is_shown)
        detail = _DETAIL_OF_FEW if len(self._cells) <= _FEW_TILES else _DETAIL_OF_MANY
        self._smallest_outlined, self.smallest_face = detail
        shown = figure.drawing.tiles.taken(self._cells)
        self._tiles = corners, starts = TileShapes(shown.corners / self.unit, shown.starts)
        self._boxes = Boxes(
            *(end.reduceat(corners, starts[:-1]) for end in (np.minimum, np.maximum))
        )

    def outline(self, cell: int) -> QPainterPath:
        tile = self._tiles.taken(np.searchsorted(self._cells, [cell]))
        path = QPainterPath()
        path.addPolygon(QPolygonF(list(map(point_of, as_plane(tile.corners) - self.places[cell]))))
        path.closeSubpath()
        return path

    def cell_at(self, point: QPointF, scale: float) -> int | None:
        for vertex in self._cells[self._boxes.meeting(QRectF(point, point))].tolist():
            if self.outline(vertex).contains(point - self.centre(vertex)):
                return int(vertex)
        return None

    def cells_near(self, area: QRectF) -> Cells:
        return self._cells[self._boxes.meeting(area.adjusted(-1, -1, 1, 1))]

    def ways(self, board: AnyBoard, cells: Cells) -> Routes:
        cells = cells[self.is_shown[cells] & (cells < self.graph.size)]
        starts = self.graph.links.starts
        owners, numbers = runs(starts[cells], starts[cells + 1])
        tails, heads, _ = self.graph.arcs[numbers].T
        steps = self.places[heads] - self.places[tails]
        # Sand leaves over the rim on the side where the tile has no neighbours.
        inner, outward = np.isfinite(steps), np.zeros(len(cells), complex)
        np.subtract.at(outward, owners[inner], np.sign(steps[inner]))
        steps[~inner] = (0.8 * np.sign(outward.round(6)))[owners[~inner]]
        curves = straight(self.places[tails], self.places[tails] + steps)
        return Routes(tails, np.where(heads < board.size, heads, LOST), curves, 0 * steps)

    def _patch(self, spot: TileSpot, ratio: float) -> Patch:
        found, area = self._boxes.meeting(spot.area(0.5 + _GAP * spot.scale)), spot.area()
        tiles = self._tiles.taken(found)
        owners = tile_numbers(tiles, area.left(), area.top(), spot.scale, spot.side, spot.side) + 1
        patch = Patch(spot, self._cells[found], owners.astype(np.min_scalar_type(len(found))))
        if found.size and spot.scale >= self._smallest_outlined * ratio:
            sides = as_plane(tiles.corners)[np.c_[np.arange(len(tiles.corners)), tiles.following]]
            once = np.unique(sides.sum(1).round(4), return_index=True)[1]  # sides are shared
            width = _GAP if spot.scale >= _SMALLEST_WIDELY_OUTLINED else 1 / spot.scale
            seams = Polygons.of(sides[once], Style("seam", "", colours().table.name(), width))
            patch.above = spot.blank()
            with QPainter(patch.above) as painter:
                SheetPainter(painter).paint([seams], on_patch(spot))
            if spot.scale >= self.smallest_face * ratio:
                self._add_faces(patch, spot.scale * face_sizes(tiles))
        return patch

    def _dressed(self, face: Face) -> Face:
        return face._replace(form="bare")
