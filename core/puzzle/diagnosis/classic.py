"""The diagnosis of a set that is meant to use each ID for one seam.

The pieces are laid out as well as they can be, and the findings are read off that board. So one
fault gives one finding, whatever it would have done to a walk from the corner.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.puzzle.diagnosis import extras
from core.puzzle.diagnosis.board import Board, beside, frame
from core.puzzle.diagnosis.findings import Diagnosis, Fault
from core.puzzle.diagnosis.fitting import fit
from core.puzzle.diagnosis.fragments import Fragment, find_fragments
from core.puzzle.diagnosis.habits import Habits
from core.puzzle.diagnosis.holes import missing_pieces, patches
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.seams import absent_sides, report_flaws
from core.puzzle.diagnosis.untangling import whole_puzzles
from core.puzzle.pieces import ABSENT, LEFT, TOP, PieceSet, Sides
from core.puzzle.search.results import HOLE
from core.puzzle.search.sides import turned
from core.puzzle.solution import Outcome, Solution, leftovers_of


def diagnose(pieces: PieceSet, pace: Pace, turns: Sequence[int] | None = None) -> Solution:
    """All that fits, and what is wrong. `turns` says how to turn each piece first."""
    case = _Case(pieces, pace, turns)
    sides = case.sides
    solution = case.explain(case.fragments(range(len(sides))))
    if _may_be_tangled(solution, sides, pace):
        # Puzzles that share IDs tear each other apart, so try taking whole ones out first.
        wholes = [Fragment(cells, sides, pace) for cells in whole_puzzles(sides, pace)]
        used = {piece for whole in wholes for piece in whole.cells.values()}
        rest = [piece for piece in range(len(sides)) if piece not in used]
        if wholes:
            other = case.explain(wholes + case.fragments(rest))
            if other.diagnosis.total < solution.diagnosis.total + (not rest and len(sides) > 2):
                return other
    return solution


def _may_be_tangled(solution: Solution, sides: Sequence[Sides], pace: Pace) -> bool:
    if solution.diagnosis.total <= 1 and len(solution.leftovers) <= 1:
        return False
    corners = (own[TOP] is None and own[LEFT] is None for own in pace(sides))
    return min(solution.width, solution.height) <= 1 or sum(corners) > 1


class _Case:
    def __init__(self, pieces: PieceSet, pace: Pace, turns: Sequence[int] | None) -> None:
        self._pieces, self._pace, self._turns = pieces, pace, turns
        self.sides: Sequence[Sides] = pieces.sides
        columns = pieces.columns
        if turns:
            self.sides = list(map(turned, pace(pieces.sides), turns))
            tops, rights, bottoms, lefts = ([own[n] for own in self.sides] for n in range(4))
            columns = tops, rights, bottoms, lefts
        self._habits = Habits(columns)
        self._twins = self._find_twins(range(len(pieces)))

    def fragments(self, members: Sequence[int]) -> list[Fragment]:
        """The fragments that the members make once copies are set aside."""
        twins = self._twins if len(members) == len(self.sides) else self._find_twins(members)
        return find_fragments(self.sides, [m for m in members if m not in twins], self._pace)

    def explain(self, fragments: list[Fragment]) -> Solution:
        report = Report(self._pieces, self._turns)
        main, *others = fit(fragments, self.sides, self._habits, self._pace)
        board = frame(main, self.sides, self._habits, self._pace)
        if board is None:
            report.add(extras.scattered, len(main))
            return self._solution(report, Board(0, 0, []))
        puzzles, loose = [], []
        for fragment in self._pace(others):
            if own_board := self._own_board(fragment):
                puzzles.append(own_board)
            else:
                loose.append(sorted(fragment.cells.values()))
        self._report_puzzles(report, board, puzzles, loose)
        self._report_leftovers(report, [board, *puzzles], loose)
        solution = self._solution(report, board)
        return replace(solution, diagnosis=_with_the_rest(solution, len(main)))

    def _find_twins(self, members: Sequence[int]) -> dict[int, int]:
        """For each piece that repeats an earlier member, that member."""
        firsts: dict[Sides, int] = {}
        return {
            piece: first
            for piece in self._pace(members)
            if (first := firsts.setdefault(self.sides[piece], piece)) != piece
            and ABSENT not in self.sides[piece]
        }

    def _own_board(self, fragment: Fragment) -> Board | None:
        """The board of a fragment that is a puzzle or a ring in its own right."""
        if len(fragment) == 1 and not all(fragment.closed):
            return None
        board = frame(fragment, self.sides, self._habits, self._pace)
        enough = all(fragment.closed) or (sum(fragment.closed) == 3 and len(fragment) > 3)
        return board if board and (enough or board.ring_sides) else None

    def _report_puzzles(
        self, report: Report, board: Board, others: list[Board], loose: list[list[int]]
    ) -> None:
        """Takes from `loose` what may belong in the holes of the main board."""
        flaws = [list(each.flaws(self.sides, self._pace)) for each in [board, *others]]
        puzzles = [each for each in [board, *others] if not each.ring_sides]
        if len(puzzles) > 1:
            whole = not any(flaws) and not any(HOLE in each.layout for each in puzzles)
            report.add(extras.several_puzzles, puzzles, whole)
        for each, its_flaws in zip([board, *others], flaws, strict=True):
            report.other_board = None if each is board else each
            if each.ring_sides:
                report.add(extras.ring, each)
            for patch in patches(each, self._pace):
                deep = sum(
                    all(each.at(beside(p, s)) in (HOLE, None) for s in range(4)) for p in patch
                )
                report.add(missing_pieces, each, patch, self.sides, self._take(loose, deep))
            report_flaws(report, its_flaws, self._habits, Fault.TYPO)
        report.other_board = None

    def _take(self, loose: list[list[int]], room: int) -> list[int]:
        taken: list[int] = []
        while loose and len(taken) + len(loose[-1]) <= room:
            if any(ABSENT in self.sides[piece] for piece in loose[-1]):
                break
            taken += loose.pop()
        return sorted(taken)

    def _report_leftovers(
        self, report: Report, boards: list[Board], loose: list[list[int]]
    ) -> None:
        laid = {piece for board in boards for piece in board.layout} if self._twins else set()
        laid.update(piece for members in loose if len(members) > 1 for piece in members)
        copies = defaultdict(list)
        for piece, first in self._twins.items():
            if piece not in laid:
                copies[first].append(piece)
        for first, its_copies in self._pace(copies.items()):
            report.add(extras.duplicates, its_copies, first, boards[0])
        for members in self._pace(sorted(loose)):
            lacking = [piece for piece in members if ABSENT in self.sides[piece]]
            for piece in lacking:
                absent = [side for side in range(4) if self.sides[piece][side] is ABSENT]
                report.add(absent_sides, piece, dict.fromkeys(absent, ABSENT))
            if len(members) > 1 or not (lacking or members[0] in self._twins):
                report.add(extras.strays, members)

    def _solution(self, report: Report, board: Board) -> Solution:
        layout, turns = tuple(board.layout), self._turns
        return Solution(
            Outcome.FAULTY,
            board.width,
            board.height,
            layout,
            tuple(0 if piece == HOLE else turns[piece] for piece in layout) if turns else None,
            leftovers_of(layout, len(self.sides)),
            frozenset(report.marks),
            report.diagnosis(),
        )


def _with_the_rest(solution: Solution, placed: int) -> Diagnosis:
    """Where there is one finding only, it also says how the other pieces fare."""
    diagnosis = solution.diagnosis
    if diagnosis.total != 1:
        return diagnosis
    finding = diagnosis.findings[0]
    others = f"The other {placed:,}" if placed > 1 else "The other piece"
    if finding.kind in (Fault.DUPLICATE, Fault.STRAY):
        rest = f" {others} {'make' if placed > 1 else 'is'} a whole puzzle."
    elif finding.kind in (Fault.MISSING, Fault.MISSING_CORNER):
        rest = f" {others} {'are' if placed > 1 else 'is'} placed."
    else:
        rest = ""
    return Diagnosis((replace(finding, message=finding.message + rest),), 1)
