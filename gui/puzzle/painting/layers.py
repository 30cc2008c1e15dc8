"""Paints any number of pieces within a frame, by choosing the detail and keeping tiles."""

import math
import time
from functools import reduce
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from gui.puzzle.painting.dots import grid_dots, paint_dots, paint_flying_dots
from gui.puzzle.painting.outlined import paint_outlined
from gui.puzzle.painting.stamps import Stamps
from gui.puzzle.scenes import FEW, Poses, PuzzleScene, TableScene, grown

FLYING_HEIGHT = 0.09
STAMP_SCALE = 5.0  # pixels to a piece, from which it is more than a dot
OUTLINE_SCALE = 24.0  # and from which it has its true outline

_TABLE_OUTLINE_SCALE = 12.0  # a player looks more closely
_MAX_OUTLINED = 36  # pieces in one frame
_ALWAYS_OUTLINED = 400  # pieces at rest, in the whole set
_MAX_STAMPED = 5000
_MAX_AT_ONCE = 700  # pieces that a change may have redrawn before it shows
_SHADOW_REACH = 0.5
_TILE_SIDES = (96, 192)  # device pixels, for stamps and for outlines
_FRAME_SECONDS = 0.006
_FIRST_FRAME_SECONDS = 0.06
_MAX_TILE_BYTES = 2**26

_Tile = tuple[int, int]
Flags = NDArray[np.bool_]


class Layers:
    """The pieces of a scene: those at rest from cached tiles, those in flight afresh."""

    def __init__(self, scene: PuzzleScene, height: float = 0) -> None:
        """Call `rest` before painting. On a table, the pieces hover at `height`."""
        self._scene, self._height, self._labels = scene, height, True
        self._stamps = Stamps(scene.look)
        self._scale = self._span = 0.0
        self._states = np.zeros((0, 0))  # by piece: all that its pixels depend on
        self._tiles: dict[_Tile, QImage] = {}
        self._last_whole: list[tuple[QRectF, QImage]] = []

    def rest(
        self, scene: PuzzleScene, lifted: Flags | None, labels: bool, chosen: Flags | None = None
    ) -> None:
        """Set the pieces at rest: all but the `lifted`. On a table, the `chosen` glow."""
        old, same_faces = self._scene, scene.look is self._stamps.look and labels == self._labels
        if scene.look is not self._stamps.look:
            self._stamps, self._last_whole = Stamps(scene.look), []
        is_bulk = lifted is not None and lifted.sum() > FEW
        if scene.world != old.world or is_bulk or scene.is_table or old.is_table:
            self._last_whole = []
        self._scene, self._labels, self._chosen = scene, labels, chosen
        stacked = scene.stacked
        self._poses = stacked if lifted is None else stacked.only(~lifted[stacked.pieces])
        colours = scene.look.colours
        self._colours = colours if lifted is None else np.where(lifted, np.uint32(0), colours)
        self._dots: list[tuple[QImage, QRectF]] = []
        self._is_changed = True
        before, self._states = self._states, self._states_now(lifted)
        if same_faces and scene.is_table and before.shape == self._states.shape:
            self._forget_changes(before)
        else:
            self._tiles = {}

    def paint_resting(self, painter: QPainter, area: QRectF) -> bool:
        """Paint what lies in `area`. False means that another frame would show more detail."""
        if not len(self._poses.pieces):
            return True
        if painter.transform().m11() < STAMP_SCALE:
            self._paint_dots(painter, area)
            return True
        return self._paint_tiles(painter, area & grown(self._scene.world, 1 + _SHADOW_REACH))

    def paint_flying(self, painter: QPainter, poses: Poses, area: QRectF) -> None:
        look, scale = self._scene.look, painter.transform().m11()
        near = poses.near(area, look)
        if (count := np.count_nonzero(near)) <= _MAX_OUTLINED:
            for index in np.flatnonzero(near):  # one by one, since they overlap
                one = poses.only(slice(index, index + 1))
                height = FLYING_HEIGHT if self._scene.is_table else None
                paint_outlined(painter, look, one, labels=self._labels, height=height)
        elif count <= _MAX_STAMPED and scale >= STAMP_SCALE / 2 and self._stamps.are_practical:
            self._stamps.paint(painter, poses.only(near), in_flight=True)
        else:
            paint_flying_dots(painter, look, poses, area)

    def _states_now(self, lifted: Flags | None) -> NDArray[np.float64]:
        if not isinstance(scene := self._scene, TableScene):
            return np.zeros((0, 0))
        chosen = np.zeros(len(scene.turns)) if self._chosen is None else self._chosen
        states = np.array([*scene.poses[1:], scene.levels, chosen], np.float64).T
        if lifted is not None:
            states[lifted, :2] = np.nan
        return states

    def _forget_changes(self, before: NDArray[np.float64]) -> None:
        """Drop only the tiles that changed pieces touch or touched, so that a move is quick."""
        after = self._states
        is_same = ((before == after) | (np.isnan(before) & np.isnan(after))).all(axis=1)
        x, y = np.concatenate([before[~is_same], after[~is_same]])[:, :2].T.astype(np.float32)
        changed = Poses(np.arange(len(x)), x, y, x)
        self._tiles = {
            tile: image
            for tile, image in self._tiles.items()
            if not changed.near(self._around(self._rect_of(tile)), self._scene.look).any()
        }

    def _rect_of(self, tile: _Tile) -> QRectF:
        return QRectF(tile[0] * self._span, tile[1] * self._span, self._span, self._span)

    def _around(self, rect: QRectF) -> QRectF:
        """Where the pieces lie whose shadow or glow may reach into a rectangle."""
        return grown(rect, _SHADOW_REACH * self._scene.is_table)

    def _paint_dots(self, painter: QPainter, area: QRectF) -> None:
        if self._scene.is_table:
            paint_flying_dots(painter, self._scene.look, self._poses, area, gap=0)
            return
        if not self._dots:
            self._dots = [(grid_dots(g, self._colours), g.rect) for g in self._scene.grids]
        for image, rect in self._dots:
            paint_dots(painter, image, rect)

    def _paint_tiles(self, painter: QPainter, area: QRectF) -> bool:
        view, ratio = painter.transform(), painter.device().devicePixelRatioF()
        if view.m11() * ratio != self._scale:
            self._scale, self._tiles = view.m11() * ratio, {}
        side = _TILE_SIDES[view.m11() >= OUTLINE_SCALE] * math.ceil(ratio)
        span = self._span = side / self._scale
        columns = range(math.floor(area.left() / span), math.ceil(area.right() / span))
        rows = range(math.floor(area.top() / span), math.ceil(area.bottom() / span))
        wanted = {tile: self._rect_of(tile) for tile in product(columns, rows)}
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
        is_changed, self._is_changed = self._is_changed, False
        if not (missing := [tile for tile in wanted if tile not in self._tiles]):
            return
        look, whole = self._scene.look, wanted[min(wanted)] | wanted[max(wanted)]
        seen = self._poses.within(self._around(whole), look)
        budget = _FIRST_FRAME_SECONDS if is_changed else _FRAME_SECONDS
        if is_changed and self._is_quick(seen, [wanted[tile] for tile in missing]):
            budget = math.inf
        deadline, covered = time.perf_counter() + budget, self._covered()
        missing.sort(key=lambda tile: (wanted[tile].center() - whole.center()).manhattanLength())
        for tile in missing:
            # A small set never shows dots, which would look like a fault.
            is_needed = len(look.colours) <= _ALWAYS_OUTLINED and not covered.contains(wanted[tile])
            if time.perf_counter() < deadline or is_needed:
                self._tiles[tile] = self._render(painter, seen, wanted[tile], side)

    def _is_quick(self, seen: Poses, rects: list[QRectF]) -> bool:
        """Whether a move on the table has left few enough pieces to be drawn in one frame."""
        nears = (seen.near(rect, self._scene.look) for rect in rects)
        return self._scene.is_table and reduce(np.logical_or, nears).sum() <= _MAX_AT_ONCE

    def _covered(self) -> QRectF:
        return reduce(QRectF.united, (rect for rect, _ in self._last_whole), QRectF())

    def _render(self, screen: QPainter, poses: Poses, rect: QRectF, side: int) -> QImage:
        look, scale = self._scene.look, screen.transform().m11()
        image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(screen.device().devicePixelRatioF())
        image.fill(0)
        poses = poses.within(self._around(rect), look)
        least = _TABLE_OUTLINE_SCALE if self._scene.is_table else OUTLINE_SCALE
        with QPainter(image) as painter:
            painter.setFont(screen.font())
            painter.setTransform(QTransform.fromScale(scale, scale).translate(-rect.x(), -rect.y()))
            few = len(look.colours) <= _ALWAYS_OUTLINED
            if few or scale >= least or not self._stamps.are_practical:
                self._paint_outlined(painter, poses)
            else:
                self._stamps.paint(painter, poses)
                if self._chosen is not None:
                    self._paint_outlined(painter, poses.only(self._chosen[poses.pieces]))
        return image

    def _paint_outlined(self, painter: QPainter, poses: Poses) -> None:
        look, height = self._scene.look, self._height if self._scene.is_table else None
        for layer in self._scene.layers(poses):
            marked = self._chosen[layer.pieces] if self._chosen is not None else np.zeros(0, bool)
            # One piece of a group may be chosen alone, and then lies on top of it.
            parts = (
                [(layer.only(~marked), False), (layer.only(marked), True)] if marked.any() else []
            )
            for part, chosen in parts or [(layer, False)]:
                paint_outlined(
                    painter, look, part, labels=self._labels, height=height, chosen=chosen
                )

    def _paint_stand_ins(self, painter: QPainter, missing: list[QRectF]) -> None:
        """Fill in with the last whole frame, stretched, and roughly where that has nothing."""
        view, gaps = painter.transform(), QRegion()
        for rect in missing:
            gaps += view.mapRect(rect).toAlignedRect()
        painter.save()
        _clip(painter, gaps)
        for rect, image in self._last_whole:
            painter.drawImage(rect, image)
        bare = gaps - QRegion(view.mapRect(self._covered()).toRect())
        _clip(painter, bare)
        if len(self._scene.turns) > _ALWAYS_OUTLINED and not bare.isEmpty():
            self._paint_roughly(painter, bare)
        painter.restore()

    def _paint_roughly(self, painter: QPainter, bare: QRegion) -> None:
        area = painter.transform().inverted()[0].mapRect(QRectF(bare.boundingRect()))
        poses = self._poses.within(area, self._scene.look) if self._scene.is_table else None
        if poses is not None and len(poses.pieces) <= _MAX_STAMPED and self._stamps.are_practical:
            self._stamps.paint(painter, poses, in_flight=True)
        else:
            self._paint_dots(painter, area)


def _clip(painter: QPainter, pixels: QRegion) -> None:
    view = painter.transform()
    painter.resetTransform()
    painter.setClipRegion(pixels)
    painter.setTransform(view)
