"""Nodes and edges that carry attributes, as most graph formats have them."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from core.base.errors import SandsawError
from core.base.progress import part_of
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import vertex_in
from core.sandpile.formats.graphs import listing
from core.sandpile.formats.graphs.drawings import drawing_in
from core.sandpile.formats.graphs.listing import Edge, GraphOptions, Listing, as_number, as_vertex
from core.sandpile.model.edges import check_size, shown
from core.text.lines import visible
from core.text.source import Source

Attributes = Mapping[str, Any]
Link = tuple[Any, Any, Attributes, bool | None]
"""An `Edge` between ids, with attributes in place of its count."""

_GRAINS_KEYS = ("grains", "sand", "chips")


class Network(NamedTuple):
    """`names` and `about` give the vertex and the attributes of each id. Keys are in lower case."""

    ids: Sequence[Any]
    names: Sequence[Vertex]
    about: Sequence[Attributes]
    links: Iterable[Link]
    graph: Attributes | None = None


def listing_of(network: Network, source: Source, options: GraphOptions) -> Listing:
    (ids, names, about, links, graph), notes = network, source.notes
    graph = graph or {}
    check_size(len(ids), 0)
    check_distinct(ids)
    check_distinct(names)
    named = dict(zip([*map(listing.vertex_of, ids), *ids], [*names, *names], strict=True))

    def edges() -> Iterator[Edge]:
        for tail, head, data, is_one_way in links:
            if tail not in named or head not in named:
                tail, head = map(listing.vertex_of, (tail, head))
            if tail not in named or head not in named:
                end = shown(head if tail in named else tail)
                raise SandsawError(
                    f"An edge ends at {end}, which is not among the listed vertices."
                )
            if "value" in data and as_number(data["value"]) != 1 and not values:
                values.append(data["value"])
                notes.add(
                    'The edges’ "value" was not read as a count. To count it, name it "weight".'
                )
            yield named[tail], named[head], listing.count_among(data), is_one_way

    values: list[object] = []
    data = listing.data_of(edges(), names, options, notes)
    sinks = [n for n, each in enumerate(about) if is_true(each.get("sink", each.get("is_sink")))]
    if "sink" in graph or "sinks" in graph:
        sinks += listing.sink_numbers(names, graph.get("sinks", [graph.get("sink")]))
    if not sinks and (data.edges[:, 2] != 1).any():
        notes.add("Read each edge's weight as how often it repeats.", "unweighted")
    try:
        drawing = drawing_in(about, names, graph.get("period"), part_of(source.progress, 1, 1))
    except SandsawError as error:  # the attributes may well mean something else
        drawing = None
        notes.add(f"{error} The graph was laid out afresh.")
    vertices = zip(about, names, strict=True)
    grains = {name: as_number(d[key]) for d, name in vertices for key in _GRAINS_KEYS if key in d}
    return Listing(data._replace(sinks=tuple(sinks), drawing=drawing), grains)


def names_of(ids: Sequence[Any], about: Sequence[Attributes], *keys: str) -> list[Vertex]:
    """The first of these attributes in which all nodes differ, or else their ids."""
    for labels in ([str(each[key]) for each in about if key in each] for key in keys):
        if len(set(labels)) == len(ids):
            ids = labels
            break
    names = [as_vertex(vertex_in(name) if isinstance(name, str) else name) for name in ids]
    return names if len(set(names)) == len(names) else list(ids)


def check_distinct(names: Sequence[Vertex]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SandsawError(f"The vertex {shown(name)} is listed twice.")
        seen.add(name)


def check_counts(text: str, node: str, edge: str) -> None:
    """Refuse too large a graph by the marks of its nodes and edges, since parsing takes longer."""
    check_size(*(sum(1 for _ in re.finditer(mark, text)) for mark in (node, edge)))


def lowered(data: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in data.items() if value not in (None, "")}


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "1.0", "yes")


@contextmanager
def explained(format: str, *errors: type[Exception]) -> Iterator[None]:
    """Libraries raise all sorts of errors on a damaged file, and warn of harmless things."""
    sorts = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
    caught: tuple[type[Exception], ...] = (SyntaxError, *sorts, *errors)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SandsawError:
        raise
    except caught as error:
        problem = visible(str(error)[:200]).rstrip(".")
        raise SandsawError(f"This {format} is damaged: {problem}.") from None
