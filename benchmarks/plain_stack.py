"""The yardsticks for rain under each rule: a stack of unstable cells on a padded array.

The rim lies so far below 0 that it never topples. No branch depends on a height: a cell is always
written to the top of the stack, and kept only if the top moves past it. The bits come from a pooled
xorshift generator, and only the total of the topplings is recorded.
"""

from typing import Any

import numpy as np
from numpy import uint64 as word

RIM = -(2**30)


def btw(heights: Any, stack: Any, side: int, cells: Any) -> int:
    topplings, one, row = 0, word(1), word(side + 2)
    for origin in cells:
        heights[origin] += 1
        stack[0], top = origin, word(heights[origin] == 4)
        while top:
            cell = word(stack[top - one])
            heights[cell] = height = heights[cell] - 4
            top -= word(height < 4)
            topplings += 1
            for other in (cell - one, cell + one, cell - row, cell + row):
                heights[other] = height = heights[other] + 1
                stack[top] = other
                top += word(height == 4)
    return topplings


def manna(heights: Any, stack: Any, side: int, cells: Any, state: Any) -> int:
    steps = np.array([-1, 1, -side - 2, side + 2]).astype(word)
    topplings, pool, left, one = 0, word(0), 0, word(1)
    for origin in cells:
        heights[origin] += 1
        stack[0], top = origin, word(heights[origin] == 2)
        while top:
            cell = word(stack[top - one])
            heights[cell] = height = heights[cell] - 2
            top -= word(height < 2)
            topplings += 1
            if left == 0:
                pool, left = _next_bits(state), 16
            for other in (cell + steps[pool & word(3)], cell + steps[pool >> word(2) & word(3)]):
                heights[other] = height = heights[other] + 1
                stack[top] = other
                top += word(height == 2)
            pool, left = pool >> word(4), left - 1
    return topplings


def oslo(slopes: Any, limits: Any, stack: Any, drops: int, state: Any) -> int:
    """The slopes run from 1 to the last but one, and a slope topples at its limit."""
    topplings, pool, left, one, last = 0, word(0), 0, word(1), word(len(slopes) - 2)
    for _ in range(drops):
        slopes[1] += 1
        stack[0], top = 1, word(slopes[1] == limits[1])
        while top:
            cell = word(stack[top - one])
            if left == 0:
                pool, left = _next_bits(state), 64
            slopes[cell] = slope = slopes[cell] - 2 + (cell == last)
            limits[cell] = limit = 2 + np.int64(pool & one)
            top -= word(slope < limit)
            topplings, pool, left = topplings + 1, pool >> one, left - 1
            for other in (cell - one, cell + one):
                slopes[other] = slope = slopes[other] + 1
                stack[top] = other
                top += word(slope == limits[other])
    return topplings


def _next_bits(state: Any) -> Any:
    bits = state[0]
    bits ^= bits >> word(12)
    bits ^= bits << word(25)
    bits ^= bits >> word(27)
    state[0] = bits
    return bits * word(0x2545F4914F6CDD1D)
