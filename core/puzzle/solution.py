"""What came of trying to put a set of pieces together."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from core.puzzle.diagnosis.findings import Diagnosis
from core.puzzle.errors import PuzzleError
from core.puzzle.pieces import PieceSet, with_sides, written_sides
from core.puzzle.search.results import HOLE
from core.puzzle.search.sides import turned


class Outcome(StrEnum):
    """FAULTY sets have faults that can be pointed at; IMPOSSIBLE ones just have no solution."""

    SOLVED = "solved"
    FAULTY = "faulty"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


@dataclass(frozen=True, repr=False)
class Solution:
    """A board with everything that fits. It is the finished puzzle only if `outcome` is SOLVED.

    `layout` gives each place, row by row, its piece index or HOLE. `turns` gives each place its
    clockwise quarter turns, and is None if pieces were not turned. `marks` holds every side that
    does not fit where it lies, as (piece, side number as it lies), however many findings are
    listed. `known_unique` spares the search for another solution.
    """

    outcome: Outcome
    width: int = 0
    height: int = 0
    layout: tuple[int, ...] = ()
    turns: tuple[int, ...] | None = None
    leftovers: tuple[int, ...] = ()
    marks: frozenset[tuple[int, int]] = frozenset()
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    notices: tuple[str, ...] = ()
    known_unique: bool = False


def leftovers_of(layout: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The pieces, of `count` in all, that a layout does not hold."""
    placed = set(layout) - {HOLE}
    return tuple(piece for piece in range(count) if piece not in placed)


def solved_rows(pieces: PieceSet, solution: Solution) -> list[list[Any]]:
    """The rows of the very same pieces, or of new mappings with "turns" if they may be turned.

    Raises PuzzleError if the puzzle is not solved.
    """
    if solution.outcome is not Outcome.SOLVED:
        raise PuzzleError(solution.diagnosis)
    laid = list(map(pieces.pieces.__getitem__, solution.layout))
    if solution.turns is not None:
        laid = list(map(_as_it_lies, laid, solution.turns))
    return [laid[start : start + solution.width] for start in range(0, len(laid), solution.width)]


def _as_it_lies(piece: Any, turns: int) -> dict[Any, Any]:
    top, right, bottom, left = written_sides(piece)
    sides = turned((top, right, bottom, left), turns)
    return with_sides(piece, dict(enumerate(sides))) | {"turns": turns}
