"""A picture that is slow to make, kept in square patches so that panning only moves them."""

import math
import time
from collections.abc import Callable
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from gui.sandpile.view.surface import Frame

SIDE = 256  # device pixels

_SECONDS_IN_MOTION, _SECONDS_AT_REST = 0.003, 0.03  # of a frame, for making patches

Patch = TypeVar("Patch")


class Spot(NamedTuple):
    """Where a patch lies among the others, when a unit of the world is `scale` pixels."""

    column: int
    row: int
    scale: float

    @property
    def corner(self) -> tuple[int, int]:
        return self.column * SIDE, self.row * SIDE

    def area(self, spare: float = 0) -> QRectF:
        """What it shows of the world, with `spare` pixels all round."""
        (left, top), side = self.corner, (SIDE + 2 * spare) / self.scale
        return QRectF((left - spare) / self.scale, (top - spare) / self.scale, side, side)


class Patches(Generic[Patch]):
    """Patches of another zoom stand in, stretched, for those that a frame has no time to make."""

    def __init__(self, make: Callable[[Spot], Patch], bounds: QRectF) -> None:
        self._make, self._bounds = make, bounds
        self._patches: dict[Spot, Patch] = {}
        self._last_view: dict[Spot, Patch] = {}  # that was complete
        self._widest_view: dict[Spot, Patch] = {}
        self._last_frame: Frame | None = None

    def paint(self, painter: QPainter, frame: Frame, picture: Callable[[Patch], QImage]) -> bool:
        """False if another frame will do better."""
        origin, scale = frame.origin, frame.scale
        spots = self._spots(origin, scale, frame.size)
        self._patches = patches = self._made(spots, frame, picture)
        missing = QRegion()
        for spot in spots:
            corner = origin.toPoint() + QPoint(*spot.corner)
            if spot in patches:
                painter.drawImage(corner, picture(patches[spot]))
            else:
                missing += QRect(corner, QSize(SIDE, SIDE))
        if missing.isEmpty() and patches:
            self._last_view = patches
            if all(scale <= spot.scale for spot in self._widest_view):
                self._widest_view = patches
        for view in (self._last_view, self._widest_view):
            missing = _stand_in(painter, origin, scale, view, picture, missing)
        return len(patches) == len(spots)

    def _made(
        self, spots: list[Spot], frame: Frame, picture: Callable[[Patch], QImage]
    ) -> dict[Spot, Patch]:
        """As many as there is time for, or all if nothing could stand in."""
        seconds = _SECONDS_AT_REST if frame == self._last_frame else _SECONDS_IN_MOTION
        deadline = time.perf_counter() + (seconds if self._last_view else math.inf)
        patches, self._last_frame = {}, frame
        for spot in spots:
            if spot in self._patches:
                patches[spot] = self._patches[spot]
            elif time.perf_counter() < deadline:
                patches[spot] = self._make(spot)
                picture(patches[spot])  # its first painting counts too
        return patches

    def _spots(self, origin: QPointF, scale: float, size: QSize) -> list[Spot]:
        """Those in view, from the middle outwards."""
        seen = QRectF(-origin / scale, size.toSizeF() / scale).intersected(self._bounds)
        edges = seen.left(), seen.top(), seen.right(), seen.bottom()
        left, top, right, bottom = (edge * scale / SIDE for edge in edges)
        columns = range(math.floor(left), math.ceil(right))
        middle = (left + right - 1) / 2, (top + bottom - 1) / 2
        places = product(columns, range(math.floor(top), math.ceil(bottom)))
        return [Spot(*each, scale) for each in sorted(places, key=lambda at: math.dist(at, middle))]


def _stand_in(
    painter: QPainter,
    origin: QPointF,
    scale: float,
    view: dict[Spot, Patch],
    picture: Callable[[Patch], QImage],
    missing: QRegion,
) -> QRegion:
    """Paint what `view` has of the `missing` pixels, and give the rest."""
    for spot, patch in view.items():
        if missing.isEmpty():
            break
        area = spot.area()
        corners = [
            (each * scale + origin).toPoint() for each in (area.topLeft(), area.bottomRight())
        ]
        box = QRect(corners[0], corners[1] - QPoint(1, 1))
        if missing.intersects(box):
            painter.setClipRegion(missing)
            painter.drawImage(box, picture(patch))
            missing = missing.subtracted(QRegion(box))
    painter.setClipping(False)
    return missing


def clear_image() -> QImage:
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image
