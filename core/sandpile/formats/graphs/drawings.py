"""The positions and polygons that a graph file gives its vertices."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.boards.data import Drawing, GraphData, TileShapes, Vertex
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import shown
from core.text import Notes, as_number

FARTHEST = 1e15  # of a place in a drawing


def drawing_in(
    about: Iterable[Mapping[str, Any]], names: Sequence[Vertex], period: object
) -> Drawing | None:
    """From each vertex's attributes."""
    places, polygons, slices = [], [], []
    for each, name in zip(about, names, strict=False):
        places.append(_place(each, name) or [np.nan] * 2)
        slices.append(whole_number(as_number(each.get("slice", 0)), "A slice", most=len(names)))
        polygons.append(_coordinates(each["polygon"], name) if each.get("polygon") else [])
        if len(polygons[-1]) % 2 or len(polygons[-1]) in (2, 4):
            raise SandsawError(f"The polygon of {shown(name)} needs x and y for 3 corners or more.")
    sizes = np.array([len(polygon) // 2 for polygon in polygons], np.int64)
    corners = np.fromiter(chain(*polygons), np.float64).reshape(-1, 2)
    tiles, given = TileShapes(corners, np.append(0, sizes.cumsum())), np.reshape(places, (-1, 2))
    if np.isnan(centres := np.where(np.isnan(given), tiles.centres, given)).all():
        return None
    width = as_number(period)
    width = width if isinstance(width, int | float) and 0 < width < FARTHEST else 0
    layers = np.array(slices, np.int64) if any(slices) else None
    return Drawing(centres, tiles if sizes.any() else None, layers, float(width))


def whole_drawing(data: GraphData, notes: Notes) -> Drawing | None:
    """As much of the drawing as covers every vertex that holds sand."""
    if (drawing := data.drawing) is None:
        return None
    is_live = np.isin(np.arange(len(data.names)), data.sinks, invert=True)
    if (lacking := np.flatnonzero(is_live & np.isnan(drawing.places[:, 0]))).size:
        name = shown(data.names[lacking[0]])
        notes.add(f"The vertex {name} has no position, so the whole graph was laid out afresh.")
        return None
    is_tiled = drawing.tiles is not None and np.diff(drawing.tiles.starts)[is_live].all()
    return drawing if is_tiled else drawing._replace(tiles=None)


def _place(about: Mapping[str, Any], vertex: Vertex) -> list[float] | None:
    for holder in (about, about.get("graphics"), about.get("position")):
        if isinstance(holder, dict) and "x" in holder and "y" in holder:
            return _coordinates([holder["x"], holder["y"]], vertex)
    pos = about.get("pos")
    return _coordinates(pos, vertex)[:2] if isinstance(pos, str | list) else None


def _coordinates(value: Any, vertex: Vertex) -> list[float]:
    """The numbers of a place or of a polygon, from a list or from text such as `1.5,2`."""
    parts = value.strip("([!])").replace(",", " ").split() if isinstance(value, str) else value
    try:
        numbers = [float(part) for part in parts]
    except (TypeError, ValueError, OverflowError):
        numbers = []
    if len(numbers) < 2 or not all(abs(number) < FARTHEST for number in numbers):
        raise SandsawError(f"The vertex {shown(vertex)} cannot be drawn at {shown(value)}.")
    return numbers
