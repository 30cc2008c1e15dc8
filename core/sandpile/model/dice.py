"""The chance in a random rule.

A cell's dice depend on the seed, on the cell and on its turns, which count its topplings so far.
So as under the ordinary rule, the order of topplings and of drops changes nothing.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.links import Cells

MAX_SEED = 2**64 - 1

_CELL_STEP, TURN_STEP = np.uint64(0xD1B54A32D192ED03), np.uint64(0x9E3779B97F4A7C15)


def checked_seed(seed: object) -> int:
    return whole_number(seed, "The seed", most=MAX_SEED)


@lru_cache(maxsize=16)
def key_of(seed: int) -> np.uint64:
    return np.uint64(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


def counters(seed: int, cells: Cells, turns: Counts) -> NDArray[np.uint64]:
    steps = cells.astype(np.uint64) * _CELL_STEP + turns.astype(np.uint64) * TURN_STEP
    return np.asarray(key_of(seed) + steps)


def dice(seed: int, cells: Cells, turns: Counts) -> NDArray[np.uint64]:
    """64 random bits for each of `cells`, by the mixing function of SplitMix64."""
    bits = counters(seed, cells, turns)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits ^ bits >> np.uint64(31))
