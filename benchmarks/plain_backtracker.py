"""The yardstick for the search: a compiled backtracker that fills rows along the shorter side.

A table by rim position, top ID and left ID lists the turned pieces that fit, and a flag marks the
used ones. It is told the size, runs on one core and stops at its first solution.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import kernel
from core.puzzle.model.layout import Layout, Size
from core.puzzle.model.sides import Side, Sides

Numbers = NDArray[np.uint32]


def backtrack(sides: Sequence[Sides], size: Size, rotate: bool, patience: int) -> Layout | None:
    """The first solution, or None if `patience` pieces were laid without one.

    A turned set may come out with its width and height exchanged.
    """
    width, height = sorted(size) if rotate else size
    codes: dict[Side, int] = {None: 0}
    coded = np.array([[codes.setdefault(side, len(codes)) for side in own] for own in sides])
    turns = 4 if rotate else 1
    lying = np.stack([np.roll(coded, turn, axis=1) for turn in range(turns)], axis=1)
    top, right, bottom, left = lying.reshape(-1, 4).T
    ids, count, listed = len(codes), len(sides), np.arange(len(top))
    places = np.arange(count)
    rims = (places % width == width - 1) + 2 * (places >= count - width)
    keys = (((right == 0) + 2 * (bottom == 0)) * ids + top) * ids + left
    if coded.all():  # with no border, any side may face the rim
        keys = np.concatenate([keys, top * ids, left, 0 * keys])
        listed, rims = np.tile(listed, 4), 0 * rims
    listed = listed[np.argsort(keys, kind="stable")]
    starts = np.zeros(4 * ids * ids + 1, np.uint32)
    np.cumsum(np.bincount(keys, minlength=4 * ids * ids), out=starts[1:])
    table = np.stack([listed // turns, right[listed], bottom[listed] * ids], axis=1)
    chosen = _fill(starts, table.astype(np.uint32), rims * ids * ids, width, patience)
    if not len(chosen):
        return None
    pieces, turned = np.divmod(listed[chosen], turns)
    return Layout(width, height, tuple(pieces.tolist()), tuple(turned[pieces.argsort()].tolist()))


@kernel
def _fill(
    starts: Numbers, table: Numbers, rims: NDArray[np.int64], width: int, patience: int
) -> Numbers:
    """The row of the table that lies on each place. Unsigned indices spare Numba a check."""
    count = len(rims)
    used = np.zeros(count, np.bool_)
    chosen, ends = np.zeros(count, np.uint32), np.zeros(count, np.uint32)
    tops = np.zeros(count + width, np.uint32)
    has_left = (np.arange(count) % width > 0).astype(np.uint32)
    place, row, end = 0, starts[rims[0]], starts[rims[0] + 1]
    while patience:
        while row < end and used[table[row, 0]]:
            row = np.uint32(row + 1)
        if row < end:
            patience -= 1
            used[table[row, 0]] = True
            chosen[np.uint32(place)], ends[np.uint32(place)] = row, end
            tops[np.uint32(place + width)] = table[row, 2]
            place += 1
            if place == count:
                return chosen
            at = np.uint32(place)
            key = rims[at] + tops[at] + table[row, 1] * has_left[at]
            row, end = starts[np.uint32(key)], starts[np.uint32(key + 1)]
        elif place:
            place -= 1
            row, end = chosen[np.uint32(place)], ends[np.uint32(place)]
            used[table[row, 0]] = False
            row = np.uint32(row + 1)
        else:
            break
    return chosen[:0]
