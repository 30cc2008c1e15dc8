"""The way in to the search for sets whose IDs repeat, whose pieces turn, or that have no border."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence

from core.errors import SandsawError
from core.progress import Progress, no_progress
from core.puzzle.search.results import HOLE, SearchResult, Status, Uniqueness
from core.puzzle.search.sides import Sides, turned

DEFAULT_TIME_LIMIT = 60.0


def search(
    sides: Sequence[Sides],
    *,
    rotate: bool = False,
    size: tuple[int, int] | None = None,
    pinned: Mapping[int, tuple[int, int]] | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: Callable[[SearchResult], None] | None = None,
) -> SearchResult:
    """The first solution."""
    borders = sum(piece.count(None) for piece in sides)
    if size is None and not borders:
        raise SandsawError("These pieces have no border, so the size of the board must be given.")
    n = len(sides)
    if size is None:
        fits = [w for w in range(1, n + 1) if n % w == 0 and 2 * (w + n // w) == borders]
        width = max(fits, default=0) if rotate else sum(piece[0] is None for piece in sides)
        size = width, n // width if width else 0
    if size[0] * size[1] != n:
        return SearchResult(Status.IMPOSSIBLE, 0, 0, (), (), "The pieces make no rectangle.")
    return next(_boards(sides, rotate, size, pinned or {}, time_limit, progress))


def uniqueness(
    sides: Sequence[Sides],
    solution: SearchResult,
    *,
    rotate: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Uniqueness:
    """Whether the set has a solution that differs from this one."""
    size = solution.width, solution.height
    seen = set()
    for board in _boards(sides, rotate, size, {}, time_limit, progress):
        if board.status is not Status.SOLVED:
            break
        seen.add(tuple(turned(sides[p], t) for p, t in zip(board.layout, board.turns, strict=True)))
        if len(seen) > (1 if not rotate else 4 if size[0] == size[1] else 2):
            return Uniqueness.SEVERAL
    return Uniqueness.STOPPED if board.status is Status.STOPPED else Uniqueness.ONLY


def _boards(
    sides: Sequence[Sides],
    rotate: bool,
    size: tuple[int, int],
    pinned: Mapping[int, tuple[int, int]],
    time_limit: float | None,
    progress: Progress,
) -> Iterator[SearchResult]:
    (width, height), n = size, len(sides)
    bordered = any(None in piece for piece in sides)
    layout, turns, lying = [HOLE] * n, [0] * n, list(sides)
    used: set[int] = set()
    everything = [(piece, turn) for piece in range(n) for turn in range(4 if rotate else 1)]

    def options(place: int) -> Iterator[bool]:
        y, x = divmod(place, width)
        rim = tuple(bordered and on for on in (y == 0, x == width - 1, y == height - 1, x == 0))
        for piece, turn in [pinned[place]] if place in pinned else everything:
            s = turned(sides[piece], turn)
            if piece in used or (x and s[3] != lying[place - 1][1]):
                continue
            if (not y or s[0] == lying[place - width][2]) and tuple(v is None for v in s) == rim:
                layout[place], turns[place], lying[place] = piece, turn, s
                used.add(piece)
                yield True
                used.remove(piece)
                layout[place] = HOLE

    start, stack, status = time.monotonic(), [options(0)], Status.IMPOSSIBLE
    while stack:
        progress(0)
        if time_limit is not None and time.monotonic() - start > time_limit:
            status = Status.STOPPED
            break
        if not next(stack[-1], False):
            stack.pop()
        elif len(stack) == n:
            yield SearchResult(Status.SOLVED, width, height, tuple(layout), tuple(turns))
        else:
            stack.append(options(len(stack)))
    yield SearchResult(status, width, height, tuple(layout), tuple(turns))
