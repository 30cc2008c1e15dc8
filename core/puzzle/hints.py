"""Help for a player: a goal that keeps as much of their work as it can, and steps towards it."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.puzzle.game import Game, with_layout
from core.puzzle.search.results import HOLE, Status
from core.puzzle.search.solver import search
from core.puzzle.solution import Outcome, Solution

_PINNED_SECONDS = 3.0  # a known solution is a good second best, so do not keep the player waiting


@dataclass(frozen=True)
class Goal:
    """Each place's piece and its turns. It has holes only if the set itself is faulty."""

    layout: tuple[int, ...]
    turns: tuple[int, ...]


def find_goal(
    game: Game,
    known: Solution | None,
    *,
    only_known: bool = False,
    time_limit: float | None,
    progress: Progress = no_progress,
) -> Goal:
    """A solution that holds the pieces already laid, or else the known one that holds the most.

    `only_known` is for a picture, which any other solution would scramble.
    """
    goals = [] if known is None else list(_ways_round(game, known))
    best = max(goals, key=lambda goal: _agreement(game, goal), default=None)
    if known is not None and best is not None:
        no_other = only_known or known.known_unique or known.outcome is Outcome.FAULTY
        if no_other or _agreement(game, best) == game.placed:
            return best
        return _search(game, _sound_pieces(game), _PINNED_SECONDS, progress) or best
    pins = _sound_pieces(game)
    found = _search(game, pins, _PINNED_SECONDS, progress) if pins else None
    found = found or _search(game, {}, time_limit, progress)
    if found is None:
        raise SandsawError("Sandsaw knows no solution of this puzzle, so it cannot help.")
    return found


def hint(game: Game, goal: Goal) -> tuple[Game, int]:
    """The game one piece nearer the goal, and that piece. A wrong piece is put right first."""
    wrong = (p for place, p in enumerate(game.layout) if p != HOLE and _strays(game, goal, place))
    wanted = (p for place, p in enumerate(goal.layout) if p != game.layout[place])
    piece = next(wrong, None)
    piece = next(wanted, None) if piece is None else piece
    if piece is None:
        raise SandsawError("Every piece that fits is in its place.")
    if piece not in goal.layout:
        return game.take_back(piece), piece
    place = goal.layout.index(piece)
    return game.turn(piece, goal.turns[place] - game.turns[piece]).put(piece, place), piece


def solve_rest(game: Game, goal: Goal, *, progress: Progress = no_progress) -> Game:
    turns = list(game.turns)
    for piece, turn in zip(goal.layout, goal.turns, strict=True):
        if piece != HOLE:
            turns[piece] = turn
    return with_layout(game, goal.layout, turns, progress=progress)


def _ways_round(game: Game, known: Solution) -> Iterator[Goal]:
    """The known board, and each whole turn of it that has the shape of the game's board."""
    if known.outcome not in (Outcome.SOLVED, Outcome.FAULTY) or not known.layout:
        return
    width, height = known.width, known.height
    goal = Goal(known.layout, known.turns or (0,) * len(known.layout))
    for quarter in range(4 if game.rotate else 1):
        if quarter:
            order = [y * width + x for x in range(width) for y in reversed(range(height))]
            layout = tuple(goal.layout[place] for place in order)
            goal = Goal(layout, tuple((goal.turns[place] + 1) % 4 for place in order))
            width, height = height, width
        if (width, height) == (game.width, game.height):
            yield goal


def _strays(game: Game, goal: Goal, place: int) -> bool:
    piece = game.layout[place]
    return piece != goal.layout[place] or game.turns[piece] != goal.turns[place]


def _agreement(game: Game, goal: Goal) -> int:
    places = (place for place, piece in enumerate(game.layout) if piece != HOLE)
    return sum(not _strays(game, goal, place) for place in places)


def _sound_pieces(game: Game) -> dict[int, tuple[int, int]]:
    unsound = {HOLE, *(piece for piece, _ in game.clashes)}
    laid = enumerate(game.layout)
    return {place: (piece, game.turns[piece]) for place, piece in laid if piece not in unsound}


def _search(
    game: Game, pinned: dict[int, tuple[int, int]], time_limit: float | None, progress: Progress
) -> Goal | None:
    result = search(
        game.sides,
        rotate=game.rotate,
        size=(game.width, game.height),
        pinned=pinned,
        time_limit=time_limit,
        progress=progress,
    )
    return Goal(result.layout, result.turns) if result.status is Status.SOLVED else None
