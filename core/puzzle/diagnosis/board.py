"""A fragment in its frame: a rectangle of pieces and holes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.puzzle.diagnosis.fragments import OUTWARD, Fragment, along, fit_together
from core.puzzle.diagnosis.habits import Habits
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.pieces import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, STEPS, TOP, Side, Sides
from core.puzzle.search.results import HOLE

Place = tuple[int, int]


@dataclass(frozen=True)
class Flaw:
    """A side that does not suit its place. `other` is the piece, HOLE or (None) rim it faces."""

    place: Place
    piece: int
    side: int
    other: int | None


@dataclass(frozen=True)
class Board:
    """`open_sides` were widened by a line of holes, and on `ring_sides` the far rim joins on."""

    width: int
    height: int
    layout: list[int]
    open_sides: tuple[int, ...] = ()
    ring_sides: tuple[int, ...] = ()

    @property
    def size(self) -> str:
        return f"{self.width}×{self.height}"

    def at(self, place: Place) -> int | None:
        """The piece or HOLE on a place; None off the board."""
        x, y = place
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.layout[y * self.width + x] if inside else None

    def needs(self, place: Place, sides: Sequence[Sides]) -> tuple[Side, ...]:
        """The sides that a piece on this place must have; ABSENT where nothing tells."""
        needs: list[Side] = []
        for side in range(4):
            other = self.at(beside(place, side))
            if other is None:
                needs.append(ABSENT if side in self.ring_sides else None)
            else:
                facing = ABSENT if other == HOLE else sides[other][OPPOSITE[side]]
                needs.append(ABSENT if facing is None else facing)
        return tuple(needs)

    def flaws(self, sides: Sequence[Sides], pace: Pace) -> Iterator[Flaw]:
        """Each wrong side, row by row; a wrong seam comes once, from its top or left piece."""
        width, layout = self.width, self.layout
        for index, piece in pace(enumerate(layout)):
            if piece == HOLE:
                continue
            y, x = divmod(index, width)
            if 0 < x < width - 1 and 0 < y < self.height - 1 and self._fits_inside(index, sides):
                continue
            around = (
                layout[index - width] if y else None,
                layout[index + 1] if x + 1 < width else None,
                layout[index + width] if y + 1 < self.height else None,
                layout[index - 1] if x else None,
            )
            for side, value, other in zip(range(4), sides[piece], around, strict=True):
                if other is None:
                    wrong = value is not None and side not in self.ring_sides
                elif other == HOLE:
                    wrong = value is None or value is ABSENT
                else:
                    wrong = side in (RIGHT, BOTTOM) and not fit_together(
                        value, sides[other][OPPOSITE[side]]
                    )
                if wrong:
                    yield Flaw((x, y), piece, side, other)

    def _fits_inside(self, index: int, sides: Sequence[Sides]) -> bool:
        """The quick test for the common case: four neighbours, and the two later ones join."""
        layout = self.layout
        right, below = layout[index + 1], layout[index + self.width]
        if HOLE in (right, below, layout[index - 1], layout[index - self.width]):
            return False
        own = sides[layout[index]]
        return fit_together(own[RIGHT], sides[right][LEFT]) and fit_together(
            own[BOTTOM], sides[below][TOP]
        )


def beside(place: Place, side: int) -> Place:
    return place[0] + STEPS[side][0], place[1] + STEPS[side][1]


def frame(fragment: Fragment, sides: Sequence[Sides], habits: Habits, pace: Pace) -> Board | None:
    """The smallest board for a fragment; None if that would be nearly all holes."""
    if fragment.extent(TOP) * fragment.extent(LEFT) > 8 * len(fragment) + 10_000:
        return None
    rims = {side: _rim(fragment, side, sides) for side in range(4) if not fragment.closed[side]}
    rings = tuple(side for side in rims if _joins_round(rims[side], rims.get(OPPOSITE[side], {})))
    widened = tuple(
        side
        for side, rim in rims.items()
        if side not in rings
        and 2 * sum(habits.means_border(side, v) for v in rim.values()) <= len(rim)
    )
    edges = [edge + OUTWARD[side] * (side in widened) for side, edge in enumerate(fragment.edges)]
    width, height = edges[RIGHT] - edges[LEFT] + 1, edges[BOTTOM] - edges[TOP] + 1
    layout = [HOLE] * (width * height)
    for cell, piece in pace(fragment.cells.items()):
        layout[(along(TOP, cell) - edges[TOP]) * width + along(LEFT, cell) - edges[LEFT]] = piece
    return Board(width, height, layout, widened, rings)


def _rim(fragment: Fragment, side: int, sides: Sequence[Sides]) -> dict[int, Side]:
    """What the outermost pieces show on one side, by their place along it."""
    return {
        along(side - 1, cell): sides[piece][side]
        for cell, piece in fragment.cells.items()
        if along(side, cell) == fragment.edges[side]
    }


def _joins_round(rim: dict[int, Side], far_rim: dict[int, Side]) -> bool:
    return bool(far_rim) and rim == far_rim and not {None, ABSENT} & set(rim.values())
