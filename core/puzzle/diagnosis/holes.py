"""Findings on missing pieces: one for each patch of holes."""

from collections.abc import Iterator, Sequence

from core.base.progress import Tracker
from core.base.words import listed, sentence
from core.puzzle.diagnosis.framing import FramedLayout
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.findings import Fault, Finding, Fix, Spot
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import ABSENT, BOTTOM, LEFT, OPPOSITE, RIGHT, TOP, Side
from core.puzzle.model.wording import has_side, name_pieces, name_place

_SPELLED_OUT = 3
_MOST_SPOTS = 2000
_CORNERS = {
    (TOP, LEFT): "top-left",
    (TOP, RIGHT): "top-right",
    (BOTTOM, LEFT): "bottom-left",
    (BOTTOM, RIGHT): "bottom-right",
}


def patches(layout: Layout, track: Tracker) -> Iterator[list[int]]:
    """The groups of holes that touch, each in reading order."""
    holes = [place for place, piece in enumerate(layout.pieces) if piece == HOLE]
    unseen = set(holes)
    for start in filter(unseen.__contains__, holes):
        patch = [start]
        unseen.remove(start)
        for place in track(patch):
            for side in range(4):
                if (other := layout.beside(place, side)) in unseen:
                    unseen.remove(other)
                    patch.append(other)
        yield sorted(patch)


def missing_pieces(
    report: Report, board: FramedLayout, patch: list[int], unplaced: list[int]
) -> Finding:
    """`unplaced` are leftovers that may belong deep in this patch, where nothing touches them."""
    layout = board.layout
    spots = tuple(Spot(place=layout.xy(place)) for place in patch[:_MOST_SPOTS])
    corners = [name for place in patch if (name := _corner(layout, place))]
    if len(patch) == 1:
        needs, where = board.needs(patch[0]), name_place(layout.xy(patch[0]))
        what = f"The {corners[0]} corner" if corners else "One piece"
        message = f"{what} is missing, in {where}. It needs {name_needs(needs)}."
        fixes = _instead_of_a_piece(report, layout, patch[0], needs)
        if fixes:
            message += " In a single line, a typo would look the same."
        kind = Fault.MISSING_CORNER if corners else Fault.MISSING
        return Finding(kind, message, spots, fixes, needs)
    message = _name_patch(board, patch, len(patch) - len(unplaced))
    if corners:
        message += f" That includes the {listed(corners)} corner{'s' * (len(corners) > 1)}."
    for place in patch[:_SPELLED_OUT]:
        if wanted := name_needs(board.needs(place)):
            message += f" {sentence(name_place(layout.xy(place)))} needs {wanted}."
    if unplaced:
        message += f" {sentence(name_pieces(report.pieces, unplaced))} may belong among them."
    return Finding(Fault.MISSING, message, spots)


def name_needs(needs: Sequence[Side]) -> str:
    order = (TOP, LEFT, RIGHT, BOTTOM)
    return listed([has_side(side, needs[side]) for side in order if needs[side] is not ABSENT])


def _corner(layout: Layout, place: int) -> str:
    on_rim = [other is None for other in layout.neighbours(place)]
    return next((name for (a, b), name in _CORNERS.items() if on_rim[a] and on_rim[b]), "")


def _name_patch(board: FramedLayout, patch: list[int], count: int) -> str:
    layout = board.layout
    (left, top), (right, bottom) = first, last = layout.xy(patch[0]), layout.xy(patch[-1])
    # Nothing shows how far a puzzle went on beyond a side that has no border left.
    beyond = any(layout.beside(p, side) is None for side in board.open_sides for p in patch)
    amount = f"{'at least ' * beyond}{count:,} pieces"
    if len(patch) == (right - left + 1) * (bottom - top + 1):
        if right - left + 1 == layout.width > 1:
            return f"{_name_lines('Row', top, bottom)} missing: {amount}."
        if bottom - top + 1 == layout.height > 1:
            return f"{_name_lines('Column', left, right)} missing: {amount}."
    span = f"from {name_place(first)} to {name_place(last)}"
    return f"{sentence(amount)} that lie together are missing, {span}."


def _name_lines(noun: str, first: int, last: int) -> str:
    return f"{noun} {first + 1} is" if first == last else f"{noun}s {first + 1} to {last + 1} are"


def _instead_of_a_piece(
    report: Report, layout: Layout, place: int, needs: Sequence[Side]
) -> tuple[Fix, ...]:
    """In a single row or column, one changed side closes a gap as well as a piece would."""
    if min(layout.size) > 1 or ABSENT in needs:
        return ()
    return tuple(
        report.fix(piece, OPPOSITE[side], needs[OPPOSITE[side]])
        for side, piece in enumerate(layout.neighbours(place))
        if piece is not None
    )
