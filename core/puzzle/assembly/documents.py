"""The board to show for a document, which the command and the window both ask for here."""

from core.base.progress import Progress, no_progress
from core.puzzle.assembly.rows import check_rows
from core.puzzle.assembly.solving import solve
from core.puzzle.formats.document import Document
from core.puzzle.model.solution import Solution
from core.puzzle.search.solver import OnBest


def solve_document(
    document: Document,
    *,
    check: bool = False,
    progress: Progress = no_progress,
    on_best: OnBest | None = None,
) -> Solution:
    """With `check`, its rows as they stand; else the board that it was cut from; else `solve`."""
    if check:
        return check_rows(document.pieces, progress=progress)
    return document.known_solution or solve(
        document.pieces,
        rotate=document.rotate,
        size=document.size,
        time_limit=document.time_limit,
        progress=progress,
        on_best=on_best,
    )
