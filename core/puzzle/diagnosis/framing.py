"""A fragment in its frame: a rectangle of pieces and holes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from core.puzzle.diagnosis.fragments import OUTWARD, Fragment, along
from core.puzzle.diagnosis.report import Case
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, NOT_IDS, OPPOSITE, RIGHT, TOP, Side


class Flaw(NamedTuple):
    """A side that does not suit its place. `other` is the piece, HOLE or (None) rim that it faces.

    `wanted` is what it should be to face that, or ABSENT if that does not tell.
    """

    xy: tuple[int, int]
    piece: int
    side: int
    value: Side
    other: int | None
    wanted: Side


@dataclass(frozen=True)
class FramedLayout:
    """A layout under examination, whose pieces lie as the case has turned them.

    `open_sides` were widened by a line of holes, and on `ring_sides` the far rim joins on.
    """

    case: Case
    layout: Layout
    open_sides: tuple[int, ...] = ()
    ring_sides: tuple[int, ...] = ()

    def needs(self, place: int) -> tuple[Side, ...]:
        """The sides that a piece on this place must have; ABSENT where nothing tells."""
        return tuple(starmap(self._wanted, enumerate(self.layout.neighbours(place))))

    def flaws(self) -> Iterator[list[Flaw]]:
        """Row by row, each wrong side, or both sides of a wrong seam."""
        ids, joins = self.case.ids, self.case.pieces.joining.joins
        for place, piece in self.case.track(enumerate(self.layout.pieces)):
            if piece == HOLE or self._fits_inside(place):
                continue
            for side, other in enumerate(self.layout.neighbours(place)):
                value = ids[piece][side]
                if other is None:
                    if value is not None and side not in self.ring_sides:
                        yield [self._flaw(place, side)]
                elif other == HOLE:
                    if value in NOT_IDS:
                        yield [self._flaw(place, side)]
                elif side in (RIGHT, BOTTOM) and not joins(value, ids[other][OPPOSITE[side]]):
                    beyond = place + (1 if side == RIGHT else self.layout.width)
                    yield [self._flaw(place, side), self._flaw(beyond, OPPOSITE[side])]

    def _flaw(self, place: int, side: int) -> Flaw:
        piece, other = self.layout.pieces[place], self.layout.neighbour(place, side)
        value = self.case.ids[piece][side]
        return Flaw(self.layout.xy(place), piece, side, value, other, self._wanted(side, other))

    def _wanted(self, side: int, other: int | None) -> Side:
        if other is None:
            return ABSENT if side in self.ring_sides else None
        facing = None if other == HOLE else self.case.ids[other][OPPOSITE[side]]
        return ABSENT if facing is None else self.case.pieces.joining.partner(facing)

    def _fits_inside(self, place: int) -> bool:
        """The quick test for the common case: four neighbours, and the two later ones join."""
        pieces, width, sides = self.layout.pieces, self.layout.width, self.case.ids
        if not (width < place < len(pieces) - width and 0 < place % width < width - 1):
            return False
        right, below, own = pieces[place + 1], pieces[place + width], sides[pieces[place]]
        if HOLE in (right, below, pieces[place - 1], pieces[place - width]):
            return False
        joins = self.case.pieces.joining.joins
        return joins(own[RIGHT], sides[right][LEFT]) and joins(own[BOTTOM], sides[below][TOP])


def mostly_holes(places: int, pieces: int) -> bool:
    return places > 8 * pieces + 10_000


def frame(case: Case, fragment: Fragment) -> FramedLayout | None:
    """The smallest board for a fragment; None if that would be nearly all holes."""
    if mostly_holes(fragment.extent(TOP) * fragment.extent(LEFT), len(fragment)):
        return None
    rims = {side: _rim(case, fragment, side) for side in range(4) if not fragment.closed[side]}
    rings = tuple(side for side in rims if _joins_round(rims[side], rims.get(OPPOSITE[side], {})))
    widened = tuple(
        side
        for side, rim in rims.items()
        if side not in rings
        and 2 * sum(case.style.means_border(side, v) for v in rim.values()) <= len(rim)
    )
    edges = [edge + OUTWARD[side] * (side in widened) for side, edge in enumerate(fragment.edges)]
    width, height = edges[RIGHT] - edges[LEFT] + 1, edges[BOTTOM] - edges[TOP] + 1
    laid = [HOLE] * (width * height)
    for cell, piece in case.track(fragment.cells.items()):
        laid[(along(TOP, cell) - edges[TOP]) * width + along(LEFT, cell) - edges[LEFT]] = piece
    layout = Layout(width, height, tuple(laid), case.turns)
    return FramedLayout(case, layout, widened, rings)


def _rim(case: Case, fragment: Fragment, side: int) -> dict[int, Side]:
    """What the outermost pieces show on one side, by their place along it."""
    return {
        along(side - 1, cell): case.sides[piece][side]
        for cell, piece in fragment.cells.items()
        if along(side, cell) == fragment.edges[side]
    }


def _joins_round(rim: dict[int, Side], far_rim: dict[int, Side]) -> bool:
    return rim.keys() == far_rim.keys() and all(EQUAL.joins(rim[at], far_rim[at]) for at in rim)
