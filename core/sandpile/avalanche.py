"""What one drop sets off."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.checks import Counts, checked_grains, checked_place
from core.sandpile.worklist import topple_in_steps

# Toppling in steps can raise a cell by 8 before its own turn comes.
_TALLEST_IN_A_BYTE = 255 - 8


class Avalanche(NamedTuple):
    """A drop at (x, y): `area` counts distinct toppled cells, `duration` steps, `lost` grains."""

    x: int
    y: int
    topplings: int
    area: int
    duration: int
    lost: int


class Trace(NamedTuple):
    """The settled heights after a drop, how often each cell toppled, and the figures."""

    heights: NDArray[np.uint8]
    odometer: NDArray[np.int64]
    avalanche: Avalanche


class Dropped(NamedTuple):
    """Fresh heights with a drop on them, before any toppling. `lost` fell straight into a sink."""

    heights: Counts
    x: int
    y: int
    unstable: list[int]
    lost: int


def dropped(heights: Counts, board: Board, x: int, y: int, grains: int) -> Dropped:
    """Check a drop and add it to a copy of `heights`, widened if a byte is too small."""
    x, y = checked_place(x, y, board.width, board.height)
    grains = checked_grains(grains)
    lost = grains if board.sinks is not None and board.sinks[y, x] else 0
    count = int(heights[y, x]) + grains - lost
    after = heights.astype(steppable_type(count) if heights.itemsize == 1 else np.int64)
    after[y, x] = count
    return Dropped(after, x, y, [y * board.width + x] if count >= board.neighbours else [], lost)


def steppable_type(tallest: int) -> type[np.integer[Any]]:
    """The type in which heights up to `tallest` can topple in steps."""
    return np.uint8 if tallest <= _TALLEST_IN_A_BYTE else np.int64


def trace(
    heights: Counts,
    board: Board,
    x: int,
    y: int,
    grains: int = 1,
    *,
    progress: Progress = no_progress,
) -> Trace:
    """Follow a drop on stable `heights` step by step. They stay as they are."""
    drop = dropped(heights, board, x, y, grains)
    odometer = np.zeros(heights.shape, np.int64)
    tally = topple_in_steps(
        drop.heights, board, odometer, unstable=drop.unstable, progress=progress
    )
    figures = Avalanche(
        drop.x, drop.y, tally.topplings, tally.area, tally.steps, tally.lost + drop.lost
    )
    return Trace(drop.heights.astype(np.uint8, copy=False), odometer, figures)
