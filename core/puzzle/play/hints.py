"""Help for a player: a goal that keeps as much of their work as it can, and steps towards it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.puzzle.model.counting import Census
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.model.wording import name_place
from core.puzzle.play.game import TABLE, Game, Numbers
from core.puzzle.play.moves import places_of, put, with_layout
from core.puzzle.play.snapping import Homes, completed, has_slots
from core.puzzle.play.tidying import set_aside
from core.puzzle.search.solver import fill_board

_PINNED_SECONDS = 3.0  # a known solution is a good second best, so do not keep the player waiting
_QUARTERS = np.array([1, 1j, -1, -1j])


class Hint(NamedTuple):
    game: Game
    piece: int
    told: str


def homes_of(game: Game, known: Solution | None, *, pictured: bool) -> Homes:
    """Where pieces snap on the frame: in each way round that suits what is laid there best."""
    if has_slots(game, pictured=pictured):
        return None
    best = _nearest_goals(game, known)
    return best[:1] if pictured else best


def find_goal(
    game: Game,
    known: Solution | None,
    *,
    only_known: bool = False,
    time_limit: float | None,
    progress: Progress = no_progress,
) -> Layout:
    """A solution that holds the pieces already laid, or else the known one that holds the most.

    It has holes only if the set itself is faulty. `only_known` is for a picture, which any other
    solution would scramble.
    """
    best = next(iter(_nearest_goals(game, known)), None)
    if known and best:
        no_other = only_known or known.known_unique or known.outcome is SolveStatus.FAULTY
        if no_other or not _strays(game.layout, best):
            return best
        return _search(game, _sound_pieces(game), _PINNED_SECONDS, progress) or best
    pinned = _sound_pieces(game)
    found = _search(game, pinned, _PINNED_SECONDS, progress) if pinned.placed else None
    empty = Layout.empty(len(game.pieces), *game.size)
    if (found := found or _search(game, empty, time_limit, progress)) is None:
        raise SandsawError("Sandsaw knows no solution of this puzzle, so it cannot help.")
    return found


def hint(game: Game, goal: Layout) -> Hint:
    """A step towards the goal. It mends the frame first, and else adds to the largest group."""
    fit = _Alignment(game := replace(game, hints=game.hints + 1), goal)
    if strays := _strays(game.layout, goal):
        return _mended(fit, strays[0])
    base = fit.largest_on_table()
    piece = fit.next_beside(base) if len(base) else None
    if piece is None or game.on_frame[base[0]]:
        unlaid = (p for p in goal.pieces if p != HOLE and not game.on_frame[p])
        if (piece := next(unlaid, None) if piece is None else piece) is None:
            raise SandsawError("Every piece that fits is in its place.")
        after, where = fit.brought(piece), f"on the frame, in {fit.name_place(piece)}"
    else:
        after, where = fit.brought(piece, to=base[0]), "against your largest group"
    count = len(fit.alike(piece))
    what = "the marked piece" if count == 1 else f"the marked group of {count:,}"
    return Hint(completed(after, [goal]), piece, f"Laid {what} {where}.")


def solve_rest(game: Game, goal: Layout) -> Game:
    """Each group that was still apart counts as a hint."""
    game = replace(game, hints=game.hints + max(int(game.groups.max()), 1))
    turns = list(goal.turns)
    for piece in goal.leftovers:
        turns[piece] = game.layout.turns[piece]
    return with_layout(game, replace(goal, turns=tuple(turns)))


class _Alignment:
    """For each piece, where the goal's first place would be if that piece lay right."""

    def __init__(self, game: Game, goal: Layout) -> None:
        self.game, self.goal = game, goal
        self.homes, self._turns = places_of(goal), np.array(goal.turns)
        self._quarters = (game.turns - self._turns) % 4
        self._origins = game.at - self.homes * _QUARTERS[self._quarters]
        # Pieces that do not touch belong together only on the frame, not by chance of the spread.
        is_home = game.on_frame & (self._origins == 0) & (self._quarters == 0)
        groups = np.where(is_home, -1, game.groups)
        ways = [groups, self._quarters, self._origins.real, self._origins.imag]
        self._kinds = np.unique(np.column_stack(ways), axis=0, return_inverse=True)[1]

    def alike(self, piece: int) -> Numbers:
        """The pieces of its group that lie right if this one does."""
        return np.flatnonzero(self._kinds == self._kinds[piece])

    def largest_on_table(self) -> Numbers:
        """The frame's pieces win a tie. One loose piece does not count."""
        game, sizes = self.game, np.bincount(self._kinds)[self._kinds]
        ranks = (2 * sizes + game.on_frame) * (game.holder == TABLE)
        return self.alike(int(ranks.argmax())) if ranks.max() > 2 else np.zeros(0, np.intp)

    def next_beside(self, pieces: Numbers) -> int | None:
        """The first piece in reading order that the goal has next to these."""
        inside, goal = set(pieces.tolist()), self.goal
        for place, piece in enumerate(goal.pieces):
            is_outside = piece != HOLE and piece not in inside
            if is_outside and inside.intersection(goal.neighbours(place)):
                return piece
        return None

    def brought(self, piece: int, to: int | None = None) -> Game:
        """The game with a piece and those like it moved to another piece, or to the frame."""
        origin, quarters = (0j, 0) if to is None else (self._origins[to], self._quarters[to])
        pieces = self.alike(piece)
        at = origin + self.homes[pieces] * _QUARTERS[quarters]
        return put(self.game, pieces, at, self._turns[pieces] + quarters)

    def name_place(self, piece: int) -> str:
        return _name_point(self.homes[piece])


def _mended(fit: _Alignment, piece: int) -> Hint:
    game, pieces = fit.game, fit.alike(piece)
    told = f"The marked piece did not belong in {_name_point(game.at[piece])}"
    if np.isnan(fit.homes[piece]) or len(game.covered(pieces, fit.homes[pieces], TABLE)):
        return Hint(set_aside(game, np.array([piece])), piece, f"{told}, so it is off the frame.")
    if fit.homes[piece] == game.at[piece]:
        return Hint(fit.brought(piece), piece, "The marked piece only needed turning.")
    return Hint(fit.brought(piece), piece, f"{told}, but in {fit.name_place(piece)}.")


def _name_point(point: complex) -> str:
    return name_place((int(point.real), int(point.imag)))


def _nearest_goals(game: Game, known: Solution | None) -> list[Layout]:
    """The known board, in each way round that suits the frame and holds most of what is laid."""
    if known is None or known.outcome not in (SolveStatus.SOLVED, SolveStatus.FAULTY):
        return []
    ways = [known.layout if game.rotate else _without_turned(known.layout)]
    for _ in range(3 if game.rotate else 0):
        ways.append(ways[-1].rotated())
    ways = [way for way in ways if way.size == game.size]
    wrong = [len(_strays(game.layout, way)) for way in ways]
    return [way for way, count in zip(ways, wrong, strict=True) if count == min(wrong)]


def _without_turned(layout: Layout) -> Layout:
    """A diagnosis shows pieces that fit only if turned, which this game cannot do."""
    if not any(layout.turns):
        return layout
    pieces = tuple(HOLE if each == HOLE or layout.turns[each] else each for each in layout.pieces)
    return replace(layout, pieces=pieces, turns=(0,) * len(layout.turns))


def _strays(layout: Layout, goal: Layout) -> list[int]:
    """The laid pieces that the goal has elsewhere, or turned another way."""
    return [
        piece
        for piece, wanted in zip(layout.pieces, goal.pieces, strict=True)
        if piece != HOLE and (piece != wanted or layout.turns[piece] != goal.turns[piece])
    ]


def _sound_pieces(game: Game) -> Layout:
    unsound = {piece for piece, _ in game.clashes}
    pieces = tuple(HOLE if piece in unsound else piece for piece in game.layout.pieces)
    return replace(game.layout, pieces=pieces)


def _search(game: Game, pinned: Layout, seconds: float | None, progress: Progress) -> Layout | None:
    census = Census(game.pieces.sides, part_of(progress, 0, 0), game.pieces.joining)
    found = fill_board(census, [pinned], game.rotate, seconds, progress)
    return found.layout if found.outcome is SolveStatus.SOLVED else None
