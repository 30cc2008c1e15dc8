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
from core.puzzle.diagnosis.framing import Frame, frame
from core.puzzle.diagnosis.holes import missing_pieces, patches
from core.puzzle.diagnosis.id_style import IdStyle
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.seams import absent_sides, report_flaws
from core.puzzle.diagnosis.untangling import whole_puzzles
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, LEFT, TOP, Sides, turned
from core.puzzle.model.solution import Solution
from core.puzzle.model.tracking import Tracker


def diagnose(pieces: PieceSet, track: Tracker, turns: Sequence[int] = ()) -> Solution:
    """All that fits, and what is wrong. `turns` says how to turn each piece first."""
    case = _Case(pieces, track, turns)
    sides = case.sides
    solution = case.explain(case.fragments(range(len(sides))))
    if _may_be_tangled(solution, sides, track):
        # Puzzles that share IDs tear each other apart, so try taking whole ones out first.
        wholes = [Fragment(cells, sides, track) for cells in whole_puzzles(sides, track)]
        used = {piece for whole in wholes for piece in whole.cells.values()}
        rest = [piece for piece in range(len(sides)) if piece not in used]
        if wholes:
            other = case.explain(wholes + case.fragments(rest))
            if other.diagnosis.total < solution.diagnosis.total + (not rest and len(sides) > 2):
                return other
    return solution


def _may_be_tangled(solution: Solution, sides: Sequence[Sides], track: Tracker) -> bool:
    if solution.diagnosis.total <= 1 and solution.layout.placed >= len(sides) - 1:
        return False
    corners = (own[TOP] is None and own[LEFT] is None for own in track(sides))
    return min(solution.layout.size) <= 1 or sum(corners) > 1


class _Case:
    def __init__(self, pieces: PieceSet, track: Tracker, turns: Sequence[int]) -> None:
        self._pieces, self._track = pieces, track
        self._turns = tuple(turns) or (0,) * len(pieces)
        self.sides: Sequence[Sides] = pieces.sides
        columns = pieces.columns
        if turns:
            self.sides = list(map(turned, track(pieces.sides), turns))
            tops, rights, bottoms, lefts = ([own[n] for own in self.sides] for n in range(4))
            columns = tops, rights, bottoms, lefts
        self._style = IdStyle(columns)
        self._twins = self._find_twins(range(len(pieces)))

    def fragments(self, members: Sequence[int]) -> list[Fragment]:
        """The fragments that the members make once copies are set aside."""
        twins = self._twins if len(members) == len(self.sides) else self._find_twins(members)
        return find_fragments(self.sides, [m for m in members if m not in twins], self._track)

    def explain(self, fragments: list[Fragment]) -> Solution:
        report = Report(self._pieces, self._turns, self.sides)
        main, *others = fit(fragments, self.sides, self._style, self._track)
        board = frame(main, self.sides, self._turns, self._style, self._track)
        if board is None:
            report.add(extras.scattered, len(main))
            return report.solution(Layout.empty(len(self.sides)))
        puzzles, loose = [], []
        for fragment in self._track(others):
            if own_board := self._own_board(fragment):
                puzzles.append(own_board)
            else:
                loose.append(sorted(fragment.cells.values()))
        self._report_puzzles(report, board, puzzles, loose)
        self._report_leftovers(report, [board, *puzzles], loose)
        if report.total == 1:
            report.findings[0] = _with_the_rest(report.findings[0], len(main))
        return report.solution(_with_leftovers_unturned(board.layout))

    def _find_twins(self, members: Sequence[int]) -> dict[int, int]:
        """For each piece that repeats an earlier member, that member."""
        firsts: dict[Sides, int] = {}
        return {
            piece: first
            for piece in self._track(members)
            if (first := firsts.setdefault(self.sides[piece], piece)) != piece
            and ABSENT not in self.sides[piece]
        }

    def _own_board(self, fragment: Fragment) -> Frame | None:
        """The board of a fragment that is a puzzle or a ring in its own right."""
        if len(fragment) == 1 and not all(fragment.closed):
            return None
        board = frame(fragment, self.sides, self._turns, self._style, self._track)
        enough = all(fragment.closed) or (sum(fragment.closed) == 3 and len(fragment) > 3)
        return board if board and (enough or board.ring_sides) else None

    def _report_puzzles(
        self, report: Report, board: Frame, others: list[Frame], loose: list[list[int]]
    ) -> None:
        """Takes from `loose` what may belong in the holes of the main board."""
        flaws = [list(each.flaws(self._track)) for each in [board, *others]]
        puzzles = [each.layout for each in [board, *others] if not each.ring_sides]
        if len(puzzles) > 1:
            whole = not any(flaws) and not any(HOLE in each.pieces for each in puzzles)
            report.add(extras.several_puzzles, puzzles, whole)
        for each, its_flaws in zip([board, *others], flaws, strict=True):
            report.other_board = None if each is board else each
            if each.ring_sides:
                report.add(extras.ring, each)
            for patch in patches(each.layout, self._track):
                deep = sum({HOLE, None}.issuperset(each.layout.neighbours(p)) for p in patch)
                report.add(missing_pieces, each, patch, self._take(loose, deep))
            report_flaws(report, its_flaws, self._style, Fault.TYPO)
        report.other_board = None

    def _take(self, loose: list[list[int]], room: int) -> list[int]:
        taken: list[int] = []
        while loose and len(taken) + len(loose[-1]) <= room:
            if any(ABSENT in self.sides[piece] for piece in loose[-1]):
                break
            taken += loose.pop()
        return sorted(taken)

    def _report_leftovers(
        self, report: Report, boards: list[Frame], loose: list[list[int]]
    ) -> None:
        laid = {piece for each in boards for piece in each.layout.pieces} if self._twins else set()
        laid.update(piece for members in loose if len(members) > 1 for piece in members)
        copies = defaultdict(list)
        for piece, first in self._twins.items():
            if piece not in laid:
                copies[first].append(piece)
        for first, its_copies in self._track(copies.items()):
            report.add(extras.duplicates, its_copies, first, boards[0].layout)
        for members in self._track(sorted(loose)):
            lacking = [piece for piece in members if ABSENT in self.sides[piece]]
            for piece in lacking:
                report.add(absent_sides, piece)
            if len(members) > 1 or not (lacking or members[0] in self._twins):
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
        rest = f" {others} {'make' if placed > 1 else 'is'} a whole puzzle."
    elif finding.kind in (Fault.MISSING, Fault.MISSING_CORNER):
        rest = f" {others} {'are' if placed > 1 else 'is'} placed."
    else:
        rest = ""
    return replace(finding, message=finding.message + rest)
