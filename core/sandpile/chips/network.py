"""A graph as the dollar game sees it: a sink is a vertex like any other, and loops are left out."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import Loop
from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile import algebra
from core.sandpile.boards.data import SINK, GraphData, Numbers
from core.sandpile.chips.fire import Fire, Neighbours, spread
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.edges import check_size, shown
from core.sandpile.model.graph import Graph, any_graph
from core.sandpile.model.links import follow_all

Chips = NDArray[np.object_]
"""One of Python's integers for each vertex, so that no count overflows."""

_SPREAD = Loop(lambda: spread)


class Network:
    """Vertices are numbered as in `graph.data`. `root` is the first sink, or else vertex 0."""

    def __init__(self, given: Any) -> None:
        if not isinstance(given, Graph):
            given = _grid_graph(given) if isinstance(given, AnyBoard) else Graph(given, sinks=[])
        self.graph: Graph = given
        self.names, self.size = given.data.names, len(given.data.names)
        if not self.size:
            raise SandsawError("Chips need a graph with at least one vertex.")
        self.root = given.size % self.size
        edges = given.data.edges
        self._edges = edges = edges[edges[:, 0] != edges[:, 1]]
        arcs = edges if given.directed else np.concatenate([edges, edges[:, [1, 0, 2]]])
        self._tails, heads, counts = arcs[arcs[:, 0].argsort(kind="stable")].T.copy()
        starts = self._tails.searchsorted(np.arange(self.size + 1))
        self.neighbours = Neighbours(starts.astype(np.uint32), heads.astype(np.uint32), counts)
        self.degrees: Numbers = np.bincount(self._tails, counts, self.size).astype(np.int64)
        self._rooted = self.graph if len(given.sinks) == 1 else None, self.root

    @cached_property
    def genus(self) -> int:
        self.check()
        return int(self._edges[:, 2].sum()) - self.size + 1

    @cached_property
    def outwards(self) -> NDArray[np.uint32]:
        """All the vertices, by their distance from one with the most edges."""
        if self.graph.directed:
            raise SandsawError(
                "This graph is directed, and the dollar game needs an undirected one."
            )
        fire, start = Fire.on(self.size), int(self.degrees.argmax())
        for _ in _SPREAD.slices(self.neighbours, fire.fates, start, fire):
            pass
        if fire.spare[apart := fire.spare.argmax()] >= 0:
            raise SandsawError(
                f"This graph is disconnected: no path joins {shown(self.names[start])} to "
                f"{shown(self.names[apart])}. The dollar game needs a connected one."
            )
        return np.asarray(fire.order[:-1])

    @cached_property
    def key(self) -> frozenset[object]:
        """The same for graphs that differ only in their sinks, loops and drawing."""
        names, (_, heads, counts) = self.names, self.neighbours
        arcs = zip(self._tails.tolist(), heads.tolist(), counts.tolist(), strict=True)
        return frozenset([frozenset(names), *((names[u], names[v], n) for u, v, n in arcs)])

    def check(self) -> None:
        """Refuse a graph that is directed or disconnected."""
        _ = self.outwards

    def received(self, times: NDArray[Any]) -> NDArray[Any]:
        """The chips that reach each vertex when all fire so many `times`."""
        total = np.zeros_like(times)
        np.add.at(total, self.neighbours.ends, times[self._tails] * self.neighbours.counts)
        return total

    def fired(self, chips: Chips, times: Chips) -> Chips:
        return np.asarray(chips + self.received(times) - times * self.degrees)

    def reduced(self, chips: Chips, root: int, progress: Progress) -> Chips:
        """With `root` as the sink, the rest is superstable: the full pile less a recurrent one."""
        self.check()
        if self.size == 1:
            return chips
        board, others = self._with_sink(root), np.delete(chips, root)
        full = board.threshold - 1
        rest = full - algebra.recurrent_of(full - others, board, progress)
        return np.insert(rest.astype(object), root, chips.sum() - int(rest.sum()))

    def firings(self, before: Chips, after: Chips, progress: Progress) -> Chips:
        """How often each vertex fires between two equivalent divisors. Some vertex never does."""
        times = np.zeros(self.size, object)
        if (before != after).any():
            others, board = np.arange(self.size) != self.root, self._with_sink(self.root)
            times[others] = algebra.whole_odometer((before - after)[others], board, progress)
        return np.asarray(times - times.min())

    def _with_sink(self, root: int) -> Graph:
        board, sink = self._rooted
        if board is None or sink != root:
            board = any_graph(GraphData(tuple(range(self.size)), self._edges, (root,)))
            self._rooted = board, root
        return board


def _grid_graph(board: AnyBoard) -> Graph:
    """Its sinks and its outside are one vertex."""
    check_size(board.cell_count, 0)
    cells = np.flatnonzero(board.live_cells)
    tails, ends, links, lost = follow_all(board.links, cells)
    heads = np.where(lost, len(cells), cells.searchsorted(ends))
    edges = np.stack([tails, heads, board.links.counts[links]], 1)[tails < heads]
    return any_graph(GraphData((*map(board.address, cells.tolist()), SINK), edges, (len(cells),)))
