"""Bringing a board to the steady state, where rain changes no statistic any more."""

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.algebra.sampling import random_bits
from core.sandpile.engine.measuring import table_of
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.rule import Rule
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Chance, Sand

_LEAST_ROUND = 64  # drops; on a larger board, a quarter of its cells


class WarmUp:
    """Unless the rule has a shortcut, rounds of rain fall until the density has lost its trend.

    It can be pickled between calls of `advance`.
    """

    def __init__(self, rule: Rule, board: AnyBoard, seed: int, progress: Progress) -> None:
        self.drops = 0
        self._rule, self._bits = rule, random_bits(seed).jumped(2)  # away from the rain's
        self._grains: list[int] = []  # after each round
        self.table = table_of(
            rule, board, rule.steady_start(board, self._bits, seed, progress), seed
        )

    def advance(self, board: AnyBoard, progress: Progress) -> bool:
        """Work for a while. True once the sand is steady."""
        self.table.settle(board, progress)
        if self._rule.is_steady_at_once or not self.table.is_stable:
            return self.table.is_stable
        changes = np.diff(self._grains)
        if (changes >= 0).any() and (changes <= 0).any():
            return True
        self._grains.append(int(self.table.heights.sum()))
        live = np.flatnonzero(board.live_cells)
        drops = max(len(live) // 4, _LEAST_ROUND)
        self.table.add(live[self._bits.random_raw(drops) % np.uint64(len(live))])
        self.drops += drops
        return False


def steady_pile(rule: Rule, board: AnyBoard, seed: int, progress: Progress = no_progress) -> Sand:
    if rule.has_group:  # which needs no table, and so suits any size
        return Sandpile.random(board=board, seed=seed, recurrent=True, progress=progress)
    warm_up = WarmUp(rule, board, seed, progress)
    while not warm_up.advance(board, progress):
        progress(0)
    table = warm_up.table
    return Sand(table.heights.reshape(board.shape), board, Chance(rule, seed, table.turns))
