"""Where on the board to guess when no move is forced. Each order weighs the places its own way."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from core.puzzle.search.counting import Size

Grid = NDArray[np.int64]
Order = Callable[[Grid, Grid, NDArray[np.bool_]], Grid]
"""From each place's steps away from the first corner, along the shorter and the longer side of the
board, and from whether it is on an edge, to its weight."""

_SMALL_BOARD = 64
_HEAVIEST = 2**16 - 1


def orders_for(size: Size, bordered: bool) -> tuple[Order, ...]:
    """The orders that suit a board. The last is the best for a long search."""
    if bordered and size[0] * size[1] <= _SMALL_BOARD:
        return (_frame_first,)
    return (_from_a_corner, _in_rows) if bordered else (_in_rows, _from_a_corner)


def weights(order: Order, size: Size, corner: int) -> NDArray[np.uint16]:
    width, height = size
    y, x = np.indices((height, width)).reshape(2, -1)
    on_edge = ((x == 0) | (x == width - 1)) != ((y == 0) | (y == height - 1))
    x, y = abs(x - corner % width), abs(y - corner // width)
    short, long = (x, y) if width <= height else (y, x)
    return np.minimum(order(short, long, on_edge), _HEAVIEST).astype(np.uint16)


def _frame_first(short: Grid, long: Grid, on_edge: NDArray[np.bool_]) -> Grid:
    """On a small board, edge pieces soon run out, and hem the inner places in from two sides."""
    return np.where(on_edge, 1, 2)


def _from_a_corner(short: Grid, long: Grid, on_edge: NDArray[np.bool_]) -> Grid:
    """A compact patch tests each guess soon. A long frame would pile up untested ones."""
    return (short + long + 1) ** 2 * np.where(on_edge, 3, 1)


def _in_rows(short: Grid, long: Grid, on_edge: NDArray[np.bool_]) -> Grid:
    """A full row is tested at both ends, which keeps the tree smallest when guesses are many."""
    return 1 + short + long * (int(short.max()) + 1)
