"""A picture that is slow to make, kept in square tiles so that panning only moves them."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

_Tile = TypeVar("_Tile")


class TileSpot(NamedTuple):
    """Where a tile of `side` pixels lies among the others, when a unit is `scale` pixels."""

    column: int
    row: int
    side: int
    scale: float

    @property
    def corner(self) -> complex:
        return complex(self.column, self.row) * self.side

    def area(self, spare: float = 0) -> QRectF:
        """What it shows of the world, with `spare` pixels all round."""
        corner = (self.corner - spare * (1 + 1j)) / self.scale
        side = (self.side + 2 * spare) / self.scale
        return QRectF(corner.real, corner.imag, side, side)

    def blank(self) -> QImage:
        image = QImage(self.side, self.side, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        return image


def spots_in(area: QRectF, side: int, scale: float) -> list[TileSpot]:
    """From the middle outwards."""
    left, top, right, bottom = (edge * scale / side for edge in area.getCoords())  # type: ignore[attr-defined]
    columns = range(math.floor(left), math.ceil(right))
    places = product(columns, range(math.floor(top), math.ceil(bottom)))
    middle = (left + right - 1) / 2, (top + bottom - 1) / 2
    return [
        TileSpot(*at, side, scale) for at in sorted(places, key=lambda at: math.dist(at, middle))
    ]


class TileCache(Generic[_Tile]):
    """Tiles of an earlier view stand in, stretched, for those that a frame has no time to make.

    Those out of view are kept for as long as all take no more than `most_pixels`.
    """

    def __init__(self, most_pixels: int = 0) -> None:
        self.tiles: dict[TileSpot, _Tile] = {}
        self._most_pixels = most_pixels
        self._last_view: dict[TileSpot, _Tile] = {}  # that was complete
        self._widest_view: dict[TileSpot, _Tile] = {}

    def forget_stand_ins(self, *, keep_last: bool = False) -> None:
        self._last_view, self._widest_view = self._last_view if keep_last else {}, {}

    def fill(
        self,
        spots: list[TileSpot],
        make: Callable[[TileSpot], _Tile],
        seconds: float,
        *,
        no_gaps: bool,
    ) -> bool:
        """Make what time allows, and with `no_gaps` all that has no stand-in. True if done."""
        if spots and (
            len(self.tiles) * spots[0].side ** 2 > self._most_pixels
            or next(iter(self.tiles), spots[0])[2:] != spots[0][2:]
        ):
            self.tiles = {spot: self.tiles[spot] for spot in spots if spot in self.tiles}
        deadline, views = time.perf_counter() + seconds, (self._last_view, self._widest_view)
        for spot in spots:
            if spot not in self.tiles and (
                time.perf_counter() < deadline
                or (no_gaps and not any(_covers(view, spot) for view in views))
            ):
                self.tiles[spot] = make(spot)
        view = {spot: self.tiles[spot] for spot in spots if spot in self.tiles}
        if view and len(view) == len(spots):
            self._last_view = view
            if spots[0].scale <= next(iter(self._widest_view), spots[0]).scale:
                self._widest_view = view
        return len(view) == len(spots)

    def paint(
        self,
        painter: QPainter,
        origin: QPointF,
        spots: list[TileSpot],
        picture: Callable[[_Tile], QImage],
    ) -> QRegion:
        """In device pixels, with the world's (0, 0) at `origin`. Gives what is left bare."""
        bare = QRegion()
        for spot in spots:
            # Whole pixels keep the tiles sharp and their edges unseen.
            corner = origin.toPoint() + QPoint(spot.column, spot.row) * spot.side
            if spot in self.tiles:
                painter.drawImage(corner, picture(self.tiles[spot]))
            else:
                bare += QRect(corner, QSize(spot.side, spot.side))
        for spot, tile in [*self._last_view.items(), *self._widest_view.items()]:
            if bare.isEmpty():
                break
            area, scale = spot.area(), spots[0].scale
            first, past = (
                (at * scale + origin).toPoint() for at in (area.topLeft(), area.bottomRight())
            )
            if bare.intersects(box := QRect(first, past - QPoint(1, 1))):
                with clipped(painter, bare):
                    painter.drawImage(box, picture(tile))
                bare = bare.subtracted(QRegion(box))
        return bare


@contextmanager
def clipped(painter: QPainter, region: QRegion) -> Iterator[None]:
    painter.save()
    painter.setClipRegion(region)
    yield
    painter.restore()


def _covers(view: dict[TileSpot, _Tile], spot: TileSpot) -> bool:
    return any(each.area().contains(spot.area().center()) for each in view)
