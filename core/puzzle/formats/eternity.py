"""Pieces whose sides have no names, as in Eternity and Tetravex files.

Such a file leaves open what the border is, in which order the sides come, and perhaps the size.
What the user has not given is told from the counts, with a notice.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from core.base.errors import Alternative
from core.base.progress import part_of
from core.puzzle.formats import orders as ordering
from core.puzzle.formats.borders import AS_LABEL, blanked, judge_border, named_ids
from core.puzzle.formats.orders import in_order, spelled
from core.puzzle.formats.unnamed import read_unnamed
from core.puzzle.model import SIDE_NAMES, PieceSet, Side, Sides, gather, name_size, rectangles
from core.puzzle.model.layout import Size
from core.puzzle.model.pins import PIN
from core.puzzle.model.wording import name_pieces
from core.text import TextSource


class Given(NamedTuple):
    """What the user has said, and so need not be judged."""

    side_order: str | None = None
    border: str | None = None
    size: Size | None = None
    rotate: bool = False


def read_eternity(source: TextSource, given: Given) -> tuple[PieceSet, Size | None]:
    """The pieces as mappings, with False for a border, and the size that is stated or judged."""
    if given.side_order is not None:
        given = given._replace(side_order=ordering.parse_order(given.side_order))
    (rows, stated), notes = read_unnamed(source), source.notes
    pins = {place: place for place, row in enumerate(rows) if row.pinned}
    ids = _border([row.sides for row in rows], given, given.size or stated, source)
    sides = [row.sides if ids.isdisjoint(row.sides) else blanked(row.sides, ids) for row in rows]
    order, size = _arrangement(sides, given, stated, pins, source)
    listed: list[dict[str, Any]] = [
        {name: False if side is None else side for name, side in zip(SIDE_NAMES, own, strict=True)}
        for own in source.each(in_order(sides, order))
    ]
    for place in pins:
        listed[place][PIN] = place + 1
    lines = [row.line for row in rows]
    pieces = gather(listed, find_lines=lines.copy, progress=part_of(source.progress, 0.75, 1))
    if given.side_order is None:
        notice = f"Read the sides in the order {spelled(order)}"
        is_usual = ids == {0} and AS_LABEL not in notes.alternatives  # or it has been told
        notice += ", and 0 for the border, as in the Eternity layout" * is_usual
        notice += "; the board may be mirrored or turned" * (order != ordering.DEFAULT_ORDER)
        others = (each for each in ordering.USUAL_ORDERS if each != order)
        notes.add(f"{notice}.", *(Alternative("side_order", each) for each in others))
    if size and size != stated and given.size is None:
        notes.add(f"Took the board for {name_size(size)} (columns × rows), which the counts allow.")
    if pins:
        notes.add(f"@ pins a piece to its place in the list: {name_pieces(pieces, list(pins))}.")
    return pieces, size


def _border(
    rows: Sequence[Sides], given: Given, size: Size | None, source: TextSource
) -> set[Side]:
    """The IDs that stand for the border."""
    if given.border is not None:
        return named_ids(set(chain.from_iterable(rows)), given.border)
    orders = [given.side_order] if given.side_order else ordering.PAIRINGS
    border = judge_border(rows, orders, size, given.rotate, source.tick)
    if border.id is None and any(0 in row for row in rows) and all(None not in x for x in rows):
        notice = "Took 0 for an ordinary label, as in Tetravex: its sides make no border."
        source.notes.add(notice, Alternative("border", "0", "0 Is the Border"))
    elif border.id is not None and not (border.id == 0 and (border.is_flawless or len(rows) < 4)):
        source.notes.add(border.notice, AS_LABEL)
    return {border.id} - {None}


def _arrangement(
    rows: Sequence[Sides],
    given: Given,
    stated: Size | None,
    pins: dict[int, int],
    source: TextSource,
) -> tuple[str, Size | None]:
    """The order of the sides, and the size if the file states it or has no border to show it."""
    orders = ordering.distinct_orders(given.size, pinned=bool(pins))
    orders = [given.side_order] if given.side_order else orders
    sizes, size, choice = [given.size] if given.size else [], stated, None
    fit = partial(ordering.first_fit, rows, progress=source.tick)
    if rim := [row for row in rows if None in row]:
        orders = ordering.framing_orders(rows, orders)
        # The frame tells the order even to one who has yet to allow turning.
        for rotate in dict.fromkeys([given.rotate, True]) if len(orders) > 1 else ():
            choice = choice or fit(orders, sizes, pins, rotate)
    else:
        likely = stated or rectangles(len(rows))[-1]
        if not sizes and (stated or likely[1] > 1):
            sizes = list(dict.fromkeys([likely, (likely[1], likely[0])]))
        # If no order suits the pins, one that suits the rest shows that they are at fault.
        if sizes and not (choice := fit(orders, sizes, pins, given.rotate)) and pins:
            choice = fit(orders, sizes, {}, given.rotate)
        size = choice.size if choice and not given.size else stated
    if choice and choice.rival:
        source.notes.add(f"The counts also allow the side order {spelled(choice.rival)}.")
    order = choice.order if choice else orders[0]
    # The borders may show that a file states its rows before its columns.
    borders = [column.count(None) for column in zip(*in_order(rim, order), strict=True)]
    return order, size[::-1] if size and borders == [*size[::-1]] * 2 else size
