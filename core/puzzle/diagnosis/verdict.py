"""Chooses the explanation that suits a set which does not make one puzzle."""

from collections import Counter
from dataclasses import replace

from core.base.words import counted, sentence
from core.puzzle.diagnosis.classic import diagnose
from core.puzzle.diagnosis.counts import Census, report_counts
from core.puzzle.diagnosis.findings import MAX_FINDINGS, MAX_SPOTS, Diagnosis, Fault, Finding, Fix
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.seams import absent_sides
from core.puzzle.diagnosis.turning import upright_turns
from core.puzzle.diagnosis.wording import name_pieces, show_side
from core.puzzle.pieces import ABSENT, SIDE_NAMES, PieceSet, Side
from core.puzzle.search.results import HOLE
from core.puzzle.solution import Outcome, Solution

_ALLOW_TURNING = "Allow turning (--rotate) to assemble them."
_FEW_LOOSE = 8  # sides with no partner: as many as two missing pieces leave


def explain(census: Census, rotate: bool, pace: Pace) -> Solution | None:
    """Why the set fails; None if its IDs repeat and only a search has anything against it."""
    pieces = census.pieces
    if len(pieces) in census.absent and len(pieces) > 1:
        return unplaced(pieces, Outcome.FAULTY, _side_absent_throughout(census))
    if not any(census.borders):
        return _explain_borderless(census, pace)
    needs_turning = not rotate and census.adds_up(rotate=True) and any(census.unmatched)
    may_be_turned = needs_turning or (not rotate and _turning_joins_most(census))
    if may_be_turned and (turned := _turned_pieces(census, pace)):
        return turned
    if census.is_nearly_classic(rotate):
        return diagnose(pieces, pace, upright_turns(pieces.sides, pace) if rotate else None)
    if needs_turning:
        message = f"The sides pair up only if pieces may be turned. {_ALLOW_TURNING}"
        return unplaced(pieces, Outcome.FAULTY, Finding(Fault.TURNED, message))
    # Where few IDs repeat, an upright board with a single fault may still be found.
    solution = diagnose(pieces, pace)
    if solution.diagnosis.total == 1 and len(solution.leftovers) <= 1:
        return solution
    if any(census.absent):
        return _absent_sides(pieces, pace)
    report = Report(pieces)
    report_counts(report, census, rotate)
    return _unplaced(report, Outcome.IMPOSSIBLE) if report.total else None


def unplaced(pieces: PieceSet, outcome: Outcome, finding: Finding) -> Solution:
    """No board, and one finding."""
    return Solution(
        outcome, leftovers=tuple(range(len(pieces))), diagnosis=Diagnosis((finding,), 1)
    )


def _unplaced(report: Report, outcome: Outcome) -> Solution:
    everything = tuple(range(len(report.pieces)))
    return Solution(outcome, leftovers=everything, diagnosis=report.diagnosis())


def _side_absent_throughout(census: Census) -> Finding:
    side = census.absent.index(len(census.pieces))
    first = absent_sides(Report(census.pieces), 0, {side: ABSENT})
    return replace(first, message=f'No piece has a usable "{SIDE_NAMES[side]}". {first.message}')


def _absent_sides(pieces: PieceSet, pace: Pace) -> Solution:
    report = Report(pieces)
    for piece, own in pace(enumerate(pieces.sides)):
        if ABSENT in own:
            report.add(absent_sides, piece, {n: ABSENT for n in range(4) if own[n] is ABSENT})
    return _unplaced(report, Outcome.FAULTY)


def _turning_joins_most(census: Census) -> bool:
    loose = sum(map(len, census.unmatched))
    return loose > _FEW_LOOSE and loose > 2 * sum(count % 2 for count in census.totals.values())


def _turned_pieces(census: Census, pace: Pace) -> Solution | None:
    """The board of a classic set whose main trouble is that some pieces are turned."""
    if not census.is_nearly_classic(rotate=True):
        return None
    pieces = census.pieces
    turns = upright_turns(pieces.sides, pace)
    solution = diagnose(pieces, pace, turns)
    others = solution.diagnosis
    laid = enumerate(solution.layout)
    places = [(piece, index) for index, piece in laid if piece != HOLE and turns[piece]]
    if len(places) <= others.total:
        return None
    report = Report(pieces)
    spots = tuple(
        report.spot(piece, None, (index % solution.width, index // solution.width))
        for piece, index in sorted(places)[:MAX_SPOTS]
    )
    names = sentence(name_pieces(pieces, sorted(piece for piece, _ in places)))
    verb = "fits only if it is" if len(places) == 1 else "fit only if they are"
    finding = Finding(Fault.TURNED, f"{names} {verb} turned. {_ALLOW_TURNING}", spots)
    findings = (finding, *others.findings)[:MAX_FINDINGS]
    return replace(solution, diagnosis=Diagnosis(findings, others.total + 1))


def _explain_borderless(census: Census, pace: Pace) -> Solution:
    pieces = census.pieces
    if finding := _border_in_disguise(census):
        return unplaced(pieces, Outcome.FAULTY, finding)
    if any(census.absent):
        return _absent_sides(pieces, pace)
    if not census.repeats() and not any(census.unmatched):
        return diagnose(pieces, pace)  # every side joins another, so these are rings
    message = (
        "No piece has a border, so nothing shows the size of the board. "
        "Give it as columns × rows (--size), or write borders as false."
    )
    return unplaced(pieces, Outcome.FAULTY, Finding(Fault.NO_BORDER, message))


def _border_in_disguise(census: Census) -> Finding | None:
    """A value such as "" or 0 that lies exactly as often on each side as a border would."""
    count = len(census.pieces)
    tallies: list[Counter[Side]] = [
        ids + Counter({ABSENT: absent})
        for ids, absent in zip(census.ids, census.absent, strict=True)
    ]
    tops, rights, bottoms, lefts = tallies
    values = [
        value
        for value, width in tops.items()
        if width * lefts[value] == count
        and (bottoms[value], rights[value]) == (width, lefts[value])
    ]
    if len(values) != 1:
        return None
    targets = tuple(
        (piece, side)
        for side, column in enumerate(census.pieces.columns)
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
