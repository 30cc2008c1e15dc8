"""Findings on a set whose IDs repeat too much to lay it out, read off its counts."""

from core.base.words import counted, listed
from core.puzzle.diagnosis.holes import name_needs
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.counting import Census, rectangles
from core.puzzle.model.findings import Fault, Finding, Spot
from core.puzzle.model.pieces import PieceSet
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, SIDE_NAMES, TOP, Side
from core.puzzle.model.wording import name_pieces, show_side


def report_counts(report: Report, census: Census, rotate: bool) -> None:
    """Why the counts of a set with repeated IDs do not add up."""
    if single := (_single_turned_fault if rotate else _single_fault)(report, census):
        report.add(lambda _: single)
        return
    if not census.sizes(rotate):
        report.add(lambda _: Finding(Fault.COUNTS, census.wrong_size(None, rotate)))
    if rotate:
        for value in census.odd:
            report.add(_odd_count, value, census.totals[value])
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
        needs = tuple(spare[OPPOSITE[side]] for side in range(4))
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
    if len(odd := census.odd) > 4:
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
    clue = f" By the counts of the IDs, its sides include {ids}." if odd else ""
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
    fixes = (report.fix(holders[rare][0], rare, spare[common]),) * (len(holders[rare]) == 1)
    return Finding(Fault.TYPO, message, spots, fixes)


def _holders(pieces: PieceSet, wanted: dict[int, Side]) -> list[int]:
    holders = list(range(len(pieces)))
    for side, value in wanted.items():
        holders = [piece for piece in holders if pieces.columns[side][piece] == value]
    return holders


def _one_of(pieces: PieceSet, members: list[int]) -> str:
    return "one of " * (len(members) > 1) + name_pieces(pieces, members)


def _odd_count(report: Report, value: Side, count: int) -> Finding:
    message = f"The ID {show_side(value)} is on {counted(count, 'side')}, so one has no partner."
    return Finding(Fault.COUNTS, message, _spots_of(report, value))


def _spots_of(report: Report, value: Side) -> tuple[Spot, ...]:
    """The first piece that has the ID on its top, the first on its right, and so on."""
    columns = enumerate(report.pieces.columns)
    return tuple(report.spot(ids.index(value), side) for side, ids in columns if value in ids)


def _unequal_counts(report: Report, census: Census, side: int, value: Side) -> Finding:
    more, fewer = census.ids[side][value], census.ids[OPPOSITE[side]][value]
    holders = _holders(report.pieces, {side: value})
    message = (
        f"The ID {show_side(value)} is on {counted(more, SIDE_NAMES[side] + ' side')} but on "
        f"{counted(fewer, SIDE_NAMES[OPPOSITE[side]] + ' side')}, so they cannot all join: "
        f"see {name_pieces(report.pieces, holders)}."
    )
    return Finding(Fault.COUNTS, message, report.spots(holders, side))
