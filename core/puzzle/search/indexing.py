"""Builds the tables in which the search loop looks up what fits a place."""

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, chunks
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import BOTTOM, LEFT, RIGHT, TOP
from core.puzzle.search.backtracking import BORDER, CODE_BITS, CODE_MASK, Tables, slot_of
from core.puzzle.search.kinds import Kinds, Numbers, Wide, sorted_pairs, turned_rows

_SLOTS_PER_KIND = 128
_MIN_SLOT_BITS, _MAX_SLOT_BITS = 15, 23
_SHIFTS = CODE_BITS * np.arange(3, -1, -1)
# For each of the 16 sets of sides that a place may know, the bits that those take in a key.
_KNOWN_SIDES = ((np.arange(16)[:, None] >> np.arange(4) & 1) * CODE_MASK << _SHIFTS).sum(axis=1)


def build_tables(kinds: Kinds, size: Size, progress: Progress) -> Tables:
    count = len(kinds.sides)
    slot_bits = min(max((_SLOTS_PER_KIND * count).bit_length(), _MIN_SLOT_BITS), _MAX_SLOT_BITS)
    # Room for every turn of every pattern; the system backs only the pages that get used.
    entry_slots, entry_variants, entry_links = (
        np.zeros(64 * count + 1, np.uint32) for _ in range(3)
    )
    heads = np.zeros(1 << slot_bits, np.uint32)
    kind_entries = np.zeros(count + 1, np.uint32)
    end = 1
    for batch in chunks(count, progress, cells=256):
        variants, listed = _entries(kinds, batch, slot_bits)
        start, end = end, end + len(variants)
        entry_variants[start:end], entry_slots[start:end] = variants, listed
        kind_entries[:count][batch] = start + np.flatnonzero(np.diff(variants >> 2, prepend=-1))
        _link(listed, start, heads, entry_links)
    kind_entries[count] = end
    return Tables(
        kinds.rotate,
        slot_bits,
        kinds.sides.ravel(),
        kinds.mates,
        _neighbours(size).ravel(),
        heads,
        kind_entries,
        entry_slots[:end],
        entry_variants[:end],
        entry_links[:end],
    )


def _entries(kinds: Kinds, batch: slice, bits: int) -> tuple[Wide, Wide]:
    """Each variant of these kinds, in order, with each slot that lists it."""
    sides = kinds.sides[batch]
    kind, turn = np.nonzero(np.arange(4) < kinds.orientations[batch, None])
    lying = turned_rows(sides[kind], turn.astype(np.int32))
    keys = _keys(lying)[:, None] & _KNOWN_SIDES | _keys(lying * (lying == BORDER))[:, None]
    is_least = np.ones(keys.shape, bool)
    other = keys
    for _ in range(3 if kinds.rotate else 0):
        other = (other & (1 << 3 * CODE_BITS) - 1) << CODE_BITS | other >> 3 * CODE_BITS
        is_least &= keys <= other
    variants = (4 * (kind + batch.start) + turn)[np.nonzero(is_least)[0]]
    variants, slots = sorted_pairs(variants, slot_of(keys[is_least], bits))
    is_new = (np.diff(variants, prepend=-1) | np.diff(slots, prepend=-1)) != 0
    return variants[is_new], slots[is_new]


def _keys(sides: Numbers) -> Wide:
    return (sides & CODE_MASK) @ (1 << _SHIFTS)


def _link(slots: Wide, start: int, heads: NDArray[np.uint32], links: NDArray[np.uint32]) -> None:
    """Push the entries from `start` on, whose slots these are, on the front of their lists."""
    slots, entries = sorted_pairs(slots, np.arange(start, start + len(slots)))
    is_first = np.diff(slots, prepend=-1) != 0
    links[entries] = np.where(is_first, heads[slots], np.roll(entries, 1))
    is_last = np.roll(is_first, -1)
    heads[slots[is_last]] = entries[is_last]


def rim_of(size: Size) -> NDArray[np.bool_]:
    """For each place and side, whether it faces outwards."""
    width, height = size
    rim = np.zeros((height, width, 4), bool)
    rim[0, :, TOP] = rim[:, -1, RIGHT] = rim[-1, :, BOTTOM] = rim[:, 0, LEFT] = True
    return rim.reshape(-1, 4)


def _neighbours(size: Size) -> NDArray[np.uint32]:
    width, height = size
    places = np.arange(width * height, dtype=np.int32)[:, None]
    steps = np.array([-width, 1, width, -1], np.int32)
    return np.where(rim_of(size), width * height, places + steps).astype(np.uint32)
