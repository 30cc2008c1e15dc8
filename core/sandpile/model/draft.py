"""A graph that is still being drawn."""

from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.boards.data import GraphData, Numbers
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph, graph_of
from core.sandpile.model.links import Links

MAX_EDITED_VERTICES, MAX_EDITED_EDGES = 2000, 10_000


class Draft(Graph):
    """It is not a board yet, and `problem` says why. Sand can lie on it, but cannot topple."""

    def __init__(self, data: GraphData, reason: str) -> None:
        from core.sandpile.model.edges import arcs_of, ordered_data

        self.problem = f"The graph is not finished. {reason}"
        self._data = ordered_data(data)
        self._arcs = arcs_of(self._data)

    @property
    def links(self) -> Links:
        raise SandsawError(self.problem)

    @cached_property
    def stranded(self) -> list[int]:
        """The vertices that cannot reach a sink."""
        from core.sandpile.model.edges import stranded

        return stranded(self._data)

    def __reduce__(self) -> tuple[Any, ...]:
        return graph_or_draft, (self._data,)

    def _key(self) -> tuple[object, ...]:
        return self.width, self._data.names, self._arcs.tobytes()


def is_editable(data: GraphData) -> bool:
    """Whether it is a small graph of dots."""
    drawing = data.drawing
    is_small = len(data.names) <= MAX_EDITED_VERTICES and len(data.edges) <= MAX_EDITED_EDGES
    return is_small and (drawing is None or (drawing.tiles is None and drawing.slices is None))


def graph_or_draft(data: GraphData) -> Graph:
    """As `graph_of`, but what drawing on could mend is no error."""
    from core.sandpile.model.edges import stranded

    try:
        return graph_of(data)
    except SandsawError as error:
        is_drawn = data.drawing is not None and is_editable(data)
        if is_drawn and (len(data.sinks) == len(data.names) or stranded(data)):
            return Draft(data, str(error))
        raise


def degrees_of(graph: Graph, heights: Counts) -> Numbers:
    """The thresholds to colour `heights` by. On a draft nothing looks about to topple."""
    if not isinstance(graph, Draft):
        return graph.threshold
    degrees = np.bincount(graph.arcs[:, 0], graph.arcs[:, 2], graph.width).astype(np.int64)
    return np.maximum(degrees, np.maximum(heights + 1, 2))
