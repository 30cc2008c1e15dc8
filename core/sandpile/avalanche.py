"""What one drop sets off."""

from typing import Any, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.engine.worklist import steppable_type
from core.sandpile.model.board import AnyBoard, Board
from core.sandpile.model.checks import Counts, checked_grains, checked_place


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
    x: int
    y: int
    unstable: list[int]
    lost: int


def cell_and_grains(board: AnyBoard, x: Any, y: Any, grains: Any) -> tuple[int, int, int]:
    """What a caller's (x, y, grains) means: on a graph it is (vertex, grains).

    A graph's sinks are the cells past the end of its row.
    """
    if isinstance(board, Board):
        x, y = checked_place(x, y, board.width, board.height)
        return x, y, checked_grains(grains)
    if y is not None and grains != 1:
        raise SandsawError("A drop on a graph takes one vertex, and then the grains.")
    return board.number(x), 0, checked_grains(grains if y is None else y)


def with_vertex(avalanche: Avalanche, board: AnyBoard) -> Avalanche:
    """As callers get it: on a graph, with the vertex in place of its number."""
    if isinstance(board, Board):
        return avalanche
    return avalanche._replace(x=board.data.names[avalanche.x], y=None)


def dropped(heights: Counts, board: AnyBoard, x: int, y: int, grains: int) -> Dropped:
    """Add a checked drop to a copy of `heights`, widened if a byte is too small."""
    cell, narrow = y * board.width + x, heights.itemsize == 1
    if board.is_sink(x, y):
        return Dropped(heights.copy(), x, y, [], grains)
    count = int(heights.flat[cell]) + grains
    after = heights.astype(steppable_type(count) if narrow else np.int64)
    after.flat[cell] = count
    return Dropped(after, x, y, [cell] if count >= threshold_at(board, cell) else [], 0)


def threshold_at(board: AnyBoard, cell: int) -> int:
    return board.threshold if isinstance(board, Board) else int(board.threshold[cell])


def trace(
    heights: Counts, board: AnyBoard, x: int, y: int, grains: int, progress: Progress
) -> tuple[Avalanche, Counts, Counts]:
    """Follow a drop on stable `heights`. Give its figures, the new heights and the odometer."""
    from core.sandpile.engine.counting.runs import Limits, run_steps

    drop = dropped(heights, board, x, y, grains)
    run = run_steps(drop.heights, board, drop.unstable, Limits(), progress)
    figures = run.topplings, run.area, run.steps, run.lost + drop.lost
    return Avalanche(drop.x, drop.y, *figures), run.heights, run.odometer
