"""One independent run of one size, made in short tasks that any worker can take."""

from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.base.progress import no_progress
from core.sandpile.engine.measuring import DropTotals
from core.sandpile.experiment.design import MAX_SIZES, board_of
from core.sandpile.model.rule import Rule
from core.sandpile.rain.drops import Drops
from core.sandpile.rain.warm_up import WarmUp

_BATCH = 8192  # drops whose rows are held at a time

built_board = lru_cache(maxsize=MAX_SIZES)(board_of)


class Replica(NamedTuple):
    """`stride` is the number of drops between snapshots of the heights."""

    rule: Rule
    board: str
    size: int
    seed: int
    stride: int
    sand: WarmUp | None = None
    is_steady: bool = False

    def has_made(self, drops: int) -> bool:
        return self.is_steady and self.sand is not None and self.sand.table.drops == drops


class Sums(NamedTuple):
    """What a replica has measured, and the drops that it took to warm up."""

    tally: DropTotals
    observed: Mapping[str, Mapping[int, int]]
    warm_up: int


def sums_of(sand: WarmUp) -> Sums:
    return Sums(sand.table.tally, sand.table.observed, sand.drops)


def seed_of(seed: int, size: int, number: int) -> int:
    """A size's result does not depend on which other sizes are run."""
    sequence = np.random.SeedSequence(seed, spawn_key=(size, number))
    return int(sequence.generate_state(1, np.uint64)[0])


def advance(replica: Replica, drops: int, topplings: int) -> Replica:
    """The replica after `drops` in all, or after about so many more `topplings` if that is sooner.

    The argument stays as it is, so that a task can be run again if its worker dies.
    """
    rule, board = replica.rule, built_board(replica.board, replica.size)
    sand = deepcopy(replica.sand) or WarmUp(rule, board, replica.seed, no_progress)
    table, is_steady = sand.table, replica.is_steady
    rain = Drops(board, replica.seed, None, rule, in_full=True)
    rows, most = rain.rows(0, 0), table.topplings + topplings
    while not (is_steady and table.drops == drops):
        if not is_steady:
            is_steady = sand.advance(board, no_progress)
        else:
            rows = rows if len(rows) else rain.rows(table.drops, min(drops - table.drops, _BATCH))
            rows = rows[table.rain(board, rows, replica.stride, no_progress) :]
        if table.topplings >= most:
            break
    return replica._replace(sand=sand, is_steady=is_steady)
