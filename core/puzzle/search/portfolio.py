"""Shares the work between one search that runs to its end and many short random ones.

The long search makes the whole complete. The short ones rescue a set on which an early wrong
move would cost the long one dearly.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from core.progress import Progress
from core.puzzle.search.backtracking import BEST_DEPTH, EXHAUSTED, FILLED, WORK, State
from core.puzzle.search.boards import Board, Pin
from core.puzzle.search.compiling import Stepper
from core.puzzle.search.counting import Size
from core.puzzle.search.indexing import build_tables, empty_state, opened
from core.puzzle.search.kinds import BORDER, Kinds
from core.puzzle.search.orders import Order, orders_for, weights

_WORK_PER_PLACE = 300
_LEAST_WORK = 100_000
_LONG_SHARE = 2


def explore(kinds: Kinds, size: Size, pins: Sequence[Pin], progress: Progress) -> Iterator[Board]:
    """Each solution as it is found, and every few milliseconds the running search's best board.

    A board holds only until the next is asked for. If they end, every solution has come up, in at
    least one turn of the whole board.
    """
    tables = build_tables(kinds, size, progress)
    empty = empty_state(kinds, size, tables, progress)
    stepper = Stepper()
    for state, until in _schedule(kinds, size, pins, empty):
        while state.registers[WORK] < until:
            outcome = stepper.step(tables, state, until)
            depth = state.registers[BEST_DEPTH]
            yield Board(state.best_places[:depth], state.best_lies[:depth])
            if outcome == EXHAUSTED:
                return
            if outcome == FILLED:
                state.registers[BEST_DEPTH] -= 1  # so that the next solution is a new best


def _schedule(
    kinds: Kinds, size: Size, pins: Sequence[Pin], empty: State
) -> Iterator[tuple[State, int]]:
    """Which search runs next, and up to what total of work. Nothing here depends on a clock."""
    unit = max(_LEAST_WORK, _WORK_PER_PLACE * len(kinds.piece_kinds))
    chance = random.Random(0)
    width, height = size
    corners = [0, width - 1, width * (height - 1), width * height - 1]
    orders = orders_for(size, kinds.bordered)
    corner_pins = [] if pins else _corner_pins(kinds, size)

    def fresh(order: Order, seed: int) -> State:
        first = 0 if corner_pins else chance.choice(corners)
        laid = [chance.choice(corner_pins)] if corner_pins else pins
        return opened(empty, laid, corners, weights(order, size, first), seed)

    long_search, long_work = None, 0
    for attempt, order in enumerate(cycle(orders), start=1):
        work = unit * _luby(attempt)
        yield fresh(order, seed=chance.getrandbits(31) | 1), work
        long_search = long_search or fresh(orders[-1], seed=0)
        long_work += _LONG_SHARE * work
        yield long_search, long_work


def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, 1, …: every length of run gets about the same share of the work."""
    while index & index + 1:
        index -= (1 << index.bit_length() - 1) - 1
    return (index + 1) // 2


def _corner_pins(kinds: Kinds, size: Size) -> list[Pin]:
    """A square board can be turned to bring any one corner piece to the top left."""
    if not kinds.rotate or size[0] != size[1]:
        return []
    border = kinds.sides == BORDER
    corners, tops = np.nonzero(border & np.roll(border, 1, axis=1))
    return [(0, lie) for lie in (4 * corners + -tops % 4).tolist()]
