"""Writing a pile on a graph as GraphML. `markup` reads it back."""

import json
from collections.abc import Iterator, Mapping
from html import escape

import numpy as np

from core.base.progress import Progress, chunks, part_of
from core.sandpile.boards.data import Drawing
from core.sandpile.boards.names import vertex_in
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph

_OPENING = """\
<?xml version="1.0" encoding="utf-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" \
xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns \
http://graphml.graphdrawing.org/xmlns/1.0/graphml.xsd">
"""
_KEYS = {
    "period": ("graph", "double"),
    "grains": ("node", "long"),
    "sink": ("node", "boolean"),
    "vertex_json": ("node", "string"),
    "x": ("node", "double"),
    "y": ("node", "double"),
    "polygon": ("node", "string"),
    "slice": ("node", "long"),
    "weight": ("edge", "long"),
}


def graphml_parts(heights: Counts, graph: Graph, progress: Progress) -> Iterator[bytes]:
    """A few lines at a time. NetworkX's writers need a whole copy of the graph, as dictionaries."""
    names, edges, _, directed, drawing, _ = graph.data
    ids = list(map(str, names))
    if len(set(ids)) < len(ids) or not all(map(str.isprintable, ids)):
        ids = list(map(ascii, names))  # XML cannot hold control characters
    exact_names = {
        number: json.dumps(name)
        for part in chunks(len(names), part_of(progress, 0, 0.1))
        for number, name in enumerate(names[part], part.start)
        if repr(vertex_in(ids[number])) != repr(name)
    }
    ids = list(map(escape, ids))
    grains = heights.tolist() + [0] * len(graph.sinks)

    def node(number: int) -> dict[str, object]:
        about: dict[str, object] = {"grains": grains[number]}
        about["sink"] = "true" if number >= graph.size else "false"
        if number in exact_names:
            about["vertex_json"] = escape(exact_names[number])
        return about | _drawn(drawing, number) if drawing else about

    whole = {"period": float(drawing.period)} if drawing and drawing.period else {}
    # Other programs show a column for each key, so only those in use are declared.
    used = {*whole, *node(0), *node(next(iter(exact_names), 0)), "weight"}
    keys = "".join(
        f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
        for key, (owner, kind) in _KEYS.items()
        if key in used
    )
    direction = "directed" if directed else "undirected"
    yield f'{_OPENING}{keys}<graph edgedefault="{direction}">{_data(whole)}\n'.encode()
    for part in chunks(len(names), part_of(progress, 0.1, 0.7)):
        numbers = range(part.start, part.stop)
        yield "".join(f'<node id="{ids[n]}">{_data(node(n))}</node>\n' for n in numbers).encode()
    for part in chunks(len(edges), part_of(progress, 0.7, 1)):
        yield "".join(
            f'<edge source="{ids[u]}" target="{ids[v]}">{_data({"weight": count})}</edge>\n'
            for u, v, count in edges[part].tolist()
        ).encode()
    yield b"</graph>\n</graphml>\n"


def _data(values: Mapping[str, object]) -> str:
    return "".join(f'<data key="{key}">{value}</data>' for key, value in values.items())


def _drawn(drawing: Drawing, number: int) -> dict[str, object]:
    x, y = drawing.places[number].tolist()
    about: dict[str, object] = {} if np.isnan(x) else {"x": x, "y": y}
    if drawing.tiles is not None:
        corners, starts = drawing.tiles
        about["polygon"] = " ".join(map(str, corners[starts[number] : starts[number + 1]].flat))
    if drawing.slices is not None:
        about["slice"] = int(drawing.slices[number])
    return about
