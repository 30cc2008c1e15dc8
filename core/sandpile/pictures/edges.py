"""A graph's lines and words as items, in the coordinates of its figure, for paper and screen."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from core.drawing import Item, Path, Polygons, Stamps, Style, Text
from core.sandpile.boards.data import Numbers, Plane, as_plane, name_text
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.faces import outline_of
from core.sandpile.pictures.figure import DOT_RADIUS, NAME_SIZE, OUTLET_RADIUS, Figure, half_size
from core.text.lines import visible


def curve_items(curves: Plane, style: Style) -> Iterator[Item]:
    """Cubic Bézier curves [curve, 4]. Most are straight, and lines are far quicker."""
    first, second, third, last = curves.T
    is_straight = np.abs(first + last - second - third) <= np.abs(last - first) * 1e-6
    yield Polygons.of(curves[is_straight, ::3], style)
    yield Path(curves[~is_straight], style)


def detail_items(
    figure: Figure,
    colours: tuple[str, str],
    pen: Style,
    size: float,
    is_near: Callable[[Plane], NDArray[np.bool_]] = np.isfinite,
) -> Iterator[Item]:
    """Arrowheads and outlets in their `colours`, and the counts of edges in type of that `size`."""
    arrows, outlets, repeats = map(as_plane, (figure.arrows, figure.outlets, figure.repeats))
    yield Polygons.of(arrows[is_near(arrows[:, 0])], Style("arrowhead", colours[0]))
    square = outline_of("square", 2 * OUTLET_RADIUS * figure.unit)
    yield Stamps(square, outlets[is_near(outlets)], Style("outlet", colours[1]))
    for each in np.flatnonzero(is_near(repeats)).tolist():
        yield Text(f"×{figure.repeat_counts[each]:,}", complex(repeats[each]), size, pen)


def name_items(
    graph: Graph, figure: Figure, vertices: Numbers, pen: Style, size: float, longest: int
) -> Iterator[Text]:
    """Each beside its dot, where there is most room, and cut short at `longest` letters."""
    places, sides = as_plane(figure.drawing.places), as_plane(figure.name_sides)
    for vertex in vertices.tolist():
        name, side = name_text(graph.data.names[vertex]), complex(sides[vertex])
        text = visible(name if len(name) <= longest else f"{name[: longest - 1]}…")
        clearance = DOT_RADIUS * figure.unit * (1.15 if vertex < graph.size else 1.3)
        place, half = complex(places[vertex]) + side * clearance, half_size(text, size)
        if size > 1.1 * NAME_SIZE * figure.unit and abs(side.imag) < 0.7:
            side += 1j * side.real  # crowded names that face each other pass instead
        yield Text(text, place + complex(side.real * half.real, side.imag * half.imag), size, pen)
