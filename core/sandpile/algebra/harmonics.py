"""The identity's harmonic dynamics, after Lang and Shkolnikov (PNAS, 2019).

For a harmonic function H with whole values, ΔH is 0 but next to the sinks, and adding it changes no
recurrent pile. So the recurrent forms of ⌊t·ΔH⌋ leave the identity and are back at t = 1.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile import engine
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.lattices import neighbour_sum

HARMONICS: dict[str, Callable[[Any, Any], Any]] = {
    "xy": lambda x, y: x * y,
    "x2-y2": lambda x, y: x * x - y * y,
    "x3-3xy2": lambda x, y: x**3 - 3 * x * y * y,
}
MAX_HARMONIC_SIDE = 4096


def checked_for_harmonics(board: AnyBoard) -> Board:
    if not isinstance(board, Board) or board.lattice.hexagonal or board.wrap:
        raise SandsawError("Harmonic dynamics need a grid of squares that does not wrap.")
    if max(board.shape) > MAX_HARMONIC_SIDE:
        raise SandsawError(
            f"For harmonic dynamics the limit is {MAX_HARMONIC_SIDE:,} cells a side."
        )
    return board


def harmonic_heights(board: Board, name: str, time: Fraction, progress: Progress) -> Counts:
    """The origin is the middle cell."""

    def laplacian(values: Counts) -> Counts:
        return np.asarray(board.threshold * values - neighbour_sum(values, board.lattice, False))

    def share(values: Counts) -> Counts:
        return np.asarray(values * time.numerator // time.denominator)

    ys, xs = np.ogrid[: board.height, : board.width]
    field = HARMONICS[name](xs - board.width // 2, ys - board.height // 2) * board.live_cells
    # Toppling by ⌊t·H⌋ first leaves only a few grains on each cell, in the same class.
    return engine.recurrent_form(
        share(laplacian(field)) - laplacian(share(field)), board, progress=progress
    )
