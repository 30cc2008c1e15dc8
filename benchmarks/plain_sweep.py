"""The baseline: a compiled, vectorised sweep of the whole grid, repeated until all is stable."""

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import kernel

Heights = NDArray[np.uint8]


def settle(heights: NDArray[np.integer]) -> Heights:
    """Settle heights of up to 255 on a four-neighbour rectangle."""
    old = np.pad(heights.astype(np.uint8), 1)
    new = np.zeros_like(old)
    # A test for stability inside the loop would keep it from vectorising.
    while old.max() > 3:
        for _ in range(32):
            _sweep(old, new)
            _sweep(new, old)
    return old[1:-1, 1:-1]


def identity(width: int, height: int) -> Heights:
    sixes = np.full((height, width), 6, np.uint8)
    return settle(sixes - settle(sixes))


@kernel
def _sweep(old: Heights, new: Heights) -> None:
    height, width = old.shape
    for y in range(1, height - 1):
        for x in range(width - 2):
            beside = (old[y, x] >> 2) + (old[y, x + 2] >> 2)
            above_and_below = (old[y - 1, x + 1] >> 2) + (old[y + 1, x + 1] >> 2)
            new[y, x + 1] = (old[y, x + 1] & 3) + beside + above_and_below
