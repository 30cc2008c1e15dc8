"""Paints any number of pieces within a frame, by choosing the detail and keeping tiles."""

import math
import time
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from gui.puzzle.view.dots import grid_dots, paint_dots, paint_flying_dots
from gui.puzzle.view.motion import FEW
from gui.puzzle.view.outlined import paint_outlined
from gui.puzzle.view.scene import Poses, Scene, grown
from gui.puzzle.view.stamps import Stamps

STAMP_SCALE = 5.0  # pixels to a piece, from which it is more than a dot
OUTLINE_SCALE = 24.0  # and from which it has its true outline

_MAX_OUTLINED = 36  # pieces in one frame
_ALWAYS_OUTLINED = 400  # pieces at rest, in the whole set
_MAX_STAMPED = 5000
_TILE_SIDES = (96, 192)  # device pixels, for stamps and for outlines
_FRAME_SECONDS = 0.006
_FIRST_FRAME_SECONDS = 0.06
_MAX_TILE_BYTES = 2**26

_Tile = tuple[int, int]


class Layers:
    """The pieces of a scene: those at rest from cached tiles, those in flight afresh."""

    def __init__(self, scene: Scene) -> None:
        """Call `rest` before painting."""
        self._scene = scene
        self._stamps = Stamps(scene.look)
        self._scale = 0.0
        self._last_whole: list[tuple[QRectF, QImage]] = []

    def rest(self, scene: Scene, lifted: NDArray[np.bool_] | None, labels: bool) -> None:
        """Set the pieces at rest: all but the `lifted`."""
        if scene.look is not self._stamps.look:
            self._stamps, self._last_whole = Stamps(scene.look), []
        if scene.world != self._scene.world or (lifted is not None and lifted.sum() > FEW):
            self._last_whole = []
        self._scene, self._labels = scene, labels
        self._poses = scene.poses if lifted is None else scene.poses.only(~lifted)
        colours = scene.look.colours
        self._colours = colours if lifted is None else np.where(lifted, np.uint32(0), colours)
        self._dots: list[tuple[QImage, QRectF]] = []
        self._tiles: dict[_Tile, QImage] = {}
        self._budget = _FIRST_FRAME_SECONDS

    def paint_resting(self, painter: QPainter, area: QRectF) -> bool:
        """Paint what lies in `area`. False means that another frame would show more detail."""
        if not len(self._poses.pieces):
            return True
        if painter.transform().m11() < STAMP_SCALE:
            self._paint_dots(painter)
            return True
        return self._paint_tiles(painter, area & grown(self._scene.world, 1))

    def paint_flying(self, painter: QPainter, poses: Poses, area: QRectF) -> None:
        look, scale = self._scene.look, painter.transform().m11()
        near = poses.near(area, look)
        if (count := np.count_nonzero(near)) <= _MAX_OUTLINED:
            for index in np.flatnonzero(near):  # one by one, since they overlap
                one = poses.only(slice(index, index + 1))
                paint_outlined(painter, look, one, labels=self._labels)
        elif count <= _MAX_STAMPED and scale >= STAMP_SCALE / 2 and self._stamps.are_practical:
            self._stamps.paint(painter, poses.only(near), in_flight=True)
        else:
            paint_flying_dots(painter, look, poses, area)

    def _paint_dots(self, painter: QPainter) -> None:
        if not self._dots:
            self._dots = [(grid_dots(g, self._colours), g.rect) for g in self._scene.grids]
        for image, rect in self._dots:
            paint_dots(painter, image, rect)

    def _paint_tiles(self, painter: QPainter, area: QRectF) -> bool:
        view, ratio = painter.transform(), painter.device().devicePixelRatioF()
        if view.m11() * ratio != self._scale:
            self._scale, self._tiles = view.m11() * ratio, {}
        side = _TILE_SIDES[view.m11() >= OUTLINE_SCALE] * math.ceil(ratio)
        span = side / self._scale
        columns = range(math.floor(area.left() / span), math.ceil(area.right() / span))
        rows = range(math.floor(area.top() / span), math.ceil(area.bottom() / span))
        wanted = {(x, y): QRectF(x * span, y * span, span, span) for x, y in product(columns, rows)}
        self._make_tiles(painter, wanted, side)
        missing = [rect for tile, rect in wanted.items() if tile not in self._tiles]
        if missing:
            self._paint_stand_ins(painter, missing)
        else:
            self._last_whole = [(rect, self._tiles[tile]) for tile, rect in wanted.items()]
        # Whole device pixels keep the tiles sharp and their edges unseen.
        left, top = round(view.dx() * ratio), round(view.dy() * ratio)
        painter.resetTransform()
        for x, y in wanted.keys() & self._tiles.keys():
            painter.drawImage(QPointF(left + x * side, top + y * side) / ratio, self._tiles[x, y])
        painter.setTransform(view)
        return not missing

    def _make_tiles(self, painter: QPainter, wanted: dict[_Tile, QRectF], side: int) -> None:
        """Render missing tiles, from the middle outwards, until this frame's time is up."""
        if len(self._tiles) * side * side * 4 > _MAX_TILE_BYTES:
            self._tiles = {tile: self._tiles[tile] for tile in wanted.keys() & self._tiles.keys()}
        missing = [tile for tile in wanted if tile not in self._tiles]
        if not missing:
            return
        deadline, self._budget = time.perf_counter() + self._budget, _FRAME_SECONDS
        whole = wanted[min(wanted)] | wanted[max(wanted)]
        seen = self._poses.within(whole, self._scene.look)
        missing.sort(key=lambda tile: (wanted[tile].center() - whole.center()).manhattanLength())
        for tile in missing:
            self._tiles[tile] = self._render(painter, seen, wanted[tile], side)
            if time.perf_counter() > deadline:
                break

    def _render(self, screen: QPainter, poses: Poses, rect: QRectF, side: int) -> QImage:
        look, scale = self._scene.look, screen.transform().m11()
        image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(screen.device().devicePixelRatioF())
        image.fill(0)
        with QPainter(image) as painter:
            painter.setFont(screen.font())
            painter.setTransform(QTransform.fromScale(scale, scale).translate(-rect.x(), -rect.y()))
            few = len(look.colours) <= _ALWAYS_OUTLINED
            if few or scale >= OUTLINE_SCALE or not self._stamps.are_practical:
                paint_outlined(painter, look, poses.within(rect, look), labels=self._labels)
            else:
                self._stamps.paint(painter, poses.within(rect, look))
        return image

    def _paint_stand_ins(self, painter: QPainter, missing: list[QRectF]) -> None:
        """Fill in with the last whole frame, stretched, and with dots where that has nothing."""
        view, gaps, covered = painter.transform(), QRegion(), QRectF()
        for rect in missing:
            gaps += view.mapRect(rect).toAlignedRect()
        painter.save()
        _clip(painter, gaps)
        for rect, image in self._last_whole:
            painter.drawImage(rect, image)
            covered |= rect
        _clip(painter, gaps - QRegion(view.mapRect(covered).toRect()))
        self._paint_dots(painter)
        painter.restore()


def _clip(painter: QPainter, pixels: QRegion) -> None:
    view = painter.transform()
    painter.resetTransform()
    painter.setClipRegion(pixels)
    painter.setTransform(view)
