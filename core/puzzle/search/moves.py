"""Translates between the search's moves, which lay kinds, and layouts of the caller's pieces."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.search.kinds import Kinds, Numbers, sorted_pairs, turned_rows


class Moves(NamedTuple):
    """Some places, and the variant on each."""

    places: NDArray[np.uint32]
    variants: NDArray[np.uint32]

    @staticmethod
    def of(variants: Mapping[int, int]) -> "Moves":
        return Moves(np.fromiter(variants, np.uint32), np.fromiter(variants.values(), np.uint32))

    def copy(self) -> "Moves":
        return Moves(self.places.copy(), self.variants.copy())


def to_moves(layout: Layout, kinds: Kinds) -> Moves:
    laid = np.array(layout.pieces, np.intp)
    places = np.flatnonzero(laid != HOLE)
    pieces = laid[places]
    turns = np.array(layout.turns)[pieces] - kinds.piece_turns[pieces]
    variants = 4 * kinds.piece_kinds[pieces] + turns % 4
    return Moves(places.astype(np.uint32), variants.astype(np.uint32))


def to_layout(moves: Moves, kinds: Kinds, pinned: Layout) -> Layout:
    """Deal out the copies of each kind, each with the fewest turns. Pins stay as they are."""
    laid, turns = np.array(pinned.pieces), np.array(pinned.turns)
    is_spare = np.ones(len(turns), bool)
    is_spare[laid[laid != HOLE]] = False
    is_free = laid[moves.places] == HOLE
    places, variants = moves.places[is_free], moves.variants[is_free].astype(np.int64)
    wanted, order = sorted_pairs(variants >> 2, np.arange(len(variants)))
    spare_kinds, spares = sorted_pairs(kinds.piece_kinds[is_spare], np.flatnonzero(is_spare))
    copy_numbers = np.arange(len(variants)) - np.searchsorted(wanted, wanted)
    pieces = spares[np.searchsorted(spare_kinds, wanted) + copy_numbers]
    laid[places[order]] = pieces
    turns[pieces] = (variants[order] + kinds.piece_turns[pieces]) % kinds.orientations[wanted]
    return Layout(*pinned.size, tuple(laid.tolist()), tuple(turns.tolist()))


def fingerprint(layout: Layout, kinds: Kinds) -> bytes:
    """The same for full boards that show the same IDs, if need be after turning one as a whole."""
    ways = [shown := _shown(layout, kinds)]
    if kinds.rotate:
        turns = (1, 2, 3) if layout.width == layout.height else (2,)
        ways += [np.rot90(shown, -turn)[..., (np.arange(4) - turn) % 4] for turn in turns]
    return blake2b(min(way.tobytes() for way in ways), digest_size=16).digest()


def _shown(layout: Layout, kinds: Kinds) -> Numbers:
    turns = np.array(layout.turns, np.int32) - kinds.piece_turns
    sides = turned_rows(kinds.faces[kinds.piece_kinds], turns)
    return sides.take(layout.pieces, axis=0).reshape(layout.height, layout.width, 4)
