"""What a picture of a graph holds besides the sand, ready for pixels and for SVG alike."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from core.sandpile.boards.data import SINK, Drawing, Tiles, Vertex, as_plane, as_points, name_text
from core.sandpile.model.graph import Graph, graph_of
from core.sandpile.pictures.figure import (
    COUNT_SIZE,
    DOT_RADIUS,
    LINE_WIDTH,
    MIDWAY,
    NAME_SIZE,
    Figure,
    box_of,
    drawing_of,
    figure_of,
    half_size,
    unit_of,
)
from core.text.lines import visible

LINE_COLOUR, TEXT_COLOUR = "#77727f", "#46424d"
SINK_SIDE, SINK_ROUNDING = 2, 0.6  # in radii of a dot
SMALLEST_TYPE = 6  # pixels

_MOST_LABELLED = 200
# Past either of these, edges would only fill the picture with grey, and are left out.
_MOST_EDGES = 300_000
_MOST_INK = 15_000  # their length in all, in widths of the picture

_MOST_CELLS_ACROSS = 2048
_LONGEST_NAME = 32
_THINNEST_PIXELS = 0.7
_BARE_RADIUS = 0.36  # of dots that need leave no room for names or arrows

# Pixels to a unit.
_SHAPELY = 6
_SMALLEST_DETAIL = 12  # below it, seams and rims would hide the colours
_READABLE = 64
_LARGEST_DEFAULT_SCALE = 128


class Label(NamedTuple):
    centre: complex
    size: float
    text: str


class Sheet(NamedTuple):
    """Lengths are in cells, of which a picture's scale gives the pixels."""

    figure: Figure
    labels: list[Label]
    shows_counts: bool
    dot_radius: float
    widest_line: float
    is_whole: bool  # it has every name in full, and every edge

    def size(self, scale: int) -> tuple[int, int]:
        width, height = (math.ceil(round(side * scale, 3)) or 1 for side in self.figure.box[2:])
        return width, height

    def default_scale(self, side: int) -> int:
        """For about `side` pixels, or up to twice that if shapes and text need it."""
        longest = max(self.figure.box[2:])
        needed = (_READABLE if self.shows_counts else _SHAPELY) / self.figure.unit
        scale = max(side / longest, min(needed, 2 * side / longest))
        return min(max(int(scale), 1), _LARGEST_DEFAULT_SCALE)

    def is_detailed(self, scale: int) -> bool:
        return self.figure.unit * scale >= _SMALLEST_DETAIL

    def shows_all(self, scale: int) -> bool:
        """Whether the graph could be copied from a picture of this scale."""
        return self.is_whole and round(NAME_SIZE * self.figure.unit * scale) >= SMALLEST_TYPE

    def radius(self, scale: int) -> float:
        """Small dots swell until they touch, so that their colours show."""
        if self.is_detailed(scale):
            return self.dot_radius
        return max(self.figure.unit / 2, 1.5 / scale)

    def line_width(self, scale: int) -> float:
        least = _THINNEST_PIXELS / scale * self.is_detailed(scale)
        return min(max(LINE_WIDTH * self.figure.unit, least), self.widest_line)

    def count_size(self, text: str) -> float:
        """The size of type at which a count fits its dot."""
        return self.figure.unit * min(COUNT_SIZE, 0.82 * DOT_RADIUS / half_size(text, 1).real)


_sheets: WeakKeyDictionary[Graph, tuple[Drawing, Sheet]] = WeakKeyDictionary()


def sheet_of(graph: Graph) -> Sheet:
    drawing, known = drawing_of(graph), _sheets.get(graph)
    if known is None or known[0] is not drawing:  # an equal graph may be drawn otherwise
        known = _sheets[graph] = drawing, _made(graph, drawing)
    return known[1]


def _made(graph: Graph, drawing: Drawing) -> Sheet:
    drawing, unit = _in_cells(drawing)
    drawing, labels = _side_by_side(drawing, unit)
    data, places = graph.data, as_plane(drawing.places)
    _, _, width, height = box_of(drawing, unit)
    length = float(np.nansum(np.abs(places[data.edges[:, 0]] - places[data.edges[:, 1]])))
    if len(data.edges) > _MOST_EDGES or length > _MOST_INK * max(width, height):
        data, length = data._replace(edges=data.edges[:0]), 0
    figure = figure_of(data, drawing, unit)
    is_labelled = not drawing.tiles and len(data.names) <= _MOST_LABELLED
    if is_labelled:
        labels += _labels(graph, figure)
    figure = figure._replace(box=_box_around(figure, labels))
    # Lines that would cover much of the picture are drawn thinner.
    room = 0.25 * width * height / max(length, unit)
    radius = DOT_RADIUS if is_labelled or graph.directed else _BARE_RADIUS
    is_whole = is_labelled and len(data.edges) == len(graph.data.edges)
    is_whole = is_whole and all(map(_is_written, data.names, places))
    return Sheet(figure, labels, is_labelled, radius * unit, room, is_whole)


def _is_written(name: Vertex, place: complex) -> bool:
    return len(name_text(name)) <= _LONGEST_NAME if np.isfinite(place) else name == SINK


def as_pictured(graph: Graph) -> Graph:
    """Its places, which may be those of real things, become those in its picture."""
    drawing = graph.data.drawing
    return graph_of(graph.data._replace(drawing=drawing and _in_cells(drawing)[0]))


def _in_cells(drawing: Drawing) -> tuple[Drawing, float]:
    """A cell is the drawing's unit, unless even a pixel for each would be too many."""
    unit = unit_of(drawing)
    left, top, width, height = box_of(drawing, unit)
    slices = 1 if drawing.slices is None else len(np.unique(drawing.slices))
    cell = max(unit, max(width, height) * math.sqrt(slices) / _MOST_CELLS_ACROSS)
    places, tiles = (drawing.places - (left, top)) / cell, drawing.tiles
    tiles = tiles and Tiles((tiles.corners - (left, top)) / cell, tiles.starts)
    return Drawing(places, tiles, drawing.slices, drawing.period / cell), unit / cell


def _side_by_side(drawing: Drawing, unit: float) -> tuple[Drawing, list[Label]]:
    """The slices in rows, each under its number."""
    if drawing.slices is None:
        return drawing, []
    numbers, slices = np.unique(drawing.slices, return_inverse=True)
    _, _, width, height = box_of(drawing, unit)
    gap = math.ceil(max(width, height) / 5)
    rows, columns = np.divmod(np.arange(len(numbers)), math.ceil(math.sqrt(len(numbers))))
    shifts = columns * (width + gap) + 1j * rows * (height + gap)
    size = min(gap / 2, width / 4)
    labels = [
        Label(shift + complex(width / 2, -0.75 * size), size, f"z = {number}")
        for number, shift in zip(numbers.tolist(), shifts.tolist(), strict=True)
    ]
    steps, tiles = as_points(shifts[slices]), drawing.tiles
    tiles = tiles and Tiles(tiles.corners + steps[tiles.owners], tiles.starts)
    return Drawing(drawing.places + steps, tiles), labels


def _labels(graph: Graph, figure: Figure) -> list[Label]:
    size, labels = NAME_SIZE * figure.unit, []
    places, sides = as_plane(figure.drawing.places), as_plane(figure.name_sides)
    for number in np.flatnonzero(np.isfinite(places)).tolist():
        name = name_text(graph.data.names[number])
        text = visible(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…")
        side, half = complex(sides[number]), half_size(text, size)
        clearance = DOT_RADIUS * figure.unit * (1.15 if number < graph.size else 1.3)
        offset = side * clearance + complex(side.real * half.real, side.imag * half.imag)
        labels.append(Label(complex(places[number]) + offset, size, text))
    repeats = zip(as_plane(figure.repeats).tolist(), figure.repeat_counts.tolist(), strict=True)
    return labels + [Label(place, size, f"×{count:,}") for place, count in repeats]


def _box_around(figure: Figure, labels: list[Label]) -> tuple[float, float, float, float]:
    """With room for labels and bowed edges."""
    left, top, width, height = figure.box
    corner = complex(left, top)
    centres = np.array([label.centre for label in labels])
    halves = np.array([half_size(label.text, label.size) for label in labels]) * 1.1
    bows = as_plane(figure.strands) @ MIDWAY
    room = (1 + 1j) * DOT_RADIUS * figure.unit
    ends = [centres - halves, centres + halves, bows - room, bows + room]
    points = as_points(np.r_[0, complex(width, height), np.concatenate(ends) - corner])
    # Growing by whole cells keeps square tiles sharp.
    low = np.floor(points.min(0)) if figure.drawing.tiles else points.min(0)
    return left + low[0], top + low[1], *(points.max(0) - low).tolist()
