"""Checks rows that someone laid out, as they stand."""

from core.base.errors import SandsawError
from core.base.progress import Progress, Tracker, no_progress
from core.puzzle.diagnosis.framing import FramedLayout, mostly_holes
from core.puzzle.diagnosis.holes import missing_pieces, patches
from core.puzzle.diagnosis.report import Case, Report
from core.puzzle.diagnosis.seams import report_flaws
from core.puzzle.model.findings import Fault
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT
from core.puzzle.model.solution import Solution, SolveStatus


def check_rows(pieces: PieceSet, *, progress: Progress = no_progress) -> Solution:
    """The rows as a board, with each wrong seam marked. Short rows end in holes."""
    if not pieces.rows:
        raise SandsawError("These pieces are one list, not rows that could be checked.")
    if too_ragged(pieces):
        raise SandsawError("The rows differ too much in length to be laid on a board.")
    width, height = max(map(len, pieces.rows)), len(pieces.rows)
    laid = tuple(piece for row in pieces.rows for piece in (*row, *[HOLE] * (width - len(row))))
    case = Case(pieces, Tracker(progress, len(laid)))
    layout, report = Layout(width, height, laid, case.turns), Report(case)
    board = FramedLayout(case, layout)
    flaws = board.flaws()
    if not pieces.bordered:
        flaws = (ends for ends in flaws if ends[0].other is not None or ends[0].value is ABSENT)
    report_flaws(report, flaws, Fault.WRONG_SEAM)
    for patch in patches(layout, case.track):
        report.add(missing_pieces, board, patch, [])
    return report.solution(layout, SolveStatus.FAULTY if report.total else SolveStatus.SOLVED)


def too_ragged(pieces: PieceSet) -> bool:
    rows = pieces.rows or [()]
    return mostly_holes(max(map(len, rows)) * len(rows), len(pieces))
