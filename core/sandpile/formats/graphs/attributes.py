"""From a NetworkX graph to a listing: its counts, sinks, grains and drawing."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Drawing, Vertex
from core.sandpile.formats.graphs.listing import (
    FARTHEST,
    GraphOptions,
    Listing,
    coordinates,
    drawing_with,
    polygon_of,
    sink_numbers,
)
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import shown
from core.text.lines import visible
from core.text.notes import Notes
from core.text.numbers import is_whole, number_in

COUNT_KEYS = ("count", "counts", "multiplicity", "weight")
"""What files call the number of times that an edge repeats."""

_GRAINS_KEYS = ("grains", "sand", "chips")


def listing_of(
    graph: Any,
    names: Sequence[Vertex],
    about: Sequence[Mapping[Any, Any]],
    options: GraphOptions,
    notes: Notes,
    progress: Progress,
) -> Listing:
    """`names` and `about` give each node's vertex and attributes, in the graph's order."""
    check_distinct(names)
    named, defaults = dict(zip(graph, names, strict=True)), graph.graph.get("edge_default")
    defaults = lowered(defaults) if isinstance(defaults, dict) else {}
    listed = tracked(graph.edges(data=True), part_of(progress, 0.8, 1), graph.number_of_edges())
    edges = ((named[u], named[v], edge_count(defaults | lowered(data))) for u, v, data in listed)
    try:
        data = options.numbered(edges, names, graph.is_directed())
    except SandsawError as error:
        advice = " To count each edge once, choose the format unweighted." * ("count" in str(error))
        raise SandsawError(f"{error}{advice}") from None
    about = list(map(lowered, about))
    sinks = [n for n, each in enumerate(about) if _is_true(each.get("sink", each.get("is_sink")))]
    if "sink" in graph.graph or "sinks" in graph.graph:
        sinks += sink_numbers(names, graph.graph.get("sinks", [graph.graph.get("sink")]))
    if not sinks and (data.edges[:, 2] != 1).any():
        notes.add("Read each edge's weight as how often it repeats.", "unweighted")
    if any(value not in (None, 1) for *_, value in graph.edges(data="value")):
        notes.add('The edges’ "value" was not read as a count. To count it, name it "weight".')
    vertices = list(zip(about, names, strict=True))
    try:
        drawing = _drawing(vertices, graph.graph.get("period"), lambda _: progress(1))
    except SandsawError as error:  # the attributes may well mean something else
        drawing = None
        notes.add(f"{error} The graph was laid out afresh.")
    grains = {name: unquoted(d[key]) for d, name in vertices for key in _GRAINS_KEYS if key in d}
    return Listing(data._replace(sinks=tuple(sinks), drawing=drawing), grains)


@contextmanager
def explained(format: str) -> Iterator[None]:
    """NetworkX raises all sorts of errors on a damaged file, and warns of harmless things."""
    from networkx import NetworkXError

    sorts = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SandsawError:
        raise
    except (NetworkXError, SyntaxError, *sorts) as error:
        problem = visible(str(error)[:200]).rstrip(".")
        raise SandsawError(f"This {format} is damaged: {problem}.") from None


def edge_count(data: Mapping[Any, Any]) -> object:
    """How often an edge with these attributes repeats."""
    return unquoted(next((data[key] for key in COUNT_KEYS if key in data), 1))


def unquoted(value: object) -> object:
    """Some programs write every attribute as text."""
    if not isinstance(value, str) or (number := number_in(value)) is None:
        return value
    return int(number) if is_whole(number) and abs(number) < 2**63 else float(number)


def unknown_end(vertex: object) -> SandsawError:
    return SandsawError(f"An edge ends at {shown(vertex)}, which is not among the listed vertices.")


def check_distinct(names: Sequence[Vertex]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SandsawError(f"The vertex {shown(name)} is listed twice.")
        seen.add(name)


def lowered(data: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in data.items() if value not in (None, "")}


def _drawing(
    vertices: Sequence[tuple[Mapping[str, Any], Vertex]], period: object, progress: Progress
) -> Drawing | None:
    places = [_place(*vertex) for vertex in tracked(vertices, progress, len(vertices))]
    drawing = drawing_with(places, [polygon_of(d.get("polygon"), name) for d, name in vertices])
    if drawing is not None and any("slice" in d for d, _ in vertices):
        slices = [whole_number(d.get("slice", 0), "A slice", most=len(places)) for d, _ in vertices]
        drawing = drawing._replace(slices=np.array(slices, np.int64))
    if drawing is not None and isinstance(period, float) and 0 < period < FARTHEST:
        drawing = drawing._replace(period=period)
    return drawing


def _is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0", "yes")


def _place(about: Mapping[str, Any], vertex: Vertex) -> list[float] | None:
    for holder in (about, about.get("graphics"), about.get("position")):
        if isinstance(holder, dict) and "x" in holder and "y" in holder:
            return coordinates([holder["x"], holder["y"]], vertex)
    pos = about.get("pos")
    return coordinates(pos, vertex)[:2] if isinstance(pos, str | list) else None
