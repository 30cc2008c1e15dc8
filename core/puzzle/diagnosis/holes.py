"""Findings on missing pieces: one for each patch of holes."""

from collections.abc import Iterator, Sequence

from core.base.words import listed, sentence
from core.puzzle.diagnosis.board import Board, Place, beside
from core.puzzle.diagnosis.findings import Fault, Finding, Fix, Spot
from core.puzzle.diagnosis.pace import Pace
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.wording import has_side, name_pieces, name_place
from core.puzzle.pieces import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, TOP, Side, Sides
from core.puzzle.search.results import HOLE

_SPELLED_OUT = 3
_MOST_SPOTS = 2000
_CORNERS = {
    (TOP, LEFT): "top-left",
    (TOP, RIGHT): "top-right",
    (BOTTOM, LEFT): "bottom-left",
    (BOTTOM, RIGHT): "bottom-right",
}


def patches(board: Board, pace: Pace) -> Iterator[list[Place]]:
    """The groups of holes that touch, each in reading order."""
    seen: set[Place] = set()
    for index, piece in enumerate(board.layout):
        if piece != HOLE or (start := (index % board.width, index // board.width)) in seen:
            continue
        patch = [start]
        seen.add(start)
        for place in pace(patch):
            for side in range(4):
                if (other := beside(place, side)) not in seen and board.at(other) == HOLE:
                    seen.add(other)
                    patch.append(other)
        yield sorted(patch, key=lambda place: place[::-1])


def missing_pieces(
    report: Report,
    board: Board,
    patch: list[Place],
    sides: Sequence[Sides],
    unplaced: Sequence[int] = (),
) -> Finding:
    """`unplaced` are leftovers that may belong deep in this patch, where nothing touches them."""
    spots = tuple(Spot(place=place) for place in patch[:_MOST_SPOTS])
    corners = [name for place in patch if (name := _corner(board, place))]
    if len(patch) == 1:
        needs = board.needs(patch[0], sides)
        what = f"The {corners[0]} corner" if corners else "One piece"
        message = f"{what} is missing, in {name_place(patch[0])}. It needs {name_needs(needs)}."
        fixes = _instead_of_a_piece(report, board, patch[0], needs)
        if fixes:
            message += " In a single line, a typo would look the same."
        kind = Fault.MISSING_CORNER if corners else Fault.MISSING
        return Finding(kind, message, spots, fixes, needs)
    message = _name_patch(board, patch, len(patch) - len(unplaced))
    if corners:
        message += f" That includes the {listed(corners)} corner{'s' * (len(corners) > 1)}."
    for place in patch[:_SPELLED_OUT]:
        if wanted := name_needs(board.needs(place, sides)):
            message += f" {sentence(name_place(place))} needs {wanted}."
    if unplaced:
        message += f" {sentence(name_pieces(report.pieces, unplaced))} may belong among them."
    return Finding(Fault.MISSING, message, spots)


def name_needs(needs: Sequence[Side]) -> str:
    order = (TOP, LEFT, RIGHT, BOTTOM)
    return listed([has_side(side, needs[side]) for side in order if needs[side] is not ABSENT])


def _corner(board: Board, place: Place) -> str:
    on_rim = [board.at(beside(place, side)) is None for side in range(4)]
    return next((name for (a, b), name in _CORNERS.items() if on_rim[a] and on_rim[b]), "")


def _name_patch(board: Board, patch: list[Place], count: int) -> str:
    (left, top), (right, bottom) = patch[0], patch[-1]
    # Nothing shows how far a puzzle went on beyond a side that has no border left.
    beyond = any(board.at(beside(p, side)) is None for side in board.open_sides for p in patch)
    amount = f"{'at least ' * beyond}{count:,} pieces"
    if len(patch) == (right - left + 1) * (bottom - top + 1):
        if right - left + 1 == board.width > 1:
            return f"{_name_lines('Row', top, bottom)} missing: {amount}."
        if bottom - top + 1 == board.height > 1:
            return f"{_name_lines('Column', left, right)} missing: {amount}."
    span = f"from {name_place(patch[0])} to {name_place(patch[-1])}"
    return f"{sentence(amount)} that lie together are missing, {span}."


def _name_lines(noun: str, first: int, last: int) -> str:
    return f"{noun} {first + 1} is" if first == last else f"{noun}s {first + 1} to {last + 1} are"


def _instead_of_a_piece(
    report: Report, board: Board, place: Place, needs: Sequence[Side]
) -> tuple[Fix, ...]:
    """In a single row or column, one changed side closes a gap as well as a piece would."""
    if min(board.width, board.height) > 1 or ABSENT in needs:
        return ()
    around = [(board.at(beside(place, side)), side) for side in range(4)]
    return tuple(
        report.fix(piece, OPPOSITE[side], needs[OPPOSITE[side]])
        for piece, side in around
        if piece is not None
    )
