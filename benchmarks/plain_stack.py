"""The yardstick for the random rules: a stack of unstable cells on a padded array.

It draws its bits from a pooled xorshift generator, and records only the total of the topplings.
"""

from typing import Any

import numpy as np
from numpy import uint64 as word


def manna(heights: Any, stack: Any, side: int, cells: Any, state: Any) -> int:
    """`heights` is the flat square with a rim so far below 0 that it never topples."""
    steps = (-1, 1, -side - 2, side + 2)
    topplings, pool, left = 0, word(0), 0
    for origin in cells:
        heights[origin] += 1
        stack[0], top = origin, int(heights[origin] == 2)
        while top:
            top -= 1
            cell = stack[top]
            while heights[cell] >= 2:
                heights[cell] -= 2
                topplings += 1
                for _ in range(2):
                    if left == 0:
                        pool, left = _next_bits(state), 32
                    other = cell + steps[np.int64(pool & word(3))]
                    pool, left = pool >> word(2), left - 1
                    heights[other] += 1
                    if heights[other] == 2:
                        stack[top] = other
                        top += 1
    return topplings


def oslo(slopes: Any, limits: Any, stack: Any, drops: int, state: Any) -> int:
    """The slopes run from 1 to the last but one, and a slope topples at its limit."""
    topplings, pool, left, last = 0, word(0), 0, len(slopes) - 2
    for _ in range(drops):
        slopes[1] += 1
        stack[0], top = 1, int(slopes[1] == limits[1])
        while top:
            top -= 1
            cell = stack[top]
            while slopes[cell] >= limits[cell]:
                slopes[cell] -= 1 if cell == last else 2
                topplings += 1
                if left == 0:
                    pool, left = _next_bits(state), 64
                limits[cell] = 2 + np.int64(pool & word(1))
                pool, left = pool >> word(1), left - 1
                for other in (cell - 1, cell + 1):
                    slopes[other] += 1
                    if slopes[other] == limits[other]:
                        stack[top] = other
                        top += 1
    return topplings


def _next_bits(state: Any) -> Any:
    bits = state[0]
    bits ^= bits >> word(12)
    bits ^= bits << word(25)
    bits ^= bits >> word(27)
    state[0] = bits
    return bits * word(0x2545F4914F6CDD1D)
