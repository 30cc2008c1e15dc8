"""Findings on single sides: typos, wrong seams and absent sides."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from core.base.words import listed, sentence
from core.puzzle.diagnosis.board import Flaw, Place, beside
from core.puzzle.diagnosis.findings import Fault, Finding
from core.puzzle.diagnosis.habits import Habits, nearly_equal
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.wording import name_place, show_value
from core.puzzle.pieces import (
    ABSENT,
    OPPOSITE,
    SIDE_NAMES,
    Side,
    as_mapping,
    side_named,
    written_sides,
)
from core.puzzle.search.results import HOLE


def report_flaws(report: Report, flaws: Iterable[Flaw], habits: Habits, kind: Fault) -> None:
    """A finding of this kind for each wrong seam or border, and one for a piece's absent sides."""
    lacking: dict[int, tuple[Place, dict[int, Side]]] = {}
    for flaw in flaws:
        ends = [flaw]
        if flaw.other is not None and flaw.other != HOLE:
            place = beside(flaw.place, flaw.side)
            ends.append(Flaw(place, flaw.other, OPPOSITE[flaw.side], flaw.piece))
        report.marks.update((end.piece, end.side) for end in ends)
        absent = [end for end in ends if report.value(end.piece, end.side) is ABSENT]
        for end in absent:
            lacking.setdefault(end.piece, (end.place, {}))[1][end.side] = _wanted(report, end)
        if not absent:
            report.add(_wrong_seam if len(ends) == 2 else _wrong_border, ends, habits, kind)
    for piece, (place, wanted) in lacking.items():
        report.add(absent_sides, piece, wanted, place)


def absent_sides(
    report: Report, piece: int, wanted: dict[int, Side], place: Place | None = None
) -> Finding:
    """`wanted` gives each absent side the value that its place asks for, or ABSENT."""
    original = report.pieces.pieces[piece]
    problems = [_lack(original, report.own_side(piece, side)) for side in wanted]
    message = f"{sentence(report.name(piece))} has {listed(problems)}."
    if place:
        message += f" It lies in {name_place(place)}."
    spots = tuple(report.spot(piece, side, place) for side in wanted)
    fixes = tuple(report.fix(piece, s, value) for s, value in wanted.items() if value is not ABSENT)
    return Finding(Fault.ABSENT_SIDE, message, spots, fixes)


def _lack(piece: object, side: int) -> str:
    name, written = SIDE_NAMES[side], written_sides(piece)[side]
    if written is not ABSENT:
        return f'{show_value(written)} as its "{name}", which is neither an ID nor a border'
    others = [key for key in as_mapping(piece) if isinstance(key, str) and side_named(key) is None]
    near = get_close_matches(name, others[:50], 1, 0.7)
    return f'no "{name}"' + (f" (but it has {show_value(near[0])})" if near else "")


def _wanted(report: Report, end: Flaw) -> Side:
    """What a side should be, going by what it faces; ABSENT if that does not tell."""
    if end.other is None:
        return None
    facing = None if end.other == HOLE else report.value(end.other, OPPOSITE[end.side])
    return ABSENT if facing is None else facing


def _wrong_seam(report: Report, ends: Sequence[Flaw], habits: Habits, kind: Fault) -> Finding:
    first, second = sorted(ends, key=lambda e: habits.suspicion(e.piece, e.side), reverse=True)
    values = [report.value(end.piece, end.side) for end in (first, second)]
    lie = "side by side" if first.side % 2 else "one above the other"
    where = f"They lie {lie} at {name_place(first.place)}"
    message = (
        f"{sentence(report.has(first.piece, first.side))}, "
        f"and {report.has(second.piece, second.side)}. {where}"
    )
    spots = tuple(report.spot(end.piece, end.side, end.place) for end in (first, second))
    if kind is Fault.WRONG_SEAM:
        return Finding(kind, f"{message}, but do not join.", spots)
    wanted = [(end, _wanted(report, end)) for end in (first, second)]
    fixes = tuple(report.fix(e.piece, e.side, value) for e, value in wanted if value is not ABSENT)
    return Finding(kind, f"{message}, so one is probably a typo{_slip(*values)}.", spots, fixes)


def _slip(one: Side, other: Side) -> str:
    if one is None or other is None:
        return ": a border joins nothing"
    if not nearly_equal(one, other):
        return ""
    if isinstance(one, str) != isinstance(other, str):
        return ": one is a number and the other is text"
    if str(one).casefold() == str(other).casefold():
        return ": they differ only in case"
    spaces = "".join(str(one).split()) == "".join(str(other).split())
    return ": they differ only in spaces" if spaces else ""


def _wrong_border(report: Report, ends: Sequence[Flaw], habits: Habits, kind: Fault) -> Finding:
    (end,) = ends
    message = (
        f"{sentence(report.has(end.piece, end.side))}, but at {name_place(end.place)} that side"
    )
    spots = (report.spot(end.piece, end.side, end.place),)
    if end.other == HOLE:
        return Finding(kind, f"{message} lies inside the puzzle.", spots)
    fixes = (report.fix(end.piece, end.side, None),) if kind is Fault.TYPO else ()
    return Finding(kind, f"{message} lies on the rim, so it should be a border.", spots, fixes)
