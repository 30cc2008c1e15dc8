"""Free spots for loose pieces, on a lattice that keeps their tabs apart.

A point is a complex number of columns and rows, from the frame's first place. It is a whole number
of GRAINs, so sums are exact and two pieces either touch or do not.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import count, product

import numpy as np
from numpy.typing import NDArray

from core.puzzle.model.layout import Size
from core.puzzle.model.outlines import Cell

Points = NDArray[np.complex128]

GRAIN = 1 / 256
TABLE_ASPECT = 1.75  # of the window that a new game should fill

_BOX = 0.15 + 0.2j  # of the table
_ORIGIN = (2 + 2j) * GRAIN  # so that no spot is a place of the frame


def on_grain(point: complex) -> complex:
    return complex(round(point.real / GRAIN), round(point.imag / GRAIN)) * GRAIN


def are_near(points: Points, others: Points, distance: float) -> NDArray[np.bool_]:
    """Which of the points have one of the others within a distance, both across and down."""
    from scipy.spatial import KDTree

    ours, theirs = (np.column_stack([each.real, each.imag]) for each in (points, others))
    return np.isfinite(KDTree(theirs).query(ours, p=np.inf, distance_upper_bound=distance)[0])


def scattered(pieces: int, frame: Size, cell: Cell, *, box: bool) -> Points:
    """A spot for each piece around the frame, in an order that tells nothing but is always one.

    With a `box`, the top right corner stays clear for its picture.
    """
    pitch = _pitch(cell)
    across, down = _covered(frame, pitch)
    shape = cell.span(pitch.real, pitch.imag)
    heights = np.arange(down, down + math.isqrt(pieces) + 3)
    low, share = np.ceil(heights * _BOX.imag * box), _BOX.real * box
    widths = np.ceil((pieces + across * down + low) / (heights - share * low))
    widths = np.maximum(widths, across).astype(int)
    best = np.maximum(widths * shape.real / TABLE_ASPECT, heights * shape.imag).argmin()
    columns = np.arange(widths[best]) - (widths[best] - across) // 2
    rows = np.arange(heights[best])[:, None] - (heights[best] - down) // 2
    is_free = (columns < 0) | (columns >= across) | (rows < 0) | (rows >= down)
    is_free[: int(low[best]), len(columns) - math.ceil(len(columns) * share) :] = False
    spots = (_ORIGIN + columns * pitch.real + 1j * rows * pitch.imag)[is_free]
    nearest = np.abs(spots - complex(*frame) / 2).argsort(kind="stable")[:pieces]
    shuffled: Points = spots[nearest][np.random.RandomState(pieces).permutation(pieces)]
    return shuffled


class Room:
    """The spots that `pieces` and a `frame` leave free. Searches spread `aspect` times as wide."""

    def __init__(self, cell: Cell, pieces: Points, frame: Size | None, aspect: float = 1.5) -> None:
        self._pitch, self._aspect = _pitch(cell), aspect
        self._frame = _covered(frame, self._pitch) if frame else (0, 0)
        self._searches: dict[tuple[int, ...], Iterator[tuple[int, int]]] = {}
        self._taken: set[tuple[int, int]] = set()
        x = (pieces.real - _ORIGIN.real) / self._pitch.real
        y = (pieces.imag - _ORIGIN.imag) / self._pitch.imag
        for columns, rows in product((np.floor(x), np.ceil(x)), (np.floor(y), np.ceil(y))):
            spots = zip(columns.astype(int).tolist(), rows.astype(int).tolist(), strict=True)
            self._taken.update(spots)

    def take(self, group: Points, near: complex) -> Points:
        """Where a group lies once it has moved, as one, to the free spot nearest to a point."""
        corner = complex(group.real.min(), group.imag.min())
        extent, pitch = complex(group.real.max(), group.imag.max()) - corner, self._pitch
        width, height = math.ceil(extent.real / pitch.real), math.ceil(extent.imag / pitch.imag)
        start = near - extent / 2
        x, y = round(start.real / pitch.real), round(start.imag / pitch.imag)
        # What was taken stays so: a heap of pieces shares one search, which keeps it linear.
        search = self._searches.setdefault((x, y, width, height), _outwards(self._aspect))
        for dx, dy in search:
            block = range(x + dx, x + dx + width + 1), range(y + dy, y + dy + height + 1)
            if all(map(self._is_free, product(*block))):
                break
        self._taken.update(product(*block))
        return group - corner + _ORIGIN + complex((x + dx) * pitch.real, (y + dy) * pitch.imag)

    def _is_free(self, spot: tuple[int, int]) -> bool:
        (x, y), (across, down) = spot, self._frame
        return spot not in self._taken and not (0 <= x < across and 0 <= y < down)


def _pitch(cell: Cell) -> complex:
    return on_grain(complex(1 + cell.gap / cell.width, 1 + cell.gap / cell.height))


def _covered(frame: Size, pitch: complex) -> Size:
    """How many columns and rows of spots, from the first, would touch the frame."""
    return math.ceil((frame[0] - 1) / pitch.real + 1), math.ceil((frame[1] - 1) / pitch.imag + 1)


def _outwards(aspect: float) -> Iterator[tuple[int, int]]:
    for doublings in count():
        yield from _ring(2**doublings, aspect)


@cache
def _ring(radius: int, aspect: float) -> list[tuple[int, int]]:
    """The steps that lie further than half the radius and within it, the nearest first."""
    wide, inner = int(radius * aspect), radius // 2 or -1
    steps = product(range(-wide, wide + 1), range(-radius, radius + 1))
    ranked = sorted((max(abs(x) / aspect, abs(y)), x * x + y * y, x, y) for x, y in steps)
    return [(x, y) for distance, _, x, y in ranked if distance > inner]
