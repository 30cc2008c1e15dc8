"""What one drop sets off."""

from typing import Any, NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine import worklist
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts, checked_grains, checked_place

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
    lost = grains if board.is_sink(x, y) else 0
    count = int(heights[y, x]) + grains - lost
    after = heights.astype(steppable_type(count) if heights.itemsize == 1 else np.int64)
    after[y, x] = count
    return Dropped(after, x, y, [y * board.width + x] if count >= board.threshold else [], lost)


def steppable_type(tallest: int) -> type[np.integer[Any]]:
    """The type in which heights up to `tallest` can topple in steps."""
    return np.uint8 if tallest <= _TALLEST_IN_A_BYTE else np.int64


def trace(
    heights: Counts, board: Board, x: int, y: int, grains: int, progress: Progress
) -> tuple[Avalanche, Counts, Counts]:
    """Follow a drop on stable `heights`. Give its figures, the new heights and the odometer."""
    drop = dropped(heights, board, x, y, grains)
    tally = worklist.topple(drop.heights, board.links, drop.unstable, progress)
    figures = tally.topplings, tally.area, tally.steps, tally.lost + drop.lost
    return Avalanche(drop.x, drop.y, *figures), drop.heights, tally.odometer
