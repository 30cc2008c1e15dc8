"""Where a search lays its next piece. No one order suits every set."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.puzzle.model.layout import Size
from core.puzzle.search.kinds import Kinds

Places = NDArray[np.int64]

_SMALL_BOARD = 64
_HUGE_BOARD = 20_000
_MANY_CHOICES = 5
_NARROWEST = 5
_HEAVIEST = 2**16 - 1


class Order(NamedTuple):
    """A weight for each place, from its steps away from the first corner and being on an edge.

    The steps go along the board's shorter side, then its longer. A strict order fills the places
    lightest first. Any other makes forced moves first, and else guesses where the number of
    spare variants times the weight is least. One that `ranks_ids` uses up some IDs before others.
    """

    weigh: Callable[[Places, Places, NDArray[np.bool_]], Places]
    strict: bool = False
    ranks_ids: bool = False


def orders_for(size: Size, bordered: bool) -> tuple[Order, ...]:
    """The orders that suit a board. The last is the best for a long search."""
    squares = Order(_growing_squares, strict=True)
    if size[0] * size[1] > _HUGE_BOARD:
        return squares, Order(_patch), squares
    if not bordered:
        return squares, Order(_rows), Order(_patch)
    if size[0] * size[1] <= _SMALL_BOARD:
        return (Order(_frame_first),)
    return squares, Order(_patch), Order(_rows)


def has_few_ids(kinds: Kinds, size: Size) -> bool:
    """Whether a framed board has many variants for a place even when two of its sides are given."""
    places = size[0] * size[1]
    roomy = places > _SMALL_BOARD and min(size) >= _NARROWEST
    variants = places * (4 if kinds.rotate else 1)
    return kinds.bordered and roomy and variants >= _MANY_CHOICES * kinds.id_count**2


def plan(order: Order, size: Size, corner: int) -> tuple[Places, NDArray[np.uint16]]:
    """The places that the order fixes in advance (all or none), and the weight of each place."""
    width, height = size
    x, y = np.arange(width)[None, :], np.arange(height)[:, None]
    on_edge = ((x == 0) | (x == width - 1)) != ((y == 0) | (y == height - 1))
    x, y = abs(x - corner % width), abs(y - corner // width)
    short, long = (x, y) if width <= height else (y, x)
    weights = order.weigh(short, long, on_edge).ravel()
    route = np.argsort(weights) if order.strict else np.zeros(0, np.int64)
    return route, np.minimum(weights, _HEAVIEST).astype(np.uint16)


def _frame_first(short: Places, long: Places, on_edge: NDArray[np.bool_]) -> Places:
    """On a small board, edge pieces soon run out, and hem the inner places in from two sides."""
    return np.where(on_edge, 1, 2)


def _growing_squares(short: Places, long: Places, on_edge: NDArray[np.bool_]) -> Places:
    """Each piece is tested by the next, which is all that a set with many IDs needs."""
    return np.where(short > long, short**2 + long, long**2 + long + short)


def _patch(short: Places, long: Places, on_edge: NDArray[np.bool_]) -> Places:
    """A compact patch tests each guess soon. A long frame would pile up untested ones."""
    squared = (short + long + 1) ** 2
    return np.where(on_edge, 3 * squared, squared)


def _rows(short: Places, long: Places, on_edge: NDArray[np.bool_]) -> Places:
    """A full row is tested at both ends, which keeps the tree small when guesses are many."""
    return 1 + short + long * (int(short.max()) + 1)


def _inwards(short: Places, long: Places, on_edge: NDArray[np.bool_]) -> Places:
    """Round the frame, then shrinking squares. With few IDs only the last places are hard.

    They are easiest as one compact patch of inner pieces, any of which may go anywhere in it.
    """
    across, along = int(short.max()), int(long.max())
    lap = 2 * (across + along)
    round_frame = np.where((long == 0) | (short == across), short + long, lap - short - long)
    squares = _growing_squares(across - short, along - long, on_edge)
    in_frame = (short % across == 0) | (long % along == 0)
    return np.where(in_frame, round_frame, lap + squares.max() - squares)


INWARDS = Order(_inwards, strict=True, ranks_ids=True)
