"""Findings on a set whose IDs repeat too much to lay it out, read off its counts."""

from core.base.words import counted, listed
from core.puzzle.diagnosis.holes import name_needs
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.counting import Census, rectangles
from core.puzzle.model.findings import Fault, Finding, Spot
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, SIDE_NAMES, TOP, Side
from core.puzzle.model.wording import name_pieces, show_side


def report_counts(report: Report, census: Census, rotate: bool) -> None:
    """Why the counts of a set with repeated IDs do not add up."""
    if single := (_single_turned_fault if rotate else _single_fault)(report, census):
        report.add(lambda _: single)
        return
    if not census.sizes(rotate):
        report.add(_no_rectangle, census, rotate)
    if rotate:
        for value in dict.fromkeys(census.odd):
            report.add(_odd_count, census, value)
    else:
        for side, unmatched in enumerate(census.unmatched):
            for value in unmatched:
                report.add(_unequal_counts, census, side, value)


def _single_fault(report: Report, census: Census) -> Finding | None:
    """The one missing piece, piece too many or typo that would explain all the counts."""
    if any(sum(unmatched.values()) > 1 for unmatched in census.unmatched):
        return None
    spare = [next(iter(unmatched), ABSENT) for unmatched in census.unmatched]
    borders, count = census.borders, census.count
    surplus = [borders[side] - borders[OPPOSITE[side]] for side in range(4)]
    if max(surplus) > 1:
        return None
    spare = [None if surplus[side] == 1 else value for side, value in enumerate(spare)]
    across, down = (borders[TOP], borders[BOTTOM]), (borders[LEFT], borders[RIGHT])
    if max(across) * max(down) == count + 1:
        needs = tuple(census.joining.partner(spare[OPPOSITE[side]]) for side in range(4))
        message = f"One piece is missing from a puzzle of {max(across)}×{max(down)}."
        if wanted := name_needs(needs):
            message += f" By the counts of the IDs, it needs {wanted}."
        return Finding(Fault.MISSING, message, needs=needs)
    known = {side: value for side, value in enumerate(spare) if value is not ABSENT}
    if min(across) * min(down) == count - 1 and (suspects := _holders(report.pieces, known)):
        message = (
            f"There is one piece too many for a puzzle of {min(across)}×{min(down)}. By the counts "
            f"of the IDs, it is {_one_of(report.pieces, suspects)}."
        )
        return Finding(Fault.STRAY, message, report.spots(suspects))
    if census.sizes(rotate=False) and sorted(known) in ([TOP, BOTTOM], [RIGHT, LEFT]):
        return _typo(report, known)
    return None


def _single_turned_fault(report: Report, census: Census) -> Finding | None:
    """The same where pieces may turn, so that counts tell only which IDs lack a partner."""
    if len(odd := census.odd) > 4 or len(set(odd)) < len(odd) == 2:
        return None
    ids = listed([*map(show_side, odd)])
    if census.sizes(rotate=True):
        if len(odd) != 2:
            return None
        message = f"The IDs {ids} each have a side with no partner, so one is probably a typo."
        rare = min(odd, key=census.totals.__getitem__)
        return Finding(Fault.TYPO, message, _spots_of(report, rare))
    # The piece's sides that are neither borders nor odd IDs come in pairs.
    flats = range(4 - len(odd), -1, -2)
    short = [f"missing from {size}" for size in _sizes_but_for(1, flats, census)]
    over = [f"too many for {size}" for size in _sizes_but_for(-1, flats, census)]
    if not short and not over:
        return None
    if census.joining is EQUAL:
        clue = f" By the counts of the IDs, its sides include {ids}." * bool(odd)
    else:
        clue = f" By the counts, {ids} lack{'s' * (len(odd) == 1)} a partner." * bool(odd)
    kind = Fault.COUNTS if short and over else Fault.MISSING if short else Fault.STRAY
    return Finding(kind, f"One piece is {' or '.join(short + over)} (columns × rows).{clue}")


def _sizes_but_for(change: int, flats: range, census: Census) -> list[str]:
    """The sizes after adding (1) or removing (-1) a piece with any of these numbers of borders."""
    count, borders = census.count + change, sum(census.borders)
    return [
        f"{width}×{height}"
        for flat in flats
        for width, height in rectangles(count, borders + change * flat)
        if flat <= 2 or height == 1 or change < 0
    ]


def _typo(report: Report, spare: dict[int, Side]) -> Finding:
    holders = {side: _holders(report.pieces, {side: value}) for side, value in spare.items()}
    rare, common = sorted(holders, key=lambda side: len(holders[side]))
    message = (
        f"One {SIDE_NAMES[rare]} side {show_side(spare[rare])} and one {SIDE_NAMES[common]} side "
        f"{show_side(spare[common])} have no partner, so one is probably a typo. "
        f"The first is on {_one_of(report.pieces, holders[rare])}."
    )
    spots = report.spots(holders[rare], rare)
    wanted = report.pieces.joining.partner(spare[common])
    is_sure = len(holders[rare]) == 1 and wanted is not ABSENT
    fixes = (report.fix(holders[rare][0], rare, wanted),) * is_sure
    return Finding(Fault.TYPO, message, spots, fixes)


def _holders(pieces: PieceSet, wanted: dict[int, Side]) -> list[int]:
    holders, key = list(range(len(pieces))), pieces.joining.key
    for side, value in wanted.items():
        holders = [piece for piece in holders if key(pieces.columns[side][piece]) == value]
    return holders


def _one_of(pieces: PieceSet, members: list[int]) -> str:
    return "one of " * (len(members) > 1) + name_pieces(pieces, members)


def _no_rectangle(_: Report, census: Census, rotate: bool) -> Finding:
    tops, rights, bottoms, lefts = census.borders
    borders = (
        counted(sum(census.borders), "border side")
        if rotate
        else f"{counted(tops, 'border')} on the top, {bottoms:,} on the bottom, "
        f"{lefts:,} on the left and {rights:,} on the right"
    )
    return Finding(Fault.COUNTS, f"No rectangle of {counted(census.count, 'piece')} has {borders}.")


def _odd_count(report: Report, census: Census, value: Side) -> Finding:
    message = f"The ID {show_side(value)} is on {counted(census.totals[value], 'side')}"
    if (mate := census.joining.mate(value)) == value:
        message += ", so one has no partner."
    else:
        message += (
            f" but {_name_mate(census, value)}on {census.totals[mate]:,}, so they cannot all join."
        )
    return Finding(Fault.COUNTS, message, _spots_of(report, value))


def _name_mate(census: Census, value: Side) -> str:
    """With a space after it; nothing for an ID that joins its twin."""
    if (partner := census.joining.partner(value)) == value:
        return ""
    return "its partner " if partner is ABSENT else f"{show_side(partner)} "


def _spots_of(report: Report, value: Side) -> tuple[Spot, ...]:
    """The first piece that has the ID on its top, the first on its right, and so on."""
    columns = enumerate(report.pieces.columns)
    return tuple(report.spot(ids.index(value), side) for side, ids in columns if value in ids)


def _unequal_counts(report: Report, census: Census, side: int, value: Side) -> Finding:
    more, fewer = census.ids[side][value], census.ids[OPPOSITE[side]][census.joining.mate(value)]
    holders = _holders(report.pieces, {side: value})
    message = (
        f"The ID {show_side(value)} is on {counted(more, SIDE_NAMES[side] + ' side')} but "
        f"{_name_mate(census, value)}on {counted(fewer, SIDE_NAMES[OPPOSITE[side]] + ' side')}, "
        f"so they cannot all join: see {name_pieces(report.pieces, holders)}."
    )
    return Finding(Fault.COUNTS, message, report.spots(holders, side))
