"""Findings on what does not belong on the board: copies, strays, other puzzles and rings."""

from collections import Counter
from collections.abc import Sequence

from core.base.words import counted, listed, sentence
from core.puzzle.diagnosis.board import Board, Place
from core.puzzle.diagnosis.findings import Fault, Finding
from core.puzzle.diagnosis.report import Report
from core.puzzle.diagnosis.wording import name_pieces, name_place
from core.puzzle.pieces import LEFT, SIDE_NAMES, TOP
from core.puzzle.search.results import HOLE


def duplicates(report: Report, copies: list[int], first: int, board: Board) -> Finding:
    verb = "repeats" if len(copies) == 1 else "repeat"
    message = f"{sentence(name_pieces(report.pieces, copies))} {verb} {report.name(first)}"
    place = _place_of(board, first)
    message += f", which lies in {name_place(place)}." if place else "."
    spots = (*report.spots(copies), report.spot(first, None, place))
    return Finding(Fault.DUPLICATE, message, spots)


def strays(report: Report, members: list[int]) -> Finding:
    names = sentence(name_pieces(report.pieces, members))
    what = "is a stray: it fits" if len(members) == 1 else "are strays: they join up, but fit"
    return Finding(Fault.STRAY, f"{names} {what} nowhere in the puzzle.", report.spots(members))


def several_puzzles(report: Report, boards: Sequence[Board], whole: bool) -> Finding:
    sizes = [
        size if count == 1 else f"{count:,} of {size}"
        for size, count in Counter(board.size for board in boards).items()
    ]
    number = {2: "two", 3: "three"}.get(len(boards), f"{len(boards):,}")
    firsts = [next(piece for piece in board.layout if piece != HOLE) for board in boards]
    message = (
        f"These are {number} {'whole ' * whole}puzzles, {listed(sizes)} (columns × rows). "
        f"They start at {name_pieces(report.pieces, firsts)}."
    )
    spots = (
        *report.spots(firsts[1:]),
        report.spot(firsts[0], None, _place_of(boards[0], firsts[0])),
    )
    return Finding(Fault.SEVERAL_PUZZLES, message, spots)


def ring(report: Report, board: Board) -> Finding:
    members = [piece for piece in board.layout if piece != HOLE]
    side = LEFT if LEFT in board.ring_sides else TOP
    rim = board.layout[:: board.width] if side == LEFT else board.layout[: board.width]
    first = next(piece for piece in rim if piece != HOLE)
    form = "joins itself in a ring" if len(members) == 1 else "form a ring"
    who = "No piece" if len(members) == len(report.pieces) else "None of them"
    message = (
        f"{sentence(name_pieces(report.pieces, members))} {form}. {who} has a border on its "
        f"{SIDE_NAMES[side]}, so there is no corner to start from: {report.has(first, side)}, "
        "which joins the far end."
    )
    return Finding(Fault.RING, message, (report.spot(first, side, _place_of(board, first)),))


def scattered(report: Report, joined: int) -> Finding:
    message = (
        f"Most of the puzzle is missing. The largest part has {counted(joined, 'piece')}, "
        "and they lie too far apart to be shown on a board."
    )
    return Finding(Fault.MISSING, message)


def _place_of(board: Board, piece: int) -> Place | None:
    if piece not in board.layout:
        return None
    y, x = divmod(board.layout.index(piece), board.width)
    return x, y
