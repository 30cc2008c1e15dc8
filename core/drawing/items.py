"""The display list: a sheet, and the few kinds of item that it holds, bottom first.

A point is a complex number, x + yj, with y downwards. So multiplying by `1j` turns clockwise.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress
from core.drawing.paper import MM_PER_INCH

Curve = list[complex]
"""Its first point, then three points for each cubic Bézier segment. It closes if its ends meet."""

Plane = NDArray[np.complex128]

BASELINE = 0.35
"""How far below its centre a text stands, as a share of its size."""

HEXAGON_PITCH, HEXAGON_HEIGHT = math.sqrt(3) / 2, 2 / math.sqrt(3)
"""From row to row, and from tip to tip, of hexagons that are 1 wide."""


class Style(NamedTuple):
    """A colour is `#rrggbb`, `#rrggbbaa`, or empty for none.

    `name` is what a person who edits the file sees. Where pixels are too coarse to show a
    stroke, it may grow from `width` up to `widest`.
    """

    name: str
    fill: str = ""
    stroke: str = ""
    width: float = 0
    widest: float = 0

    def width_at(self, pixels: float) -> float:
        """When a unit is so many pixels, or for 0 when there are no pixels."""
        return max(self.width, min(1 / pixels, self.widest)) if pixels else self.width


class Path(NamedTuple):
    """Curves that are filled as one, so that one that runs the other way round makes a hole.

    Many curves of one length may be an array [curve, point].
    """

    curves: Sequence[Curve] | Plane
    style: Style


class Polygons(NamedTuple):
    """Polygon `n` is `corners[starts[n] : starts[n + 1]]`. One of two corners is a line."""

    corners: Plane
    starts: NDArray[np.int64]
    style: Style

    @staticmethod
    def of(rows: Plane, style: Style) -> "Polygons":
        """From an array [polygon, corner]."""
        return Polygons(rows.ravel(), np.arange(len(rows) + 1) * rows.shape[1], style)


class Stamps(NamedTuple):
    """One outline about 0, or a circle of that radius, at each of many places."""

    outline: Curve | float
    places: Plane
    style: Style


class Cells(NamedTuple):
    """A grid of squares or hexagons that are 1 wide, which may be too large to hold at once.

    `shades` gives some rows as positions in `colours`. Odd rows of hexagons lie to the right.
    """

    width: int
    height: int
    hexagonal: bool
    shades: Callable[[slice], NDArray[np.uint8]]
    colours: Sequence[str]

    @property
    def size(self) -> complex:
        if not self.hexagonal:
            return complex(self.width, self.height)
        stagger = 0.5 * (self.height > 1)
        return complex(self.width + stagger, (self.height - 1) * HEXAGON_PITCH + HEXAGON_HEIGHT)

    def centres(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> Plane:
        if not self.hexagonal:
            return np.asarray(xs + 0.5 + 1j * (ys + 0.5))
        return np.asarray(xs + 0.5 + ys % 2 / 2 + 1j * (ys * HEXAGON_PITCH + HEXAGON_HEIGHT / 2))


class Text(NamedTuple):
    """One line of plain text, `size` high, turned clockwise about its centre by `angle` degrees.

    Its stroke is a halo, which the formats for editing leave out. If it `is_outline` the file
    holds shapes and no letters, as a laser cutter needs.
    """

    text: str
    centre: complex
    size: float
    style: Style
    angle: float = 0
    is_bold: bool = False
    is_outline: bool = False


class Bitmap(NamedTuple):
    """A PNG or JPEG file, or an array [y, x, RGBA] of sharp squares, of which `clip` shows.

    It is `size` large, with its top left corner at `origin`, and is turned about that corner.
    """

    image: bytes | NDArray[np.uint8]
    origin: complex
    size: complex
    angle: float = 0
    clip: Curve | None = None


class Group(NamedTuple):
    """A point `p` of its items lies at `origin + factor * p`: so it may be scaled and turned.

    In an SVG, `name` is its ID, and the items that have its `style` inherit that.
    """

    items: Iterable["Item"]
    name: str = ""
    origin: complex = 0j
    factor: complex = 1
    style: Style | None = None


Item: TypeAlias = Path | Polygons | Stamps | Cells | Text | Bitmap | Group


@dataclass(frozen=True)
class Lazy:
    """Items that are too many to hold, and are made anew each time that they are read."""

    make: Callable[[], Iterable[Item]]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.make())


class Sheet(NamedTuple):
    """It spans from 0 to `size`. A unit is `scale` millimetres, or pixels if it `is_in_pixels`."""

    size: complex
    items: Iterable[Item]
    background: str = ""
    title: str = ""
    scale: float = 1
    is_in_pixels: bool = False

    @property
    def millimetres(self) -> float:
        """The length of a unit. A pixel is 1/96 inch, as in a browser."""
        return self.scale * (MM_PER_INCH / 96 if self.is_in_pixels else 1)


class Pages(Protocol):
    """Sheets that are made one at a time. `progress` hears from whoever reads their items."""

    @property
    def pages(self) -> int: ...
    def page(self, number: int, progress: Progress = no_progress) -> Sheet: ...
