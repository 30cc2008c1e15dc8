"""Runs of single grains.

A row holds the fields of `Avalanche`, and may go on with the other `COLUMNS`. Where a drop lands
depends on the seed and on its number alone, so rows are the same however a run is cut into batches.
"""

import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.algebra.sampling import random_bits
from core.sandpile.avalanche import Avalanche
from core.sandpile.engine import worklist
from core.sandpile.engine.measuring import COLUMNS, Table
from core.sandpile.engine.paths import RAIN_LOOP
from core.sandpile.engine.rain_loop import MOST_DROPS, RainLoop
from core.sandpile.model.board import AnyBoard, cell_count, live_cells, sink_mask
from core.sandpile.model.checks import Counts, checked_place, whole_number
from core.sandpile.model.rules import BTW, OSLO, ways_of
from core.sandpile.pile import settled_pile
from core.sandpile.random_pile import Pile, RandomPile

Rows = NDArray[np.int64]
Place = tuple[int, int]

# Up to here a batch is over before Numba would have loaded.
_FEW_DROPS = 64
_LIGHT_WORK = 2_000_000
_DROP_WORK = 1_000
_SELDOM = 2**62  # drops between the snapshots of a tally that nobody reads

ON_A_SINK = "is a sink, so rain there would never start an avalanche."


class Ground:
    """A copy of a pile's sand, for rain to change in place."""

    def __init__(self, pile: Pile, table: Table | None) -> None:
        self._pile, self.table = pile, table
        self.heights = pile.raw_heights.copy() if table is None else table.heights

    def pile(self) -> Pile:
        if isinstance(self._pile, RandomPile) and self.table is not None:
            return self._pile.with_sand(self.heights, self.table.turns)
        return settled_pile(self.heights.reshape(self._pile.raw_heights.shape), self._pile.board)


class Drops:
    """The endless, seeded sequence of drops on a board: on random live cells, or all `at` one.

    Rows have all the `COLUMNS` under a random rule, or if they are wanted `in_full`.
    """

    def __init__(
        self,
        board: AnyBoard,
        seed: int,
        at: Place | None,
        rule: str = BTW,
        *,
        in_full: bool = False,
    ) -> None:
        self.board = board
        self.at = checked_target(at, board)
        self._ways = ways_of(rule, board) if in_full or rule != BTW else None
        if rule == OSLO:
            if self.at not in (None, (0, 0)):
                raise SandsawError("In the Oslo model every grain lands on the first cell.")
            self.at = 0, 0
        self._seed = whole_number(seed, "The seed")
        self._live: Counts | None = None
        if sink_mask(board) is not None and at is None:
            self._live = np.flatnonzero(live_cells(board)).astype(np.int32)
        self._loop: RainLoop | None = None

    def rows(self, first: int, count: int) -> Rows:
        """The rows of `count` drops from number `first`, with only their places filled in."""
        rows = np.zeros((count, len(COLUMNS if self._ways else Avalanche._fields)), np.int64)
        if self.at is not None:
            rows[:, :2] = self.at
            return rows
        bits = random_bits(self._seed).jumped()  # away from the bits of a random pile
        bits.advance(first)
        cells: Counts = bits.random_raw(count) % np.uint64(cell_count(self.board))
        if self._live is not None:
            cells = self._live[cells]
        rows[:, 1], rows[:, 0] = np.divmod(cells, self.board.width)
        return rows

    def ground(self, pile: Pile) -> Ground:
        if isinstance(pile, RandomPile):
            return Ground(pile, pile.table())
        return Ground(pile, self._ways and Table(BTW, self._ways, pile.raw_heights))

    def make(self, ground: Ground, rows: Rows, progress: Progress) -> Iterator[int]:
        """Make the drops in place and fill in `rows`, now and then yielding how many are done.

        Whenever it yields the heights are stable, so the caller may stop there.
        """
        heights, table, done = ground.heights, ground.table, 0
        if table is not None and self._ways is not None:
            while done < len(rows):
                progress(done / len(rows))
                done += table.rain(self._ways, rows[done:], self.board.width, _SELDOM, progress)
                if table.is_stable:
                    yield done
            return
        light = len(rows) <= _FEW_DROPS or len(rows) * (heights.size + _DROP_WORK) <= _LIGHT_WORK
        if RAIN_LOOP.serves(self.board) and (not light or (self._loop and len(rows) > 1)):
            self._loop = self._loop or RainLoop(self.board)
            yield from self._loop.run(heights.view(np.uint8), rows, progress)
            return
        cells = rows[:, 1] * self.board.width + rows[:, 0]
        yield from worklist.rain(heights, self.board.links, cells, rows[:, 2:], progress)

    def batches(self, ground: Ground, first: int, end: int, progress: Progress) -> Iterator[Rows]:
        """Make the drops from number `first` up to `end` in place, and yield their rows."""
        total = end - first
        for start in range(first, end, MOST_DROPS):
            rows, sent = self.rows(start, min(MOST_DROPS, end - start)), 0
            stage = part_of(progress, (start - first) / total, (start + len(rows) - first) / total)
            for done in self.make(ground, rows, stage):
                stage(done / len(rows))
                yield rows[sent:done]
                sent = done


def checked_target(at: Any, board: AnyBoard) -> Place | None:
    """The one cell that rain falls on, or None for random cells."""
    if at is None:
        return None
    try:
        x, y = at
    except (TypeError, ValueError):
        raise SandsawError(f"A place is a pair (x, y), not {reprlib.repr(at)}.") from None
    x, y = checked_place(x, y, board.width, board.height)
    if board.is_sink(x, y):
        raise SandsawError(f"({x}, {y}) {ON_A_SINK}")
    return x, y
