"""Solving by hand: a game in progress, and the moves that give the next one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.base.errors import SandsawError
from core.base.limits import MAX_PIECES
from core.base.progress import Progress, no_progress
from core.puzzle.checker import faults
from core.puzzle.pieces import ABSENT, OPPOSITE, STEPS, Side, Sides
from core.puzzle.search.results import HOLE
from core.puzzle.solution import Outcome, Solution

_PLACES_PER_REPORT = 2048


@dataclass(frozen=True, repr=False)
class Game:
    """Every piece is on one place of the board or else in the tray, so none can be lost.

    `layout` gives each place, row by row, its piece or HOLE. `turns` gives each piece its
    clockwise quarter turns. `joined` counts the seams whose two sides match, and `clashes` holds
    each side that cannot be right where it lies, as (piece, side number as it lies).
    """

    sides: Sequence[Sides] = field(compare=False)
    width: int
    height: int
    rotate: bool
    bordered: bool
    layout: tuple[int, ...]
    turns: tuple[int, ...]
    joined: int = 0
    clashes: frozenset[tuple[int, int]] = frozenset()

    @property
    def seams(self) -> int:
        return 2 * self.width * self.height - self.width - self.height

    @cached_property
    def placed(self) -> int:
        return len(self.layout) - self.layout.count(HOLE)

    @cached_property
    def finished(self) -> bool:
        """Whether the board is a solution: any solution, not just the one that the app found."""
        if self.joined < self.seams or self.placed < len(self.sides):
            return False
        turns = [self.turns[piece] for piece in self.layout]
        found = faults(self.sides, self.width, self.height, self.layout, turns, rotate=self.rotate)
        return next(found, None) is None

    def solution(self) -> Solution:
        """The board of a finished game."""
        turns = tuple(map(self.turns.__getitem__, self.layout)) if self.rotate else None
        return Solution(Outcome.SOLVED, self.width, self.height, self.layout, turns)

    def place_of(self, piece: int) -> int | None:
        """None for a piece in the tray."""
        try:
            return self.layout.index(piece)
        except ValueError:
            return None

    def put(self, piece: int, place: int) -> "Game":
        """Lay a piece on a place. One that lay there goes to where this one came from."""
        origin = self.place_of(piece)
        changes = {} if origin is None else {origin: self.layout[place]}
        return self._moved(changes | {place: piece}, self.turns)

    def take_back(self, piece: int) -> "Game":
        """Return a piece to the tray."""
        origin = self.place_of(piece)
        return self if origin is None else self._moved({origin: HOLE}, self.turns)

    def turn(self, piece: int, quarters: int) -> "Game":
        """Turn a piece clockwise where it lies, if this puzzle's pieces turn."""
        if not self.rotate:
            return self
        turns = (*self.turns[:piece], (self.turns[piece] + quarters) % 4, *self.turns[piece + 1 :])
        origin = self.place_of(piece)
        return self._moved({} if origin is None else {origin: piece}, turns)

    def _moved(self, changes: Mapping[int, int], turns: tuple[int, ...]) -> "Game":
        """The game with these places changed. Only the seams around them are judged again."""
        layout = list(self.layout)
        for place, piece in changes.items():
            layout[place] = piece
        after = replace(self, layout=tuple(layout), turns=turns)
        edges = {edge for place in changes for edge in _edges_around(self, place)}
        joined_before, clashes_before = _judge(self, edges)
        joined, clashes = _judge(after, edges)
        return replace(
            after,
            joined=self.joined - joined_before + joined,
            clashes=(self.clashes - clashes_before) | clashes,
        )


def new_game(sides: Sequence[Sides], width: int, height: int, *, rotate: bool = False) -> Game:
    """An empty board, with every piece in the tray."""
    if width < 1 or height < 1 or width * height > 2 * MAX_PIECES:
        raise SandsawError(f"A game cannot be played on a board of {width}×{height}.")
    bordered = any(None in piece for piece in sides)
    return Game(
        sides, width, height, rotate, bordered, (HOLE,) * (width * height), (0,) * len(sides)
    )


def with_layout(
    game: Game, layout: Sequence[int], turns: Sequence[int], *, progress: Progress = no_progress
) -> Game:
    """The game with every piece where `layout` and `turns` say. They may come from a file."""
    placed = [piece for piece in layout if piece != HOLE]
    if (
        (len(layout), len(turns)) != (len(game.layout), len(game.turns))
        or not all(type(piece) is int and 0 <= piece < len(turns) for piece in placed)
        or not all(type(turn) is int and 0 <= turn <= 3 * game.rotate for turn in turns)
        or len(set(placed)) < len(placed)
    ):
        raise SandsawError("The saved game does not fit its pieces.")
    laid = replace(game, layout=tuple(layout), turns=tuple(turns))
    joined, clashes = _judge(laid, _all_edges(laid, progress))
    judged = replace(laid, joined=joined, clashes=clashes)
    _ = judged.finished  # slow on a huge board, and this is where the caller expects to wait
    return judged


def _all_edges(game: Game, progress: Progress) -> Iterator[tuple[int, int]]:
    for place, piece in enumerate(game.layout):
        if place % _PLACES_PER_REPORT == 0:
            progress(place / len(game.layout))
        if piece != HOLE:
            yield from ((place, side) for side in range(4))


def _edges_around(game: Game, place: int) -> Iterator[tuple[int, int]]:
    for side in range(4):
        yield place, side
        if (neighbour := _neighbour(game, place, side)) is not None:
            yield neighbour, OPPOSITE[side]


def _judge(game: Game, edges: Iterable[tuple[int, int]]) -> tuple[int, frozenset[tuple[int, int]]]:
    """The joined seams and the clashes among these (place, side), which hold both of a seam."""
    joined_sides, clashes = 0, set()
    for place, side in edges:
        if game.layout[place] == HOLE:
            continue
        own, neighbour = _side_at(game, place, side), _neighbour(game, place, side)
        if neighbour is None:
            fits = own is None or not game.bordered
        elif game.layout[neighbour] == HOLE:
            fits = own is not None
        else:
            fits = own not in (None, ABSENT) and own == _side_at(game, neighbour, OPPOSITE[side])
            joined_sides += fits
        if not fits:
            clashes.add((game.layout[place], side))
    return joined_sides // 2, frozenset(clashes)


def _side_at(game: Game, place: int, side: int) -> Side:
    piece = game.layout[place]
    return game.sides[piece][(side - game.turns[piece]) % 4]


def _neighbour(game: Game, place: int, side: int) -> int | None:
    x, y = place % game.width + STEPS[side][0], place // game.width + STEPS[side][1]
    return y * game.width + x if 0 <= x < game.width and 0 <= y < game.height else None
