"""The picture of a graph: dots and edges, or the tiles of a tiling."""

import math
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from core.base.progress import Progress
from core.drawing import Group, Item, Polygons, Style, Text, channels
from core.sandpile.boards.data import (
    SINK,
    Drawing,
    TileShapes,
    Vertex,
    as_plane,
    as_points,
    name_text,
)
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph, any_graph
from core.sandpile.pictures.edges import curve_items, detail_items, name_items
from core.sandpile.pictures.faces import CellStyle, Face, Form
from core.sandpile.pictures.figure import (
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
from core.sandpile.pictures.owners import dot_numbers, face_sizes, tile_numbers
from core.sandpile.pictures.palettes import (
    CLEAR,
    LINE_COLOUR,
    TEXT_COLOUR,
    Colouring,
    Shades,
    paint_of,
)
from core.sandpile.pictures.picture import (
    USUAL_SIDE,
    BoardPicture,
    Painter,
    alike_cells,
    check_faces,
    faces_at,
)

_SMALLEST_TYPE = 6  # pixels
_COVER_PIXELS = 0.6
_MOST_SAMPLES, _MOST_FILM_SAMPLES = 24_000_000, 2_500_000  # several to a pixel make it smooth
_MOST_TOLD_BY_COLOUR = 8  # heights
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
_READABLE, _READABLE_TILE = 64, 28
_LARGEST_DEFAULT_SCALE = 128


class _Arrangement(NamedTuple):
    """All but the sand. Lengths are in cells."""

    figure: Figure
    labels: list[Text]
    is_labelled: bool
    widest_line: float
    is_whole: bool  # it has every name in full, and every edge


_arrangements: WeakKeyDictionary[Graph, tuple[Drawing, _Arrangement]] = WeakKeyDictionary()


class GraphPicture(BoardPicture):
    def __init__(self, graph: Graph, colouring: Colouring, style: CellStyle | None) -> None:
        drawing, known = drawing_of(graph), _arrangements.get(graph)
        if known is None or known[0] is not drawing:  # an equal graph may be drawn otherwise
            known = _arrangements[graph] = drawing, _arranged(graph, drawing)
        self._graph, self._colouring, self._arranged = graph, colouring, known[1]
        self.figure = figure = known[1].figure
        self._tiles, self._corner = figure.drawing.tiles, complex(*figure.box[:2])
        self.size, self.colours = complex(*figure.box[2:]), colouring.used or colouring.colours
        self.style = style or ("numbers" if known[1].is_labelled else "colour")
        self.cell_count = graph.size
        self.handout_mm = (8 if self._tiles else 14) / figure.unit
        if self.style != "colour":
            check_faces(graph.size, "vertices")

    def items(self, counts: Counts, scale: float, progress: Progress) -> list[Item]:
        return self._items(self._shades(counts), counts, self._colouring.colours, scale, progress)

    def default_scale(self, side: int = USUAL_SIDE) -> int:
        longest, needed = max(self.figure.box[2:]), _SHAPELY
        if self._arranged.is_labelled or self.style != "colour":
            needed = _READABLE_TILE if self._tiles else _READABLE
        scale = max(side / longest, min(needed / self.figure.unit, 2 * side / longest))
        return min(max(int(scale), 1), _LARGEST_DEFAULT_SCALE)

    def shown_board(self, scale: int) -> Graph | None:
        """A named board is no secret. Places, which may be of real things, become those seen."""
        if self._graph.data.title:
            return self._graph
        is_legible = round(NAME_SIZE * self.figure.unit * scale) >= _SMALLEST_TYPE
        is_low = self._graph.threshold.max(initial=0) <= _MOST_TOLD_BY_COLOUR
        has_counts = self.style != "colour" or (is_low and not self._graph.problem)
        if not (self._arranged.is_whole and is_legible and has_counts):
            return None
        drawing = self._graph.data.drawing
        return any_graph(self._graph.data._replace(drawing=drawing and _in_cells(drawing)[0]))

    def painter(self, scale: int, progress: Progress, *, is_film: bool = False) -> Painter:
        """A large graph's lines are drawn once, and its sand only colours the pixels."""
        if self._arranged.is_labelled or self.style != "colour":
            return super().painter(scale, progress)
        (width, height), nothing = self.pixel_size(scale), np.zeros(self._graph.size, np.uint8)
        most = _MOST_FILM_SAMPLES if is_film else _MOST_SAMPLES
        fineness = min(max(int((most / width / height) ** 0.5), 1), 4)
        zoom, size = scale * fineness, (width * fineness, height * fineness)
        if self._tiles:
            owners = tile_numbers(self._tiles, *self.figure.box[:2], zoom, *size)
        else:
            places = as_plane(self.figure.drawing.places)[: self._graph.size] - self._corner
            radius = self._radius(scale) - self._line_width(scale) / 2 * self._is_detailed(scale)
            owners = dot_numbers(places * zoom, radius * zoom, *size)
        colours = [CLEAR] * self._colouring.sink + self._colouring.colours[-1:]
        bare = self._items(
            self._shades(nothing), nothing, colours, scale, progress, lines_only=True
        )
        lines = self._image(bare, scale, progress)
        table = channels([*self._colouring.colours, CLEAR]).view(np.uint32)[:, 0]

        def paint(counts: Counts) -> Image.Image:
            samples = np.append(table[self._shades(counts)], table[-1])[owners]
            sand = Image.fromarray(samples[..., None].view(np.uint8)).reduce(fineness)
            return Image.alpha_composite(*((sand, lines) if self._tiles else (lines, sand)))

        return paint

    def _items(
        self,
        shades: Shades,
        counts: Counts,
        colours: list[str],
        scale: float,
        progress: Progress,
        lines_only: bool = False,
    ) -> list[Item]:
        figure, is_detailed = self.figure, self._is_detailed(scale)
        places, line = as_plane(figure.drawing.places), self._line_width(scale)
        counts, shown = np.pad(counts, (0, len(shades) - len(counts))), np.isfinite(places)
        if self._tiles:
            under = Group(self._tile_items(self._tiles, shades, colours, scale, progress), "tiles")
            sizes = face_sizes(self._tiles).round(2)
            shown = shown & ((self.style != "colour") | (counts < 0))
            if lines_only and not is_detailed:
                under = Group([])
        else:
            pen, sink = Style("edge", stroke=LINE_COLOUR, width=line), paint_of(colours[-1])
            edges = curve_items(as_plane(figure.strands), pen)
            details = detail_items(
                figure, (LINE_COLOUR, sink), _name_pen(figure), NAME_SIZE * figure.unit
            )
            under = Group([*edges, *details], "edges")
            sizes = np.full(len(places), 2 * self._radius(scale))

        def dress(count: int, shade: int, size: float) -> tuple[Face, float]:
            is_sink, has_marks = shade == self._colouring.sink, self.style != "colour"
            form: Form = "bare" if self._tiles else "square" if is_sink else "disc"
            ring = has_marks and shade == self._colouring.unstable
            return Face(colours[shade], form, self.style, count, ring, is_sink), size

        numbers = counts if self.style != "colour" else np.minimum(counts, 0).clip(-1)
        keys = (each[shown] for each in (numbers, shades, sizes))
        faces = faces_at(places[shown], keys, dress, scale, line * is_detailed, progress)
        names = [each for each in self._arranged.labels if each.size * scale >= _SMALLEST_TYPE / 2]
        return [
            Group([under, Group(faces, "vertices"), Group(names, "text")], origin=-self._corner)
        ]

    def _tile_items(
        self,
        tiles: TileShapes,
        shades: Shades,
        colours: list[str],
        scale: float,
        progress: Progress,
    ) -> Iterator[Item]:
        for (shade,), cells in alike_cells([shades], progress):
            alike, fill = tiles.taken(cells), paint_of(colours[shade])
            # Without seams, an outline of the same colour covers the hairlines between fills.
            seam = (
                (LINE_COLOUR, self._line_width(scale))
                if self._is_detailed(scale)
                else (fill, _COVER_PIXELS / scale)
            )
            yield Polygons(as_plane(alike.corners), alike.starts, Style("cell", fill, *seam))

    def _shades(self, counts: Counts) -> Shades:
        sinks = len(self._graph.sinks)
        return np.pad(
            self._colouring.shades(counts), (0, sinks), constant_values=self._colouring.sink
        )

    def _is_detailed(self, scale: float) -> bool:
        return self.figure.unit * scale >= _SMALLEST_DETAIL

    def _radius(self, scale: float) -> float:
        """Small dots swell until they touch, so that their colours show."""
        if not self._is_detailed(scale):
            return max(self.figure.unit / 2, 1.5 / scale)
        needs_room = self._arranged.is_labelled or self._graph.directed
        return self.figure.unit * (DOT_RADIUS if needs_room else _BARE_RADIUS)

    def _line_width(self, scale: float) -> float:
        least = _THINNEST_PIXELS / scale * self._is_detailed(scale)
        return min(max(LINE_WIDTH * self.figure.unit, least), self._arranged.widest_line)


def _name_pen(figure: Figure) -> Style:
    return Style("vertex name", TEXT_COLOUR, "#ffffffe6", NAME_SIZE * figure.unit / 4)


def _arranged(graph: Graph, drawing: Drawing) -> _Arrangement:
    drawing, unit = _in_cells(drawing)
    drawing, labels = _side_by_side(drawing, unit)
    data, places = graph.data, as_plane(drawing.places)
    _, _, width, height = box_of(drawing, unit)
    length = float(np.nansum(np.abs(places[data.edges[:, 0]] - places[data.edges[:, 1]])))
    if len(data.edges) > _MOST_EDGES or length > _MOST_INK * max(width, height):
        data, length = data._replace(edges=data.edges[:0]), 0
    figure = figure_of(data, drawing, unit)
    is_labelled = not drawing.tiles and len(data.names) <= _MOST_LABELLED
    repeats: list[Text] = []
    if is_labelled:
        placed, pen, size = np.flatnonzero(np.isfinite(places)), _name_pen(figure), NAME_SIZE * unit
        labels += name_items(graph, figure, placed, pen, size, _LONGEST_NAME)
        repeats = [
            each for each in detail_items(figure, ("", ""), pen, size) if isinstance(each, Text)
        ]
    else:
        figure = figure._replace(repeats=figure.repeats[:0])
    figure = figure._replace(box=_box_around(figure, labels + repeats))
    # Lines that would cover much of the picture are drawn thinner.
    room = 0.25 * width * height / max(length, unit)
    is_whole = is_labelled and len(data.edges) == len(graph.data.edges)
    is_whole = is_whole and all(map(_is_written, data.names, places))
    return _Arrangement(figure, labels, is_labelled, room, is_whole)


def _is_written(name: Vertex, place: complex) -> bool:
    return len(name_text(name)) <= _LONGEST_NAME if np.isfinite(place) else name == SINK


def _in_cells(drawing: Drawing) -> tuple[Drawing, float]:
    """A cell is the drawing's unit, unless even a pixel for each would be too many."""
    unit = unit_of(drawing)
    left, top, width, height = box_of(drawing, unit)
    slices = 1 if drawing.slices is None else len(np.unique(drawing.slices))
    cell = max(unit, max(width, height) * math.sqrt(slices) / _MOST_CELLS_ACROSS)
    places, tiles = (drawing.places - (left, top)) / cell, drawing.tiles
    tiles = tiles and TileShapes((tiles.corners - (left, top)) / cell, tiles.starts)
    return Drawing(places, tiles, drawing.slices, drawing.period / cell), unit / cell


def _side_by_side(drawing: Drawing, unit: float) -> tuple[Drawing, list[Text]]:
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
        Text(
            f"z = {number}",
            shift + complex(width / 2, -0.75 * size),
            size,
            Style("caption", TEXT_COLOUR),
        )
        for number, shift in zip(numbers.tolist(), shifts.tolist(), strict=True)
    ]
    steps, tiles = as_points(shifts[slices]), drawing.tiles
    tiles = tiles and TileShapes(tiles.corners + steps[tiles.owners], tiles.starts)
    return Drawing(drawing.places + steps, tiles), labels


def _box_around(figure: Figure, labels: list[Text]) -> tuple[float, float, float, float]:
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
