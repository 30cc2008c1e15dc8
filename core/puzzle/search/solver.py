"""The way in to the search for sets whose IDs repeat, whose pieces turn, or that have no border."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.puzzle.checker import faults
from core.puzzle.search.boards import Board, Pinned, looks_alike, to_board, to_result
from core.puzzle.search.clock import Clock, OutOfTimeError
from core.puzzle.search.counting import Size, obstacle, size_from_borders, with_evident_border
from core.puzzle.search.kinds import Kinds, group
from core.puzzle.search.portfolio import explore
from core.puzzle.search.results import SearchResult, Status, Uniqueness
from core.puzzle.search.sides import Sides

OnBest = Callable[[SearchResult], None]

DEFAULT_TIME_LIMIT = 60.0

_SECONDS_BETWEEN_BOARDS = 0.1


def search(
    sides: Sequence[Sides],
    *,
    rotate: bool = False,
    size: Size | None = None,
    pinned: Pinned | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: OnBest | None = None,
) -> SearchResult:
    """The first solution, a proof that there is none, or the best board when time runs out.

    `size` is (width, height); a set with a border needs none, unless it has pins. `pinned` maps
    places to the (piece, turns) that must stay there. `on_best` gets ever fuller boards, a few
    times a second at most. The share given to `progress` is that of the time limit.
    """
    pinned = pinned or {}
    _check_request(len(sides), rotate, size, pinned)
    clock = Clock(time_limit, progress)
    try:
        kinds = group(sides, rotate, clock.enforce)
    except OutOfTimeError:
        return SearchResult(Status.STOPPED, 0, 0, (), ())
    size = size or _inferred_size(kinds)
    if size is None or size[0] * size[1] != len(sides):
        return SearchResult(Status.IMPOSSIBLE, 0, 0, (), (), _misfit(len(sides), size))
    if reason := obstacle(kinds, size, clock.report):
        return _impossible(to_result(Board.of({}), kinds, size, pinned), reason)
    result = _first_answer(kinds, size, pinned, clock, on_best)
    if result.status is Status.SOLVED:
        _verify(result, sides, rotate, clock)
    return result


def uniqueness(
    sides: Sequence[Sides],
    solution: SearchResult,
    *,
    rotate: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Uniqueness:
    """Whether another solution exists, not counting identical pieces swapped or a turned board."""
    clock = Clock(time_limit, progress)
    size = solution.width, solution.height
    try:
        kinds = group(sides, rotate, clock.enforce)
        for board in _boards(kinds, size, {}, clock):
            if len(board.places) == len(sides):
                other = to_result(board, kinds, size, {})
                clock.report()
                if not looks_alike(solution, other, kinds):
                    _verify(other, sides, rotate, clock)
                    return Uniqueness.SEVERAL
    except OutOfTimeError:
        return Uniqueness.STOPPED
    return Uniqueness.ONLY


def _first_answer(
    kinds: Kinds, size: Size, pinned: Pinned, clock: Clock, on_best: OnBest | None
) -> SearchResult:
    best = Board.of({})
    shown, show_at = 0, time.monotonic() + _SECONDS_BETWEEN_BOARDS
    try:
        for board in _boards(kinds, size, pinned, clock):
            if len(board.places) == len(kinds.piece_kinds):
                return replace(to_result(board, kinds, size, pinned), status=Status.SOLVED)
            if len(board.places) > len(best.places):
                best = board.copy()
            if on_best and len(best.places) > shown and (start := time.monotonic()) >= show_at:
                on_best(to_result(best, kinds, size, pinned))
                # A huge board takes long to hand over, so it is shown less often.
                pause = max(_SECONDS_BETWEEN_BOARDS, 10 * (time.monotonic() - start))
                shown, show_at = len(best.places), start + pause
    except OutOfTimeError:
        return to_result(best, kinds, size, pinned)
    return _impossible(
        to_result(best, kinds, size, pinned), "Every way to lay the pieces was ruled out."
    )


def _boards(kinds: Kinds, size: Size, pinned: Pinned, clock: Clock) -> Iterator[Board]:
    """The boards of `explore`, until they end or `OutOfTimeError` is raised."""
    clock.report()
    pins = to_board(pinned, kinds)
    for board in explore(with_evident_border(kinds, size), size, pins, clock.enforce):
        clock.report()
        yield board
        if clock.is_up():
            raise OutOfTimeError


def _impossible(best: SearchResult, reason: str) -> SearchResult:
    return replace(best, status=Status.IMPOSSIBLE, reason=reason)


def _check_request(count: int, rotate: bool, size: Size | None, pinned: Pinned) -> None:
    if size is not None and min(size) < 1:
        raise SandsawError(f"A board needs a column and a row, so {size[0]}×{size[1]} is no size.")
    if pinned and size is None:
        raise SandsawError("Pieces can be pinned only on a board whose size is given.")
    if len({piece for piece, _ in pinned.values()}) < len(pinned):
        raise SandsawError("A piece is pinned to two places.")
    for place, (piece, turns) in pinned.items():
        if not (0 <= place < count and 0 <= piece < count and 0 <= turns <= 3 * rotate):
            raise SandsawError(f"Piece {piece + 1} cannot be pinned in that place or turn.")


def _inferred_size(kinds: Kinds) -> Size | None:
    if len(kinds.sides) == 0:
        return None
    if not kinds.bordered:
        raise SandsawError("These pieces have no border, so the size of the board must be given.")
    return size_from_borders(kinds)


def _misfit(count: int, size: Size | None) -> str:
    if count == 0:
        return "There are no pieces."
    if size is None:
        return f"No rectangle has both this many pieces ({count:,}) and this many border sides."
    width, height = size
    return f"A {width}×{height} board has room for {width * height:,}, but the set has {count:,}."


def _verify(result: SearchResult, sides: Sequence[Sides], rotate: bool, clock: Clock) -> None:
    board = result.width, result.height, result.layout, result.turns
    for fault in faults(sides, *board, rotate=rotate, progress=clock.report):
        raise AssertionError(f"The search gave a wrong board. {fault}")
