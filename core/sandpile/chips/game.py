"""A divisor as sand that never topples, so that it is shown, saved and edited as a pile is."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_CHIPS
from core.sandpile.boards.data import Drawing, Vertex
from core.sandpile.chips.divisor import Divisor, divisor_on
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts, frozen
from core.sandpile.model.graph import Graph, any_graph
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule
from core.sandpile.piles.sand import Chance, Sand


class DollarRule(Rule):
    name, title = "dollar", "Dollar game"
    about = (
        "A vertex lends a chip along each of its edges, or borrows one. Clear every debt to win."
    )
    topples, pile_noun, grain_noun = False, "game", "chip"

    def threshold(self, board: AnyBoard) -> int:
        """It serves only the colours, which tell an empty vertex from one with chips."""
        return 2

    def targets(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> None:
        return None


class DollarGame(Sand):
    """A `divisor` on a graph without sinks. `moves` have led there from `start`."""

    __slots__ = ("divisor", "moves", "start")

    def __init__(self, divisor: Divisor, moves: int = 0, start: Divisor | None = None) -> None:
        if abs(divisor.chips).max() > MAX_CHIPS:
            raise SandsawError(f"A vertex holds up to {MAX_CHIPS:,} chips, or as much debt.")
        self.divisor, self.moves, self.start = divisor, moves, start or divisor
        self._board, self._chance, self._waits = divisor.graph, Chance(DollarRule()), True
        self._heights = frozen(divisor.chips.astype(np.int64))

    @staticmethod
    def on(graph: Graph, chips: Any) -> "DollarGame":
        """Its sinks become ordinary vertices, and its tiles dots, so that all can be played."""
        if drawing := graph.data.drawing:
            places, is_unplaced = drawing.places.copy(), np.isnan(drawing.places[:, 0])
            if is_unplaced.any():  # the outside of a tiling goes beside it
                low, high = np.nanmin(places, axis=0), np.nanmax(places, axis=0)
                places[is_unplaced] = low - max((high - low).max() / 5, 1)
            is_flat = drawing.slices is None and is_unplaced.sum() <= 1
            drawing = Drawing(places, period=drawing.period) if is_flat else None
        data = graph.data._replace(sinks=(), drawing=drawing, title="")
        return DollarGame(Divisor(chips, any_graph(data)))

    @property
    def grains(self) -> int:
        return self.divisor.degree

    def lent(self, vertices: Sequence[Vertex], times: int) -> "DollarGame":
        """One move later. To lend −1 times is to borrow."""
        move = self.divisor.fire if times > 0 else self.divisor.borrow
        return DollarGame(move(*vertices, times=abs(times)), self.moves + 1, self.start)

    def with_chips(self, vertex: Vertex, count: int, *, is_more: bool = False) -> "DollarGame":
        """Another game, in which no move has been made."""
        chips, number = self.divisor.chips.copy(), self._board.number(vertex)
        chips[number] = count + chips[number] * is_more
        return DollarGame(divisor_on(self.divisor.network, chips))

    def on_board(self, board: AnyBoard, heights: Any) -> Sand:
        """With a sink it is a pile again, which has no debt."""
        if isinstance(board, Graph) and board.sinks:
            return Sand({vertex: max(count, 0) for vertex, count in heights.items()}, board)
        return DollarGame(Divisor(heights, board), self.moves * (board == self._board))

    def _key(self) -> tuple[object, ...]:
        return *super()._key(), self.moves
