"""What dots and tiles share: the cursor's steps, and a picture that is quick to recolour."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from core.sandpile.boards import Drawing, as_plane
from core.sandpile.model import AnyBoard, Cells, Graph
from core.sandpile.pictures import Face, Figure
from gui.sandpile.view.graphs.boxes import point_of
from gui.sandpile.view.sprites import face_of, sprite
from gui.sandpile.view.surface import Frame, Patches, on_patch
from gui.widgets.tile_cache import TileSpot

_WIDEST_TURN = 1.3  # radians off the arrow key's direction


@dataclass
class Patch:
    """All but `picture` is made once for a zoom, so a step of a cascade costs only a look-up."""

    spot: TileSpot
    cells: Cells
    owners: NDArray[np.unsignedinteger] | None  # by pixel, 1 + a position in `cells`, or 0
    below: QImage | None = None
    above: QImage | None = None
    faces: list[list[int]] | None = None  # left, top and size, if cells show their counts
    picture: QImage = field(default_factory=QImage)
    painted: tuple[bytes, ...] = ()  # what `picture` shows
    scene: object = None  # the last that `painted` was checked against


class GraphSurface(ABC):
    """The world is the graph's drawing, divided by `unit`."""

    largest_fit: float
    grain_radius: float
    smallest_face: float  # points to a unit

    def __init__(self, graph: Graph, figure: Figure, layer: int) -> None:
        """`layer` is the slice to show, if the drawing has slices."""
        drawing, unit = figure.drawing, figure.unit
        self.graph, self.unit, self.layer = graph, unit, layer
        self.layers = layers_of(drawing)
        self.places = as_plane(drawing.places) / unit
        self.is_shown = np.isfinite(self.places)
        if drawing.slices is not None:
            self.is_shown &= drawing.slices == layer
        self._bounds = QRectF(*(length / unit for length in figure.box))
        self._patches: Patches[Patch]
        self._made_for: tuple[object, ...] = ()
        self._colours = np.zeros(0, np.uint32)
        self._sprites: dict[tuple[int, int, int], QImage] = {}  # by size, code and count

    def serves(self, board: AnyBoard) -> bool:
        return board is self.graph  # an equal graph may be drawn differently

    def bounds(self) -> QRectF:
        return self._bounds

    def centre(self, cell: int) -> QPointF:
        return point_of(self.places[cell])

    def nearest(self, point: QPointF, reach: float = np.inf) -> int | None:
        near = np.flatnonzero(np.abs(self.places.real - point.x()) <= reach)
        distances = np.abs(self.places[near] - complex(point.x(), point.y()))
        return self._best(np.where(distances <= reach, distances, np.inf), near)

    def next_cell(self, cell: int | None, dx: int, dy: int) -> int | None:
        cell = self.nearest(self._bounds.center()) if cell is None else cell
        for _ in range(abs(dx + dy)):
            if cell is not None and (beside := self._step(cell, complex(dx, dy))) is not None:
                cell = beside
        return cell

    def next_by_name(self, cell: int, step: int) -> int | None:
        return self._best((step * (np.arange(len(self.places)) - cell) - 1.0) % len(self.places))

    def shows_faces(self, seen: QRectF, scale: float) -> bool:
        return scale >= self.smallest_face

    def paint(self, painter: QPainter, frame: Frame) -> bool:
        if self._made_for != (made_for := (frame.table, frame.style, frame.ratio)):
            self._made_for, self._colours = made_for, np.array(frame.table, np.uint32)
            self._patches = Patches(partial(self._patch, ratio=frame.ratio), self._reach())
        self._sprites = {}
        return self._patches.paint(painter, frame, partial(self._picture, frame))

    @abstractmethod
    def _patch(self, spot: TileSpot, ratio: float) -> Patch: ...

    def _reach(self) -> QRectF:
        """All that is painted."""
        return self._bounds

    def _step(self, vertex: int, direction: complex) -> int | None:
        """The nearest that way, with a liking for those that an edge leads to."""
        steps = (self.places - self.places[vertex]) * direction.conjugate()
        turns = np.abs(np.angle(steps))
        costs = np.where(turns < _WIDEST_TURN, np.abs(steps) * (1 + 2 * turns**2), np.inf)
        ends = self.graph.data.edges[:, :2]
        costs[ends[(ends[:, 0] == vertex) | (ends[:, 1] == vertex)]] *= 0.6
        costs[steps == 0] = np.inf
        return self._best(costs)

    def _best(self, costs: NDArray[np.floating], vertices: Cells | None = None) -> int | None:
        """The cheapest that is shown, of all the vertices or of those given."""
        vertices = np.arange(len(costs)) if vertices is None else vertices
        options = np.flatnonzero(self.is_shown[vertices] & np.isfinite(costs))
        return int(vertices[options[costs[options].argmin()]]) if options.size else None

    def _picture(self, frame: Frame, patch: Patch) -> QImage:
        if patch.scene is not frame.scene:
            shown: list[NDArray[np.integer]] = [frame.scene.vertex_codes[patch.cells]]
            if patch.faces is not None:
                shown.append(frame.scene.vertex_numbers[patch.cells])
            if (painted := tuple(each.tobytes() for each in shown)) != patch.painted:
                self._repaint(frame, patch)
            patch.scene, patch.painted = frame.scene, painted
        return patch.picture

    def _repaint(self, frame: Frame, patch: Patch) -> None:
        codes = frame.scene.vertex_codes[patch.cells]
        if patch.owners is None or patch.picture.isNull():
            patch.picture = patch.spot.blank()
        if patch.owners is not None:
            pixels = np.frombuffer(patch.picture.bits(), np.uint32).reshape(patch.owners.shape)
            colours = np.concatenate([np.zeros(1, np.uint32), self._colours.take(codes)])
            colours.take(patch.owners, out=pixels, mode="wrap")  # the usual mode makes a copy
        with QPainter(patch.picture) as painter:
            if patch.below is not None:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
                painter.drawImage(0, 0, patch.below)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            if patch.faces is not None:
                self._paint_faces(painter, frame, patch.cells, patch.faces)
            if patch.above is not None:
                painter.drawImage(0, 0, patch.above)

    def _add_faces(self, patch: Patch, sizes: NDArray[np.float64]) -> None:
        sizes = np.rint(sizes)
        corners = on_patch(patch.spot).of(self.places[patch.cells]) - (sizes - 1) * (0.5 + 0.5j)
        patch.faces = np.floor([corners.real, corners.imag, sizes]).astype(int).T.tolist()

    def _paint_faces(
        self, painter: QPainter, frame: Frame, cells: Cells, faces: list[list[int]]
    ) -> None:
        codes, counts = frame.scene.vertex_codes[cells], frame.scene.vertex_numbers[cells]
        for (left, top, size), code, count in zip(
            faces, codes.tolist(), counts.tolist(), strict=True
        ):
            if (image := self._sprites.get(key := (size, code, count))) is None:
                face = face_of(code, count, frame.table, self.graph, frame.style or "colour")
                image = self._sprites[key] = sprite(self._dressed(face), size, size, 0)
            painter.drawImage(left, top, image)

    def _dressed(self, face: Face) -> Face:
        """As this surface draws it."""
        return face


def layers_of(drawing: Drawing) -> int:
    return 1 if drawing.slices is None else int(drawing.slices.max()) + 1


def runs(starts: Cells, stops: Cells) -> tuple[Cells, Cells]:
    """Each number of each range, and which range it is in, the latter first."""
    sizes = stops.astype(np.intp) - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (stops - sizes.cumsum())[owners]
