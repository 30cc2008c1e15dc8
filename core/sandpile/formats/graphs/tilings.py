"""JS-Sandpile's export: tiles, each with its `id`, `neighbors`, `bounds`, `lim` and `sand`."""

from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Vertex
from core.sandpile.boards.names import VertexFinder
from core.sandpile.formats.graphs.drawings import drawing_in
from core.sandpile.formats.graphs.listing import Listing, as_vertex, undirected
from core.sandpile.formats.graphs.networks import check_distinct
from core.sandpile.model.checks import whole_number
from core.sandpile.model.edges import check_size, numbered, shown


def read_tiling(tiles: Any, progress: Progress) -> Listing:
    """A tile topples at `lim`, and what its listed neighbours do not get falls into the sink."""
    if not isinstance(tiles, list) or not all(map(_is_tile, tiles)):
        raise SandsawError("Each tile needs an id and a list of neighbors.")
    check_size(len(tiles), 0)
    names = [as_vertex(tile["id"]) for tile in tiles]
    check_distinct(names)
    outside = "sink"
    while outside in names:
        outside += "'"
    finder = VertexFinder(names)
    edges: list[tuple[Vertex, Vertex, int]] = []
    sinks, about = [], [{"polygon": tile.get("bounds")} for tile in tiles]
    for number, tile in tracked(enumerate(tiles), part_of(progress, 0, 0.6), len(tiles)):
        name, limit = names[number], tile.get("lim", len(tile["neighbors"]))
        if limit == -1:  # a tile that never topples
            sinks.append(number)
            continue
        found = [finder.by_value(as_vertex(n)) for n in tile["neighbors"] if n is not None]
        near = [names[each] for each in found if each is not None]
        what = f"The lim of tile {shown(name)}, which has {len(near)} neighbours,"
        lost = whole_number(limit, what, least=len(near)) - len(near)
        edges += [(name, other, 1) for other in near] + [(name, outside, lost)] * (lost > 0)
    data = numbered(tracked(edges, part_of(progress, 0.6, 1), len(edges)), names, directed=True)
    if len(data.names) > len(names):
        sinks.append(len(names))
        about.append({})
    drawing = drawing_in(about, data.names, None, part_of(progress, 1, 1))
    data = data._replace(sinks=tuple(sinks), drawing=drawing)
    both_ways, is_alike = undirected(data)
    grains = {name: tile.get("sand") or 0 for name, tile in zip(names, tiles, strict=True)}
    return Listing(both_ways if is_alike else data, grains)


def _is_tile(tile: object) -> bool:
    return isinstance(tile, dict) and "id" in tile and isinstance(tile.get("neighbors"), list)
