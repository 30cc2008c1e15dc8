"""Counts solutions. Identical pieces swapped, or the whole board turned, make no new one."""

from contextlib import suppress
from dataclasses import dataclass, field

from core.base.progress import Progress, no_progress
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.pins import layout_of_pins, pins_of
from core.puzzle.model.solution import DEFAULT_TIME_LIMIT, Solution, Uniqueness
from core.puzzle.search.deadline import Deadline, OutOfTimeError
from core.puzzle.search.kinds import group
from core.puzzle.search.moves import fingerprint
from core.puzzle.search.solver import attempts

_MOST_KEPT_PIECES = 1_000_000  # over all the boards that are kept to be shown
_MOST_KEPT = 1000
_FEW = 32  # solutions; past them, one search that never repeats itself is quicker than a race


@dataclass
class SolutionCount:
    """`boards` are the first solutions. If the count is not `complete`, there may be more."""

    total: int = 1
    complete: bool = False
    boards: list[Layout] = field(default_factory=list)

    def in_words(self, style: str = "") -> str:
        """`style` is the format of the number, such as "," for thousands."""
        return f"{'' if self.complete else 'at least '}{self.total:{style}}"

    @property
    def uniqueness(self) -> Uniqueness:
        if self.total > 1:
            return Uniqueness.SEVERAL
        return Uniqueness.ONLY if self.complete else Uniqueness.STOPPED


def count_solutions(
    pieces: PieceSet,
    solution: Solution,
    *,
    rotate: bool = False,
    most: float = float("inf"),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> SolutionCount:
    """From one solution, to the end of the search, of the time, or of `most` solutions."""
    count = SolutionCount(complete=solution.known_unique, boards=[solution.layout])
    if count.complete:
        return count
    deadline = Deadline(time_limit, progress)
    pinned = layout_of_pins(pins_of(pieces), solution.layout.size)
    room = min(_MOST_KEPT, _MOST_KEPT_PIECES // len(pieces))
    with suppress(OutOfTimeError):
        kinds = group(pieces.sides, rotate, deadline.enforce, pieces.joining)
        seen = {fingerprint(solution.layout, kinds)}
        for races, until in ((True, min(most, _FEW)), (False, most)):
            for _, board in attempts(pieces.sides, kinds, pinned, deadline, races=races):
                if board and (mark := fingerprint(board, kinds)) not in seen:
                    seen.add(mark)
                    count.total += 1
                    count.boards += [board] * (len(count.boards) < room)
                if count.total >= until:
                    break
            else:
                count.complete = True
            if count.complete or count.total >= most:
                break
    return count


def uniqueness_of(
    pieces: PieceSet,
    solution: Solution,
    *,
    rotate: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Uniqueness:
    return count_solutions(
        pieces, solution, rotate=rotate, most=2, time_limit=time_limit, progress=progress
    ).uniqueness
