"""Where a graph's dots, edges, arrowheads and labels lie, for the window and for every picture."""

import math
from typing import NamedTuple
from unicodedata import east_asian_width
from weakref import WeakKeyDictionary

import numpy as np

from core.sandpile import boards
from core.sandpile.boards.data import (
    Drawing,
    GraphData,
    Numbers,
    Plane,
    Points,
    as_plane,
    as_points,
)
from core.sandpile.model.graph import Graph

# Lengths, in units of `Figure.unit`.
DOT_RADIUS = 0.24
OUTLET_RADIUS = 0.07
LINE_WIDTH = 0.022
NAME_SIZE = 0.17  # of type
MARGIN = 0.8  # around the dots' centres, for loops, outlets and names
_ARROW = np.array([0, -0.17 + 0.065j, -0.17 - 0.065j])
_STUB, _LOOP, _BOW = 0.62, 0.75, 0.22

MOST_STRANDS = 3  # an edge that repeats more often is one strand, with its count beside it
_MOST_SPACIOUS = 100  # vertices
MIDWAY = np.array([1, 3, 3, 1]) / 8  # the weights of a strand's points at its middle

_layouts: WeakKeyDictionary[Graph, Drawing] = WeakKeyDictionary()


class Figure(NamedTuple):
    """In the drawing's own coordinates. A tiling has no strands, arrows, outlets or labels."""

    drawing: Drawing
    unit: float  # the width of a tile, or roughly the distance between close dots
    box: tuple[float, float, float, float]  # the left, top, width and height of it all
    strands: Points  # [strand, 4, xy]: cubic Bézier curves, from rim to rim
    rows: Numbers  # for each strand, its row in `edges`, along which it runs
    arrows: Points  # [arrowhead, 3, xy]
    outlets: Points  # the ends of strands to a sink that has no place
    repeats: Points  # where to write "×count", for each of `repeat_counts`
    repeat_counts: Numbers
    name_sides: Points  # for each dot, a step of length 1 towards room for its name


def drawing_of(graph: Graph) -> Drawing:
    """Its own drawing, or else a layout, which can take seconds the first time."""
    if graph.data.drawing is None and graph not in _layouts:
        _layouts[graph] = boards.laid_out(graph.data)
    return graph.data.drawing or _layouts[graph]


def half_size(text: str, size: float) -> complex:
    """A guess, made before any font is known."""
    wide = sum(letter in "mwMW" or east_asian_width(letter) in "WF" for letter in text)
    width = 0.63 * len(text) + 0.15 * sum(map(str.isupper, text)) + 0.37 * wide
    return complex(width, 1.1) * size / 2


def unit_of(drawing: Drawing) -> float:
    if tiles := drawing.tiles:
        corners = as_plane(tiles.corners - tiles.corners[0])
        areas = np.abs(np.bincount(tiles.owners, (corners.conj() * corners[tiles.following]).imag))
        return math.sqrt(areas.sum() / 2 / max(np.count_nonzero(areas), 1)) or 1
    from scipy.spatial import KDTree

    places = as_plane(drawing.places)
    points = as_points(np.unique(places[np.isfinite(places)]))
    if len(points) < 2:
        return 1
    nearest = KDTree(points).query(points[:: len(points) // 2000 + 1], [2])[0]
    if len(points) > _MOST_SPACIOUS:
        return float(np.quantile(nearest, 0.2))
    # A small graph has room to spare for its names and arrows, and no two of its dots overlap.
    usual = float(np.median(nearest))
    return min(0.75 * usual, max(1.5 * float(np.min(nearest)), usual / 3))


def box_of(drawing: Drawing, unit: float) -> tuple[float, float, float, float]:
    points = drawing.tiles.corners if drawing.tiles else drawing.places
    is_placed = np.isfinite(points[:, 0])
    points = points[is_placed] if is_placed.any() else np.zeros((1, 2))
    margin = 0 if drawing.tiles else MARGIN * unit
    low, high = points.min(0) - margin, points.max(0) + margin
    return *low.tolist(), *(high - low).tolist()


def figure_of(data: GraphData, drawing: Drawing, unit: float | None = None) -> Figure:
    """`data` need not be checked, but has each edge in one row. Give `unit` to keep dots' size."""
    unit = unit or unit_of(drawing)
    places = as_plane(drawing.places) / unit
    edges = data.edges[: 0 if drawing.tiles else None]
    is_placed = np.isfinite(places)
    shown = np.where(edges[:, 2] > MOST_STRANDS, 1, edges[:, 2]) * is_placed[edges[:, :2]].any(1)
    rows = np.repeat(np.arange(len(edges)), shown)
    tails, heads, counts = edges[rows].T
    is_loop, is_stub = tails == heads, ~(is_placed[tails] & is_placed[heads])
    is_link = ~is_loop & ~is_stub
    room = _Room(len(places))
    strands = np.empty((len(rows), 4), np.complex128)
    period = drawing.period / unit
    strands[is_link] = _links(places, tails[is_link], heads[is_link], period, room)
    strands[is_stub] = _stubs(places, tails[is_stub], heads[is_stub], room)
    strands[is_loop] = _loops(places, tails[is_loop], room)
    outlets = np.where(is_placed[tails], strands[:, 3], strands[:, 0])[is_stub]

    many = strands[counts > MOST_STRANDS]
    bulges = many @ np.array([-1, 1, 1, -1]) + 1e-3j * (many[:, 0] - many[:, 3])
    repeats = many @ MIDWAY + NAME_SIZE * _direction(bulges)
    pointed = strands[: None if data.directed else 0]
    arrows = pointed[:, 3:] + _direction(pointed[:, 3:] - pointed[:, 2:3]) * _ARROW
    if period:
        strands, rows = _cut_at_seam(strands, rows, places[tails], period)
    return Figure(
        drawing,
        unit,
        box_of(drawing, unit),
        as_points(strands * unit),
        rows,
        as_points(arrows * unit),
        as_points(outlets * unit),
        as_points(repeats * unit),
        counts[counts > MOST_STRANDS],
        as_points(room.widest()),
    )


class _Room:
    """The directions round each dot that are taken so far."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._vertices, self._angles = np.empty(0, np.int64), np.empty(0)

    def take(self, vertices: Numbers, directions: Plane) -> None:
        self._vertices = np.r_[self._vertices, vertices]
        self._angles = np.r_[self._angles, np.angle(directions)]

    def widest(self) -> Plane:
        """The middle of each dot's widest gap; of equal ones, the nearest to straight up."""
        order = np.argsort(self._vertices * 8 + self._angles)
        vertices, angles = self._vertices[order], self._angles[order]
        firsts = np.flatnonzero(np.diff(vertices, prepend=-1))
        lasts = np.flatnonzero(np.diff(vertices, append=-1))
        following = np.roll(angles, -1)
        following[lasts] = angles[firsts] + math.tau
        middles = (angles + following) / 2
        merits = following - angles - np.sin(middles + 0.1) / 100
        best = merits == np.maximum.reduceat(merits, firsts).repeat(lasts + 1 - firsts)
        widest = np.full(self._size, -1j)
        widest[vertices[best]] = np.exp(1j * middles[best])
        return widest


def _links(places: Plane, tails: Numbers, heads: Numbers, period: float, room: _Room) -> Plane:
    """Strands between the same two dots, whichever way they run, bow apart."""
    starts, ends = places[tails], places[heads]
    if period:
        starts = starts + period * np.round((ends - starts).real / period)
    rank, size = _ranks(np.minimum(tails, heads) * len(places) + np.maximum(tails, heads))
    bows = (rank - (size - 1) / 2) * np.sign(heads - tails) * 2 * _BOW
    if len(places) <= _MOST_SPACIOUS and len(tails) <= 4 * _MOST_SPACIOUS:
        bows += _detours(starts, ends, places[np.isfinite(places)])
    middles = (starts + ends) / 2 + 1j * bows * _direction(ends - starts)
    leaving, arriving = _direction(middles - starts), _direction(middles - ends)
    room.take(np.r_[tails, heads], np.r_[leaving, arriving])
    starts, ends = starts + DOT_RADIUS * leaving, ends + DOT_RADIUS * arriving
    return np.stack([starts, (starts + 2 * middles) / 3, (ends + 2 * middles) / 3, ends], 1)


def _detours(starts: Plane, ends: Plane, dots: Plane) -> Points:
    """How far each line must bow so as not to seem to end at a dot in its way."""
    lengths = np.abs(ends - starts)[:, None]
    seen = (dots - starts[:, None]) / _direction(ends - starts)[:, None]
    along, aside = seen.real, seen.imag
    is_between = (along > DOT_RADIUS) & (along < lengths - DOT_RADIUS)
    is_in_way = is_between & (np.abs(aside) < 1.2 * DOT_RADIUS)
    swerves = (aside - np.copysign(1.6 * DOT_RADIUS, aside + 1e-6)) * is_in_way
    bows = swerves * lengths**2 / np.where(is_in_way, 2 * along * (lengths - along), 1)
    left, right = bows.min(1, initial=0), bows.max(1, initial=0)
    return np.asarray(np.where(-left > right, left, right).clip(-lengths[:, 0], lengths[:, 0]))


def _stubs(places: Plane, tails: Numbers, heads: Numbers, room: _Room) -> Plane:
    """Strands to a sink that has no place fan out into open space."""
    leaves = np.isfinite(places[tails])
    vertices = np.where(leaves, tails, heads)
    if not len(vertices):
        return np.empty((0, 4), np.complex128)
    rank, size = _ranks(vertices)
    directions = room.widest()[vertices] * np.exp(1j * (rank - (size - 1) / 2) * 1.6 / size)
    room.take(vertices, directions)
    steps = np.linspace(DOT_RADIUS, _STUB, 4)
    lengths = np.where(leaves[:, None], steps, steps[::-1])
    return np.asarray(places[vertices, None] + directions[:, None] * lengths)


def _loops(places: Plane, vertices: Numbers, room: _Room) -> Plane:
    """Loops on one dot lie one inside another."""
    if not len(vertices):
        return np.empty((0, 4), np.complex128)
    rank = _ranks(vertices)[0][:, None]
    directions = room.widest()[vertices, None] * np.exp(
        1j * (0.45 + 0.15 * rank) * np.array([-1, -1, 1, 1])
    )
    room.take(vertices.repeat(4), directions.ravel())
    lengths = np.where([False, True, True, False], _LOOP + 0.24 * rank, DOT_RADIUS)
    return np.asarray(places[vertices, None] + directions * lengths)


def _cut_at_seam(
    strands: Plane, rows: Numbers, tails: Plane, period: float
) -> tuple[Plane, Numbers]:
    """A strand that goes round the back of a cylinder is drawn in two halves."""
    shifts = period * np.round((tails - strands[:, 0]).real / period)
    cut = np.flatnonzero(np.abs(shifts) > 0)
    starts, ends = strands[cut, 0], strands[cut, 3]
    strands[cut] = np.linspace((starts + ends) / 2, ends, 4, axis=1)
    halves = np.linspace(starts, (starts + ends) / 2, 4, axis=1) + shifts[cut, None]
    return np.r_[strands, halves], np.r_[rows, rows[cut]]


def _ranks(keys: Numbers) -> tuple[Numbers, Numbers]:
    """For each key, how many equal ones come before it, and how many there are in all."""
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    counts = np.diff(firsts, append=len(keys))
    ranks, sizes = np.empty_like(keys), np.empty_like(keys)
    ranks[order], sizes[order] = np.arange(len(keys)) - firsts.repeat(counts), counts.repeat(counts)
    return ranks, sizes


def _direction(steps: Plane) -> Plane:
    lengths = np.abs(steps)
    return np.divide(steps, lengths, out=np.ones_like(steps), where=lengths > 0)
