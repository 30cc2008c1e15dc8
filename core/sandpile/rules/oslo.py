"""The Oslo model of a heap of rice. Its heights are the slopes between the heap's columns."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.model.dice import dice
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Observable, Rule, Ways


class Oslo(Rule):
    name, title = "oslo", "Oslo"
    about = "Grains fall at a wall, and a slope slips at a random threshold of 1 or 2."
    observables: ClassVar[Mapping[str, Observable]] = {
        "height": Observable("height at the wall", lambda columns: columns["total"])
    }
    height_noun, landing, longest_line = "slope", 0, 4096
    is_steady_at_once = True
    steady_words = (
        "The steady state is exact: each replica starts with every slope above its threshold, "
        "and such a heap settles into it."
    )
    theory_words = "In theory each grain topples once from each cell."

    def threshold(self, board: AnyBoard) -> int:
        return 2

    def levels(self, board: AnyBoard) -> int:
        return 3

    def limits(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> Counts:
        return 2 + (dice(seed, cells, turns) >> np.uint64(63)).astype(np.int64)

    def targets(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> None:
        return None

    def step(
        self, board: AnyBoard, heights: Counts, cells: Cells, seed: int, turns: Counts
    ) -> tuple[Cells, int]:
        """Slope is lost at the wall, but grains are lost at the other end."""
        reached = super().step(board, heights, cells, seed, turns)[0]
        return reached, int((cells == board.size - 1).sum())

    def ways(self, board: AnyBoard) -> Ways:
        """The first slope has none before it, and the last takes one back."""
        size, cells = board.size, np.arange(board.size)
        ends = np.c_[np.where(cells, cells - 1, size), np.minimum(cells + 1, size - 1)].ravel()
        return Ways(np.arange(0, 2 * size + 1, 2, dtype=np.uint32), ends.astype(np.uint32))

    def grains(self, heights: Counts) -> Counts:
        """A column is as high as the slopes from it to the open end."""
        return np.cumsum(heights.ravel()[::-1], dtype=np.int64)[::-1].reshape(heights.shape)

    def shades(self, heights: Counts, board: AnyBoard) -> Counts:
        """The first colour is left for the air."""
        return np.asarray(1 + np.minimum(heights, 3))

    def steady_start(self, board: AnyBoard, bits: Any, seed: int, progress: Progress) -> Counts:
        """One more grain makes the steepest heap topple everywhere, which leaves no trace of it.

        More sand leaves the steady state as it is, so this heap settles into it too.
        """
        return np.full(board.shape, 3)

    def drops_to_forget(self, board: AnyBoard, grains: int, at: int | None) -> int:
        """These could fill the steepest heap and topple it."""
        return board.size * (board.size + 1) + 1 - grains

    def mean_topplings(self, board: AnyBoard, at: int | None, progress: Progress) -> float:
        return float(board.size)
