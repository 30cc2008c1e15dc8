"""The finding on a set that is only part of a puzzle. It leads with what fits."""

from collections.abc import Sequence

from core.base.words import counted, listed, sentence
from core.puzzle.diagnosis.fragments import CELL_STEPS, Fragment, find_fragments
from core.puzzle.diagnosis.framing import FramedLayout
from core.puzzle.diagnosis.report import Case, Report
from core.puzzle.model.counting import count_corners
from core.puzzle.model.findings import MAX_SPOTS, Fault, Finding
from core.puzzle.model.sides import BOTTOM, LEFT, RIGHT, SIDE_NAMES, TOP
from core.puzzle.model.wording import name_piece, name_pieces

_SPELLED_OUT = 3
_WHERE = {TOP: "on top of", RIGHT: "to the right of", BOTTOM: "below", LEFT: "to the left of"}


def is_part(case: Case, board: FramedLayout) -> bool:
    """Whether too much of the frame is gone for a list of the missing pieces to mean anything."""
    if len(board.open_sides) < 2 or board.ring_sides:
        return False
    if len(board.open_sides) == 4 and board.layout.placed == len(case.sides):
        return False  # its few borders are slips
    rim = {own for own in case.track(case.sides) if None in own}
    return sum(map(count_corners, rim)) < 3


def part(report: Report, board: FramedLayout, members: Sequence[int]) -> Finding:
    case, layout = report.case, board.layout
    fragments = _largest_first(case, members)
    closed = [SIDE_NAMES[side] for side in (TOP, BOTTOM, LEFT, RIGHT) if fragments[0].closed[side]]
    if len(fragments) > 1 or not closed:
        origin = ""
    elif len(closed) == 2 and fragments[0].closed[TOP] != fragments[0].closed[BOTTOM]:
        origin = f", from its {'-'.join(closed)} corner"
    else:
        origin = f", from its {listed(closed)} edge{'s' * (len(closed) > 1)}"
    message = f"{_what_fits(case, fragments)}This is only part of a puzzle{origin}."
    shown = sorted(fragments[0].cells.values())[:MAX_SPOTS]
    spots = tuple(report.spot(piece, None, layout.xy_of(piece)) for piece in shown)
    return Finding(Fault.MISSING, message, spots, is_part=True)


def inner_part(case: Case) -> str:
    """What fits in a set with no border, which may come from the middle of a puzzle."""
    fragments = _largest_first(case, range(len(case.sides)))
    largest = fragments[0]
    is_board = 4 < len(case.sides) == len(largest) == largest.extent(TOP) * largest.extent(LEFT)
    if len(largest) == 1 or is_board:
        return ""
    return f"{_what_fits(case, fragments)}This may be only part of a puzzle, from its middle. "


def _largest_first(case: Case, members: Sequence[int]) -> list[Fragment]:
    return sorted(find_fragments(case, members), key=len, reverse=True)


def _what_fits(case: Case, fragments: list[Fragment]) -> str:
    groups = [fragment for fragment in fragments if len(fragment) > 1]
    told = [_name_group(case, group) for group in groups[:_SPELLED_OUT]]
    if more := groups[_SPELLED_OUT:]:
        pieces = counted(sum(map(len, more)), "more piece")
        told.append(f"{pieces} join up in {counted(len(more), 'group')}")
    lone = sorted(piece for one in fragments[len(groups) :] for piece in one.cells.values())
    if lone and groups:
        told.append(f"{name_pieces(case.pieces, lone)} join{'s' * (len(lone) == 1)} no other")
    elif len(lone) > 1:
        told.append("no two pieces join")
    return "".join(f"{sentence(text)}. " for text in told)


def _name_group(case: Case, group: Fragment) -> str:
    if len(group) > _SPELLED_OUT:
        names = name_pieces(case.pieces, sorted(group.cells.values()))
        columns, rows = counted(group.extent(LEFT), "column"), counted(group.extent(TOP), "row")
        return f"{names} join up, in {columns} and {rows}"
    seams = sorted(
        (piece, other, side)
        for cell, piece in group.cells.items()
        for side, step in enumerate(CELL_STEPS)
        if (other := group.cells.get(cell + step, -1)) > piece and case.joins(piece, side, other)
    )
    return ", and ".join(
        f"{_name(case, other)} joins {_WHERE[side]} {_name(case, piece)}"
        for piece, other, side in seams
    )


def _name(case: Case, piece: int) -> str:
    return "the turned " * bool(case.turns[piece]) + name_piece(case.pieces, piece)
