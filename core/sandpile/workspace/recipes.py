"""The ways to start a new pile, as a value that a form can fill in."""

from dataclasses import dataclass, replace
from typing import Literal

from core.base.progress import Progress
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board
from core.sandpile.model.checks import checked_grains, checked_size
from core.sandpile.pile import Sandpile, filled_heap, heap_on

Start = Literal["empty", "filled", "random", "recurrent", "identity", "source", "table"]

_MINIATURE_SIDE = 64
_MINIATURE_GRAINS = 4000


@dataclass(frozen=True)
class Recipe:
    """A single source makes its own board, and "table" moves the present sand to a new one."""

    start: Start
    width: int
    height: int
    neighbours: int = 4
    wrap: bool = False
    outline: str = "rectangle"
    grains: int = 0
    seed: int = 0

    def check(self) -> None:
        """Raise what `make` would about the figures given, at once whatever the size."""
        checked_grains(self.grains)
        if self.start != "source":
            checked_size(self.width, self.height)
            replace(self, width=min(self.width, _MINIATURE_SIDE))._board()

    def miniature(self) -> "Recipe":
        """The same, or something like it that is quick to make."""
        shrink = max(self.width / _MINIATURE_SIDE, self.height / _MINIATURE_SIDE, 1)
        width, height = (
            max(round(side / shrink), min(side, 2)) for side in (self.width, self.height)
        )
        if self.wrap and height % 2 and not self.height % 2:
            height += 1  # hexagons wrap only on an even height
        small = replace(self, grains=min(self.grains, _MINIATURE_GRAINS))
        return small if self.start == "source" else replace(small, width=width, height=height)

    def make(self, present: Sandpile, progress: Progress) -> Sandpile | Heap:
        """A heap is unsettled, so that its cascade can be played."""
        if self.start == "source":
            return Sandpile.single_source(self.grains, progress=progress)
        board = self._board()
        if self.start == "table":
            return heap_on(present, board)
        if self.start == "identity":
            return Sandpile.identity(board=board, progress=progress)
        if self.start in ("random", "recurrent"):
            recurrent = self.start == "recurrent"
            return Sandpile.random(
                board=board, seed=self.seed, recurrent=recurrent, progress=progress
            )
        return filled_heap(board, self.grains if self.start == "filled" else 0)

    def _board(self) -> Board:
        size = self.width, self.height
        return Board(*size, neighbours=self.neighbours, wrap=self.wrap, outline=self.outline)
