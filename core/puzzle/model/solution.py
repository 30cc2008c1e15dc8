"""What came of trying to put a set of pieces together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any

from core.base.errors import SandsawError
from core.puzzle.model.findings import Diagnosis, Finding
from core.puzzle.model.layout import Layout
from core.puzzle.model.pieces import PieceSet, free_key, with_sides, written_sides
from core.text.notes import Notes

DEFAULT_TIME_LIMIT = 60.0

OnBest = Callable[[Layout], None]
"""Takes ever fuller boards from a search."""


class SolveStatus(StrEnum):
    """FAULTY sets have faults that can be pointed at; IMPOSSIBLE ones just have no solution."""

    SOLVED = "solved"
    FAULTY = "faulty"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


class Uniqueness(Enum):
    """Whether a solved puzzle has another solution. Each value says so to the user."""

    ONLY = "This is the only solution."
    SEVERAL = "This is one of several solutions."
    STOPPED = "The search for another solution ran out of time."


@dataclass(frozen=True, repr=False)
class Solution:
    """A board with everything that fits. It is the finished puzzle only if `outcome` is SOLVED.

    `rotate` says that pieces were free to turn. `marks` holds every side that does not fit where
    it lies, as (piece, side number as it lies), however many findings are listed. `known_unique`
    spares the search for another solution.
    """

    outcome: SolveStatus
    layout: Layout
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    rotate: bool = False
    marks: frozenset[tuple[int, int]] = frozenset()
    notices: tuple[str, ...] = ()
    known_unique: bool = False

    @property
    def is_unsolvable(self) -> bool:
        """Whether the set is known not to fit, which a stopped search does not tell."""
        return self.outcome in (SolveStatus.FAULTY, SolveStatus.IMPOSSIBLE)


class PuzzleError(SandsawError):
    """The pieces do not make one puzzle, or the search ran out of time. `diagnosis` says why.

    >>> left = {"top": False, "right": "a", "bottom": False, "left": False}
    >>> try:
    ...     assemble_puzzle([left])
    ... except PuzzleError as error:
    ...     print(bool(error.diagnosis.findings))
    True
    """

    def __init__(self, diagnosis: Diagnosis) -> None:
        super().__init__(diagnosis)
        self.diagnosis = diagnosis


def unsolved(
    layout: Layout, finding: Finding, outcome: SolveStatus = SolveStatus.FAULTY
) -> Solution:
    return Solution(outcome, layout, Diagnosis((finding,), 1))


def solved_rows(
    pieces: PieceSet, solution: Solution, notes: Notes | None = None
) -> list[list[Any]]:
    """The rows of the very same pieces, or of new mappings with "turns" if they may be turned.

    Raises PuzzleError if the puzzle is not solved.
    """
    if solution.outcome is not SolveStatus.SOLVED:
        raise PuzzleError(solution.diagnosis)
    layout, laid = solution.layout, list(pieces.pieces)
    if solution.rotate:
        laid = list(map(_as_it_lies, laid, layout.turns))
        if own := free_key("turns", laid, layout.turns):
            told = f'"turns" holds the quarter turns, so the pieces’ own is under "{own}".'
            (notes or Notes()).add(told)
        for piece, turns in zip(laid, layout.turns, strict=True):
            piece["turns"] = turns
    return [list(map(laid.__getitem__, row)) for row in layout.rows]


def _as_it_lies(piece: Any, turns: int) -> dict[Any, Any]:
    written = enumerate(written_sides(piece))
    return with_sides(piece, {(side + turns) % 4: value for side, value in written})
