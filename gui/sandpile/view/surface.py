"""What the view needs to know of a board's shape, whatever kind of board it is."""

from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPainterPath

from core.drawing import Place
from core.sandpile.boards import Plane
from core.sandpile.model import AnyBoard, Cells
from core.sandpile.pictures import CellStyle
from gui.sandpile.view.scene import Scene
from gui.widgets.tile_cache import TileCache, TileSpot, spots_in

LOST = -1

_PATCH_SIDE = 256  # device pixels
_SECONDS_IN_MOTION, _SECONDS_AT_REST = 0.003, 0.03  # of a frame, for making patches

_Patch = TypeVar("_Patch")


class Frame(NamedTuple):
    """In device pixels, `ratio` to a point: the world's (0, 0) is at `origin`, a unit `scale`."""

    scene: Scene
    table: list[int]
    style: CellStyle | None  # None for plain colour with no gaps
    size: QSize
    origin: QPointF
    scale: float
    ratio: float


class Patches(Generic[_Patch]):
    """A surface's tiles, within `bounds`. They are given more time while the view is at rest."""

    def __init__(self, make: Callable[[TileSpot], _Patch], bounds: QRectF) -> None:
        self._make, self._bounds, self._cache = make, bounds, TileCache[_Patch]()
        self._last_frame: Frame | None = None

    def paint(self, painter: QPainter, frame: Frame, picture: Callable[[_Patch], QImage]) -> bool:
        """False if another frame will do better."""

        def make(spot: TileSpot) -> _Patch:
            picture(patch := self._make(spot))  # its first painting counts too
            return patch

        seen = QRectF(-frame.origin / frame.scale, frame.size.toSizeF() / frame.scale)
        spots = spots_in(seen & self._bounds, _PATCH_SIDE, frame.scale)
        seconds = _SECONDS_AT_REST if frame == self._last_frame else _SECONDS_IN_MOTION
        is_complete = self._cache.fill(spots, make, seconds, no_gaps=self._last_frame is None)
        self._cache.paint(painter, frame.origin, spots, picture)
        self._last_frame = frame
        return is_complete


def on_patch(spot: TileSpot, unit: float = 1) -> Place:
    """From a drawing in which `unit` is that of the world, to a patch's pixels."""
    return Place(-spot.corner, spot.scale / unit)


class Routes(NamedTuple):
    """Where grains go, from cell number `tails` to `heads`, which may be LOST."""

    tails: Cells
    heads: Cells
    curves: Plane  # [way, 4]: cubic Bézier curves
    jumps: Plane  # over a wrapped edge, from the end of the curve to the head; otherwise 0


def straight(starts: Plane, ends: Plane) -> Plane:
    """Lines as curves."""
    return np.asarray(np.linspace(starts, ends, 4, axis=1), np.complex128)


def along(curves: Plane, shares: ArrayLike) -> Plane:
    """The points [curve, share] that lie `shares` of the way along `curves`."""
    shares, powers = np.asarray(shares), np.arange(4)[:, None]
    return np.asarray(
        curves @ ([[1], [3], [3], [1]] * shares**powers * (1 - shares) ** (3 - powers))
    )


class Surface(Protocol):
    """A board in the plane, where cells are about one unit apart."""

    largest_fit: float  # pixels to a unit
    grain_radius: float  # in units
    layer: int  # the slice on show, from 0
    layers: int

    def serves(self, board: AnyBoard) -> bool: ...

    def bounds(self) -> QRectF: ...

    def centre(self, cell: int) -> QPointF: ...

    def outline(self, cell: int) -> QPainterPath:
        """Around (0, 0) for its centre."""

    def cell_at(self, point: QPointF, scale: float) -> int | None: ...

    def next_cell(self, cell: int | None, dx: int, dy: int) -> int | None:
        """Where the cursor goes. With no `cell` it starts in the middle."""

    def cells_near(self, area: QRectF) -> Cells:
        """The numbers of at least those whose ways cross `area`."""

    def ways(self, board: AnyBoard, cells: Cells) -> Routes: ...

    def shows_faces(self, seen: QRectF, scale: float) -> bool:
        """Whether cells are large enough for dots, numbers and flying grains."""

    def paint(self, painter: QPainter, frame: Frame) -> bool:
        """False if another frame will do better."""
