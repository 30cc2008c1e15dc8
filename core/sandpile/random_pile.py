"""Sand under a random rule, as an immutable value. It has no group, so it is no `Sandpile`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.sandpile.avalanche import cell_and_grains, dropped
from core.sandpile.heap import Heap
from core.sandpile.model import rules
from core.sandpile.model.board import cell_count
from core.sandpile.model.checks import Counts, frozen
from core.sandpile.model.rules import BTW, OSLO, RULES, Ways
from core.sandpile.pile import Sandpile

if TYPE_CHECKING:
    from core.sandpile.engine.measuring import Table


class RandomPile:
    """It may be unstable. Oslo's `heights` are slopes. `turns` are flat, and 0 on a new pile."""

    def __init__(self, rule: str, sand: Heap, seed: int, turns: Counts | None = None) -> None:
        rules.check_board(rule, sand.board)
        self.rule, self.sand, self.seed = rule, sand, rules.checked_seed(seed)
        self.board, self.raw_heights = sand.board, sand.raw_heights
        self.height, self.width = sand.board.height, sand.board.width
        self.turns: Counts = frozen(
            np.zeros(self.raw_heights.size, np.int64) if turns is None else turns
        )

    @property
    def ways(self) -> Ways:
        return rules.ways_of(self.rule, self.board)

    @property
    def key(self) -> np.uint64:
        return rules.key_of(self.seed)

    @property
    def is_stable(self) -> bool:
        tall = np.flatnonzero(self.raw_heights >= 2)
        limits = rules.toppling_heights(self.rule, self.key, tall, self.turns[tall])
        return bool((self.raw_heights.flat[tall] < limits).all())

    @property
    def grains(self) -> int:
        return int(
            (rules.columns_of(self.raw_heights) if self.rule == OSLO else self.raw_heights).sum()
        )

    @property
    def has_toppled_everywhere(self) -> bool:
        return bool(np.count_nonzero(self.turns) == cell_count(self.board))

    def with_sand(self, heights: Counts, turns: Counts | None = None) -> "RandomPile":
        """The same rule, board and luck, with other heights, flat or not."""
        sand = Heap(heights.reshape(self.board.shape), self.board)
        return RandomPile(self.rule, sand, self.seed, self.turns if turns is None else turns)

    def with_drop(self, x: Any, y: Any = None, grains: int = 1) -> "RandomPile":
        """Before any toppling. The arguments are those of `Sandpile.drop`."""
        x, y, grains = cell_and_grains(self.board, x, y, grains)
        return self.with_sand(
            dropped(self.raw_heights, self.board, *landing(self, x, y), grains).heights
        )

    def drop(
        self, x: Any, y: Any = None, grains: int = 1, *, progress: Progress = no_progress
    ) -> "RandomPile":
        return self.with_drop(x, y, grains).settled(progress)[0]

    def table(self) -> "Table":
        from core.sandpile.engine.measuring import Table

        return Table(self.rule, self.ways, self.raw_heights, self.turns, self.seed)

    def settled(self, progress: Progress, most_steps: int = 2**62) -> tuple["RandomPile", int]:
        """The pile once it is stable, or after `most_steps`, and the number of steps."""
        if self.is_stable:
            return self, 0
        table, ways = self.table(), self.ways
        while not table.is_stable and table.steps < most_steps:
            progress(0)
            table.settle(ways, progress, most_steps)
        return self.with_sand(table.heights, table.turns), table.steps

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RandomPile):
            return NotImplemented
        same = (self.rule, self.seed, self.sand) == (other.rule, other.seed, other.sand)
        return same and np.array_equal(self.turns, other.turns)

    def __hash__(self) -> int:
        return hash((self.rule, self.seed, self.sand))

    def __repr__(self) -> str:
        return f"<{RULES[self.rule]} pile of {self.grains:,} grains on {self.board!r}>"


Pile = Sandpile | RandomPile


def rule_of(pile: object) -> str:
    return pile.rule if isinstance(pile, RandomPile) else BTW


def landing(pile: Pile | Heap, x: int, y: int) -> tuple[int, int]:
    """Where a grain aimed at (x, y) lands. Oslo's all land at the wall."""
    return (0, 0) if rule_of(pile) == OSLO else (x, y)


def ordinary(pile: Pile) -> Sandpile:
    """For what needs the ordinary rule."""
    if isinstance(pile, RandomPile):
        raise SandsawError(
            f"That needs the ordinary rule, and this pile follows {RULES[pile.rule]}."
        )
    return pile


def sand_of(pile: Pile | Heap) -> Sandpile | Heap:
    """The heights and the board alone."""
    return pile.sand if isinstance(pile, RandomPile) else pile
