"""Turns IDs into small numbers, and groups the pieces that cannot be told apart into kinds."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, chunks
from core.puzzle.model.joining import EQUAL, Joining
from core.puzzle.model.layout import Size
from core.puzzle.model.sides import ABSENT, OPPOSITE, Side
from core.puzzle.search.backtracking import BORDER, OPEN

Numbers = NDArray[np.int32]
Wide = NDArray[np.int64]


@dataclass(frozen=True)
class Kinds:
    """A set of pieces, each described as a kind and the turns that make it lie as that kind.

    `faces` has a code for each ID. `sides` has that of its key, which is all that the search sees.
    """

    rotate: bool
    joining: Joining
    id_count: int
    faces: Numbers  # [kind, side]
    sides: Numbers
    mates: Numbers  # by code
    copies: Numbers  # by kind
    orientations: Numbers  # by kind: how many different ways it can lie, 1, 2 or 4
    piece_kinds: Numbers
    piece_turns: Numbers

    @property
    def bordered(self) -> bool:
        return bool((self.sides == BORDER).any())


def group(
    sides: Sequence[Sequence[Side]], rotate: bool, progress: Progress, joining: Joining = EQUAL
) -> Kinds:
    codes = defaultdict[Side, int](count(BORDER + 1).__next__, {object(): OPEN, None: BORDER})
    kinds = defaultdict[bytes, int](count().__next__)
    piece_kinds, piece_turns = np.zeros((2, len(sides)), np.int32)
    kind_sides = np.empty((len(sides), 4), np.int32)
    for batch in chunks(len(sides), progress):
        coded = np.fromiter(map(codes.__getitem__, chain.from_iterable(sides[batch])), np.int32)
        coded = coded.reshape(-1, 4)
        if rotate:
            piece_turns[batch] = _turns_to_least(coded)
            coded = turned_rows(coded, piece_turns[batch])
        piece_kinds[batch] = list(map(kinds.__getitem__, coded.view("V16").ravel().tolist()))
        kind_sides[piece_kinds[batch]] = coded
    if ABSENT in codes:  # equal codes would join, so each absent side gets one of its own
        apart = [tuple(object() if side is ABSENT else side for side in own) for own in sides]
        return group(apart, rotate, progress, joining)
    faces = kind_sides[: len(kinds)]
    keys, mates = _keys_and_mates(codes, joining)
    copies = np.bincount(piece_kinds).astype(np.int32)
    orientations = _orientations(faces) if rotate else np.ones_like(copies)
    coding = int(keys.max()) - BORDER, faces, faces if joining is EQUAL else keys[faces], mates
    return Kinds(rotate, joining, *coding, copies, orientations, piece_kinds, piece_turns)


def _keys_and_mates(ids: Collection[Side], joining: Joining) -> tuple[Numbers, Numbers]:
    """The code of each ID's key, and by that code its mate's. One last code is no ID's."""
    if joining is EQUAL:
        return np.arange(len(ids), dtype=np.int32), np.arange(len(ids), dtype=np.int32)
    codes = defaultdict[Side, int](count().__next__)
    keys = [codes[joining.key(side)] for side in ids]
    mates = [codes.get(joining.mate(key), len(codes)) for key in codes]
    return np.array(keys, np.int32), np.array([*mates, len(codes)], np.int32)


def with_evident_border(kinds: Kinds, size: Size) -> Kinds:
    """Give a borderless set a border, if the sides that can join nothing fill the rim exactly."""
    if kinds.bordered:
        return kinds
    sides, mates = kinds.sides, kinds.mates[kinds.sides]
    if kinds.rotate:
        uses = np.bincount(sides.ravel(), kinds.copies.repeat(4), len(kinds.mates))
        lonely = uses[mates] == (mates == sides)
    else:
        lonely = ~np.stack([np.isin(mates[:, n], sides[:, OPPOSITE[n]]) for n in range(4)], axis=1)
    if (kinds.copies @ lonely).sum() != 2 * sum(size):
        return kinds
    return replace(kinds, sides=np.where(lonely, BORDER, sides))


def turned_rows(sides: Numbers, turns: Numbers) -> Numbers:
    """Each row of four sides after its own number of clockwise quarter turns."""
    return np.take_along_axis(sides, (np.arange(4) - turns[:, None]) % 4, axis=1)


def sorted_pairs(firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> tuple[Wide, Wide]:
    """Both arrays, in order of the first and then the second. Packed, they sort much quicker."""
    pairs = np.sort(firsts.astype(np.int64, copy=False) << 32 | seconds)
    return pairs >> 32, pairs & 0xFFFFFFFF


def _turns_to_least(sides: Numbers) -> NDArray[np.intp]:
    """The turn that puts each piece's codes first in dictionary order."""
    pairs = sides.astype(np.int64) << 32 | sides[:, [1, 2, 3, 0]]
    head, tail = pairs[:, [0, 3, 2, 1]], pairs[:, [2, 1, 0, 3]]
    tail[head != head.min(axis=1, keepdims=True)] = np.iinfo(np.int64).max
    turns: NDArray[np.intp] = tail.argmin(axis=1)
    return turns


def _orientations(sides: Numbers) -> Numbers:
    top, right, bottom, left = sides.T
    symmetric = (top == bottom) & (right == left)
    return np.where(symmetric, np.where(top == right, 1, 2), 4).astype(np.int32)
