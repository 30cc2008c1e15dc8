"""What one drop sets off."""

from typing import Any, NamedTuple

import numpy as np

from core.sandpile.engine.worklist import steppable_type
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.checks import Counts


class Avalanche(NamedTuple):
    """A drop at (x, y): `area` counts distinct toppled cells, `duration` steps, `lost` grains.

    On a graph, `x` is the vertex and `y` is None.
    """

    x: Any
    y: Any
    topplings: int
    area: int
    duration: int
    lost: int


class Dropped(NamedTuple):
    """Fresh heights with a drop on them, before any toppling. `lost` fell straight into a sink."""

    heights: Counts
    unstable: list[int]  # under the ordinary rule
    lost: int


def dropped(heights: Counts, board: AnyBoard, cell: int, grains: int) -> Dropped:
    """Add a checked drop to a copy of `heights`, widened if a byte is too small."""
    if board.is_sink(cell):
        return Dropped(heights.copy(), [], grains)
    count = int(heights.flat[cell]) + grains
    after = heights.astype(steppable_type(count) if heights.itemsize == 1 else np.int64)
    after.flat[cell] = count
    is_unstable = count >= (limit if isinstance(limit := board.threshold, int) else limit[cell])
    return Dropped(after, [cell] if is_unstable else [], 0)
