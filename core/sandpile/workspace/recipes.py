"""The ways to start a new pile, as a value that a form can fill in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from core.base.progress import Progress, part_of
from core.sandpile import engine, rain
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import checked_grains
from core.sandpile.model.rule import Rule
from core.sandpile.piles.combining import filled_sand, moved_to, with_drop
from core.sandpile.piles.pile import Sandpile
from core.sandpile.piles.sand import Chance, Sand
from core.sandpile.rules import ORDINARY
from core.sandpile.workspace.plans import SMALL_SIDE, GridPlan, NamedPlan, Plan, SamePlan

if TYPE_CHECKING:
    from core.sandpile.engine.sources import Source

Start = Literal[
    "empty", "filled", "full", "random", "recurrent", "identity", "tower", "table", "source"
]
_MINIATURE_GRAINS = 4000


def starts_under(rule: Rule) -> tuple[Start, ...]:
    """Those to choose from. "full" and "source" are the special cases of "filled" and "tower".

    Under a rule with no group, "recurrent" is the steady state.
    """
    if rule.has_group:
        return "empty", "filled", "random", "recurrent", "identity", "tower", "table"
    if rule.longest_line:
        return "empty", "recurrent"
    return "empty", "filled", "recurrent", "tower", "table"


@dataclass(frozen=True)
class Recipe:
    """A single source makes its own board, and "table" moves the present sand to the plan's."""

    start: Start
    plan: Plan
    grains: int = 0
    seed: int = 0
    rule: Rule = ORDINARY
    background: int = 0  # of a source

    @property
    def is_quick(self) -> bool:
        """Whether `make` takes no time worth a progress bar."""
        is_even = self.start in ("empty", "filled", "full") and not isinstance(self.plan, NamedPlan)
        return is_even or self.miniature() == self

    @property
    def source(self) -> "Source":
        return engine.Source(
            self.grains,
            self.background,
            self.plan.neighbours if isinstance(self.plan, GridPlan) else 4,
        )

    def check(self) -> None:
        """Raise what `make` would about the figures given, at once whatever the size."""
        checked_grains(self.grains)
        if self.start == "source":
            self.source.checked()
        else:
            cells = self.plan.count().cells
            if not self.rule.has_group and isinstance(self.plan, GridPlan):
                self.rule.check_size(
                    cells, self.plan.width * self.plan.height * self.plan.neighbours
                )

    def miniature(self) -> "Recipe | None":
        """The same, or something like it that is quick to make, if there is such a thing."""
        small = replace(self, grains=min(self.grains, _MINIATURE_GRAINS))
        if self.start == "source":
            return small
        if isinstance(self.plan, SamePlan) and np.prod(self.plan.board.shape) > SMALL_SIDE**2:
            return None
        return replace(small, plan=self.plan.miniature())

    def make(self, present: Sand, progress: Progress) -> Sand:
        """The sand is not settled, so that its cascade can be played."""
        if self.start == "source":
            return Sandpile.single_source(**self.source._asdict(), progress=progress)
        building = 0.5 if isinstance(self.plan, NamedPlan) else 0
        board = self.plan.build(part_of(progress, 0, building))
        progress = part_of(progress, building, 1)
        if self.start == "recurrent":
            return rain.steady_pile(self.rule, board, self.seed, progress)
        if self.start == "table":
            sand = moved_to(present, board)
        else:
            sand = sand_on(board, self.start, progress, self.grains, self.seed)
        if self.rule.has_group:
            return sand
        return Sand(sand.raw_heights, board, Chance(self.rule, self.seed))


def sand_on(
    board: AnyBoard, start: Start, progress: Progress, grains: int = 0, seed: int | None = None
) -> Sand:
    """For the starts that need nothing but a board."""
    if start == "identity":
        return Sandpile.identity(board=board, progress=progress)
    if start in ("random", "recurrent"):
        recurrent = start == "recurrent"
        return Sandpile.random(board=board, seed=seed, recurrent=recurrent, progress=progress)
    if start == "full":
        return full_sand(board)
    if start == "tower":
        return with_tower(filled_sand(board, 0), grains)
    return filled_sand(board, grains if start == "filled" else 0)


def full_sand(board: AnyBoard) -> Sand:
    """Every cell one grain short of toppling."""
    tops = np.broadcast_to(np.asarray(board.threshold - 1, board.height_type), board.shape)
    return Sand(tops, board)


def with_tower(ground: Sand, grains: int) -> Sand:
    """`grains` more on the middle cell."""
    return with_drop(ground, ground.board.middle(), grains)
