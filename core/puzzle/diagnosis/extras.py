"""Findings on what does not belong on the board: copies, strays, other puzzles and rings."""

from collections import Counter
from collections.abc import Sequence

from core.base.words import counted, listed, sentence
from core.puzzle.diagnosis.framing import FramedLayout
from core.puzzle.diagnosis.report import Report
from core.puzzle.model.findings import Fault, Finding
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.sides import LEFT, SIDE_NAMES, TOP
from core.puzzle.model.wording import name_pieces, name_place, name_size


def duplicates(report: Report, copies: list[int], first: int, layout: Layout) -> Finding:
    verb = "repeats" if len(copies) == 1 else "repeat"
    message = f"{sentence(name_pieces(report.pieces, copies))} {verb} {report.name(first)}"
    place = layout.xy_of(first)
    message += f", which lies in {name_place(place)}." if place else "."
    spots = (*report.spots(copies), report.spot(first, None, place))
    return Finding(Fault.DUPLICATE, message, spots)


def strays(report: Report, members: list[int]) -> Finding:
    names = sentence(name_pieces(report.pieces, members))
    what = "is a stray: it fits" if len(members) == 1 else "are strays: they join up, but fit"
    return Finding(Fault.STRAY, f"{names} {what} nowhere in the puzzle.", report.spots(members))


def several_puzzles(report: Report, layouts: Sequence[Layout], whole: bool) -> Finding:
    sizes = [
        size if count == 1 else f"{count:,} of {size}"
        for size, count in Counter(name_size(layout.size) for layout in layouts).items()
    ]
    number = {2: "two", 3: "three"}.get(len(layouts), f"{len(layouts):,}")
    firsts = [next(piece for piece in layout.pieces if piece != HOLE) for layout in layouts]
    message = (
        f"These are {number} {'whole ' * whole}puzzles, {listed(sizes)} (columns × rows). "
        f"They start at {name_pieces(report.pieces, firsts)}."
    )
    spots = (*report.spots(firsts[1:]), report.spot(firsts[0], None, layouts[0].xy_of(firsts[0])))
    return Finding(Fault.SEVERAL_PUZZLES, message, spots)


def ring(report: Report, board: FramedLayout) -> Finding:
    layout = board.layout
    members = [piece for piece in layout.pieces if piece != HOLE]
    side = LEFT if LEFT in board.ring_sides else TOP
    rim = layout.pieces[:: layout.width] if side == LEFT else layout.pieces[: layout.width]
    first = next(piece for piece in rim if piece != HOLE)
    form = "joins itself in a ring" if len(members) == 1 else "form a ring"
    who = "No piece" if len(members) == len(report.pieces) else "None of them"
    message = (
        f"{sentence(name_pieces(report.pieces, members))} {form}. {who} has a border on its "
        f"{SIDE_NAMES[side]}, so there is no corner to start from: {report.has(first, side)}, "
        "which joins the far end."
    )
    return Finding(Fault.RING, message, (report.spot(first, side, layout.xy_of(first)),))


def scattered(report: Report, joined: int) -> Finding:
    message = (
        f"Most of the puzzle is missing. The largest part has {counted(joined, 'piece')}, "
        "and they lie too far apart to be shown on a board."
    )
    return Finding(Fault.MISSING, message)
