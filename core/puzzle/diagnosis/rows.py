"""Checks rows that someone laid out, as they stand."""

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.puzzle.diagnosis.board import Board
from core.puzzle.diagnosis.findings import Fault
from core.puzzle.diagnosis.habits import Habits
from core.puzzle.diagnosis.holes import missing_pieces, patches
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.seams import report_flaws
from core.puzzle.pieces import ABSENT, PieceSet
from core.puzzle.search.results import HOLE
from core.puzzle.solution import Outcome, Solution


def check_rows(pieces: PieceSet, *, progress: Progress = no_progress) -> Solution:
    """The rows as a board, with each wrong seam marked. Short rows end in holes."""
    if not pieces.rows:
        raise SandsawError("These pieces are one list, not rows that could be checked.")
    if too_ragged(pieces):
        raise SandsawError("The rows differ too much in length to be laid on a board.")
    width, height = max(map(len, pieces.rows)), len(pieces.rows)
    layout = [piece for row in pieces.rows for piece in (*row, *[HOLE] * (width - len(row)))]
    board, pace, report = Board(width, height, layout), Pace(progress, len(layout)), Report(pieces)
    flaws = board.flaws(pieces.sides, pace)
    if not any(None in column for column in pieces.columns):
        # The rim of a set that has no border may show anything.
        flaws = (f for f in flaws if f.other is not None or report.value(f.piece, f.side) is ABSENT)
    report_flaws(report, flaws, Habits(pieces.columns), Fault.WRONG_SEAM)
    for patch in patches(board, pace):
        report.add(missing_pieces, board, patch, pieces.sides)
    return Solution(
        Outcome.FAULTY if report.total else Outcome.SOLVED,
        width,
        height,
        tuple(layout),
        marks=frozenset(report.marks),
        diagnosis=report.diagnosis(),
    )


def too_ragged(pieces: PieceSet) -> bool:
    """Whether a board for the rows would be nearly all holes."""
    rows = pieces.rows or [()]
    return max(map(len, rows)) * len(rows) > 8 * len(pieces) + 10_000
