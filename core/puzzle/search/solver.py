"""The way in to the search for sets whose IDs repeat, whose pieces turn, or that have no border."""

import time
from collections.abc import Iterator, Sequence

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import counted
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import Layout, Size
from core.puzzle.model.sides import Sides
from core.puzzle.model.solution import DEFAULT_TIME_LIMIT, OnBest, Outcome, Solution, unsolved
from core.puzzle.model.wording import name_size
from core.puzzle.search.deadline import Deadline, OutOfTimeError
from core.puzzle.search.kinds import Kinds, group, with_evident_border
from core.puzzle.search.moves import Moves, to_layout, to_moves
from core.puzzle.search.race import explore

_SECONDS_BETWEEN_BOARDS = 0.1


def search(
    census: Census,
    *,
    rotate: bool = False,
    size: Size | None = None,
    pinned: Layout | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: OnBest | None = None,
) -> Solution:
    """The first solution, a proof that there is none, or the best board when time runs out.

    The pieces of `pinned` stay where they are, on a board of its size. Without that, a set with no
    border needs a `size`. `on_best` gets ever fuller boards, a few times a second at most. The
    share given to `progress` is that of the time limit.
    """
    deadline, no_board = Deadline(time_limit, progress), Layout.empty(census.count)
    size = _checked_size(census, rotate, size, pinned)
    if size is None or census.wrong_size(size, rotate):
        return _impossible(no_board, census.wrong_size(size, rotate))
    pinned = pinned or Layout.empty(census.count, *size)
    if reason := census.obstacle(size, rotate):
        return _impossible(pinned, reason)
    try:
        kinds = group(census.written, rotate, deadline.enforce, census.joining)
    except OutOfTimeError:
        return _stopped(no_board, deadline)
    return _first_answer(census.written, kinds, pinned, deadline, on_best)


def solutions(
    sides: Sequence[Sides], kinds: Kinds, pinned: Layout, deadline: Deadline, *, races: bool
) -> Iterator[Layout]:
    """Every solution at least once, checked, until they end or `OutOfTimeError` is raised."""
    for moves in _explore_in_time(kinds, pinned, deadline, races=races):
        if board := _solved_board(moves, sides, kinds, pinned, deadline):
            yield board


def _first_answer(
    sides: Sequence[Sides], kinds: Kinds, pinned: Layout, deadline: Deadline, on_best: OnBest | None
) -> Solution:
    best = Moves.of({})
    shown, show_at = 0, time.monotonic() + _SECONDS_BETWEEN_BOARDS
    try:
        for moves in _explore_in_time(kinds, pinned, deadline):
            if board := _solved_board(moves, sides, kinds, pinned, deadline):
                return Solution(Outcome.SOLVED, board, rotate=kinds.rotate)
            if len(pinned) > len(moves.places) > len(best.places):
                best = moves.copy()
            if on_best and len(best.places) > shown and (start := time.monotonic()) >= show_at:
                on_best(to_layout(best, kinds, pinned))
                # A huge board takes long to hand over, so it is shown less often.
                pause = max(_SECONDS_BETWEEN_BOARDS, 10 * (time.monotonic() - start))
                shown, show_at = len(best.places), start + pause
    except OutOfTimeError:
        return _stopped(to_layout(best, kinds, pinned), deadline)
    return _impossible(to_layout(best, kinds, pinned), "Every way to lay the pieces was ruled out.")


def _explore_in_time(
    kinds: Kinds, pinned: Layout, deadline: Deadline, *, races: bool = True
) -> Iterator[Moves]:
    """The boards of `explore`, until they end or `OutOfTimeError` is raised."""
    deadline.report()
    pins, size = to_moves(pinned, kinds), pinned.size
    for moves in explore(
        with_evident_border(kinds, size), size, pins, deadline.enforce, races=races
    ):
        deadline.report()
        yield moves
        if deadline.is_up():
            raise OutOfTimeError


def _checked_size(
    census: Census, rotate: bool, size: Size | None, pinned: Layout | None
) -> Size | None:
    """The size that is given, or else the one that the borders allow, if any."""
    if pinned and not pinned.suits(census.count, rotate=rotate):
        raise SandsawError("The pieces cannot be pinned in those places or turns.")
    if (size := pinned.size if pinned else size) is None:
        if not census.bordered:
            raise SandsawError("With no border, the size of the board must be given.")
        return next(iter(census.sizes(rotate)), None)
    if min(size) < 1:
        raise SandsawError(f"A board needs a column and a row, so {name_size(size)} is no size.")
    return size


def _impossible(best: Layout, reason: str) -> Solution:
    message = f"The puzzle is impossible. {reason} {_name_best(best) if best.placed else ''}"
    return unsolved(best, Finding(Fault.NO_SOLUTION, " ".join(message.split())), Outcome.IMPOSSIBLE)


def _stopped(best: Layout, deadline: Deadline) -> Solution:
    message = f"The search ran out of time after {deadline.limit:g} s; there may be a solution."
    finding = Finding(Fault.OUT_OF_TIME, f"{message} {_name_best(best)}")
    return unsolved(best, finding, Outcome.STOPPED)


def _name_best(best: Layout) -> str:
    return f"The best board holds {best.placed:,} of {counted(len(best.turns), 'piece')}."


def _solved_board(
    moves: Moves, sides: Sequence[Sides], kinds: Kinds, pinned: Layout, deadline: Deadline
) -> Layout | None:
    """The board, if it is full and the checker passes it. Only pairs can fail there by right."""
    if len(moves.places) < len(pinned):
        return None
    layout, joining = to_layout(moves, kinds, pinned), kinds.joining
    deadline.report()
    for fault in faults(
        sides, layout, rotate=kinds.rotate, joining=joining, progress=deadline.report
    ):
        if joining.partners is None:
            raise AssertionError(f"The search gave a wrong board. {fault}")
        return None
    return layout
