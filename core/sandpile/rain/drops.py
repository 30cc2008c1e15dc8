"""Runs of single grains.

A row holds the fields of `Avalanche`, and may go on with the other `COLUMNS`. Where a drop lands
depends on the seed and on its number alone, so rows are the same however a run is cut into batches.
"""

from collections.abc import Iterator

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile.algebra.sampling import random_bits
from core.sandpile.engine import worklist
from core.sandpile.engine.measuring import COLUMNS, Rows, table_of
from core.sandpile.engine.paths import RAIN_LOOP
from core.sandpile.engine.rain_loop import MOST_DROPS, RainLoop
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.rule import Rule
from core.sandpile.piles.avalanche import Avalanche
from core.sandpile.piles.pile import settled_pile
from core.sandpile.piles.sand import Sand
from core.sandpile.rules import ORDINARY

# Up to here a batch is over before Numba would have loaded.
_FEW_DROPS = 64
_LIGHT_WORK = 2_000_000
_DROP_WORK = 1_000
_SELDOM = 2**62  # drops between the snapshots of a tally that nobody reads


class Ground:
    """A copy of a pile's sand, for rain to change in place."""

    def __init__(self, pile: Sand, *, in_full: bool) -> None:
        self._pile, heights = pile, pile.raw_heights
        self.table = table_of(pile.rule, pile.board, heights, *pile.chance[1:]) if in_full else None
        self._heights = heights if in_full else heights.copy()

    @property
    def heights(self) -> Counts:
        return self._heights if self.table is None else self.table.heights

    def pile(self) -> Sand:
        if self.table is not None and not self._pile.rule.has_group:
            return self._pile.with_heights(self.heights, self.table.turns)
        return settled_pile(self.heights.reshape(self._pile.board.shape), self._pile.board)


class Drops:
    """The endless, seeded sequence of drops on a board: on random live cells, or all `at` one.

    Rows have all the `COLUMNS` under a random rule, or if they are wanted `in_full`.
    """

    def __init__(
        self,
        board: AnyBoard,
        seed: int,
        at: int | None,
        rule: Rule = ORDINARY,
        *,
        in_full: bool = False,
    ) -> None:
        if at is not None and board.is_sink(at):
            raise SandsawError(
                f"{board.cell_name(at)} is a sink, so rain there would never start an avalanche."
            )
        if rule.landing is not None and at not in (None, rule.landing):
            raise SandsawError(
                f"Under {rule.title} every grain lands on {board.cell_name(rule.landing)}."
            )
        self.board, self.at = board, at if rule.landing is None else rule.landing
        self._in_full = in_full or not rule.has_group
        if self._in_full:
            rule.check_board(board)
        self._seed = whole_number(seed, "The seed")
        self._live: Counts | None = None
        if board.sink_mask is not None and at is None:
            self._live = np.flatnonzero(board.live_cells).astype(np.int32)
        self._loop: RainLoop | None = None

    def rows(self, first: int, count: int) -> Rows:
        """The rows of `count` drops from number `first`, with only their places filled in."""
        rows = np.zeros((count, len(COLUMNS if self._in_full else Avalanche._fields)), np.int64)
        if self.at is not None:
            rows[:, 1], rows[:, 0] = divmod(self.at, self.board.shape[-1])
            return rows
        bits = random_bits(self._seed).jumped()  # away from the bits of a random pile
        bits.advance(first)
        cells: Counts = bits.random_raw(count) % np.uint64(self.board.cell_count)
        if self._live is not None:
            cells = self._live[cells]
        rows[:, 1], rows[:, 0] = np.divmod(cells, self.board.shape[-1])
        return rows

    def ground(self, pile: Sand) -> Ground:
        return Ground(pile, in_full=self._in_full)

    def make(self, ground: Ground, rows: Rows, progress: Progress) -> Iterator[int]:
        """Make the drops in place and fill in `rows`, now and then yielding how many are done.

        Whenever it yields the heights are stable, so the caller may stop there.
        """
        table, done = ground.table, 0
        if table is not None:
            while done < len(rows):
                progress(done / len(rows))
                done += table.rain(self.board, rows[done:], _SELDOM, progress)
                if table.is_stable:
                    yield done
            return
        heights = ground.heights
        light = len(rows) <= _FEW_DROPS or len(rows) * (heights.size + _DROP_WORK) <= _LIGHT_WORK
        if RAIN_LOOP.serves(self.board) and (not light or (self._loop and len(rows) > 1)):
            self._loop = self._loop or RainLoop(self.board)
            yield from self._loop.run(heights.view(np.uint8), rows, progress)
            return
        cells = cells_of(rows, self.board)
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


def cells_of(rows: Rows, board: AnyBoard) -> Counts:
    """Where the drops landed. A row has the cell as a column and a row of the board's arrays."""
    return np.asarray(rows[:, 1] * board.shape[-1] + rows[:, 0])
