"""A pile on a graph as SVG. Tiles, edges, dots and text are a group each, for editing."""

import html
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from core.base.progress import Progress, chunks, part_of
from core.sandpile.boards.data import Numbers, Points, Tiles, as_plane
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.figure import OUTLET_RADIUS, is_straight
from core.sandpile.pictures.palettes import (
    ink_on,
    shown_degrees,
    svg_colour,
    vertex_colours,
    vertex_shades,
)
from core.sandpile.pictures.sheet import (
    LINE_COLOUR,
    SINK_ROUNDING,
    SINK_SIDE,
    TEXT_COLOUR,
    Sheet,
    sheet_of,
)

_PER_UNIT = 1000  # so that whole numbers are fine enough
_COVER_PIXELS = 0.6


def graph_svg_lines(
    heights: Counts, graph: Graph, scale: int, palette: str, progress: Progress
) -> Iterator[str]:
    sheet, colours = sheet_of(graph), vertex_colours(palette)
    inks, colours = list(map(ink_on, colours)), list(map(svg_colour, colours))
    pen, (width, height) = _Pen(sheet, scale), sheet.size(scale)
    sinks = np.full(len(graph.sinks), len(colours) - 1)
    shades = np.r_[vertex_shades(heights, shown_degrees(graph, heights)), sinks]
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {pen.length(width / scale)} {pen.length(height / scale)}" '
        f'stroke-width="{sheet.line_width(scale) * pen.zoom:.2f}" stroke-linejoin="round">'
    )
    if tiles := sheet.figure.drawing.tiles:
        yield from pen.tiles(tiles, shades, colours, progress)
    else:
        yield from pen.edges(part_of(progress, 0, 0.5))
        yield from pen.dots(shades[: graph.size], colours, part_of(progress, 0.5, 1))
        yield from pen.sinks(graph.size, colours[-1])
    yield '<g id="text" font-family="DejaVu Sans, Arial, sans-serif" text-anchor="middle">'
    yield from (pen.text(*label, TEXT_COLOUR) for label in sheet.labels)
    if sheet.shows_counts:
        places = as_plane(sheet.figure.drawing.places).tolist()
        for place, text, shade in zip(places, map(str, heights), shades, strict=False):
            yield pen.text(place, sheet.count_size(text), text, inks[shade])
    yield "</g></svg>"


class _Pen:
    def __init__(self, sheet: Sheet, scale: int) -> None:
        self._sheet, self._figure, self._scale = sheet, sheet.figure, scale
        self.zoom = _PER_UNIT / max(sheet.figure.unit, 0.01)

    def length(self, cells: float) -> int:
        return round(cells * self.zoom)

    def tiles(
        self, tiles: Tiles, shades: Numbers, colours: list[str], progress: Progress
    ) -> Iterator[str]:
        has_seams, most_corners = self._sheet.is_detailed(self._scale), np.diff(tiles.starts).max()
        # Without seams, an outline of the same colour covers the hairlines between fills.
        cover = f' stroke-width="{self.length(_COVER_PIXELS / self._scale)}"' * (not has_seams)
        yield f'<g id="tiles"{cover}>'
        for done, shade in enumerate(used := np.unique(shades).tolist()):
            seam = LINE_COLOUR if has_seams else colours[shade]
            alike = tiles.taken(np.flatnonzero(shades == shade))
            corners = self._placed(alike.corners)
            share = part_of(progress, done / len(used), (done + 1) / len(used))
            for part in chunks(len(alike.starts) - 1, share, cells=64 * int(most_corners)):
                spans = pairwise(alike.starts[part.start : part.stop + 1].tolist())
                if path := "".join(_polygon(corners[a:b]) for a, b in spans if a < b):
                    yield f'<path fill="{colours[shade]}" stroke="{seam}" d="{path}"/>'
        yield "</g>"

    def edges(self, progress: Progress) -> Iterator[str]:
        strands, straight = self._placed(self._figure.strands), is_straight(self._figure.strands)
        yield f'<g id="edges" fill="none" stroke="{LINE_COLOUR}">'
        yield from _paths("M%d %d %d %d", strands[straight, ::3], progress)
        yield from _paths("M%d %dC%d %d %d %d %d %d", strands[~straight], progress)
        yield f'</g><g id="arrows" fill="{LINE_COLOUR}">'
        yield from _paths("M%d %d %d %d %d %dz", self._placed(self._figure.arrows), progress)
        yield "</g>"

    def dots(self, shades: Numbers, colours: list[str], progress: Progress) -> Iterator[str]:
        places = self._placed(self._figure.drawing.places[: len(shades)])
        r = self.length(self._sheet.radius(self._scale))
        circle = f"M%d %dm{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"
        rim = LINE_COLOUR if self._sheet.is_detailed(self._scale) else "none"
        yield f'<g id="vertices" stroke="{rim}">'
        for shade in np.unique(shades).tolist():
            yield f'<g fill="{colours[shade]}">'
            yield from _paths(circle, places[shades == shade], progress)
            yield "</g>"
        yield "</g>"

    def sinks(self, first: int, colour: str) -> Iterator[str]:
        figure = self._figure
        places = figure.drawing.places[first:]
        yield f'<g id="sinks" fill="{colour}">'
        for points, radius in (
            (places[np.isfinite(places[:, 0])], self._sheet.radius(self._scale)),
            (figure.outlets, OUTLET_RADIUS * figure.unit),
        ):
            side, rounding = self.length(radius * SINK_SIDE), self.length(radius * SINK_ROUNDING)
            for x, y in (self._placed(points) - side // 2).tolist():
                yield f'<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{rounding}"/>'
        yield "</g>"

    def text(self, centre: complex, size: float, text: str, ink: str) -> str:
        x, y = self._placed(np.array([centre.real, centre.imag + 0.36 * size]))
        style = f'font-size="{self.length(size)}" fill="{ink}"'
        return f'<text x="{x}" y="{y}" {style}>{html.escape(text)}</text>'

    def _placed(self, points: Points) -> Numbers:
        return np.rint((points - self._figure.box[:2]) * self.zoom).astype(np.int64)


def _polygon(corners: Numbers) -> str:
    return f"M{' '.join(map(str, corners.ravel().tolist()))}z"


def _paths(shape: str, points: Numbers, progress: Progress) -> Iterator[str]:
    """`shape` for each of `points`, in several paths: XML parsers refuse very long attributes."""
    for part in chunks(len(points), progress):
        path = (shape * len(points[part])) % tuple(points[part].ravel().tolist())
        yield f'<path d="{path}"/>'
