"""Chooses the explanation that suits a set which does not make one puzzle."""

from collections import Counter
from dataclasses import replace
from operator import add

from core.base.words import counted, sentence
from core.puzzle.diagnosis.classic import diagnose
from core.puzzle.diagnosis.counts import report_counts
from core.puzzle.diagnosis.parts import inner_part
from core.puzzle.diagnosis.report import Case, Report
from core.puzzle.diagnosis.seams import absent_sides, nested_sides
from core.puzzle.diagnosis.turning import set_upright
from core.puzzle.model.counting import Census, count_corners
from core.puzzle.model.findings import MAX_FINDINGS, MAX_SPOTS, Diagnosis, Fault, Finding, Fix, Spot
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, NOT_IDS, SIDE_NAMES, Side
from core.puzzle.model.solution import Solution, SolveStatus, unsolved
from core.puzzle.model.wording import name_pieces, show_side

_FEW_LOOSE = 8  # sides with no partner: as many as two missing pieces leave


def explain(pieces: PieceSet, census: Census, rotate: bool) -> Solution | None:
    """Why the set fails; None if its IDs repeat and only a search has anything against it."""
    case, no_board = Case(pieces, census.track), Layout.empty(len(pieces))
    if any(census.absent) and not census.totals and (finding := nested_sides(Report(case))):
        return unsolved(no_board, finding)
    if len(pieces) in census.absent and len(pieces) > 1:
        return unsolved(no_board, _absent_throughout(case, census.absent.index(len(pieces))))
    if not census.bordered:
        return _explain_borderless(case, census, rotate)
    needs_turning = not rotate and census.adds_up(rotate=True) and any(census.unmatched)
    may_be_turned = needs_turning or (not rotate and _turning_joins_most(census))
    if may_be_turned and (turned := _turned_pieces(case, census)):
        return turned
    if _is_nearly_classic(census, rotate):
        return diagnose(set_upright(case) if rotate else case)
    if needs_turning:
        return unsolved(no_board, _allow_turning("The sides pair up only if pieces may be turned."))
    # Where few IDs repeat, an upright board with a single fault may still be found.
    solution = diagnose(case)
    if solution.diagnosis.total == 1 and solution.layout.placed >= len(pieces) - 1:
        return solution
    if any(census.absent):
        return _absent_sides(case)
    report = Report(case)
    report_counts(report, census, rotate)
    return report.solution(None, SolveStatus.IMPOSSIBLE) if report.total else None


def _is_nearly_classic(census: Census, rotate: bool) -> bool:
    """Whether IDs repeat no more than copies, a few slips and mixed puzzles account for."""
    if not rotate and sum(ids.total() - len(ids) for ids in census.ids) <= _few(census.count):
        return True
    kinds, rim = set(census.track(census.sides)), census.track(census.border_pieces)
    corners = sum(map(count_corners, rim))
    allowed = max(1, (corners + 1) // 4) * (2 if rotate else 1)  # uses of an ID
    groups = [range(4)] if rotate else [[side] for side in range(4)]
    uses = (Counter(own[n] for own in census.track(kinds) for n in group) for group in groups)
    excess = sum(
        count - allowed
        for counter in uses
        for value, count in counter.items()
        if count > allowed and value not in NOT_IDS
    )
    return excess <= _few(len(kinds))


def _few(pieces: int) -> int:
    return max(4, pieces // 8)


def _absent_throughout(case: Case, side: int) -> Finding:
    first = absent_sides(Report(case), 0, [side])
    return replace(first, message=f'No piece has a usable "{SIDE_NAMES[side]}". {first.message}')


def _absent_sides(case: Case) -> Solution:
    report = Report(case)
    for piece, own in case.track(enumerate(case.sides)):
        if ABSENT in own:
            report.add(absent_sides, piece)
    return report.solution(None)


def _turning_joins_most(census: Census) -> bool:
    loose = sum(map(len, census.unmatched))
    return loose > _FEW_LOOSE and loose > 2 * len(census.odd)


def _turned_pieces(case: Case, census: Census) -> Solution | None:
    """The board of a classic set whose main trouble is that some pieces are turned."""
    if not _is_nearly_classic(census, rotate=True):
        return None
    solution = diagnose(set_upright(case))
    layout, others, report = solution.layout, solution.diagnosis, Report(case)
    places = {p: place for place, p in enumerate(layout.pieces) if p != HOLE and layout.turns[p]}
    if len(turned := sorted(places)) <= others.total:
        return None
    spots = tuple(report.spot(p, None, layout.xy(places[p])) for p in turned[:MAX_SPOTS])
    verb = "fits only if it is" if len(turned) == 1 else "fit only if they are"
    finding = _allow_turning(f"{sentence(name_pieces(case.pieces, turned))} {verb} turned.", spots)
    findings = (finding, *others.findings)[:MAX_FINDINGS]
    return replace(solution, diagnosis=Diagnosis(findings, others.total + 1))


def _allow_turning(why: str, spots: tuple[Spot, ...] = ()) -> Finding:
    return Finding.with_flag(Fault.TURNED, f"{why} Allow turning", " to assemble them.", spots)


def _explain_borderless(case: Case, census: Census, rotate: bool) -> Solution:
    if finding := _border_in_disguise(case.pieces, census):
        return unsolved(Layout.empty(census.count), finding)
    if any(census.absent):
        return _absent_sides(case)
    if not census.repeats() and not any(census.unmatched):
        return diagnose(case)  # every side joins another, so these are rings
    if rotate and max(census.totals.values()) <= 2:
        fits = inner_part(set_upright(case))
    else:
        fits = "" if census.repeats() and census.count > 2 else inner_part(case)
    finding = Finding.with_flag(
        Fault.NO_BORDER,
        f"{fits}No piece has a border, so nothing shows the size of the board. "
        "Give it as columns × rows",
        ", or write borders as false.",
    )
    return unsolved(Layout.empty(census.count), finding)


def _border_in_disguise(pieces: PieceSet, census: Census) -> Finding | None:
    """A value such as "" or 0 that lies exactly as often on each side as a border would."""
    absent = (Counter[Side]({ABSENT: count}) for count in census.absent)
    tops, rights, bottoms, lefts = map(add, census.ids, absent)
    values = [
        value
        for value, width in tops.items()
        if width * lefts[value] == len(pieces)
        and (bottoms[value], rights[value]) == (width, lefts[value])
    ]
    if len(values) != 1:
        return None
    targets = tuple(
        (piece, side)
        for side, column in enumerate(pieces.columns)
        for piece, value in enumerate(column)
        if value == values[0]
    )
    sides = counted(len(targets), "side")
    what = f"{sides} are absent" if values[0] is ABSENT else f"{show_side(values[0])} is on {sides}"
    message = (
        f"No piece has a border, but {what}, as the border of a puzzle of "
        f"{tops[values[0]]}×{lefts[values[0]]} would be. Write a border as false."
    )
    return Finding(
        Fault.NO_BORDER, message, fixes=(Fix(f"Make these {sides} borders", targets, None),)
    )
