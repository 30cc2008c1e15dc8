"""The order of a file's unnamed sides: how it is written, and which one the counts allow.

Of the 24 orders, counts can mostly tell only which sides are opposite. The eight orders that agree
in that are turns and mirror images of each other, and so are their solutions.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from operator import itemgetter
from typing import NamedTuple

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.puzzle import search
from core.puzzle.model import SIDE_NAMES, Sides, SolveStatus, show_value, side_named
from core.puzzle.model.counting import Census, count_corners, frame_balance, rectangles
from core.puzzle.model.layout import Size
from core.puzzle.model.pins import layout_of_pins

DEFAULT_ORDER = "trbl"
USUAL_ORDERS = (DEFAULT_ORDER, "tblr", "tlbr", "ltrb", "bltr", "tlrb")
PAIRINGS = (DEFAULT_ORDER, "tblr", "tlrb")
"""The commonest order for each way to pair the sides off."""
ALL_ORDERS = tuple(dict.fromkeys([*PAIRINGS, *USUAL_ORDERS, *map("".join, permutations("trbl"))]))

_SIDE_OF_LETTER = dict(zip("trblneswud", [0, 1, 2, 3] * 2 + [0, 2], strict=True))
_MOST_SEARCHED, _SEARCH_SECONDS = 100, 4.0
_TELLING_COUNT = 25  # so many pieces hardly pass the counts by chance in just one order


class Choice(NamedTuple):
    """An order and a size that fit. `rival` is another order that nothing has ruled out."""

    order: str
    size: Size
    rival: str | None = None


def parse_order(order: str) -> str:
    """Four letters such as "tblr", from `top,bottom,left,right` or `NSWE`."""
    words = re.findall(r"[a-z]+", order.lower())
    names = list(words[0]) if len(words) == 1 else words
    found = [_SIDE_OF_LETTER.get(name, side_named(name)) for name in names]
    if len(found) != 4 or set(found) != {0, 1, 2, 3}:
        problem = "must name each side once, as in top,right,bottom,left or nesw"
        raise SandsawError(f"The side order {show_value(order)} {problem}.")
    return "".join(DEFAULT_ORDER[side] for side in found if side is not None)


def spelled(order: str) -> str:
    return ", ".join(SIDE_NAMES[DEFAULT_ORDER.index(letter)] for letter in order)


def in_order(rows: Sequence[Sides], order: str) -> list[Sides]:
    """Rows that are written in that order, as top, right, bottom and left."""
    return list(map(itemgetter(*map(order.index, DEFAULT_ORDER)), rows))


def distinct_orders(size: Size | None, *, pinned: bool) -> Sequence[str]:
    """One of each group of orders that only turn or mirror the board, which a pin would notice."""
    if pinned:
        return ALL_ORDERS
    return PAIRINGS if size is None or size[0] == size[1] else (*PAIRINGS, "ltrb", "lrtb", "ltbr")


def framing_orders(rows: Sequence[Sides], orders: Sequence[str]) -> list[str]:
    """For a set with a border: those that make its frame, or else the one that comes nearest."""
    rim = [row for row in rows if None in row]
    misfits = {order: frame_misfit(in_order(rim, order)) for order in orders}
    best = min(orders, key=misfits.__getitem__)
    # Part of a frame can come out right by chance.
    if not misfits[best] and rectangles(len(rows), sum(row.count(None) for row in rim)):
        return [order for order in orders if not misfits[order]]
    return [best if misfits[orders[0]] > 2 * misfits[best] + 1 else orders[0]]


def frame_misfit(rim: Sequence[Sides]) -> int:
    """Pieces of a shape that the frame has no place for, and sides along it with no partner."""
    pairs = [own for own in rim if own.count(None) == 2]
    corners = sum(map(count_corners, pairs))
    borders = [own.count(None) for own in rim]
    is_strip = 2 * sum(count > 1 for count in borders) > len(rim) and max(borders) > 2
    unpaired = sum(map(abs, frame_balance(rim).values()))
    return (corners if is_strip else len(pairs) - corners) + unpaired


def first_fit(
    rows: Sequence[Sides],
    orders: Sequence[str],
    sizes: list[Size],
    pins: Mapping[int, int],
    rotate: bool,
    progress: Progress,
) -> Choice | None:
    """The first order and size that the counts allow. With no `sizes`, the borders give one.

    A small set may pass the counts by chance, so a short search checks it.
    """
    allowed = passing(rows, orders, sizes, rotate, progress)
    if len(rows) > _MOST_SEARCHED:
        return next((choice for choice, _ in allowed), None)
    ways = list(allowed)
    if len(ways) == 1 and (ways[0][0].order == orders[0] or len(rows) >= _TELLING_COUNT):
        return ways[0][0]
    for number, (choice, census) in enumerate(ways):
        outcome = searched(choice, census, pins, rotate, progress)
        if outcome is SolveStatus.SOLVED:
            return choice
        if outcome is SolveStatus.STOPPED:
            rivals = (later.order for later, _ in ways[number:] if later.order != choice.order)
            return choice._replace(rival=next(rivals, None))
    return None


def searched(
    choice: Choice, census: Census, pins: Mapping[int, int], rotate: bool, progress: Progress
) -> SolveStatus:
    """How a short search ends."""
    pinned = layout_of_pins(pins, choice.size)
    return search.fill_board(census, [pinned], rotate, _SEARCH_SECONDS, progress).outcome


def passing(
    rows: Sequence[Sides], orders: Iterable[str], sizes: list[Size], rotate: bool, tick: Progress
) -> Iterator[tuple[Choice, Census]]:
    """Each order and size that the counts allow."""
    for order in orders:
        census = Census(in_order(rows, order), tick)
        for size in sizes or census.sizes(rotate)[:1]:
            if not census.obstacle(size, rotate):
                yield Choice(order, size), census
