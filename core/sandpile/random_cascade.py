"""A pile under a random rule, settling step by step. Going back and on again repeats its luck."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.cascade import Cascade, Outcome, whole_window
from core.sandpile.engine.stepping import Front
from core.sandpile.model import rules
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells
from core.sandpile.model.window import NOWHERE, Window
from core.sandpile.random_pile import Pile, RandomPile


class RandomCascade(Cascade):
    def __init__(self, pile: RandomPile) -> None:
        self.first, self._key, self._ways = pile, pile.key, pile.ways
        self._everywhere = whole_window(pile.board)
        self._begin(pile.raw_heights.astype(np.int64), pile.board, self._everywhere, lost=0)

    @property
    def pile(self) -> RandomPile:
        """At the cursor."""
        return self.first.with_sand(self._heights, self._turns())

    @property
    def grains(self) -> int:
        return self.first.grains - self.lost

    @property
    def targets(self) -> Cells:
        """[cell, 2]: where the grains go of the cells that topple in the next step."""
        cells = self._front.cells
        return rules.targets(self.first.rule, self._ways, self._key, cells, self._turns(cells))

    def outcome(self, *, progress: Progress = no_progress) -> Outcome:
        end, steps = self.first.settled(progress)
        odometer = np.subtract(end.turns, self.first.turns, dtype=np.int64).reshape(end.board.shape)
        figures = int(odometer.sum()), int(np.count_nonzero(odometer))
        return Outcome(end, odometer, *figures, self.first.grains - end.grains, steps)  # type: ignore[arg-type]

    def _starter(self) -> Callable[[], Cascade]:
        return partial(RandomCascade, self.first)

    def _turns(self, cells: Cells | slice = slice(None)) -> Counts:
        return self.first.turns[cells] + self._odometer.reshape(-1)[cells].astype(np.int64)

    def _front_within(self, window: Window) -> Front:
        return self._front_among(np.flatnonzero(self._heights >= 2))

    def _front_among(self, cells: Cells) -> Front:
        limits = rules.toppling_heights(self.first.rule, self._key, cells, self._turns(cells))
        cells = cells[self._heights.flat[cells] >= limits]
        return Front(cells, cells.size, self._everywhere if cells.size else NOWHERE)

    def _topple(self, front: Front) -> tuple[Front, int, int]:
        cells, odometer = front.cells, self._odometer.reshape(-1)
        rule, heights = self.first.rule, self._heights.reshape(-1)
        reached, lost = rules.topple(
            rule, self._ways, self._key, heights, cells, self._turns(cells)
        )
        new_area = cells.size - int(np.count_nonzero(odometer[cells]))
        odometer[cells] += 1
        return self._front_among(np.union1d(cells, reached)), new_area, lost

    def _leap(self, steps: int, progress: Progress) -> tuple[Counts, Counts, int, int]:
        before = self.pile
        after, taken = before.settled(progress, steps)
        return after.raw_heights, after.turns - before.turns, taken, before.grains - after.grains


def cascade_of_drop(source: Pile | Cascade, *drop: Any) -> Cascade:
    """`Cascade.of_drop`, under any rule."""
    if isinstance(source, RandomCascade):
        source = source.pile
    if isinstance(source, RandomPile):
        return RandomCascade(source.with_drop(*drop))
    return Cascade.of_drop(source, *drop)
