"""Findings on single sides: typos, wrong seams and absent sides."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

from core.base.words import MOST_LISTED, listed, sentence
from core.puzzle.diagnosis.framing import Flaw
from core.puzzle.diagnosis.id_style import nearly_equal
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.findings import Fault, Finding, Fix, Spot
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import as_mapping, side_named, written_sides
from core.puzzle.model.sides import ABSENT, SIDE_NAMES, Side
from core.puzzle.model.wording import name_place, show_value


def report_flaws(report: Report, flaws: Iterable[list[Flaw]], kind: Fault) -> None:
    """A finding of this kind for each wrong seam or border, and one for a piece's absent sides."""
    lacking: dict[int, list[Flaw]] = {}
    for ends in flaws:
        report.marks.update((end.piece, end.side) for end in ends)
        absent = [end for end in ends if end.value is ABSENT]
        for end in absent:
            lacking.setdefault(end.piece, []).append(end)
        if not absent:
            report.add(_wrong_seam if len(ends) == 2 else _wrong_border, ends, kind)
    for ends in lacking.values():
        report.add(_absent_on_board, ends)


def absent_sides(report: Report, piece: int, sides: Sequence[int] = ()) -> Finding:
    """The finding on these absent sides of a piece, or else on all of them."""
    sides = sides or [side for side in range(4) if report.case.sides[piece][side] is ABSENT]
    problems = [_lack(report.pieces.pieces[piece], report.own_side(piece, side)) for side in sides]
    message = f"{sentence(report.name(piece))} has {listed(problems)}."
    return Finding(Fault.ABSENT_SIDE, message, tuple(report.spot(piece, side) for side in sides))


def nested_sides(report: Report) -> Finding | None:
    """For a set with no ID at all: that its sides are objects or lists, if they all are."""
    pieces, sides = report.pieces.pieces, report.case.sides
    piece = next(n for n, own in enumerate(sides) if ABSENT in own)
    side = sides[piece].index(ABSENT)
    written = written_sides(pieces[piece])[side]
    every = (value for own in report.case.track(pieces) for value in written_sides(own))
    if not isinstance(written, dict | list) or not all(
        type(value) is type(written) or value is None or value is False for value in every
    ):
        return None
    what = show_value(written)
    held = listed([*map(show_value, islice(written, MOST_LISTED))], len(written))
    message = (
        f"Each side is {what}, not an ID: the {SIDE_NAMES[side]} of "
        f"{report.name(piece)} holds {held or 'nothing'}. Write a side as one text or number, "
        "the same on both sides of its seam."
    )
    return Finding(Fault.ABSENT_SIDE, message, (report.spot(piece, side),))


def _absent_on_board(report: Report, ends: Sequence[Flaw]) -> Finding:
    lacks = absent_sides(report, ends[0].piece, [end.side for end in ends])
    message = f"{lacks.message} It lies in {name_place(ends[0].xy)}."
    return Finding(lacks.kind, message, _spots(report, ends), _fixes(report, ends))


def _spots(report: Report, ends: Sequence[Flaw]) -> tuple[Spot, ...]:
    return tuple(report.spot(end.piece, end.side, end.xy) for end in ends)


def _fixes(report: Report, ends: Sequence[Flaw]) -> tuple[Fix, ...]:
    return tuple(report.fix(e.piece, e.side, e.wanted) for e in ends if e.wanted is not ABSENT)


def _lack(piece: object, side: int) -> str:
    name, written = SIDE_NAMES[side], written_sides(piece)[side]
    if written is not ABSENT:
        return f'{show_value(written)} as its "{name}", which is neither an ID nor a border'
    others = [key for key in as_mapping(piece) if isinstance(key, str) and side_named(key) is None]
    near = get_close_matches(name, others[:50], 1, 0.7)
    return f'no "{name}"' + (f" (but it has {show_value(near[0])})" if near else "")


def _wrong_seam(report: Report, ends: Sequence[Flaw], kind: Fault) -> Finding:
    suspicion = report.case.style.suspicion
    first, second = ends = sorted(
        ends, key=lambda end: suspicion(end.piece, end.side), reverse=True
    )
    how = "side by side" if first.side % 2 else "one above the other"
    message = (
        f"{sentence(report.has(first.piece, first.side))}, "
        f"and {report.has(second.piece, second.side)}. They lie {how} at {name_place(first.xy)}"
    )
    if kind is Fault.WRONG_SEAM:
        return Finding(kind, f"{message}, but do not join.", _spots(report, ends))
    message += f", so one is probably a typo{_slip(first.value, second.value)}."
    return Finding(kind, message, _spots(report, ends), _fixes(report, ends))


def _slip(one: Side, other: Side) -> str:
    if one is None or other is None:
        return ": a border joins nothing"
    if one == other:
        return ": here a side does not join its twin"
    if not nearly_equal(one, other):
        return ""
    if isinstance(one, str) != isinstance(other, str):
        return ": one is a number and the other is text"
    if str(one).casefold() == str(other).casefold():
        return ": they differ only in case"
    spaces = "".join(str(one).split()) == "".join(str(other).split())
    return ": they differ only in spaces" if spaces else ""


def _wrong_border(report: Report, ends: Sequence[Flaw], kind: Fault) -> Finding:
    (end,) = ends
    message = f"{sentence(report.has(end.piece, end.side))}, but at {name_place(end.xy)} that side"
    spots = _spots(report, ends)
    if end.other == HOLE:
        return Finding(kind, f"{message} lies inside the puzzle.", spots)
    fixes = _fixes(report, ends) if kind is Fault.TYPO else ()
    return Finding(kind, f"{message} lies on the rim, so it should be a border.", spots, fixes)
