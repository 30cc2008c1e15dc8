"""A pile on a graph as pixels. The board is drawn once, and each pile then only colours it."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from core.base.progress import Progress, no_progress, part_of, tracked
from core.sandpile.boards.data import Plane, Points, Tiles, as_plane, as_points
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.figure import OUTLET_RADIUS, is_straight
from core.sandpile.pictures.palettes import (
    CLEAR,
    DEFAULT_PALETTE,
    channels,
    ink_on,
    shown_degrees,
    vertex_colours,
    vertex_shades,
)
from core.sandpile.pictures.sheet import (
    LINE_COLOUR,
    SINK_ROUNDING,
    SINK_SIDE,
    SMALLEST_TYPE,
    TEXT_COLOUR,
    sheet_of,
)

# What a sample shows if not a vertex. They count from the end of a table of colours.
_OUTLET, _LINE, _CLEAR = -3, -2, -1
_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf", "LiberationSans-Regular.ttf")
_STOPS = np.linspace(0, 1, 33)
_BEZIER = np.array([c * _STOPS**k * (1 - _STOPS) ** (3 - k) for k, c in enumerate((1, 3, 3, 1))])


def graph_pixels(
    heights: Counts, graph: Graph, scale: int, palette: str, progress: Progress = no_progress
) -> NDArray[np.uint8]:
    """The picture as an array [y, x, RGBA], on a clear ground."""
    return np.asarray(Raster(graph, scale, palette, progress).image(heights))


def on_white(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def tile_numbers(
    tiles: Tiles, left: float, top: float, scale: float, width: int, height: int
) -> NDArray[np.int32]:
    """The tile under the middle of each pixel of a window [y, x], or else -1."""
    corners = as_plane((tiles.corners - (left, top)) * scale - 0.5)
    ends = corners[tiles.following]
    # Each side is taken downwards, so that the tiles on either hand agree where it runs.
    is_down = corners.imag < ends.imag
    uppers, lowers = np.where(is_down, corners, ends), np.where(is_down, ends, corners)
    first, past = np.ceil([uppers.imag, lowers.imag]).clip(0, height).astype(np.int64)
    counts = past - first
    sides = np.repeat(np.arange(len(corners)), counts)
    ys = np.arange(len(sides)) + (past - counts.cumsum())[sides]
    uppers, steps = uppers[sides], (lowers - uppers)[sides]
    xs = np.ceil(uppers.real + (ys - uppers.imag) * steps.real / steps.imag).clip(0, width)
    # Along a row, a tile's crossings are by turns the start and the end of a run of its pixels.
    stride = width * height + 1
    crossings = np.sort(tiles.owners[sides] * stride + ys * width + xs.astype(np.int64))
    owners, starts = np.divmod(crossings[::2], stride)
    stops = crossings[1::2] % stride
    order = np.flatnonzero(starts < stops)
    order = order[np.argsort(starts[order])]
    owners, starts, stops = owners[order], starts[order], stops[order]
    stops[:-1] = np.minimum(stops[:-1], starts[1:])  # where tiles overlap
    lengths = np.diff(np.stack([starts, stops], 1).ravel(), prepend=0, append=width * height)
    numbers = np.full(len(lengths), -1, np.int32)
    numbers[1::2] = owners
    return numbers.repeat(lengths).reshape(height, width)


class Raster:
    """Edges are smoothed by taking several samples for each pixel, as far as memory allows."""

    def __init__(
        self,
        graph: Graph,
        scale: int,
        palette: str = DEFAULT_PALETTE,
        progress: Progress = no_progress,
        most_samples: int = 24_000_000,
    ) -> None:
        self._graph, self._sheet, self._scale = graph, sheet_of(graph), scale
        self._colours = vertex_colours(palette)
        figure, (width, height) = self._sheet.figure, self._sheet.size(scale)
        self._fineness = fineness = min(max(int((most_samples / width / height) ** 0.5), 1), 4)
        self._origin, self._zoom = complex(*figure.box[:2]), scale * fineness
        size = width * fineness, height * fineness
        if tiles := figure.drawing.tiles:
            canvas = Image.fromarray(tile_numbers(tiles, *figure.box[:2], self._zoom, *size))
            if self._sheet.is_detailed(scale):
                self._draw_seams(ImageDraw.Draw(canvas), tiles, progress)
        else:
            canvas = Image.new("I", size, _CLEAR)
            self._draw_edges(ImageDraw.Draw(canvas), part_of(progress, 0, 0.5))
            self._draw_dots(ImageDraw.Draw(canvas), part_of(progress, 0.5, 1))
        self._samples = np.asarray(canvas)

    def image(self, heights: Counts) -> Image.Image:
        shades = vertex_shades(heights, shown_degrees(self._graph, heights))
        return self.coloured(shades, self._colours, heights)

    def coloured(self, shades: Counts, colours: list[str], counts: Counts) -> Image.Image:
        """Each vertex in its shade of `colours`, with its count where there is room."""
        graph, sheet = self._graph, self._sheet
        table = channels([*colours, self._colours[-1], LINE_COLOUR, CLEAR]).view(np.uint32)[:, 0]
        sinks = np.full(len(graph.sinks), _OUTLET)
        samples = table[np.r_[shades, sinks, _OUTLET, _LINE, _CLEAR]][self._samples]
        image = Image.fromarray(samples[..., None].view(np.uint8)).reduce(self._fineness)
        for label in sheet.labels:
            self._write(image, *label, TEXT_COLOUR, halo=True)
        if sheet.shows_counts:
            places = as_plane(sheet.figure.drawing.places).tolist()
            for place, text, shade in zip(places, map(str, counts), shades, strict=False):
                ink = ink_on(colours[shade])
                self._write(image, place, sheet.count_size(text), text, ink)
        return image

    @property
    def _line_width(self) -> int:
        return max(round(self._sheet.line_width(self._scale) * self._zoom), 1)

    def _placed(self, points: Points) -> Plane:
        return (as_plane(points) - self._origin) * self._zoom

    def _draw_seams(self, pen: ImageDraw.ImageDraw, tiles: Tiles, progress: Progress) -> None:
        corners, width = as_points(self._placed(tiles.corners)).ravel().tolist(), self._line_width
        spans = pairwise((2 * tiles.starts).tolist())
        for start, stop in tracked(spans, progress, len(tiles.starts)):
            if polygon := corners[start:stop]:
                pen.line(polygon + polygon[:2], _LINE, width)

    def _draw_edges(self, pen: ImageDraw.ImageDraw, progress: Progress) -> None:
        figure, width = self._sheet.figure, self._line_width
        strands, straight = self._placed(figure.strands), is_straight(figure.strands)
        for paths in strands[straight, ::3], strands[~straight] @ _BEZIER:
            for path in tracked(as_points(paths), progress, len(strands)):
                pen.line(path.ravel().tolist(), _LINE, width, "curve")
        for arrow in as_points(self._placed(figure.arrows)):
            pen.polygon(arrow.ravel().tolist(), _LINE)
        for outlet in self._placed(figure.outlets).tolist():
            self._draw_sink(pen, outlet, OUTLET_RADIUS * figure.unit * self._zoom, _OUTLET)

    def _draw_dots(self, pen: ImageDraw.ImageDraw, progress: Progress) -> None:
        places = self._placed(self._sheet.figure.drawing.places)
        radius = self._sheet.radius(self._scale) * self._zoom
        rim = _LINE if self._sheet.is_detailed(self._scale) else None
        width, first_sink = self._line_width, self._graph.size
        for number in tracked(np.flatnonzero(np.isfinite(places)).tolist(), progress, len(places)):
            place = complex(places[number])
            if number < first_sink:
                pen.circle((place.real, place.imag), radius + width / 2, number, rim, width)
            else:
                self._draw_sink(pen, place, radius, number)

    @staticmethod
    def _draw_sink(pen: ImageDraw.ImageDraw, centre: complex, radius: float, fill: int) -> None:
        half = radius * SINK_SIDE / 2
        box = centre.real - half, centre.imag - half, centre.real + half, centre.imag + half
        pen.rounded_rectangle(tuple(map(round, box)), radius * SINK_ROUNDING, fill)

    def _write(
        self,
        image: Image.Image,
        centre: complex,
        size: float,
        text: str,
        ink: str,
        halo: bool = False,
    ) -> None:
        if (pixels := round(size * self._scale)) >= SMALLEST_TYPE:
            place = (centre - self._origin) * self._scale
            for colour, mask in zip(("white", ink), _lettering(text, pixels, halo), strict=True):
                corner = place - complex(*mask.size) / 2
                image.paste(colour, (round(corner.real), round(corner.imag)), mask)


@lru_cache(1024)
def _lettering(text: str, size: int, halo: bool) -> tuple[Image.Image, Image.Image]:
    """Masks of the halo and of the letters, kept since the frames of a GIF repeat them."""
    font = font_of(size)
    width, height = round(font.getlength(text)) + size, 2 * size
    masks = Image.new("L", (width, height)), Image.new("L", (width, height))
    for mask, fill, stroke in zip(masks, (230 * halo, 255), (size / 8, 0), strict=True):
        baseline = width / 2, 1.36 * size
        ImageDraw.Draw(mask).text(baseline, text, fill, font, "ms", stroke_width=stroke)
    return masks


@lru_cache(64)
def font_of(
    size: int, names: tuple[str, ...] = _FONTS
) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """One of the system's fonts, since Pillow's own has little beyond ASCII."""
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
