"""The ways to start a new pile, as a value that a form can fill in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from core.base.progress import Progress, part_of
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard, Board, live_cells
from core.sandpile.model.checks import checked_grains
from core.sandpile.model.rules import BTW, MANNA, OSLO, check_board, check_size
from core.sandpile.pile import Sandpile, filled_heap, heap_on
from core.sandpile.random_pile import Pile, RandomPile, sand_of
from core.sandpile.workspace.plans import SMALL_SIDE, GridPlan, NamedPlan, Plan, SamePlan

if TYPE_CHECKING:
    from core.sandpile.engine.sources import Source

Start = Literal[
    "empty", "filled", "full", "random", "recurrent", "identity", "tower", "source", "table"
]
RANDOM_STARTS = {
    MANNA: ("empty", "filled", "recurrent", "tower", "table"),
    OSLO: ("empty", "recurrent"),
}
"""Those that apply under each random rule, where "recurrent" is the steady state."""

_MINIATURE_GRAINS = 4000


@dataclass(frozen=True)
class Recipe:
    """A single source makes its own board, and "table" moves the present sand to the plan's."""

    start: Start
    plan: Plan
    grains: int = 0
    seed: int = 0
    rule: str = BTW
    background: int = 0  # of a source

    @property
    def is_quick(self) -> bool:
        """Whether `make` takes no time worth a progress bar."""
        is_heap = self.start in ("empty", "filled", "full") and not isinstance(self.plan, NamedPlan)
        return is_heap or self.miniature() == self

    @property
    def source(self) -> "Source":
        from core.sandpile.engine.sources import Source

        return Source(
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
            if self.rule != BTW and isinstance(self.plan, GridPlan):
                check_size(
                    self.rule, cells, self.plan.width * self.plan.height * self.plan.neighbours
                )

    def miniature(self) -> "Recipe | None":
        """The same, or something like it that is quick to make, if there is such a thing."""
        small = replace(self, grains=min(self.grains, _MINIATURE_GRAINS))
        if self.start == "source":
            return small
        if isinstance(self.plan, SamePlan) and np.prod(self.plan.board.shape) > SMALL_SIDE**2:
            return None
        return replace(small, plan=self.plan.miniature())

    def make(self, present: Pile, progress: Progress) -> Pile | Heap:
        """A heap is unsettled, so that its cascade can be played."""
        if self.start == "source":
            return Sandpile.single_source(**self.source._asdict(), progress=progress)
        building = 0.5 if isinstance(self.plan, NamedPlan) else 0
        board = self.plan.build(part_of(progress, 0, building))
        progress = part_of(progress, building, 1)
        if self.rule != BTW:
            return self._under_random_rule(board, present, progress)
        if self.start == "table":
            return heap_on(sand_of(present), board)
        return sand_on(board, self.start, progress, self.grains, self.seed)

    def _under_random_rule(self, board: AnyBoard, present: Pile, progress: Progress) -> Pile:
        from core.sandpile.rain.steady import steady_pile

        check_board(self.rule, board)
        if self.start == "recurrent":
            return steady_pile(self.rule, board, self.seed, progress)
        if self.start == "table":
            return RandomPile(self.rule, heap_on(sand_of(present), board), self.seed)
        sand = sand_on(board, self.start, progress, self.grains)
        return RandomPile(self.rule, Heap(sand.raw_heights, board), self.seed)


def sand_on(
    board: AnyBoard, start: Start, progress: Progress, grains: int = 0, seed: int | None = None
) -> Sandpile | Heap:
    """For the starts that need nothing but a board."""
    if start == "identity":
        return Sandpile.identity(board=board, progress=progress)
    if start in ("random", "recurrent"):
        recurrent = start == "recurrent"
        return Sandpile.random(board=board, seed=seed, recurrent=recurrent, progress=progress)
    if start == "full":
        return full_heap(board)
    if start == "tower":
        return with_tower(filled_heap(board, 0), grains)
    return filled_heap(board, grains if start == "filled" else 0)


def full_heap(board: AnyBoard) -> Heap:
    """Every cell one grain short of toppling."""
    if isinstance(board, Board):
        return filled_heap(board, board.threshold - 1)
    return Heap(board.threshold - 1, board)


def with_tower(ground: Heap, grains: int) -> Heap:
    """`grains` more on the middle cell."""
    x, y = middle(ground.board)
    heights = ground.raw_heights.astype(np.min_scalar_type(int(ground.raw_heights.max()) + grains))
    heights.flat[y * ground.board.width + x] += grains
    return Heap(heights, ground.board)


def middle(board: AnyBoard) -> tuple[int, int]:
    """The cell in the middle of the board's picture, or the nearest that is not a sink."""
    x, y = board.width // 2, board.height // 2
    if isinstance(board, Board):
        if board.is_sink(x, y):
            across, down = (np.arange(board.width) - x) ** 2, (np.arange(board.height) - y) ** 2
            live = live_cells(board)
            nearest = [np.where(row, across, 2**40).argmin() for row in live]
            gaps = np.where(live[range(board.height), nearest], across[nearest] + down, 2**40)
            x, y = int(nearest[gaps.argmin()]), int(gaps.argmin())
    elif (drawing := board.data.drawing) is not None:
        places = drawing.places[: board.width]
        distances = np.hypot(*(places - places.mean(axis=0)).T)
        tied = np.flatnonzero(np.isclose(distances, distances.min()))
        x = int(tied[len(tied) // 2])  # in a cube, one in each slice
    return x, y
