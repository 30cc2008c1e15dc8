"""The ordinary rule, of Bak, Tang and Wiesenfeld. `core.sandpile.engine` has quick ways to it."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from core.base.progress import Progress
from core.sandpile import algebra
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, sink_links
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells
from core.sandpile.model.rule import Rule
from core.sandpile.model.toppling import topple

_LARGE_SIDE = 32


class Btw(Rule):
    name, title = "btw", "Ordinary rule (BTW)"
    about = (
        "A full cell gives a grain to each neighbour. On the directed lattice this is the "
        "directed model."
    )
    has_group = has_waves = is_steady_at_once = True
    steady_words = (
        "The steady state is exact: each replica starts from a uniformly random recurrent pile."
    )
    ready_words = "the pile is recurrent"
    theory_words = (
        "The theory is Dhar's exact mean, Δ⁻¹·1 averaged over the cells that the rain falls on, "
        "where Δ is the Laplacian."
    )

    def threshold(self, board: AnyBoard) -> Any:
        return board.threshold

    def targets(self, board: AnyBoard, cells: Cells, seed: int, turns: Counts) -> None:
        return None

    def step(
        self, board: AnyBoard, heights: Counts, cells: Cells, seed: int, turns: Counts
    ) -> tuple[Cells, int]:
        """It follows the links as they are, so it suits boards too large to list their ways."""
        return topple(heights, board.links, cells, np.ones(len(cells), heights.dtype))

    def shades(self, heights: Counts, board: AnyBoard) -> Counts:
        return heights

    def sentence(self, board: AnyBoard) -> str:
        if np.ndim(board.threshold) == 0:
            when, then = f"reaches {board.threshold} grains", "gives one to each neighbour"
        else:
            when, then = "has a grain for each way out", "sends one along each"
        return f"A {board.noun} that {when} topples, and {then}."

    def steady_start(self, board: AnyBoard, bits: Any, seed: int, progress: Progress) -> Counts:
        """Every recurrent pile is as likely as the next."""
        return algebra.recurrent_heights(board, algebra.random_bits(seed), progress)

    def is_ready(self, board: AnyBoard, heights: Counts, turns: Counts, progress: Progress) -> bool:
        return algebra.is_recurrent(heights, board, progress)

    def drops_to_forget(self, board: AnyBoard, grains: int, at: int | None) -> int:
        """A cell's height is forgotten as the spread of the drops on it nears its threshold t.

        With k drops to a cell, the slowest trace of the start fades roughly as exp(−4π²k/t²), so
        t²/8 of them leave under 1% of it. Rain `at` one cell has no spread to wait for, and t/2
        drops for each cell are about the sand that lay there.
        """
        thresholds = np.asarray(board.threshold, float)
        each = thresholds**2 / 8 if at is None else thresholds / 2
        return math.ceil(float(each.mean()) * board.cell_count)

    def mean_topplings(self, board: AnyBoard, at: int | None, progress: Progress) -> float:
        return algebra.green_mean(board, 1, at, progress)

    def endless_shares(self, board: AnyBoard, at: int | None) -> tuple[float, ...] | None:
        """Their mean is 17/8. Only random rain visits every recurrent pile."""
        if at is not None or not _is_nearly_endless(board):
            return None
        p = 1 / math.pi
        return (
            2 * p**2 - 4 * p**3,
            1 / 4 - p / 2 - 3 * p**2 + 12 * p**3,
            3 / 8 + p - 12 * p**3,
            3 / 8 - p / 2 + p**2 + 4 * p**3,
        )

    def scaling_note(self, board_name: str) -> str:
        return (board_name != "directed") * (
            "The ordinary rule does not obey simple scaling: no one D and τ fit all its moments or "
            "collapse its curves. These exponents describe the low moments only."
        )


@lru_cache(maxsize=1)  # live plots ask again and again
def _is_nearly_endless(board: AnyBoard) -> bool:
    """Edges and sinks lower the heights."""
    if not isinstance(board, Board) or board.neighbours != 4 or min(board.shape) < _LARGE_SIDE:
        return False
    return int(sink_links(board).sum()) * _LARGE_SIDE <= 4 * board.cell_count
