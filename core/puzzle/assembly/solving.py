"""Puts pieces together: by the classic walk, else by the search, else says why it cannot."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.base.words import counted
from core.puzzle import search
from core.puzzle.assembly.offers import Options, with_offer
from core.puzzle.assembly.walk import walk
from core.puzzle.diagnosis import check_rows, explain, too_ragged
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.findings import Diagnosis, Fault, Finding
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.layout import Layout, Size
from core.puzzle.model.pieces import PieceSet, gather
from core.puzzle.model.pins import layout_of_pins, pins_of
from core.puzzle.model.solution import (
    DEFAULT_TIME_LIMIT,
    OnBest,
    Solution,
    SolveStatus,
    solved_rows,
    unsolved,
)
from core.puzzle.model.wording import name_pieces, name_size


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
    clockwise quarter turns; a "turns" of its own moves to "own turns". A piece with the key
    "pinned at" stays on that place, counted row by row from 1.

    Raises PuzzleError, whose `diagnosis` says why, if the pieces do not make one puzzle.

    >>> left = {"top": False, "right": "a", "bottom": False, "left": False}
    >>> right = {"top": False, "right": False, "bottom": False, "left": "a"}
    >>> assemble_puzzle([right, left]) == [[left, right]]
    True
    """
    gathered, rest = gather(pieces, progress=part_of(progress, 0, 0.1)), part_of(progress, 0.1, 1)
    solution = solve(gathered, rotate=rotate, size=size, time_limit=time_limit, progress=rest)
    return solved_rows(gathered, solution)


def diagnose_puzzle(
    pieces: Iterable[Any],
    *,
    rotate: bool = False,
    size: Size | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress = no_progress,
) -> Diagnosis:
    """Why `assemble_puzzle` would fail on these pieces. It has no findings if they fit.

    >>> left = {"top": False, "right": "a", "bottom": False, "left": False}
    >>> right = {"top": False, "right": False, "bottom": False, "left": "a"}
    >>> [str(finding.kind) for finding in diagnose_puzzle([left, left, right]).findings]
    ['duplicate']
    """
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
    on_best: OnBest | None = None,
    likely_halves: str = "",
) -> Solution:
    """The finished board, or all that fits and why the rest does not.

    Rows that were laid out right are kept. Wrong ones are assembled afresh, with a notice. Where
    other options would help, such as the rule `likely_halves`, the diagnosis offers them.
    """
    size = _checked_options(size, time_limit)
    pins = pins_of(pieces)
    solution, notices = _without_search(pieces, part_of(progress, 0, 0.1))
    if solution and rotate and size not in (None, solution.layout.size):
        solution = None  # it may fit when the whole board is turned
    if solution and any(solution.layout.pieces[place] != piece for place, piece in pins.items()):
        solution = None
    if solution and rotate:
        solution = replace(solution, rotate=True, known_unique=False)
    if solution is None:
        options = Options(rotate, size or _size_of_borderless_rows(pieces), time_limit)
        solution = _search_or_explain(pieces, pins, options, part_of(progress, 0.1, 1), on_best)
        if solution.is_unsolvable:
            solution = with_offer(solution, pieces, options, likely_halves, part_of(progress, 1, 1))
    if solution.outcome is SolveStatus.SOLVED and size and size != (made := solution.layout.size):
        message = f"The pieces make a puzzle of {name_size(made)}, not {name_size(size)}."
        solution = unsolved(solution.layout, Finding(Fault.WRONG_SIZE, message))
    return replace(solution, notices=notices) if notices else solution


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
    walked, notices = _walk(pieces, part_of(progress, 0, 0.5)), []
    solution = Solution(SolveStatus.SOLVED, walked, known_unique=True) if walked else None
    rows = walked.rows if walked and pieces.rows else ()
    if pieces.rows and not too_ragged(pieces) and pieces.rows != rows:
        checked = check_rows(pieces, progress=part_of(progress, 0.5, 1))
        if checked.outcome is SolveStatus.SOLVED:
            solution = checked
        elif pieces.rows == tuple(zip(*rows, strict=True)):
            notices.append("The given rows are really columns, so the pieces were laid afresh.")
        else:
            wrong = counted(checked.diagnosis.total, "fault")
            notices.append(f"The given rows have {wrong}, so the pieces were laid afresh.")
    return solution, tuple(notices)


def _walk(pieces: PieceSet, progress: Progress) -> Layout | None:
    if (joining := pieces.joining) is EQUAL:
        return walk(pieces.columns, progress)
    columns = [list(column) for column in zip(*joining.facing(pieces.sides), strict=True)]
    walked = walk(columns, progress)
    return None if walked is None or any(faults(pieces.sides, walked, joining=joining)) else walked


def _size_of_borderless_rows(pieces: PieceSet) -> Size | None:
    if not pieces.rows or pieces.bordered:
        return None
    width, height = max(map(len, pieces.rows)), len(pieces.rows)
    return (width, height) if width * height == len(pieces) else None


def _search_or_explain(
    pieces: PieceSet,
    pins: dict[int, int],
    options: Options,
    progress: Progress,
    on_best: OnBest | None,
) -> Solution:
    rotate, size, time_limit = options
    census = Census(pieces.sides, progress, pieces.joining)
    if not census.bordered:
        if size and (message := census.wrong_size(size)):
            return unsolved(Layout.empty(len(pieces)), Finding(Fault.WRONG_SIZE, message))
        sizes = [size] if size and not any(census.absent) else []
    elif census.adds_up(rotate) and (rotate or census.repeats() or pins):
        # Borders settle the size; one that disagrees is reported once the board is known.
        sizes = [size] if size in census.sizes(rotate) else census.sizes(rotate)
    else:
        sizes = []
    if not sizes:
        explained = explain(pieces, census, rotate)
        assert explained, "what cannot be searched has counts or IDs that can be pointed at"
        return explained
    # Pins keep the board from being turned, so each way round is a board of its own.
    boards = [layout_of_pins(pins, way) for way in (sizes if pins else sizes[:1])]
    solution = search.fill_board(census, boards, rotate, time_limit, progress, on_best)
    if solution.outcome is not SolveStatus.IMPOSSIBLE:
        return solution
    if not pins:
        return (census.bordered and explain(pieces, census, rotate)) or solution
    (finding,) = solution.diagnosis.findings
    kept = f"That is with {name_pieces(pieces, list(pins.values()))} pinned."
    told = replace(finding, message=f"{finding.message} {kept}")
    return unsolved(solution.layout, told, SolveStatus.IMPOSSIBLE)
