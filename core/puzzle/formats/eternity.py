"""Pieces whose sides have no names, as in Eternity and Tetravex files.

Such a file leaves open what the border is, in which order the sides come, and perhaps the size.
What the user has not given is told from the counts, with a notice.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from core.base.errors import Alternative
from core.base.progress import Progress, part_of, tracked
from core.puzzle.formats import orders as ordering
from core.puzzle.formats.borders import AS_LABEL, blanked, judge_border, named_ids
from core.puzzle.formats.orders import first_fit, in_order, spelled
from core.puzzle.formats.result import Given, PuzzleReading
from core.puzzle.formats.unnamed import Row, read_unnamed
from core.puzzle.model.counting import rectangles
from core.puzzle.model.layout import Size
from core.puzzle.model.pieces import PieceSet, gather
from core.puzzle.model.pins import PIN
from core.puzzle.model.sides import SIDE_NAMES, Side, Sides
from core.puzzle.model.wording import name_pieces, name_size
from core.text.notes import Notes
from core.text.source import Source


def read_eternity(source: Source, given: Given) -> PuzzleReading:
    """The pieces as mappings, with False for a border."""
    if given.side_order is not None:
        given = given._replace(side_order=ordering.parse_order(given.side_order))
    (rows, stated), notes, progress = read_unnamed(source), source.notes, source.progress
    pins = {place: place for place, row in enumerate(rows) if row.pinned}
    written, judging = [row.sides for row in rows], part_of(progress, 0.75, 0.75)
    ids, alternatives = _border(written, given, given.size or stated, notes, judging)
    sides = [row if ids.isdisjoint(row) else blanked(row, ids) for row in written]
    order, size = _arrangement(sides, given, stated, pins, notes, judging)
    pieces = _pieces(rows, in_order(sides, order), part_of(progress, 0.75, 1))
    if given.side_order is None:
        is_usual = not (ids or alternatives or given.border) and type(written[0][0]) is int
        notes.add(_order_notice(order, zero_border=is_usual or ids == {0}))
        alternatives += [
            Alternative("side_order", other, f"Sides: {spelled(other)}")
            for other in ordering.USUAL_ORDERS
            if other != order
        ]
    if size and (size != stated) and given.size is None:
        notes.add(f"Took the board for {name_size(size)} (columns × rows), which the counts allow.")
    if pins:
        notes.add(f"@ pins a piece to its place in the list: {name_pieces(pieces, list(pins))}.")
    return PuzzleReading(
        pieces, "eternity", notes.notices, (*notes.alternatives, *alternatives), size
    )


def _border(
    rows: Sequence[Sides], given: Given, size: Size | None, notes: Notes, progress: Progress
) -> tuple[set[Side], list[Alternative]]:
    """The IDs that stand for the border, and the other reading where that is in doubt."""
    if given.border is not None:
        return named_ids(set(chain.from_iterable(rows)), given.border), []
    orders = [given.side_order] if given.side_order else ordering.PAIRINGS
    border = judge_border(rows, orders, size, given.rotate, progress)
    if border.id is None:
        if not any(0 in row for row in rows) or any(None in row for row in rows):
            return set(), []
        notes.add("Took 0 for an ordinary label, as in Tetravex: its sides make no border.")
        return set(), [Alternative("border", "0", "0 Is the Border")]
    if border.id == 0 and (border.is_flawless or len(rows) < 4):
        return {0}, []
    if border.id != 0 or given.side_order:  # else the notice on the order tells
        notes.add(border.notice)
    return {border.id}, [AS_LABEL]


def _arrangement(
    rows: Sequence[Sides],
    given: Given,
    stated: Size | None,
    pins: dict[int, int],
    notes: Notes,
    progress: Progress,
) -> tuple[str, Size | None]:
    """The order of the sides, and the size if the file states it or has no border to show it."""
    orders = ordering.distinct_orders(given.size, pinned=bool(pins))
    orders = [given.side_order] if given.side_order else orders
    sizes = [given.size] if given.size else []
    fit, choice = partial(first_fit, rows, progress=progress), None
    if any(None in row for row in rows):
        orders = ordering.framing_orders(rows, orders)
        # The frame tells the order even to one who has yet to allow turning.
        for rotate in dict.fromkeys([given.rotate, True]) if len(orders) > 1 else ():
            choice = choice or fit(orders, sizes, pins, rotate)
        order = choice.order if choice else orders[0]
        size = stated and _way_round(stated, rows, order)
    else:
        likely = stated or rectangles(len(rows))[-1]
        if not sizes and (stated or likely[1] > 1):
            sizes = list(dict.fromkeys([likely, (likely[1], likely[0])]))
        # If no order suits the pins, one that suits the rest shows that they are at fault.
        if sizes and not (choice := fit(orders, sizes, pins, given.rotate)) and pins:
            choice = fit(orders, sizes, {}, given.rotate)
        order = choice.order if choice else orders[0]
        size = choice.size if choice and not given.size else stated
    if choice and choice.rival:
        notes.add(f"The counts also allow the side order {spelled(choice.rival)}.")
    return order, size


def _way_round(stated: Size, rows: Sequence[Sides], order: str) -> Size:
    """The borders may show that a file states its rows before its columns."""
    width, height = stated
    rim = in_order([row for row in rows if None in row], order)
    borders = [column.count(None) for column in zip(*rim, strict=True)]
    return (height, width) if borders == [height, width] * 2 else stated


def _pieces(rows: Sequence[Row], sides: Sequence[Sides], progress: Progress) -> PieceSet:
    pieces: list[dict[str, Any]] = []
    for row, own in tracked(zip(rows, sides, strict=True), part_of(progress, 0, 0.5), len(rows)):
        written = [False if side is None else side for side in own] if None in own else own
        pieces.append(dict(zip(SIDE_NAMES, written, strict=True)))
        if row.pinned:
            pieces[-1][PIN] = len(pieces)
    lines = [row.line for row in rows]
    return gather(pieces, find_lines=lines.copy, progress=part_of(progress, 0.5, 1))


def _order_notice(order: str, *, zero_border: bool) -> str:
    read = f"Read the sides in the order {spelled(order)}."
    if zero_border:
        sides = f"sides in the order {spelled(order)}"
        read = f"Read as the Eternity layout: {sides}, and 0 for the border."
    if order == ordering.DEFAULT_ORDER:
        return f"{read} If they come in another order, choose the side order."
    return f"{read} The usual order does not fit; in this one the board may be mirrored or turned."
