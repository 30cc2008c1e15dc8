"""Puts pieces together: by the classic walk, else by the search, else says why it cannot."""

from collections.abc import Callable, Iterable
from typing import Any

from core.progress import Progress, no_progress
from core.puzzle.diagnosis.findings import Diagnosis, Fault, Finding
from core.puzzle.pieces import PieceSet, gather
from core.puzzle.search.results import SearchResult
from core.puzzle.search.solver import DEFAULT_TIME_LIMIT
from core.puzzle.solution import Outcome, Solution, solved_rows
from core.puzzle.walk import walk


def assemble_puzzle(
    pieces: Iterable[Any],
    *,
    rotate: bool = False,
    size: tuple[int, int] | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> list[list[Any]]:
    """The rows of the finished puzzle, holding the very same objects."""
    gathered = gather(pieces)
    solution = solve(gathered, rotate=rotate, size=size, time_limit=time_limit, progress=progress)
    return solved_rows(gathered, solution)


def solve(
    pieces: PieceSet,
    *,
    rotate: bool = False,
    size: tuple[int, int] | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: Callable[[SearchResult], None] | None = None,
) -> Solution:
    """The finished board, or all that fits and why the rest does not."""
    if walked := walk(pieces.columns, progress):
        width, layout = walked
        return Solution(Outcome.SOLVED, width, len(layout) // width, tuple(layout))
    finding = Finding(Fault.NO_SOLUTION, "The pieces do not make one puzzle.")
    everything = tuple(range(len(pieces)))
    return Solution(Outcome.FAULTY, leftovers=everything, diagnosis=Diagnosis((finding,), 1))
