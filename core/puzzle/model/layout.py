"""Which piece lies where, and how it is turned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.puzzle.model.sides import STEPS

HOLE = -1

Size = tuple[int, int]
"""Columns and rows."""


@dataclass(frozen=True, repr=False)
class Layout:
    """A rectangle of places, numbered row by row, with a piece or HOLE on each.

    `pieces` goes by place. `turns` goes by piece, on the board or off it, and counts clockwise
    quarter turns from the way that the file has it. A 0×0 layout stands for no board, and is false.
    """

    width: int
    height: int
    pieces: tuple[int, ...]
    turns: tuple[int, ...]

    @staticmethod
    def empty(count: int, width: int = 0, height: int = 0) -> "Layout":
        """None of `count` pieces laid."""
        return Layout(width, height, (HOLE,) * (width * height), (0,) * count)

    def __len__(self) -> int:
        return len(self.pieces)

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return tuple(self.pieces[y * self.width : (y + 1) * self.width] for y in range(self.height))

    @cached_property
    def placed(self) -> int:
        return len(self.pieces) - self.pieces.count(HOLE)

    @property
    def leftovers(self) -> tuple[int, ...]:
        laid = set(self.pieces)
        return tuple(piece for piece in range(len(self.turns)) if piece not in laid)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """Each piece's place, on a full board."""
        return inverse(self.pieces)

    def place_of(self, piece: int) -> int | None:
        """None for a piece that is not on the board."""
        try:
            return self.pieces.index(piece)
        except ValueError:
            return None

    def xy(self, place: int) -> tuple[int, int]:
        return place % self.width, place // self.width

    def xy_of(self, piece: int) -> tuple[int, int] | None:
        return None if (place := self.place_of(piece)) is None else self.xy(place)

    def beside(self, place: int, side: int) -> int | None:
        """The place beyond one side of a place; None at the rim."""
        x, y = place % self.width + STEPS[side][0], place // self.width + STEPS[side][1]
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def neighbour(self, place: int, side: int) -> int | None:
        """The piece or HOLE beyond one side of a place; None at the rim."""
        return None if (other := self.beside(place, side)) is None else self.pieces[other]

    def neighbours(self, place: int) -> list[int | None]:
        return [self.neighbour(place, side) for side in range(4)]

    def rotated(self) -> "Layout":
        """The whole board after a clockwise quarter turn."""
        columns = (self.pieces[x :: self.width] for x in range(self.width))
        pieces = tuple(piece for column in columns for piece in reversed(column))
        return Layout(self.height, self.width, pieces, tuple((turn + 1) % 4 for turn in self.turns))

    def suits(self, count: int, *, rotate: bool) -> bool:
        """Whether it is a way to lay some of `count` pieces, whether or not they join."""
        laid = [piece for piece in self.pieces if piece != HOLE]
        return (
            (len(self.pieces), len(self.turns)) == (self.width * self.height, count)
            and all(0 <= piece < count for piece in laid)
            and len(set(laid)) == len(laid)
            and set(self.turns) <= set(range(4 if rotate else 1))
        )


def inverse(order: Sequence[int]) -> tuple[int, ...]:
    """Each piece's place from each place's piece, or the other way round."""
    positions = [0] * len(order)
    for position, number in enumerate(order):
        positions[number] = position
    return tuple(positions)
