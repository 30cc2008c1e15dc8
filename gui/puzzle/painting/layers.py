"""Paints any number of pieces within a frame, by choosing the detail and keeping tiles."""

import math
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from gui.puzzle.painting.dots import grid_dots, paint_dots, paint_flying_dots
from gui.puzzle.painting.outlined import paint_outlined
from gui.puzzle.painting.stamps import PieceStamps
from gui.puzzle.scenes import FEW, Poses, PuzzleScene, TableScene, grown
from gui.widgets.tile_cache import TileCache, TileSpot, clipped, spots_in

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
_MOST_TILE_PIXELS = 2**24

Flags = NDArray[np.bool_]


class Layers:
    """The pieces of a scene: those at rest from cached tiles, those in flight afresh."""

    def __init__(self, scene: PuzzleScene, height: float = 0) -> None:
        """Call `rest` before painting. On a table, the pieces hover at `height`."""
        self._scene, self._height, self._labels = scene, height, True
        self._stamps = PieceStamps(scene.look)
        self._states = np.zeros((0, 0))  # by piece: all that its pixels depend on
        self._cache = TileCache[QImage](_MOST_TILE_PIXELS)

    def rest(
        self, scene: PuzzleScene, lifted: Flags | None, labels: bool, chosen: Flags | None = None
    ) -> None:
        """Set the pieces at rest: all but the `lifted`. On a table, the `chosen` glow."""
        old, same_faces = self._scene, scene.look is self._stamps.look and labels == self._labels
        is_bulk = lifted is not None and lifted.sum() > FEW
        is_alike = scene.look is self._stamps.look and scene.world == old.world
        self._cache.forget_stand_ins(
            keep_last=is_alike and not (is_bulk or scene.is_table or old.is_table)
        )
        if scene.look is not self._stamps.look:
            self._stamps = PieceStamps(scene.look)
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
            self._cache.tiles = {}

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
        self._cache.tiles = {
            spot: image
            for spot, image in self._cache.tiles.items()
            if not changed.near(self._around(spot.area()), self._scene.look).any()
        }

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
        side, look = _TILE_SIDES[view.m11() >= OUTLINE_SCALE] * math.ceil(ratio), self._scene.look
        spots, seen = spots_in(area, side, view.m11() * ratio), self._poses
        seconds = _FIRST_FRAME_SECONDS if self._is_changed else _FRAME_SECONDS
        if missing := [spot.area() for spot in spots if spot not in self._cache.tiles]:
            seen = seen.within(self._around(reduce(QRectF.united, missing)), look)
            seconds = math.inf if self._is_changed and self._is_quick(seen, missing) else seconds
        # A small set never shows dots, which would look like a fault.
        is_small, self._is_changed = len(look.colours) <= _ALWAYS_OUTLINED, False
        is_sharp = self._cache.fill(
            spots, partial(self._render, painter, seen), seconds, no_gaps=is_small
        )
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        bare = self._cache.paint(painter, QPointF(view.dx(), view.dy()) * ratio, spots, QImage)
        if not (is_small or bare.isEmpty()):
            box = painter.transform().mapRect(QRectF(bare.boundingRect()))
            with clipped(painter, bare):
                painter.setTransform(view)
                self._paint_roughly(painter, view.inverted()[0].mapRect(box))
        painter.setTransform(view)
        return is_sharp

    def _is_quick(self, seen: Poses, rects: list[QRectF]) -> bool:
        """Whether a move on the table has left few enough pieces to be drawn in one frame."""
        nears = (seen.near(rect, self._scene.look) for rect in rects)
        return self._scene.is_table and reduce(np.logical_or, nears).sum() <= _MAX_AT_ONCE

    def _render(self, screen: QPainter, poses: Poses, spot: TileSpot) -> QImage:
        look, scale, rect = self._scene.look, screen.transform().m11(), spot.area()
        image = spot.blank()
        image.setDevicePixelRatio(screen.device().devicePixelRatioF())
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
        image.setDevicePixelRatio(1)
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

    def _paint_roughly(self, painter: QPainter, area: QRectF) -> None:
        poses = self._poses.within(area, self._scene.look) if self._scene.is_table else None
        if poses is not None and len(poses.pieces) <= _MAX_STAMPED and self._stamps.are_practical:
            self._stamps.paint(painter, poses, in_flight=True)
        else:
            self._paint_dots(painter, area)
