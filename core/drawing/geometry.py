"""Common outlines, and every outline traced as the steps of a pen."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.drawing.items import Curve, Path, Plane, Polygons, Stamps

MOVE, LINE, CURVE, CLOSE = 1, 2, 4, 79  # as Matplotlib numbers them

Trace = tuple[Plane, NDArray[np.uint8]]
"""Points, and the step to each. A curve takes three points, and closing repeats the first."""

_ARC_HANDLE = 0.5523  # of a quarter circle's radius
_MOST_SHAPES = 2048  # in one trace, since XML parsers and rasterisers refuse very long paths


def turning(angle: float) -> complex:
    """The factor that turns clockwise by so many degrees."""
    return 1j ** int(angle // 90) * cmath.rect(1, math.radians(angle % 90))


def angle_of(factor: complex) -> float:
    return math.degrees(cmath.phase(factor))


def line(start: complex, run: complex) -> Curve:
    return [start, start, start + run, start + run]


def cubic(first: complex, others: list[complex]) -> Curve:
    """The three points that follow `first` for a segment of any degree."""
    if len(others) == 2:
        return [(first + 2 * others[0]) / 3, (others[1] + 2 * others[0]) / 3, others[1]]
    return others if len(others) == 3 else [first, *others, *others]


def polygon(corners: Sequence[complex]) -> Curve:
    sides = pairwise([*corners, corners[0]])
    return [corners[0], *(point for start, end in sides for point in (start, end, end))]


def rectangle(corner: complex, size: complex, radius: float = 0) -> Curve:
    """Closed, clockwise, and with its corners rounded."""
    curve, slack = [corner + radius], 1 - _ARC_HANDLE
    for quarter, offset in enumerate((size.real, size, size.imag * 1j, 0)):
        point, ahead, bent = corner + offset, radius * 1j**quarter, radius * 1j ** (quarter + 1)
        if abs(run := point - ahead - curve[-1]) > 1e-9 * radius:
            curve += line(curve[-1], run)[1:]
        if radius:
            curve += [point - ahead * slack, point + bent * slack, point + bent]
    return [*curve[:-1], curve[0]]


def traced(item: Path | Polygons | Stamps) -> Iterator[Trace]:
    if isinstance(item, Polygons):
        for first in range(0, len(item.starts) - 1, _MOST_SHAPES):
            yield _of_polygons(item.corners, item.starts[first : first + _MOST_SHAPES + 1])
    elif isinstance(item, Stamps):
        outline = item.outline
        points, steps = _of_stamp(tuple(outline) if isinstance(outline, list) else outline)
        for first in range(0, len(item.places), _MOST_SHAPES):
            places = item.places[first : first + _MOST_SHAPES]
            yield np.ravel(places[:, None] + points), np.tile(steps, len(places))
    else:
        for first in range(0, len(item.curves), _MOST_SHAPES):
            yield _of_curves(item.curves[first : first + _MOST_SHAPES])


@lru_cache(maxsize=256)
def _of_stamp(outline: tuple[complex, ...] | float) -> Trace:
    if isinstance(outline, tuple):
        return _of_curves([list(outline)])
    return _of_curves([rectangle(-outline * (1 + 1j), 2 * outline * (1 + 1j), outline)])


def _of_polygons(corners: Plane, starts: NDArray[np.int64]) -> Trace:
    corners, starts = corners[starts[0] : starts[-1]], np.unique(starts - starts[0])
    steps = np.full(len(corners), LINE, np.uint8)
    steps[starts[:-1]] = MOVE
    closed = np.flatnonzero(np.diff(starts) > 2)
    ends = starts[closed + 1]
    return np.insert(corners, ends, corners[starts[closed]]), np.insert(steps, ends, CLOSE)


def _of_curves(curves: Sequence[Curve] | Plane) -> Trace:
    """A segment whose handles lie on its ends becomes a line."""
    points, lengths = np.concatenate(curves, dtype=complex), np.array(list(map(len, curves)))
    pasts = lengths.cumsum()
    firsts = pasts - lengths
    ends = np.delete(np.arange(len(points)), firsts)[2::3]
    rims = points[np.c_[ends - 3, ends]]
    gaps = np.abs(points[np.c_[ends - 2, ends - 1]][:, :, None] - rims[:, None])
    straight = ends[gaps.min(2).max(1) < 1e-9]
    steps = np.full(len(points), CURVE, np.uint8)
    steps[firsts], steps[straight], steps[straight - 1], steps[straight - 2] = MOVE, LINE, 0, 0
    closed = np.abs(points[firsts] - points[pasts - 1]) < 1e-9
    points = np.insert(points, pasts[closed], points[firsts[closed]])
    steps = np.insert(steps, pasts[closed], CLOSE)
    return points[steps > 0], steps[steps > 0]
