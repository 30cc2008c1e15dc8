"""Help for a player: a goal that keeps as much of their work as it can, and steps towards it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.puzzle.model.counting import Census
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.solution import Outcome, Solution
from core.puzzle.play.game import Game, with_layout
from core.puzzle.search.solver import search

_PINNED_SECONDS = 3.0  # a known solution is a good second best, so do not keep the player waiting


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
    goals = [] if known is None else _ways_round(game, known)
    best = min(goals, key=lambda goal: len(_strays(game.layout, goal)), default=None)
    if known is not None and best is not None:
        no_other = only_known or known.known_unique or known.outcome is Outcome.FAULTY
        if no_other or not _strays(game.layout, best):
            return best
        return _search(game, _sound_pieces(game), _PINNED_SECONDS, progress) or best
    pinned = _sound_pieces(game)
    found = _search(game, pinned, _PINNED_SECONDS, progress) if pinned.placed else None
    empty = Layout.empty(len(game.sides), *game.layout.size)
    if (found := found or _search(game, empty, time_limit, progress)) is None:
        raise SandsawError("Sandsaw knows no solution of this puzzle, so it cannot help.")
    return found


def hint(game: Game, goal: Layout) -> tuple[Game, int]:
    """The game one piece nearer the goal, and that piece. A wrong piece is put right first."""
    wanted = (p for p, laid in zip(goal.pieces, game.layout.pieces, strict=True) if p != laid)
    if (piece := next(chain(_strays(game.layout, goal), wanted), None)) is None:
        raise SandsawError("Every piece that fits is in its place.")
    if (place := goal.place_of(piece)) is None:
        return game.take_back(piece), piece
    return game.turn(piece, goal.turns[piece] - game.layout.turns[piece]).put(piece, place), piece


def solve_rest(game: Game, goal: Layout, *, progress: Progress = no_progress) -> Game:
    turns = list(goal.turns)
    for piece in goal.leftovers:
        turns[piece] = game.layout.turns[piece]
    return with_layout(game, replace(goal, turns=tuple(turns)), progress=progress)


def _ways_round(game: Game, known: Solution) -> Iterator[Layout]:
    """The known board, and each whole turn of it that has the shape of the game's board."""
    if known.outcome in (Outcome.SOLVED, Outcome.FAULTY):
        goal = known.layout
        for quarter in range(4 if game.rotate else 1):
            goal = goal.rotated() if quarter else goal
            if goal.size == game.layout.size:
                yield goal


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
    census = Census(game.sides, part_of(progress, 0, 0))
    found = search(census, rotate=game.rotate, pinned=pinned, time_limit=seconds, progress=progress)
    return found.layout if found.outcome is Outcome.SOLVED else None
