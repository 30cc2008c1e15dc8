"""Rank and gonality. Both can take very long, so they give bounds that close in on the answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.base.compiling import Loop
from core.base.progress import Progress
from core.sandpile.chips import fire
from core.sandpile.chips.network import Chips, Network

_TAKE = Loop(lambda: fire.take_all_ways, inline=True)
_PLACE = Loop(lambda: fire.place_chips, inline=True)
_DEGREES_AT_ONCE = 16  # a search holds a few arrays for each chip that it may place


class Bounds(NamedTuple):
    """What has been proved. For gonality, `chips` has degree `most` and a rank of 1 or more."""

    least: int
    most: int
    chips: Chips | None = None


def rank_bounds(network: Network, chips: Chips, progress: Progress) -> Iterator[Bounds]:
    # By Riemann–Roch, K − D tells as much as D, and the one with fewer chips is quicker.
    gain = max(chips.sum() + 1 - network.genus, 0)
    chips = network.degrees - 2 - chips if gain else chips
    most = max(chips.sum() // 2, -1)  # Clifford's theorem
    yield Bounds(gain - 1, gain + most)
    if most < 0:
        return
    reduced = network.reduced(chips, network.root, lambda _: progress(0))
    most = max(min(most, reduced[network.root]), -1)
    least = min(max(chips.min(), 0), most)
    while least < most:
        yield Bounds(gain + least, gain + most)
        owed = np.zeros(network.size, np.int64)
        owed[0] = least + 1
        arrays = reduced.astype(np.int64), owed, owed.copy(), fire.Fire.on(network.size)
        for _ in _TAKE.slices(network.neighbours, *arrays):
            progress(least / most)
        least, most = (least, least) if owed.any() else (least + 1, most)
    yield Bounds(gain + least, gain + most)


def gonality_bounds(network: Network, progress: Progress) -> Iterator[Bounds]:
    # A chip on every vertex has rank 1, and by Riemann–Roch so have any genus + 1 chips.
    size, least, most = network.size, 1, min(network.size, network.genus + 1)
    chips = (np.arange(size) < most).astype(np.int64)
    while least < most:
        yield Bounds(least, most, chips.astype(object))
        progress((least - 1) / most)
        last = min(least + _DEGREES_AT_ONCE, most) - 1
        placed, saved = np.zeros(size, np.int64), np.zeros((last, 4, size), np.int64)
        state = np.array([least, 0, -1, 0])
        arrays = network.neighbours, network.outwards, placed, saved, state, fire.Fire.on(size)
        for _ in _PLACE.slices(*arrays):
            if state[0] > least:
                yield Bounds(least := int(state[0]), most, chips.astype(object))
            progress((least - 1) / most)
        if (least := int(state[0])) <= last:
            most, chips = least, placed
    yield Bounds(least, most, chips.astype(object))


def closed(subject: str, search: Iterator[Bounds]) -> Bounds:
    """The last bounds of a search. Whatever stops it before then gets a note of those so far."""
    bounds = next(search)
    try:
        for bounds in search:  # noqa: B007
            pass
    except BaseException as stop:
        stop.add_note(f"The {subject} is at least {bounds.least:,} and at most {bounds.most:,}.")
        raise
    return bounds
