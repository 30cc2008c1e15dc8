"""A sheet flattened, for the back ends that know no groups and no grids."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, chunks, no_progress
from core.drawing.geometry import polygon
from core.drawing.items import (
    HEXAGON_HEIGHT,
    Bitmap,
    Cells,
    Group,
    Item,
    Path,
    Plane,
    Polygons,
    Stamps,
    Style,
    Text,
)

SQUARE = polygon([-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j])
HEXAGON = polygon([cmath.rect(HEXAGON_HEIGHT / 2, math.pi * (n / 3 - 0.5)) for n in range(6)])
"""The outlines of `Cells`, about their centres."""

COVER = 0.02
"""An outline this wide, in a cell's own colour, covers the hairlines that smoothing leaves."""

_BAND_CELLS = 2**15
_SMALLEST_HEXAGON = 4  # pixels; smaller ones are drawn as rows of squares

Numbers = NDArray[np.intp]


class Place(NamedTuple):
    """A point `p` lies at `origin + factor * p`."""

    origin: complex = 0j
    factor: complex = 1

    def of(self, points: Plane) -> Plane:
        return self.origin + self.factor * points

    def inner(self, origin: complex, factor: complex) -> "Place":
        return Place(self.origin + self.factor * origin, self.factor * factor)


def flattened(
    items: Iterable[Item], place: Place, *, in_pixels: bool, progress: Progress = no_progress
) -> Iterator[tuple[Path | Polygons | Stamps | Text | Bitmap, Place]]:
    """If `place` leads to pixels, a grid takes no more work than there are pixels for it."""
    for item in items:
        if isinstance(item, Group):
            inner = place.inner(item.origin, item.factor)
            yield from flattened(item.items, inner, in_pixels=in_pixels, progress=progress)
        elif not isinstance(item, Cells):
            yield item, place
        elif in_pixels and not (item.hexagonal and abs(place.factor) >= _SMALLEST_HEXAGON):
            stride = max(int(1 / abs(place.factor)), 1)
            shades = item.shades(slice(None, None, stride))[:, ::stride]
            yield Bitmap(channels(item.colours)[shades], 0j, item.size), place
        else:
            cover = max(COVER, in_pixels / 2 / abs(place.factor))
            yield from ((each, place) for each in _outlines(item, cover, progress))


def runs_of(cells: Cells, progress: Progress) -> Iterator[tuple[str, Numbers, Numbers, Numbers]]:
    """A colour, and the x, y and length of each of its runs in some band of rows."""
    for band in chunks(cells.height, progress, cells=2**20 // _BAND_CELLS * cells.width):
        shades = cells.shades(band)
        for shade in np.unique(shades).tolist():
            if colour := cells.colours[shade]:
                ys, xs = np.nonzero(np.diff(shades == shade, axis=1, prepend=False, append=False))
                yield colour, xs[::2], ys[::2] + band.start, xs[1::2] - xs[::2]


def channels(colours: Iterable[str]) -> NDArray[np.uint8]:
    """[colour, RGBA]. Where there is none it is a clear white."""
    digits = "".join(f"{colour or '#ffffff00'}ff"[1:9] for colour in colours)
    return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, 4)


def _outlines(cells: Cells, cover: float, progress: Progress) -> Iterator[Polygons | Stamps]:
    for colour, xs, ys, lengths in runs_of(cells, progress):
        style, firsts = Style("cell", colour, colour, cover), cells.centres(xs, ys)
        if cells.hexagonal:
            along = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
            yield Stamps(HEXAGON, firsts.repeat(lengths) + along, style)
        else:
            stretch = np.outer(lengths - 1, [0, 1, 1, 0])
            yield Polygons.of(firsts[:, None] + SQUARE[:-1:3] + stretch, style)
