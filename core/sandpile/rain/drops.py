"""Runs of single grains, and the stream of their avalanches.

A row holds the fields of `Avalanche`. Where a drop lands depends on the seed and on its number
alone, so the rows are the same however a run is cut into batches.
"""

import reprlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.sandpile.algebra.sampling import random_bits, recurrent_heights
from core.sandpile.avalanche import Avalanche, with_vertex
from core.sandpile.engine import worklist
from core.sandpile.engine.paths import RAIN_LOOP
from core.sandpile.engine.rain_loop import MOST_DROPS, RainLoop
from core.sandpile.model.board import AnyBoard, cell_count, checked_board, live_cells, sink_mask
from core.sandpile.model.checks import Counts, checked_place, whole_number
from core.sandpile.model.graph import Graph

Rows = NDArray[np.int64]
Place = tuple[int, int]

# Up to here a batch is over before Numba would have loaded.
_FEW_DROPS = 64
_LIGHT_WORK = 2_000_000
_DROP_WORK = 1_000

_ON_A_SINK = "is a sink, so rain there would never start an avalanche."


class Drops:
    """The endless, seeded sequence of drops on a board: on random live cells, or all `at` one."""

    def __init__(self, board: AnyBoard, seed: int, at: Place | None) -> None:
        self.board = board
        self.at = checked_target(at, board)
        self._seed = whole_number(seed, "The seed")
        self._live: Counts | None = None
        if sink_mask(board) is not None and at is None:
            self._live = np.flatnonzero(live_cells(board)).astype(np.int32)
        self._loop: RainLoop | None = None

    def rows(self, first: int, count: int) -> Rows:
        """The rows of `count` drops from number `first`, with only their places filled in."""
        rows = np.zeros((count, len(Avalanche._fields)), np.int64)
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

    def make(self, heights: Counts, rows: Rows, progress: Progress) -> Iterator[int]:
        """Make the drops in place and fill in `rows`, now and then yielding how many are done.

        Whenever it yields the heights are stable, so the caller may stop there.
        """
        light = len(rows) <= _FEW_DROPS or len(rows) * (heights.size + _DROP_WORK) <= _LIGHT_WORK
        if RAIN_LOOP.serves(self.board) and (not light or (self._loop and len(rows) > 1)):
            self._loop = self._loop or RainLoop(self.board)
            yield from self._loop.run(heights.view(np.uint8), rows, progress)
            return
        cells = rows[:, 1] * self.board.width + rows[:, 0]
        yield from worklist.rain(heights, self.board.links, cells, rows[:, 2:], progress)

    def batches(self, heights: Counts, first: int, end: int, progress: Progress) -> Iterator[Rows]:
        """Make the drops from number `first` up to `end` in place, and yield their rows."""
        total = end - first
        for start in range(first, end, MOST_DROPS):
            rows, sent = self.rows(start, min(MOST_DROPS, end - start)), 0
            stage = part_of(progress, (start - first) / total, (start + len(rows) - first) / total)
            for done in self.make(heights, rows, stage):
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
        raise SandsawError(f"({x}, {y}) {_ON_A_SINK}")
    return x, y


def avalanche_batches(
    board: AnyBoard,
    drops: int,
    *,
    seed: int = 0,
    at: Any = None,
    progress: Progress = no_progress,
) -> Iterator[Rows]:
    """What `avalanches` yields, as arrays of rows. The arguments are checked at once."""
    if isinstance(board, Graph) and at is not None:
        if board.number(at) >= board.width:
            raise SandsawError(f"{reprlib.repr(at)} {_ON_A_SINK}")
        at = board.number(at), 0
    sequence = Drops(checked_board(board), seed, at)
    count = whole_number(drops, "The number of drops")
    heights = recurrent_heights(board, random_bits(seed), part_of(progress, 0, 0))
    return sequence.batches(heights, 0, count, progress)


def avalanches(
    board: AnyBoard,
    drops: int,
    *,
    seed: int = 0,
    at: Any = None,
    progress: Progress = no_progress,
) -> Iterator[Avalanche]:
    """The avalanches of `drops` single grains, in constant memory.

    They fall on random cells, or all `at` one (x, y) or vertex, of
    `Sandpile.random(board=board, seed=seed, recurrent=True)`.
    """
    batches = avalanche_batches(board, drops, seed=seed, at=at, progress=progress)
    return (with_vertex(Avalanche._make(row), board) for rows in batches for row in rows.tolist())
