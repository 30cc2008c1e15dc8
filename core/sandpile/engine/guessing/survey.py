"""A quick look at a pile, to choose the kind of guess that suits it."""

from typing import NamedTuple

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.passes import Array, over_rows
from core.sandpile.engine.guessing.repair import Problem

TYPICAL_HEIGHT = {4: 17 / 8, 6: 10 / 3, 8: 4.46}
"""The mean height of a random recurrent pile, by neighbourhood. The last is measured."""

_PATCH_SIDE, _PATCHES_PER_SIDE = 32, 8


class Survey(NamedTuple):
    is_empty: bool
    mean: float  # over the cells that are not sinks
    excess: float  # the grains above the stable limit
    is_noisy: bool  # neighbouring cells often differ
    is_overfull: bool  # some uneven part is well above the typical height


def survey(problem: Problem, progress: Progress) -> Survey:
    heights, grid = problem.heights, problem.grid
    full = grid.neighbours - 1

    def totals(rows: slice) -> tuple[float, ...]:
        block = heights[rows]
        sinks = 0 if grid.sinks is None else int(np.count_nonzero(grid.sinks[rows]))
        if not block.any():
            return 0, 0, 0, sinks
        return 1, block.sum(dtype=float), excess_of(block, grid.neighbours), sinks

    used, grains, excess, sinks = np.sum(over_rows(grid.shape, totals, progress), 0).tolist()
    patches = _patches(heights)
    means = patches.clip(0, full).mean((1, 3))
    overfull = (means > TYPICAL_HEIGHT[grid.neighbours] + 0.15) & (means < full)
    changes = np.count_nonzero(patches[..., 1:] != patches[..., :-1])
    return Survey(
        is_empty=not used,
        mean=grains / (grid.size - sinks),
        excess=excess,
        is_noisy=bool(changes > patches.size // 10),
        is_overfull=bool(overfull.mean() > 0.02),
    )


def excess_of(heights: Array, neighbours: int) -> float:
    return float((np.maximum(heights, neighbours - 1) - (neighbours - 1)).sum(dtype=float))


def _patches(heights: Array) -> Array:
    """Small squares spread over the pile, as [row of patches, y, column of patches, x]."""

    def places(length: int) -> Array:
        side = min(length, _PATCH_SIDE)
        count = min(length // side, _PATCHES_PER_SIDE)
        starts = (2 * np.arange(count) + 1) * (length - side) // (2 * count)
        return np.asarray(starts[:, None] + np.arange(side))

    ys, xs = places(heights.shape[0]), places(heights.shape[1])
    patches: Array = heights[ys.ravel()].take(xs.ravel(), 1)
    return patches.reshape(ys.shape + xs.shape)
