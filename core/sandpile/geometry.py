"""Which cells of a board are neighbours.

On a tiny torus a cell can be its own neighbour, or another's twice; each link counts.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.sandpile.board import Board, Mask
from core.sandpile.checks import frozen

Offsets = tuple[tuple[int, int], ...]

_CROSS: Offsets = ((-1, 0), (1, 0), (0, -1), (0, 1))
_LEFT: Offsets = ((-1, -1), (-1, 1))
_RIGHT: Offsets = ((1, -1), (1, 1))

OFFSETS: dict[int, tuple[Offsets, Offsets]] = {
    4: (_CROSS, _CROSS),
    6: (_CROSS + _LEFT, _CROSS + _RIGHT),
    8: (_CROSS + _LEFT + _RIGHT, _CROSS + _LEFT + _RIGHT),
}
"""`OFFSETS[board.neighbours][y % 2]` holds the (dx, dy) from a cell to its neighbours."""

_FLAT_OFFSETS = {count: np.array(both, np.int64).reshape(-1) for count, both in OFFSETS.items()}
_NO_SINKS = frozen(np.zeros(0, np.bool_))


def live_cells(board: Board) -> Mask:
    """The cells that can hold sand, [y, x]."""
    if board.sinks is None:
        return np.ones((board.height, board.width), np.bool_)
    return ~board.sinks


def cell_count(board: Board) -> int:
    """How many cells can hold sand."""
    sinks = 0 if board.sinks is None else int(np.count_nonzero(board.sinks))
    return board.width * board.height - sinks


def neighbour_sum(values: NDArray[Any], board: Board) -> NDArray[Any]:
    """For each cell, sinks too, the sum of `values` over its neighbours, in the same dtype."""
    padded = np.pad(values, 1, mode="wrap" if board.wrap else "constant")
    return inner_neighbour_sum(padded, board.neighbours, first_row=0)


def inner_neighbour_sum(padded: NDArray[Any], neighbours: int, first_row: int) -> NDArray[Any]:
    """`neighbour_sum` for all but the rim of `padded`, whose first inner row is `first_row`."""
    total: NDArray[Any] = padded[1:-1, :-2] + padded[1:-1, 2:]
    above_and_below = padded[:-2] + padded[2:]
    total += above_and_below[:, 1:-1]
    if neighbours == 8:
        total += above_and_below[:, :-2]
        total += above_and_below[:, 2:]
    elif neighbours == 6:
        even, odd = slice(first_row % 2, None, 2), slice(1 - first_row % 2, None, 2)
        total[even] += above_and_below[even, :-2]
        total[odd] += above_and_below[odd, 2:]
    return total


def sink_links(board: Board) -> NDArray[np.uint8]:
    """How many grains leave the board when each cell topples; 0 on sinks."""
    live = live_cells(board).view(np.uint8)
    links: NDArray[np.uint8] = (board.neighbours - neighbour_sum(live, board)) * live
    return links


def neighbour_values(values: NDArray[Any], board: Board, outside: int) -> Iterator[NDArray[Any]]:
    """For each link in the order of `OFFSETS`, the value at its far end from every cell."""
    padded = np.pad(values, 1, "wrap") if board.wrap else np.pad(values, 1, constant_values=outside)
    for offsets in zip(*OFFSETS[board.neighbours], strict=True):
        far = np.empty_like(values)
        for parity, (dx, dy) in enumerate(offsets):
            far[parity::2] = padded[1 + dy :, 1 + dx :][parity : board.height : 2, : board.width]
        yield far


def links(board: Board) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Both ends of each link between live cells, once each way. Live cells count in row order."""
    live = live_cells(board)
    number = np.full(live.shape, -1, np.int32)
    number[live] = np.arange(cell_count(board))
    starts, ends = [], []
    for far in neighbour_values(number, board, outside=-1):
        linked = live & (far >= 0)
        starts.append(number[linked])
        ends.append(far[linked])
    return np.concatenate(starts), np.concatenate(ends)


def flat_geometry(board: Board) -> tuple[Mask, NDArray[np.int64], int, int, bool]:
    """The board as loops take it: flat sinks (empty if none), flat offsets, width, height, wrap."""
    sinks = _NO_SINKS if board.sinks is None else board.sinks.reshape(-1)
    return sinks, _FLAT_OFFSETS[board.neighbours], board.width, board.height, board.wrap
