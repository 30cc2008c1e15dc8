"""Translates between the search's boards of kinds and the caller's boards of pieces."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.puzzle.search.counting import Size
from core.puzzle.search.kinds import Kinds, Numbers, turned_rows
from core.puzzle.search.results import HOLE, SearchResult, Status

Pinned = Mapping[int, tuple[int, int]]
"""From a place, `y * width + x`, to the piece that must stay there and its turns."""


class Board(NamedTuple):
    """Some places, and the lie on each."""

    places: NDArray[np.uint32]
    lies: NDArray[np.uint32]

    @staticmethod
    def of(lies: Mapping[int, int]) -> "Board":
        return Board(np.fromiter(lies, np.uint32), np.fromiter(lies.values(), np.uint32))

    def copy(self) -> "Board":
        return Board(self.places.copy(), self.lies.copy())


def to_board(pinned: Pinned, kinds: Kinds) -> Board:
    pieces, turns = _pieces_and_turns(pinned)
    lies = 4 * kinds.piece_kinds[pieces] + (turns - kinds.piece_turns[pieces]) % 4
    return Board(np.fromiter(pinned, np.uint32), lies.astype(np.uint32))


def to_result(board: Board, kinds: Kinds, size: Size, pinned: Pinned) -> SearchResult:
    """Deal out the copies of each kind, each with the fewest turns. Pins stay as they are."""
    count = len(kinds.piece_kinds)
    layout, turns = np.full(count, HOLE), np.zeros(count, int)
    pinned_places = np.fromiter(pinned, int)
    layout[pinned_places], turns[pinned_places] = _pieces_and_turns(pinned)
    is_spare = np.ones(count, bool)
    is_spare[layout[layout != HOLE]] = False
    is_free = layout[board.places] == HOLE
    places, lies = board.places[is_free], board.lies[is_free].astype(np.int64)
    lie_kinds, order = _sorted_by_kind(lies >> 2, np.arange(len(lies)))
    spare_kinds, spares = _sorted_by_kind(kinds.piece_kinds[is_spare], np.flatnonzero(is_spare))
    copy_numbers = np.arange(len(lies)) - np.searchsorted(lie_kinds, lie_kinds)
    pieces = spares[np.searchsorted(spare_kinds, lie_kinds) + copy_numbers]
    layout[places[order]] = pieces
    turns[places[order]] = (lies[order] + kinds.piece_turns[pieces]) % kinds.looks[lie_kinds]
    return SearchResult(Status.STOPPED, *size, tuple(layout.tolist()), tuple(turns.tolist()))


def looks_alike(one: SearchResult, other: SearchResult, kinds: Kinds) -> bool:
    """Whether two full boards show the same IDs, if need be after one is turned as a whole."""
    first, second = _shown(one, kinds), _shown(other, kinds)
    return any(
        np.array_equal(first, np.roll(np.rot90(second, -turns), turns, axis=2))
        for turns in range(4 if kinds.rotate else 1)
    )


def _pieces_and_turns(pinned: Pinned) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(pinned.values()), np.int64).reshape(-1, 2).T


def _shown(result: SearchResult, kinds: Kinds) -> Numbers:
    pieces = np.array(result.layout)
    turns = np.array(result.turns, np.int32) - kinds.piece_turns[pieces]
    sides = turned_rows(kinds.sides[kinds.piece_kinds[pieces]], turns)
    return sides.reshape(result.height, result.width, 4)


def _sorted_by_kind(
    kinds: NDArray[np.integer], items: NDArray[np.intp]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    pairs = np.sort(kinds.astype(np.int64) << 32 | items)
    return pairs >> 32, pairs & 0xFFFFFFFF
