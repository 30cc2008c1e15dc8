"""Bringing a board to the steady state, where rain changes no statistic any more.

The ordinary rule: every recurrent pile is as likely as the next, so one is drawn at random.

Oslo: one more grain makes the steepest heap topple everywhere, which leaves no trace of the start.
More sand leaves the steady state as it is, so a heap with every slope at 3 settles into it too.

Manna has no such shortcut. Cells start with one grain or two at random, so that neither the density
nor any cell's parity is too low. Rounds of rain follow until the density has lost its trend.
"""

import math

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.algebra.sampling import random_bits, recurrent_heights
from core.sandpile.engine.measuring import Table
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, cell_count, live_cells
from core.sandpile.model.rules import BTW, MANNA, OSLO, Ways, ways_of
from core.sandpile.pile import Sandpile
from core.sandpile.random_pile import Pile, RandomPile, rule_of

METHODS = {
    BTW: "The steady state is exact: each replica starts from a uniformly random recurrent pile.",
    OSLO: "The steady state is exact: each replica starts with every slope above its threshold, "
    "and such a heap settles into it.",
    MANNA: "To reach the steady state each replica starts overfull, and takes rounds of unrecorded "
    "rain until its density has both risen and fallen from round to round, and then one more.",
}

_LEAST_ROUND = 64  # drops; on a larger board, a quarter of its cells


class WarmUp:
    """It can be pickled between calls of `advance`."""

    def __init__(self, rule: str, board: AnyBoard, seed: int, progress: Progress) -> None:
        self.drops = 0
        self._rule, self._bits = rule, random_bits(seed).jumped(2)  # away from the rain's
        self._grains: list[int] = []  # after each round
        if rule == BTW:
            heights = recurrent_heights(board, random_bits(seed), progress)
        elif rule == OSLO:
            heights = np.full(board.shape, 3)
        else:
            heights = (1 + self._bits.random_raw(board.shape) % np.uint64(2)) * live_cells(board)
        self.table = Table(rule, ways_of(rule, board), heights, seed=seed)

    def advance(self, board: AnyBoard, ways: Ways, progress: Progress) -> bool:
        """Work for a while. True once the sand is steady."""
        self.table.settle(ways, progress)
        if self._rule != MANNA or not self.table.is_stable:
            return self.table.is_stable
        changes = np.diff(self._grains)
        if (changes >= 0).any() and (changes <= 0).any():
            return True
        self._grains.append(int(self.table.heights.sum()))
        live = np.flatnonzero(live_cells(board))
        drops = max(len(live) // 4, _LEAST_ROUND)
        self.table.add(live[self._bits.random_raw(drops) % np.uint64(len(live))])
        self.drops += drops
        return False


def drops_to_forget(pile: Pile) -> int:
    """The rain that makes a pile typical, once it is recurrent or has toppled everywhere.

    The ordinary rule: a cell's height is forgotten as the spread of the drops on it nears its
    threshold t. With k drops to a cell, the slowest trace of the start fades roughly as
    exp(−4π²k/t²), so t²/8 of them leave under 1% of it.

    Manna: the grains are fewer than the cells, so a drop for each cell is enough to replace them.

    Oslo: these drops could fill the steepest heap and topple it, which leaves no trace at all.
    """
    board, rule = pile.board, rule_of(pile)
    if rule == OSLO:
        return board.width * (board.width + 1) + 1 - pile.grains
    if rule == MANNA:
        return cell_count(board)
    return math.ceil(np.square(board.threshold, dtype=float).mean() * cell_count(board) / 8)


def steady_pile(rule: str, board: AnyBoard, seed: int, progress: Progress = no_progress) -> Pile:
    if rule == BTW:
        return Sandpile.random(board=board, seed=seed, recurrent=True, progress=progress)
    warm_up, ways = WarmUp(rule, board, seed, progress), ways_of(rule, board)
    while not warm_up.advance(board, ways, progress):
        progress(0)
    table = warm_up.table
    return RandomPile(rule, Heap(table.heights.reshape(board.shape), board), seed, table.turns)
