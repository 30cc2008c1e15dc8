"""A game in progress: where each piece lies, and all that follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.puzzle.model.checker import faults
from core.puzzle.model.layout import HOLE, Layout, Size
from core.puzzle.model.outlines import Cell
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import BOTTOM, OPPOSITE, RIGHT, Side
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.play.room import Points, scattered

Numbers = NDArray[np.intp]
_Value = TypeVar("_Value", bound=np.generic)

TABLE = 0
"""The number of the table among the holders, whose own numbers go on from 1."""

MOST_HOLDERS = 9


class _Seams(NamedTuple):
    """Wherever two pieces touch: the one, its right or bottom side, the other, and if they join."""

    ones: Numbers
    sides: Numbers
    others: Numbers
    joined: NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The arrays go by piece. No two pieces lie on the very same point of a holder.

    A group is pieces that touch exactly, at sides that join. So it is never stored, and cannot
    disagree with where the pieces lie. `moved_in` is the move in which a piece last moved.
    """

    pieces: PieceSet
    cell: Cell
    size: Size
    at: Points
    turns: Numbers
    holder: Numbers
    moved_in: Numbers
    holder_names: tuple[str, ...] = ()
    seconds: float = 0
    hints: int = 0
    border_only: bool = False  # a way to look at the table, which is not saved

    def __eq__(self, other: object) -> bool:
        """Whether all lies alike, whatever the clock says."""
        return self is other or (
            isinstance(other, Game)
            and (self.size, self.holder_names) == (other.size, other.holder_names)
            and np.array_equal(self.at, other.at)
            and np.array_equal(self.turns, other.turns)
            and np.array_equal(self.holder, other.holder)
        )

    @property
    def rotate(self) -> bool:
        return self.cell.turnable

    @property
    def has_begun(self) -> bool:
        return bool(self.moved_in.any() or self.holder_names)

    @property
    def is_under_way(self) -> bool:
        return self.has_begun and not self.finished

    @property
    def seams(self) -> int:
        return count_seams(self.size)

    @property
    def joined(self) -> int:
        return int(self._seams.joined.sum())

    @cached_property
    def groups(self) -> Numbers:
        """A number for each piece, which those of one group share."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        ones, _, others, joined = self._seams
        count = len(self.at)
        ends = ones[joined], others[joined]
        links = coo_array((np.ones(self.joined), ends), shape=(count, count))
        return np.asarray(connected_components(links, directed=False)[1], np.intp)

    @cached_property
    def on_frame(self) -> NDArray[np.bool_]:
        return np.asarray((self.holder == TABLE) & self.are_places(self.at))

    @cached_property
    def layout(self) -> Layout:
        """The pieces that lie on places of the frame."""
        (width, height), at = self.size, self.at[self.on_frame]
        laid = np.full(width * height, HOLE)
        laid[(at.imag * width + at.real).astype(np.intp)] = np.flatnonzero(self.on_frame)
        return Layout(width, height, tuple(laid.tolist()), tuple(self.turns.tolist()))

    @cached_property
    def finished(self) -> bool:
        """Whether the frame holds a solution: any solution, not just the one that the app found."""
        if self.joined < self.seams or not self.on_frame.all():
            return False
        sides, joining = self.pieces.sides, self.pieces.joining
        return not any(faults(sides, self.layout, rotate=self.rotate, joining=joining))

    @cached_property
    def clashes(self) -> frozenset[tuple[int, int]]:
        """Each side that cannot be right where it lies, as (piece, side number as it lies)."""
        wrong = zip(*(part[~self._seams.joined].tolist() for part in self._seams[:3]), strict=True)
        found = {end for a, side, b in wrong for end in ((a, side), (b, OPPOSITE[side]))}
        laid = np.flatnonzero(self.on_frame & self.pieces.bordered)
        x, y = self.at[laid].real, self.at[laid].imag
        for side, rim in enumerate((y == 0, x == self.size[0] - 1, y == self.size[1] - 1, x == 0)):
            flat = np.array([value is None for value in self.shown(laid, side)], bool)
            found.update((piece, side) for piece in laid[flat != rim].tolist())
        return frozenset(found)

    @property
    def has_border(self) -> NDArray[np.bool_]:
        return np.frombuffer(self.pieces.border_flags, bool)

    @cached_property
    def is_border_whole(self) -> bool:
        """Whether the border pieces hang together, as they do in a set that has none."""
        return len(np.unique(self.groups[self.has_border])) <= 1

    @cached_property
    def loose(self) -> NDArray[np.bool_]:
        """The single pieces on the table that have no place on the frame yet."""
        is_single = np.bincount(self.groups)[self.groups] == 1
        return np.asarray(is_single & (self.holder == TABLE) & ~self.on_frame)

    @cached_property
    def hidden(self) -> NDArray[np.bool_]:
        return self.loose & ~self.has_border if self.border_only else np.zeros(len(self.at), bool)

    def lying_in(self, holder: int) -> NDArray[np.bool_]:
        """The pieces that can be seen, taken and joined there."""
        return np.asarray((self.holder == holder) & ~self.hidden)

    def following(self, before: "Game") -> "Game":
        """All pieces show again once the border is whole, or if the move would hide one."""
        if self.border_only and (self.is_border_whole or (self.hidden & ~before.hidden).any()):
            return replace(self, border_only=False)
        return self

    def are_places(self, points: Points) -> NDArray[np.bool_]:
        x, y, (width, height) = points.real, points.imag, self.size
        is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return np.asarray((points == points.round()) & is_inside)

    def solution(self) -> Solution:
        """The board of a finished game."""
        return Solution(SolveStatus.SOLVED, self.layout, rotate=self.rotate)

    def shown(self, pieces: Numbers, sides: Numbers | int) -> list[Side]:
        """What these pieces show on these sides, as they lie."""
        own = zip(pieces.tolist(), ((sides - self.turns[pieces]) % 4).tolist(), strict=True)
        return [self.pieces.columns[side][piece] for piece, side in own]

    def join(self, ones: Numbers, sides: Numbers, others: Numbers) -> NDArray[np.bool_]:
        """Whether each of the ones would join its other on that side, as they are turned."""
        facing = self.shown(ones, sides), self.shown(others, sides ^ 2)
        return np.fromiter(map(self.pieces.joining.joins, *facing), bool, len(ones))

    def with_groups(self, pieces: Numbers | Sequence[int]) -> Numbers:
        """These pieces, and all that hang together with them."""
        return np.flatnonzero(np.isin(self.groups, self.groups[pieces]))

    def split(self, pieces: Numbers) -> list[Numbers]:
        """These pieces group by group, the largest first."""
        pieces = pieces[self.groups[pieces].argsort(kind="stable")]
        parts = np.split(pieces, np.flatnonzero(np.diff(self.groups[pieces])) + 1)
        return sorted(filter(len, parts), key=len, reverse=True)

    def covered(self, pieces: Numbers, at: Points, holder: int) -> Numbers:
        """The other pieces that lie on the very points to which these would move."""
        is_there = (self.holder == holder) & np.isin(self.at, at)
        is_there[pieces] = False
        return np.flatnonzero(is_there)

    def moved(
        self, pieces: Numbers, at: ArrayLike, holder: int, turns: ArrayLike | None = None
    ) -> "Game":
        """The game with these pieces on points that the caller knows to be free."""
        return replace(
            self,
            at=_with(self.at, pieces, at),
            turns=self.turns if turns is None else _with(self.turns, pieces, turns) % 4,
            holder=_with(self.holder, pieces, holder),
            moved_in=_with(self.moved_in, pieces, self.moved_in.max() + 1),
        )

    @cached_property
    def _seams(self) -> _Seams:
        found = []
        x, y = self.at.real, self.at.imag
        for side, step, along, across in ((RIGHT, 1, x, y), (BOTTOM, 1j, y, x)):
            order = np.lexsort((along, along % 1, across, self.holder))
            touch = (np.diff(self.at[order]) == step) & (np.diff(self.holder[order]) == 0)
            found.append((order[:-1][touch], np.full(touch.sum(), side), order[1:][touch]))
        ones, sides, others = map(np.concatenate, zip(*found, strict=True))
        return _Seams(ones, sides, others, self.join(ones, sides, others))


def count_seams(size: Size) -> int:
    return 2 * size[0] * size[1] - size[0] - size[1]


def new_game(pieces: PieceSet, size: Size, cell: Cell, *, box: bool = False) -> Game:
    """An empty frame, with the pieces around it. `box` leaves a corner free for the picture."""
    if min(size) < 1 or size[0] * size[1] > 2 * MAX_PIECES:
        raise SandsawError(f"A game cannot be played on a board of {size[0]}×{size[1]}.")
    zeros = np.zeros(len(pieces), np.intp)
    at = scattered(len(pieces), size, cell, box=box)
    return Game(pieces, cell, size, at, zeros, zeros, zeros)


def _with(values: NDArray[_Value], pieces: Numbers, new: ArrayLike) -> NDArray[_Value]:
    changed = values.copy()
    changed[pieces] = new
    return changed
