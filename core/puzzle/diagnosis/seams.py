"""Findings on single sides: typos, wrong seams and absent sides."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from core.base.words import listed, sentence
from core.puzzle.diagnosis.framing import Flaw, asked_by
from core.puzzle.diagnosis.id_style import IdStyle, nearly_equal
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import as_mapping, side_named, written_sides
from core.puzzle.model.sides import ABSENT, OPPOSITE, SIDE_NAMES, STEPS, Side
from core.puzzle.model.wording import name_place, show_value


def report_flaws(report: Report, flaws: Iterable[Flaw], style: IdStyle, kind: Fault) -> None:
    """A finding of this kind for each wrong seam or border, and one for a piece's absent sides."""
    lacking: dict[int, tuple[tuple[int, int], dict[int, Side]]] = {}
    for flaw in flaws:
        ends = [flaw]
        if flaw.other is not None and flaw.other != HOLE:
            (x, y), (dx, dy) = flaw.xy, STEPS[flaw.side]
            ends.append(Flaw((x + dx, y + dy), flaw.other, OPPOSITE[flaw.side], flaw.piece))
        report.marks.update((end.piece, end.side) for end in ends)
        absent = [end for end in ends if report.sides[end.piece][end.side] is ABSENT]
        for end in absent:
            lacking.setdefault(end.piece, (end.xy, {}))[1][end.side] = asked_by(
                end.other, end.side, report.sides
            )
        if not absent:
            report.add(_wrong_seam if len(ends) == 2 else _wrong_border, ends, style, kind)
    for piece, (xy, wanted) in lacking.items():
        report.add(absent_sides, piece, wanted, xy)


def absent_sides(
    report: Report,
    piece: int,
    wanted: dict[int, Side] | None = None,
    xy: tuple[int, int] | None = None,
) -> Finding:
    """`wanted` gives each absent side the value that its place asks for, or ABSENT."""
    wanted = wanted or {n: side for n, side in enumerate(report.sides[piece]) if side is ABSENT}
    original = report.pieces.pieces[piece]
    problems = [_lack(original, report.own_side(piece, side)) for side in wanted]
    message = f"{sentence(report.name(piece))} has {listed(problems)}."
    if xy:
        message += f" It lies in {name_place(xy)}."
    spots = tuple(report.spot(piece, side, xy) for side in wanted)
    fixes = tuple(report.fix(piece, s, value) for s, value in wanted.items() if value is not ABSENT)
    return Finding(Fault.ABSENT_SIDE, message, spots, fixes)


def _lack(piece: object, side: int) -> str:
    name, written = SIDE_NAMES[side], written_sides(piece)[side]
    if written is not ABSENT:
        return f'{show_value(written)} as its "{name}", which is neither an ID nor a border'
    others = [key for key in as_mapping(piece) if isinstance(key, str) and side_named(key) is None]
    near = get_close_matches(name, others[:50], 1, 0.7)
    return f'no "{name}"' + (f" (but it has {show_value(near[0])})" if near else "")


def _wrong_seam(report: Report, ends: Sequence[Flaw], style: IdStyle, kind: Fault) -> Finding:
    first, second = sorted(ends, key=lambda e: style.suspicion(e.piece, e.side), reverse=True)
    values = [report.sides[end.piece][end.side] for end in (first, second)]
    how = "side by side" if first.side % 2 else "one above the other"
    where = f"They lie {how} at {name_place(first.xy)}"
    message = (
        f"{sentence(report.has(first.piece, first.side))}, "
        f"and {report.has(second.piece, second.side)}. {where}"
    )
    spots = tuple(report.spot(end.piece, end.side, end.xy) for end in (first, second))
    if kind is Fault.WRONG_SEAM:
        return Finding(kind, f"{message}, but do not join.", spots)
    wanted = [(end, asked_by(end.other, end.side, report.sides)) for end in (first, second)]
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


def _wrong_border(report: Report, ends: Sequence[Flaw], style: IdStyle, kind: Fault) -> Finding:
    (end,) = ends
    message = f"{sentence(report.has(end.piece, end.side))}, but at {name_place(end.xy)} that side"
    spots = (report.spot(end.piece, end.side, end.xy),)
    if end.other == HOLE:
        return Finding(kind, f"{message} lies inside the puzzle.", spots)
    fixes = (report.fix(end.piece, end.side, None),) if kind is Fault.TYPO else ()
    return Finding(kind, f"{message} lies on the rim, so it should be a border.", spots, fixes)
