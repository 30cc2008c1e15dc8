"""Chips and debts on a graph, as an immutable value."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_CHIPS
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.boards.data import Vertex
from core.sandpile.chips.network import Chips, Network
from core.sandpile.chips.searches import closed, gonality_bounds, rank_bounds
from core.sandpile.model.checks import read_only, whole_number
from core.sandpile.model.edges import shown
from core.sandpile.model.graph import Graph
from core.sandpile.piles.sand import Sand


class Divisor:
    """A whole number of chips on each vertex of a graph, sinks included. Below 0 it is debt.

    `chips` is {vertex: chips}, or a count for each of `graph.vertices + graph.sinks`. `graph` is a
    board, or the edges or NetworkX graph that `Graph` takes. All but the moves and the sums need it
    to be undirected and connected.

    >>> game = Divisor({"a": 2, "b": -1}, [("a", "b"), ("b", "c"), ("c", "a")])
    >>> game.fire("a").to_dict()
    {'a': 0, 'b': 0, 'c': 1}
    """

    __slots__ = ("_chips", "_network")

    def __init__(self, chips: Any, graph: Any) -> None:
        self._network = Network(graph)
        self._chips: Chips = _checked_chips(chips, self._network)

    @staticmethod
    def of_sand(sand: Sand) -> "Divisor":
        """A pile's grains as chips, with none on the sinks.

        >>> Divisor.of_sand(Sandpile("12")).to_dict()
        {(0, 0): 1, (1, 0): 2, 'sink': 0}
        """
        cells = np.flatnonzero(sand.board.live_cells).tolist()
        return Divisor({sand.board.address(n): sand.heights.item(n) for n in cells}, sand.board)

    @staticmethod
    def of_gonality(graph: Any, *, progress: Progress = no_progress) -> "Divisor":
        """One of rank 1 with as few chips as can be, and no debt.

        >>> Divisor.of_gonality(Graph.named("complete:4")).rank()
        1
        """
        network = Network(graph)
        return divisor_on(network, closed("gonality", gonality_bounds(network, progress)).chips)

    @property
    def graph(self) -> Graph:
        return self._network.graph

    @property
    def network(self) -> Network:
        """Internal: the graph as arrays."""
        return self._network

    @property
    def chips(self) -> Chips:
        """Read-only, in the order of `to_dict`."""
        return read_only(self._chips)

    @property
    def degree(self) -> int:
        """The total of the chips."""
        return int(self._chips.sum())

    @property
    def genus(self) -> int:
        """The graph's edges − vertices + 1, loops aside. With so many chips any game can be won."""
        return self._network.genus

    @property
    def is_effective(self) -> bool:
        """Whether no vertex is in debt, so that the game is won."""
        return bool(self._chips.min() >= 0)

    def to_dict(self) -> dict[Vertex, int]:
        return self._named(self._chips)

    def fire(self, *vertices: Any, times: int = 1) -> "Divisor":
        """After each of the vertices has sent a chip along each of its edges."""
        return self._moved(vertices, whole_number(times, "The number of times"))

    def borrow(self, *vertices: Any, times: int = 1) -> "Divisor":
        """After each of the vertices has taken a chip along each of its edges."""
        return self._moved(vertices, -whole_number(times, "The number of times"))

    def reduced(self, at: Any = None, *, progress: Progress = no_progress) -> "Divisor":
        """The equivalent divisor with no debt but `at`, where no set without `at` can fire.

        By default that is the graph's first sink, or else its first vertex.
        """
        root = self._network.root if at is None else self.graph.number(at)
        return divisor_on(self._network, self._network.reduced(self._chips, root, progress))

    def is_equivalent(self, other: "Divisor", *, progress: Progress = no_progress) -> bool:
        """Whether moves lead from one to the other."""
        if not isinstance(other, Divisor):
            raise SandsawError(f"The other must be a Divisor, not {reprlib.repr(other)}.")
        return not (self - other).reduced(progress=progress)._chips.any()

    def is_winnable(self, *, progress: Progress = no_progress) -> bool:
        """Whether moves can clear every debt."""
        return self.degree >= self.genus or self.reduced(progress=progress).is_effective

    def winning_moves(self, *, progress: Progress = no_progress) -> dict[Vertex, int] | None:
        """How often each vertex fires, in any order, to clear every debt. None if nothing does."""
        self._network.check()
        end = self if self.is_effective else self.reduced(progress=part_of(progress, 0, 0.7))
        if not end.is_effective:
            return None
        return self._named(self._network.firings(self._chips, end._chips, lambda _: progress(0.7)))

    def rank(self, *, progress: Progress = no_progress) -> int:
        """The most chips that can be taken from anywhere with the game still winnable, or −1."""
        return int(closed("rank", rank_bounds(self._network, self._chips, progress)).least)

    def __add__(self, other: "Divisor") -> "Divisor":
        if not isinstance(other, Divisor):
            return NotImplemented
        if other.graph is self.graph:
            return divisor_on(self._network, self._chips + other._chips)
        if other._network.key != self._network.key:
            raise SandsawError("These divisors lie on different graphs.")
        order = [other.graph.number(name) for name in self._network.names]
        return divisor_on(self._network, self._chips + other._chips[order])

    def __neg__(self) -> "Divisor":
        return divisor_on(self._network, -self._chips)

    def __sub__(self, other: "Divisor") -> "Divisor":
        return self + -other if isinstance(other, Divisor) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Divisor):
            return NotImplemented
        is_same_graph = other.graph is self.graph or other._network.key == self._network.key
        return is_same_graph and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(frozenset(self.to_dict().items()))

    def __repr__(self) -> str:
        if self._network.size > 100:
            return f"<Divisor of degree {self.degree:,} on {self.graph!r}>"
        return f"Divisor({self.to_dict()}, {self.graph!r})"

    def _moved(self, vertices: Iterable[Any], times: int) -> "Divisor":
        firings = np.zeros(self._network.size, object)
        for vertex in vertices:
            firings[self.graph.number(vertex)] += times
        return divisor_on(self._network, self._network.fired(self._chips, firings))

    def _named(self, counts: Chips) -> dict[Vertex, int]:
        return dict(zip(self._network.names, counts.tolist(), strict=True))


def gonality(graph: Any, *, progress: Progress = no_progress) -> int:
    """The least degree of a divisor of rank 1. `Divisor.of_gonality` gives such a divisor.

    >>> gonality(Graph.named("hypercube:3"))
    4
    """
    return Divisor.of_gonality(graph, progress=progress).degree


def divisor_on(network: Network, chips: Any) -> Divisor:
    """Nothing is checked or copied."""
    divisor = object.__new__(Divisor)
    divisor._network, divisor._chips = network, chips
    return divisor


def _checked_chips(given: Any, network: Network) -> Chips:
    entries: Iterator[tuple[int, object]]
    given = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(given, Mapping):
        entries = ((network.graph.number(vertex), count) for vertex, count in given.items())
    elif isinstance(given, Sequence) and not isinstance(given, str) and len(given) == network.size:
        entries = enumerate(given)
    else:
        raise SandsawError(
            f"A divisor is {{vertex: chips}}, or a count for each vertex ({network.size:,}), "
            f"not {reprlib.repr(given)}."
        )
    chips = np.zeros(network.size, object)
    for number, count in entries:
        if type(count) is not int or abs(count) > MAX_CHIPS:
            what = f"The count at {shown(network.names[number])}"
            count = whole_number(count, what, least=-MAX_CHIPS, most=MAX_CHIPS)
        chips[number] = count
    return chips
