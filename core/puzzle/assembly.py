"""Puts pieces together: by the classic walk, else by the search, else says why it cannot."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.base.words import counted
from core.puzzle.diagnosis.counts import Census
from core.puzzle.diagnosis.findings import Diagnosis, Fault, Finding
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.diagnosis.rows import check_rows, too_ragged
from core.puzzle.diagnosis.verdict import explain, unplaced
from core.puzzle.pieces import PieceSet, gather
from core.puzzle.search.results import SearchResult, Status, Uniqueness
from core.puzzle.search.solver import DEFAULT_TIME_LIMIT, search, uniqueness
from core.puzzle.solution import Outcome, Solution, leftovers_of, solved_rows
from core.puzzle.walk import walk

Size = tuple[int, int]

_STEPS_PER_PIECE = 10


def assemble_puzzle(
    pieces: Iterable[Any],
    *,
    rotate: bool = False,
    size: Size | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> list[list[Any]]:
    """The rows of the finished puzzle, holding the very same objects, unchanged.

    A piece is a mapping or an object with `top`, `right`, `bottom` and `left`; each is an ID, or
    False or None on the border. A set that uses each ID for one seam takes linear time. Any other
    is searched for at most `time_limit` seconds. A set with no border needs `size`, as (columns,
    rows). With `rotate`, the rows hold new mappings: each piece as it lies, plus "turns", its
    clockwise quarter turns.

    Raises PuzzleError, whose `diagnosis` says why, if the pieces do not make one puzzle.
    """
    gathered = gather(pieces, progress=part_of(progress, 0, 0.1))
    solution = solve(
        gathered,
        rotate=rotate,
        size=size,
        time_limit=time_limit,
        progress=part_of(progress, 0.1, 1),
    )
    return solved_rows(gathered, solution)


def diagnose_puzzle(
    pieces: Iterable[Any],
    *,
    rotate: bool = False,
    size: Size | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Diagnosis:
    """Why `assemble_puzzle` would fail on these pieces. It has no findings if they fit."""
    gathered = gather(pieces)
    solution = solve(gathered, rotate=rotate, size=size, time_limit=time_limit, progress=progress)
    return solution.diagnosis


def solve(
    pieces: PieceSet,
    *,
    rotate: bool = False,
    size: Size | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
    on_best: Callable[[SearchResult], None] | None = None,
) -> Solution:
    """The finished board, or all that fits and why the rest does not.

    Rows that were laid out right are kept. Wrong ones are assembled afresh, with a notice.
    """
    size = _checked_options(size, time_limit)
    solution, notices = _without_search(pieces, part_of(progress, 0, 0.1))
    if solution and rotate and size not in (None, (solution.width, solution.height)):
        solution = None  # it may fit when the whole board is turned
    if solution and rotate:
        solution = replace(solution, turns=(0,) * len(pieces), known_unique=False)
    if solution is None:
        size = size or _size_of_borderless_rows(pieces)
        rest = part_of(progress, 0.1, 1)
        solution = _search_or_explain(pieces, rotate, size, time_limit, rest, on_best)
    if solution.outcome is Outcome.SOLVED and size not in (None, (solution.width, solution.height)):
        made = f"{solution.width}×{solution.height}"
        finding = Finding(
            Fault.WRONG_SIZE, f"The pieces make a puzzle of {made}, not {_name(size)}."
        )
        solution = replace(solution, outcome=Outcome.FAULTY, diagnosis=Diagnosis((finding,), 1))
    return replace(solution, notices=notices) if notices else solution


def uniqueness_of(
    pieces: PieceSet,
    solution: Solution,
    *,
    rotate: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Uniqueness:
    """Whether a solved puzzle has another solution."""
    if solution.known_unique:
        return Uniqueness.ONLY
    turns = solution.turns or (0,) * len(pieces)
    found = SearchResult(Status.SOLVED, solution.width, solution.height, solution.layout, turns)
    return uniqueness(pieces.sides, found, rotate=rotate, time_limit=time_limit, progress=progress)


def _checked_options(size: Any, time_limit: object) -> Size | None:
    if time_limit is not None and not (isinstance(time_limit, Real) and float(time_limit) >= 0):
        raise SandsawError("The time limit must be a number of seconds, and not negative.")
    if size is None:
        return None
    numbers = list(size) if isinstance(size, Iterable) else []
    if len(numbers) != 2 or not all(isinstance(n, Integral) and int(n) > 0 for n in numbers):
        raise SandsawError("The size must be two whole numbers from 1: columns and rows.")
    return int(numbers[0]), int(numbers[1])


def _without_search(
    pieces: PieceSet, progress: Progress
) -> tuple[Solution | None, tuple[str, ...]]:
    """The board that the walk finds or that the file lays out, and a notice on wrong rows."""
    solution, notices = None, []
    if walked := walk(pieces.columns, part_of(progress, 0, 0.5)):
        width, layout = walked
        height = len(layout) // width
        solution = Solution(Outcome.SOLVED, width, height, tuple(layout), known_unique=True)
    if pieces.rows and not too_ragged(pieces) and pieces.rows != _rows_of(solution):
        checked = check_rows(pieces, progress=part_of(progress, 0.5, 1))
        if checked.outcome is Outcome.SOLVED:
            solution = checked
        elif pieces.rows == tuple(zip(*_rows_of(solution), strict=True)):
            notices.append("The file's rows are really columns, so the pieces were laid afresh.")
        else:
            faults = counted(checked.diagnosis.total, "fault")
            notices.append(f"The file's own rows have {faults}, so the pieces were laid afresh.")
    return solution, tuple(notices)


def _rows_of(solution: Solution | None) -> tuple[tuple[int, ...], ...]:
    if solution is None:
        return ()
    starts = range(0, len(solution.layout), solution.width)
    return tuple(solution.layout[at : at + solution.width] for at in starts)


def _size_of_borderless_rows(pieces: PieceSet) -> Size | None:
    if not pieces.rows or any(None in column for column in pieces.columns):
        return None
    width, height = max(map(len, pieces.rows)), len(pieces.rows)
    return (width, height) if width * height == len(pieces) else None


def _search_or_explain(
    pieces: PieceSet,
    rotate: bool,
    size: Size | None,
    time_limit: float | None,
    progress: Progress,
    on_best: Callable[[SearchResult], None] | None,
) -> Solution:
    pace = Pace(progress, _STEPS_PER_PIECE * len(pieces))
    census = Census(pieces, pace)
    bordered = any(census.borders)
    if bordered:
        # Borders settle the size; one that disagrees is reported once the board is known.
        size = size if size in census.sizes(rotate) else None
        searchable = census.adds_up(rotate) and (rotate or census.repeats())
    else:
        searchable = size is not None and not any(census.absent)
    if size and size[0] * size[1] != len(pieces):
        message = (
            f"A board of {_name(size)} has {counted(size[0] * size[1], 'place')}, "
            f"but the set has {counted(len(pieces), 'piece')}."
        )
        return unplaced(pieces, Outcome.FAULTY, Finding(Fault.WRONG_SIZE, message))
    if not searchable:
        explained = explain(census, rotate, pace)
        assert explained, "what cannot be searched has counts or IDs that can be pointed at"
        return explained
    result = search(
        pieces.sides,
        rotate=rotate,
        size=size,
        time_limit=time_limit,
        progress=progress,
        on_best=on_best,
    )
    if (
        result.status is Status.IMPOSSIBLE
        and bordered
        and (explained := explain(census, rotate, pace))
    ):
        return explained
    return _from_search(result, len(pieces), rotate, time_limit)


def _from_search(result: SearchResult, count: int, rotate: bool, limit: float | None) -> Solution:
    turns = result.turns if rotate else None
    solution = Solution(Outcome.SOLVED, result.width, result.height, result.layout, turns)
    if result.status is Status.SOLVED:
        return solution
    best = f"The best board holds {result.placed:,} of {counted(count, 'piece')}."
    if result.status is Status.STOPPED:
        outcome, kind = Outcome.STOPPED, Fault.OUT_OF_TIME
        message = (
            f"The search ran out of time after {limit or 0:g} s; there may be a solution. {best}"
        )
    else:
        outcome, kind = Outcome.IMPOSSIBLE, Fault.NO_SOLUTION
        message = f"The puzzle is impossible. {result.reason} {best if result.placed else ''}"
    return replace(
        solution,
        outcome=outcome,
        leftovers=leftovers_of(result.layout, count),
        diagnosis=Diagnosis((Finding(kind, " ".join(message.split())),), 1),
    )


def _name(size: Size | None) -> str:
    return "×".join(map(str, size or ()))
