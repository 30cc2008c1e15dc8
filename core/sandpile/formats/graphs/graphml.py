"""Writing a pile on a graph as GraphML. `markup` reads it back."""

import io
import json

import numpy as np

from core.base.progress import Progress, part_of, tracked
from core.sandpile.boards.data import Drawing
from core.sandpile.boards.names import vertex_in
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph


def graphml_bytes(heights: Counts, graph: Graph, progress: Progress) -> bytes:
    import networkx as nx

    names, edges, _, directed, drawing, _ = graph.data
    ids = list(map(str, names))
    if len(set(ids)) < len(ids) or not all(map(str.isprintable, ids)):
        ids = list(map(ascii, names))  # XML cannot hold control characters
    written: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    if drawing and drawing.period:
        written.graph["period"] = float(drawing.period)
    grains = heights.tolist() + [0] * len(graph.sinks)
    for number, name in tracked(enumerate(names), part_of(progress, 0, 0.3), len(names)):
        about = {"grains": grains[number], "sink": number >= graph.width}
        if repr(vertex_in(ids[number])) != repr(name):
            about["vertex_json"] = json.dumps(name)
        written.add_node(ids[number], **about, **_drawn(drawing, number) if drawing else {})
    rows = tracked(edges.tolist(), part_of(progress, 0.3, 0.5), len(edges))
    written.add_weighted_edges_from((ids[u], ids[v], count) for u, v, count in rows)
    stream = io.BytesIO()
    nx.write_graphml_xml(written, stream, named_key_ids=True)
    return stream.getvalue()


def _drawn(drawing: Drawing, number: int) -> dict[str, object]:
    x, y = drawing.places[number].tolist()
    about: dict[str, object] = {} if np.isnan(x) else {"x": x, "y": y}
    if drawing.tiles is not None:
        corners, starts = drawing.tiles
        about["polygon"] = " ".join(map(str, corners[starts[number] : starts[number + 1]].flat))
    if drawing.slices is not None:
        about["slice"] = int(drawing.slices[number])
    return about
