"""Solving by hand: a game in progress, and the moves that give the next one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, no_progress, tracked
from core.puzzle.model.checker import faults
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import BOTTOM, OPPOSITE, RIGHT, Side, Sides, joins
from core.puzzle.model.solution import Outcome, Solution


@dataclass(frozen=True, repr=False)
class Game:
    """Every piece is on one place of the board or else in the tray, so none can be lost.

    `joined` counts the seams whose two sides match, and `clashes` holds each side that cannot be
    right where it lies, as (piece, side number as it lies).
    """

    sides: Sequence[Sides] = field(compare=False)
    rotate: bool
    bordered: bool
    layout: Layout
    joined: int = 0
    clashes: frozenset[tuple[int, int]] = frozenset()

    @property
    def has_begun(self) -> bool:
        return bool(self.layout.placed) or any(self.layout.turns)

    @property
    def seams(self) -> int:
        return 2 * len(self.layout) - self.layout.width - self.layout.height

    @cached_property
    def finished(self) -> bool:
        """Whether the board is a solution: any solution, not just the one that the app found."""
        if self.joined < self.seams or self.layout.placed < len(self.sides):
            return False
        return not any(faults(self.sides, self.layout, rotate=self.rotate))

    def solution(self) -> Solution:
        """The board of a finished game."""
        return Solution(Outcome.SOLVED, self.layout, rotate=self.rotate)

    def put(self, piece: int, place: int) -> "Game":
        """Lay a piece on a place. One that lay there goes to where this one came from."""
        origin = self.layout.place_of(piece)
        changes = {} if origin is None else {origin: self.layout.pieces[place]}
        return self._moved(changes | {place: piece}, self.layout.turns)

    def take_back(self, piece: int) -> "Game":
        """Return a piece to the tray."""
        origin = self.layout.place_of(piece)
        return self if origin is None else self._moved({origin: HOLE}, self.layout.turns)

    def turn(self, piece: int, quarters: int) -> "Game":
        """Turn a piece clockwise where it lies, if this puzzle's pieces turn."""
        if not self.rotate:
            return self
        old, origin = self.layout.turns, self.layout.place_of(piece)
        turns = (*old[:piece], (old[piece] + quarters) % 4, *old[piece + 1 :])
        return self._moved({} if origin is None else {origin: piece}, turns)

    def _moved(self, changes: Mapping[int, int], turns: tuple[int, ...]) -> "Game":
        """The game with these places changed. Only they and their neighbours are judged again."""
        pieces = list(self.layout.pieces)
        for place, piece in changes.items():
            pieces[place] = piece
        after = replace(self, layout=replace(self.layout, pieces=tuple(pieces), turns=turns))
        around = (self.layout.beside(place, side) for place in changes for side in range(4))
        places = {*changes, *(place for place in around if place is not None)}
        joined_before, clashes_before = self._judge(places)
        joined, clashes = after._judge(places)
        return replace(
            after,
            joined=self.joined - joined_before + joined,
            clashes=(self.clashes - clashes_before) | clashes,
        )

    def _judge(self, places: Iterable[int]) -> tuple[int, frozenset[tuple[int, int]]]:
        """The joined seams to the right of these places and below them, and the clashes on them."""
        joined, clashes = 0, set()
        for place in places:
            if (piece := self.layout.pieces[place]) == HOLE:
                continue
            for side, other in enumerate(self.layout.neighbours(place)):
                own = self._side(piece, side)
                if other is None:
                    fits = own is None or not self.bordered
                elif other == HOLE:
                    fits = own is not None
                else:
                    fits = joins(own, self._side(other, OPPOSITE[side]))
                    joined += fits and side in (RIGHT, BOTTOM)
                if not fits:
                    clashes.add((piece, side))
        return joined, frozenset(clashes)

    def _side(self, piece: int, side: int) -> Side:
        return self.sides[piece][(side - self.layout.turns[piece]) % 4]


def new_game(sides: Sequence[Sides], width: int, height: int, *, rotate: bool = False) -> Game:
    """An empty board, with every piece in the tray."""
    if width < 1 or height < 1 or width * height > 2 * MAX_PIECES:
        raise SandsawError(f"A game cannot be played on a board of {width}×{height}.")
    bordered = any(None in piece for piece in sides)
    return Game(sides, rotate, bordered, Layout.empty(len(sides), width, height))


def with_layout(game: Game, layout: Layout, *, progress: Progress = no_progress) -> Game:
    """The game with every piece where `layout` says, which may come from a file."""
    if layout.size != game.layout.size or not layout.suits(len(game.sides), rotate=game.rotate):
        raise SandsawError("The saved game does not fit its pieces.")
    laid = replace(game, layout=layout)
    joined, clashes = laid._judge(tracked(range(len(layout)), progress, len(layout)))
    judged = replace(laid, joined=joined, clashes=clashes)
    _ = judged.finished  # slow on a huge board, and this is where the caller expects to wait
    return judged
