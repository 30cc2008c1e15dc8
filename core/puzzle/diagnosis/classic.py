"""The diagnosis of a set that is meant to use each ID for one seam.

The pieces are laid out as well as they can be, and the findings are read off that board. So one
fault gives one finding, whatever it would have done to a walk from the corner.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.puzzle.diagnosis import extras
from core.puzzle.diagnosis.fitting import fit
from core.puzzle.diagnosis.fragments import Fragment, find_fragments
from core.puzzle.diagnosis.framing import FramedLayout, frame
from core.puzzle.diagnosis.holes import missing_pieces, patches
from core.puzzle.diagnosis.parts import is_part, part
from core.puzzle.diagnosis.report import Case, Report
from core.puzzle.diagnosis.seams import absent_sides, report_flaws
from core.puzzle.diagnosis.untangling import whole_puzzles
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import ABSENT, LEFT, TOP, Sides
from core.puzzle.model.solution import Solution
from core.puzzle.model.wording import name_size


def diagnose(case: Case) -> Solution:
    """All that fits, and what is wrong."""
    everything = range(len(case.sides))
    twins = _find_twins(case, everything)
    fragments = find_fragments(case, [piece for piece in everything if piece not in twins])
    solution = _explain(case, fragments, twins)
    del fragments  # as large as the set
    # Puzzles that share IDs tear each other apart, so try taking whole ones out first.
    if _may_be_tangled(case, solution) and (wholes := whole_puzzles(case)):
        used = {piece for whole in wholes for piece in whole.cells.values()}
        rest = [piece for piece in everything if piece not in used]
        copies = _find_twins(case, rest)
        others = find_fragments(case, [piece for piece in rest if piece not in copies])
        untangled = _explain(case, wholes + others, twins)
        wins_ties = not rest and len(everything) > 2
        if untangled.diagnosis.total < solution.diagnosis.total + wins_ties:
            return untangled
    return solution


def _may_be_tangled(case: Case, solution: Solution) -> bool:
    if solution.diagnosis.total <= 1 and solution.layout.placed >= len(case.sides) - 1:
        return False
    corners = (own[TOP] is None and own[LEFT] is None for own in case.track(case.sides))
    return min(solution.layout.size) <= 1 or sum(corners) > 1


def _find_twins(case: Case, members: Sequence[int]) -> dict[int, int]:
    """For each piece that repeats an earlier member, that member."""
    firsts: dict[Sides, int] = {}
    return {
        piece: first
        for piece in case.track(members)
        if (first := firsts.setdefault(own := case.ids[piece], piece)) != piece
        and ABSENT not in own
    }


def _explain(case: Case, fragments: list[Fragment], twins: dict[int, int]) -> Solution:
    report = Report(case)
    main, *others = fit(case, fragments)
    if (board := frame(case, main)) is None:
        report.add(extras.scattered, len(main))
        return report.solution(None)
    boards, loose = [board], []
    for fragment in case.track(others):
        if own_board := _own_board(case, fragment):
            boards.append(own_board)
        else:
            loose.append(sorted(fragment.cells.values()))
    if len(boards) == 1 and is_part(case, board):
        report.add(part, board, [piece for piece in range(len(case.sides)) if piece not in twins])
        report_flaws(report, board.flaws(), Fault.TYPO)
        # What joins nothing here is no stray: it may lie anywhere in the rest of the puzzle.
        loose = [group for group in loose if any(ABSENT in case.sides[p] for p in group)]
    else:
        _report_puzzles(report, boards, loose)
    _report_leftovers(report, boards, loose, twins)
    if report.total == 1:
        report.findings[0] = _with_the_rest(report.findings[0], len(main))
    return report.solution(_with_leftovers_unturned(board.layout))


def _own_board(case: Case, fragment: Fragment) -> FramedLayout | None:
    """The board of a fragment that is a puzzle or a ring in its own right."""
    if len(fragment) == 1 and not all(fragment.closed):
        return None
    board = frame(case, fragment)
    enough = all(fragment.closed) or (sum(fragment.closed) == 3 and len(fragment) > 3)
    return board if board and (enough or board.ring_sides) else None


def _report_puzzles(report: Report, boards: list[FramedLayout], loose: list[list[int]]) -> None:
    """The first board is the one shown. Takes from `loose` what may belong in their holes."""
    flaws = [list(board.flaws()) for board in boards]
    puzzles = [board.layout for board in boards if not board.ring_sides]
    if len(puzzles) > 1:
        whole = not any(flaws) and not any(HOLE in layout.pieces for layout in puzzles)
        report.add(extras.several_puzzles, puzzles, whole)
    for board, its_flaws in zip(boards, flaws, strict=True):
        layout = board.layout
        if board is not boards[0]:
            which = f"In the {name_size(layout.size)} puzzle: "
            report.elsewhere = "" if board.ring_sides else which
        if board.ring_sides:
            report.add(extras.ring, board)
        for patch in patches(layout, report.case.track):
            deep = sum({HOLE, None}.issuperset(layout.neighbours(place)) for place in patch)
            report.add(missing_pieces, board, patch, _take(report.case, loose, deep))
        report_flaws(report, its_flaws, Fault.TYPO)
    report.elsewhere = None


def _take(case: Case, loose: list[list[int]], room: int) -> list[int]:
    taken: list[int] = []
    while loose and len(taken) + len(loose[-1]) <= room:
        if any(ABSENT in case.sides[piece] for piece in loose[-1]):
            break
        taken += loose.pop()
    return sorted(taken)


def _report_leftovers(
    report: Report, boards: list[FramedLayout], loose: list[list[int]], twins: dict[int, int]
) -> None:
    laid = {piece for board in boards for piece in board.layout.pieces} if twins else set()
    laid.update(piece for members in loose if len(members) > 1 for piece in members)
    copies = defaultdict(list)
    for piece, first in twins.items():
        if piece not in laid:
            copies[first].append(piece)
    for first, its_copies in report.case.track(copies.items()):
        report.add(extras.duplicates, its_copies, first, boards[0].layout)
    for members in report.case.track(sorted(loose)):
        lacking = [piece for piece in members if ABSENT in report.case.sides[piece]]
        for piece in lacking:
            report.add(absent_sides, piece)
        if len(members) > 1 or not (lacking or members[0] in twins):
            report.add(extras.strays, members)


def _with_leftovers_unturned(layout: Layout) -> Layout:
    """Beside the board, pieces are shown the way that the file has them."""
    turns = list(layout.turns)
    for piece in layout.leftovers if any(turns) else ():
        turns[piece] = 0
    return replace(layout, turns=tuple(turns))


def _with_the_rest(finding: Finding, placed: int) -> Finding:
    """Where there is one finding only, it also says how the other pieces fare."""
    others = f"The other {placed:,}" if placed > 1 else "The other piece"
    if finding.kind in (Fault.DUPLICATE, Fault.STRAY):
        rest = f"{others} {'make' if placed > 1 else 'is'} a whole puzzle."
    elif finding.kind in (Fault.MISSING, Fault.MISSING_CORNER) and not finding.is_part:
        rest = f"{others} {'are' if placed > 1 else 'is'} placed."
    else:
        return finding
    return replace(finding, message=f"{finding.message} {rest}")
