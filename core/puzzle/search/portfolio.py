"""Shares the work between one search that runs to its end and many short random ones.

The long search makes the whole complete. The short ones rescue a set on which an early wrong
move, or the wrong order, would cost the long one dearly.
"""

import random
from collections.abc import Generator, Iterator
from itertools import cycle

import numpy as np

from core.base.compiling import Loop
from core.base.progress import Progress
from core.puzzle.model.layout import Size
from core.puzzle.search import backtracking
from core.puzzle.search.backtracking import BEST_DEPTH, BORDER, EXHAUSTED, FILLED, WORK, SearchState
from core.puzzle.search.indexing import build_tables
from core.puzzle.search.kinds import Kinds
from core.puzzle.search.moves import Moves
from core.puzzle.search.orders import INWARDS, Order, has_few_ids, orders_for
from core.puzzle.search.states import Starter

_WORK_PER_PLACE = 200
_LEAST_WORK = 100_000
_PYTHON_WORK, _COMPILED_WORK = 8_000, 400_000  # each a few milliseconds
_PATIENCE_SECONDS = 0.5
_SECONDS_PER_MOVE = 40e-6  # in Python
_COMPILE_SECONDS = 3

_LOOP = Loop(lambda: backtracking.advance, inline=True)


class Portfolio:
    """The searches of one set, which take turns."""

    def __init__(
        self, kinds: Kinds, size: Size, pins: Moves, progress: Progress, *, restarts: bool = True
    ) -> None:
        self._tables, self._progress = build_tables(kinds, size, progress), progress
        starter = Starter(kinds, size, self._tables, progress)
        self._shifts = _schedule(kinds, size, pins, starter, restarts)
        self._shift = next(self._shifts)
        # A large set gets the time for one pass without a wrong move, unless compiling is quicker.
        one_pass = _SECONDS_PER_MOVE * len(kinds.piece_kinds)
        patience = _PATIENCE_SECONDS + one_pass if one_pass < _COMPILE_SECONDS else 0
        self._in_python = _LOOP.python_turns(self._tables, *self._shift, patience=patience)

    def run(self, work: int) -> Generator[Moves, None, bool]:
        """Go on for that much work, with boards as for `explore`. False if nothing is left."""
        while work > 0:
            self._progress(0)
            state, until = self._shift
            if (done := int(state.registers[WORK])) >= until:
                self._shift = next(self._shifts)
                continue
            # Where the loop pauses has no effect on what it finds.
            until = min(until, done + work)
            if next(self._in_python, False):
                outcome = _LOOP.python(self._tables, state, min(until, done + _PYTHON_WORK))
            else:
                outcome = _LOOP.compiled(self._tables, state, min(until, done + _COMPILED_WORK))
            work -= int(state.registers[WORK]) - done
            depth = state.registers[BEST_DEPTH]
            yield Moves(state.best_places[:depth], state.best_variants[:depth])
            if outcome == EXHAUSTED:
                return False
            if outcome == FILLED:
                state.registers[BEST_DEPTH] -= 1  # so that the next solution is a new best
        return True


def _schedule(
    kinds: Kinds, size: Size, pins: Moves, starter: Starter, restarts: bool
) -> Iterator[tuple[SearchState, int]]:
    """Which search runs next, and up to what total of work. Nothing here depends on a clock."""
    unit = max(_LEAST_WORK, _WORK_PER_PLACE * len(kinds.piece_kinds))
    chance = random.Random(0)
    orders = orders_for(size, kinds.bordered)
    few_ids = has_few_ids(kinds, size)
    if few_ids:
        orders = (INWARDS, INWARDS, INWARDS, orders[-1])
    anchors = [] if len(pins.places) else _corner_anchors(kinds, size)

    def fresh(order: Order, seed: int) -> SearchState:
        corner = 0 if anchors else chance.choice(starter.corners)
        laid = chance.choice(anchors) if anchors else pins
        return starter.start(laid, order, corner, seed)

    long_search, long_work = None, 0
    for attempt, order in enumerate(cycle(orders), start=1):
        work = unit * _luby(attempt)
        if restarts:
            yield fresh(order, seed=chance.getrandbits(31) | 1), work
        long_search = long_search or fresh(orders[-1], seed=0)
        # With few IDs the tree is too wide for the long search ever to leave its first branch.
        long_work += work // 4 if few_ids else _long_share(attempt) * work
        yield long_search, long_work


def _long_share(attempt: int) -> int:
    """The more short searches have failed, the likelier it is that only the long one will do."""
    return 1 + attempt.bit_length() // 2


def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, 1, …: every length of run gets about the same share of the work."""
    while index & index + 1:
        index -= (1 << index.bit_length() - 1) - 1
    return (index + 1) // 2


def _corner_anchors(kinds: Kinds, size: Size) -> list[Moves]:
    """A square board can be turned to bring any one corner piece to the top left."""
    if not kinds.rotate or size[0] != size[1]:
        return []
    border = kinds.sides == BORDER
    corners, tops = np.nonzero(border & np.roll(border, 1, axis=1))
    return [Moves.of({0: variant}) for variant in (4 * corners + -tops % 4).tolist()]
