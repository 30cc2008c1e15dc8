"""The way in to the search for sets whose IDs repeat, whose pieces turn, or that have no border."""

import time
from collections.abc import Iterator, Sequence

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.base.words import counted
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import Layout
from core.puzzle.model.sides import Sides
from core.puzzle.model.solution import DEFAULT_TIME_LIMIT, OnBest, Solution, SolveStatus, unsolved
from core.puzzle.search.deadline import Deadline, OutOfTimeError
from core.puzzle.search.kinds import Kinds, group, with_evident_border
from core.puzzle.search.moves import Moves, to_layout, to_moves
from core.puzzle.search.race import explore

_SECONDS_BETWEEN_BOARDS = 0.1


def fill_board(
    census: Census,
    boards: Sequence[Layout],
    rotate: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: OnBest | None = None,
) -> Solution:
    """The first solution, a proof that there is none, or the best board when time runs out.

    The `boards` are tried in turn, within one time limit, and the pieces on them stay where they
    are. `on_best` gets ever fuller boards, a few times a second at most. The share given to
    `progress` is that of the time limit.
    """
    deadline = Deadline(time_limit, progress)
    for pinned in boards:
        if not pinned.suits(census.count, rotate=rotate):
            raise SandsawError("The pieces cannot be pinned in those places or turns.")
        if reason := census.obstacle(pinned.size, rotate):
            solution = _impossible(pinned, reason)
            continue
        try:
            kinds = group(census.written, rotate, deadline.enforce, census.joining)
        except OutOfTimeError:
            return _stopped(Layout.empty(census.count), deadline)
        solution = _first_answer(census.written, kinds, pinned, deadline, on_best)
        if solution.outcome is not SolveStatus.IMPOSSIBLE:
            break
    return solution


def attempts(
    sides: Sequence[Sides], kinds: Kinds, pinned: Layout, deadline: Deadline, *, races: bool = True
) -> Iterator[tuple[Moves, Layout | None]]:
    """The moves of `explore`, with their board if it is a solution. Raises `OutOfTimeError`."""
    deadline.report()
    pins, framed = to_moves(pinned, kinds), with_evident_border(kinds, pinned.size)
    for moves in explore(framed, pinned.size, pins, deadline.enforce, races=races):
        deadline.report()
        yield moves, _solved_board(moves, sides, kinds, pinned, deadline)
        if deadline.is_up():
            raise OutOfTimeError


def _first_answer(
    sides: Sequence[Sides], kinds: Kinds, pinned: Layout, deadline: Deadline, on_best: OnBest | None
) -> Solution:
    best = Moves.of({})
    shown, show_at = 0, time.monotonic() + _SECONDS_BETWEEN_BOARDS
    try:
        for moves, board in attempts(sides, kinds, pinned, deadline):
            if board:
                return Solution(SolveStatus.SOLVED, board, rotate=kinds.rotate)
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


def _impossible(best: Layout, reason: str) -> Solution:
    message = f"The puzzle is impossible. {reason} {_name_best(best) if best.placed else ''}"
    return unsolved(
        best, Finding(Fault.NO_SOLUTION, " ".join(message.split())), SolveStatus.IMPOSSIBLE
    )


def _stopped(best: Layout, deadline: Deadline) -> Solution:
    message = f"The search ran out of time after {deadline.limit:g} s; there may be a solution."
    finding = Finding(Fault.OUT_OF_TIME, f"{message} {_name_best(best)}")
    return unsolved(best, finding, SolveStatus.STOPPED)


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
