"""Turns IDs into small numbers, and groups the pieces that cannot be told apart into kinds."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.puzzle.search.backtracking import BORDER, OPEN
from core.puzzle.search.sides import Sides

Numbers = NDArray[np.int32]

_BATCH = 4096


@dataclass(frozen=True)
class Kinds:
    """A set of pieces, each described as a kind and the turns that make it lie as that kind."""

    rotate: bool
    ids: list[Hashable]  # by code
    sides: Numbers  # [kind, side]
    copies: Numbers  # by kind
    looks: Numbers  # by kind: how many different ways it can lie, 1, 2 or 4
    piece_kinds: Numbers
    piece_turns: Numbers

    @property
    def id_count(self) -> int:
        return len(self.ids) - BORDER - 1

    @property
    def bordered(self) -> bool:
        return bool((self.sides == BORDER).any())


def group(sides: Sequence[Sides], rotate: bool, progress: Progress) -> Kinds:
    codes = defaultdict[Hashable, int](count(BORDER + 1).__next__, {object(): OPEN, None: BORDER})
    kinds = defaultdict[bytes, int](count().__next__)
    piece_kinds, piece_turns = np.zeros((2, len(sides)), np.int32)
    kind_sides = np.empty((len(sides), 4), np.int32)
    for batch in batches(len(sides), progress):
        coded = np.fromiter(map(codes.__getitem__, chain.from_iterable(sides[batch])), np.int32)
        coded = coded.reshape(-1, 4)
        if rotate:
            piece_turns[batch] = _turns_to_least(coded)
            coded = turned_rows(coded, piece_turns[batch])
        piece_kinds[batch] = list(map(kinds.__getitem__, coded.view("V16").ravel().tolist()))
        kind_sides[piece_kinds[batch]] = coded
    kind_sides = kind_sides[: len(kinds)]
    copies = np.bincount(piece_kinds).astype(np.int32)
    looks = _looks(kind_sides) if rotate else np.ones_like(copies)
    return Kinds(rotate, list(codes), kind_sides, copies, looks, piece_kinds, piece_turns)


def batches(total: int, progress: Progress) -> Iterator[slice]:
    """Slices that are each quick to handle, with a report before each."""
    for start in range(0, total, _BATCH):
        progress(start / total)
        yield slice(start, start + _BATCH)


def turned_rows(sides: Numbers, turns: Numbers) -> Numbers:
    """Each row of four sides after its own number of clockwise quarter turns."""
    return np.take_along_axis(sides, (np.arange(4) - turns[:, None]) % 4, axis=1)


def _turns_to_least(sides: Numbers) -> NDArray[np.intp]:
    """The turn that puts each piece's codes first in dictionary order."""
    pairs = sides.astype(np.int64) << 32 | sides[:, [1, 2, 3, 0]]
    head, tail = pairs[:, [0, 3, 2, 1]], pairs[:, [2, 1, 0, 3]]
    tail[head != head.min(axis=1, keepdims=True)] = np.iinfo(np.int64).max
    turns: NDArray[np.intp] = tail.argmin(axis=1)
    return turns


def _looks(sides: Numbers) -> Numbers:
    top, right, bottom, left = sides.T
    symmetric = (top == bottom) & (right == left)
    return np.where(symmetric, np.where(top == right, 1, 2), 4).astype(np.int32)
