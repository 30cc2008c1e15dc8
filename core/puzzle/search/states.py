"""Sets up the state from which a search starts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, chunks
from core.puzzle.model.layout import Size
from core.puzzle.search import backtracking
from core.puzzle.search.backtracking import BORDER, OPEN, SearchState, Tables
from core.puzzle.search.indexing import rim_of
from core.puzzle.search.kinds import Kinds, Numbers
from core.puzzle.search.moves import Moves
from core.puzzle.search.orders import Order, plan

_TOP_RANK_URGENCY = 4.0  # for each side that bears the last ID; measured best from 3 to 6
_BY_DEPTH = SearchState._fields[SearchState._fields.index("places") :]


class Starter:
    """Makes any number of fresh states for one set: an empty board and a full stock."""

    def __init__(self, kinds: Kinds, size: Size, tables: Tables, progress: Progress) -> None:
        self._size, self._copies = size, kinds.copies
        self._even, self._by_rank = np.ones_like(kinds.copies), _urgency_by_rank(kinds)
        width, count = size[0], size[0] * size[1]
        self.corners = sorted({0, width - 1, count - width, count - 1})
        self._fits = np.zeros(len(tables.heads), np.int32)
        for batch in chunks(len(kinds.sides), progress, cells=256):
            entries = tables.kind_entries[batch.start : batch.stop + 1]
            np.add.at(self._fits, tables.entry_slots[entries[0] : entries[-1]], np.int32(1))
        borders = rim_of(size) & kinds.bordered
        self._wanted = np.where(borders, np.int32(BORDER), np.int32(OPEN)).ravel()
        shapes = borders.view(np.uint8) @ np.array([1, 2, 4, 8], np.uint8)  # a bit for each side
        self._patterns = _patterns_by_shape(tables)[shapes]
        progress(0)

    def start(self, pins: Moves, order: Order, corner: int, seed: int) -> SearchState:
        """Pins come first, then the route; then the board grows from those and from its corners.

        With seed 0, the variants for a place are tried in the order of their list.
        """
        route, weights = plan(order, self._size, corner)
        count = len(self._patterns)
        frontier, watched = np.zeros(count, np.uint32), np.zeros(count, np.uint8)
        watched[pins.places] = 1
        planned = np.concatenate([pins.places, route[watched[route] == 0]])
        watched[route] = 1
        first = np.concatenate(
            [planned[::-1], np.compress(watched[self.corners] == 0, self.corners)]
        )
        watched[self.corners] = 1
        frontier[: len(first)] = first
        registers = np.zeros(len(backtracking.REGISTERS), np.int64)
        registers[backtracking.DEPTH] = backtracking.NONE
        registers[backtracking.FRONTIER_SIZE] = len(first)
        registers[backtracking.RANDOM] = seed
        by_depth: dict[str, Any] = {name: np.zeros(count, np.uint32) for name in _BY_DEPTH}
        by_depth["variants"][: len(pins.variants)] = pins.variants
        return SearchState(
            pins=len(pins.places),
            planned=len(planned),
            registers=registers,
            stock=self._copies.copy(),
            urgency=self._by_rank if order.ranks_ids else self._even,
            fits=self._fits.copy(),
            wanted=self._wanted.copy(),
            patterns=self._patterns.copy(),
            weights=weights,
            filled=np.append(np.zeros(count, np.uint8), np.uint8(1)),
            frontier=frontier,
            watched=watched,
            old_patterns=np.zeros(4 * count, np.uint32),
            **by_depth,
        )


def _urgency_by_rank(kinds: Kinds) -> Numbers:
    ranks = np.maximum(kinds.sides - BORDER - 1, 0).sum(axis=1) / max(kinds.id_count - 1, 1)
    urgency: Numbers = np.rint(16 * _TOP_RANK_URGENCY**ranks).astype(np.int32)
    return urgency


def _patterns_by_shape(tables: Tables) -> NDArray[np.uint32]:
    wanted = [BORDER if shape >> side & 1 else OPEN for shape in range(16) for side in range(4)]
    return np.array([backtracking.pattern_of(tables, wanted, n) for n in range(16)], np.uint32)
