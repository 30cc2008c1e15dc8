"""Uniformly random piles.

Everything is drawn from PCG64's raw bits, whose stream NumPy keeps the same in every version.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.sandpile.board import Board
from core.sandpile.checks import whole_number
from core.sandpile.geometry import flat_geometry, live_cells, neighbour_values
from core.sandpile.tiered import slices

_BLOCK = 2**22
_DICE_WORDS = 2**17  # enough for a whole slice of the walk


def random_bits(seed: int | None) -> np.random.PCG64:
    return np.random.PCG64(None if seed is None else whole_number(seed, "The seed"))


def stable_heights(board: Board, bits: np.random.PCG64, progress: Progress) -> NDArray[np.uint8]:
    heights = np.empty(board.width * board.height, np.uint8)
    for start in range(0, heights.size, _BLOCK):
        block = heights[start : start + _BLOCK]
        block[:] = bits.random_raw(block.size) % np.uint64(board.neighbours)
        progress(start / heights.size)
    return heights.reshape(board.height, board.width) * live_cells(board)


def recurrent_heights(board: Board, bits: np.random.PCG64, progress: Progress) -> NDArray[np.uint8]:
    """Wilson's uniform spanning tree, turned into a pile by the burning bijection.

    A cell at depth d must burn in step d. That fixes its height up to a choice among its links
    to cells at depth d − 1, and the link that the tree uses makes the choice.
    """
    depths, exits = _spanning_tree(board, bits, progress)
    heights = np.full(depths.shape, board.neighbours, np.uint8)
    for link, far in enumerate(neighbour_values(depths, board, outside=0)):
        heights -= far < depths
        heights += (far == depths - 1) & (link < exits)
        progress(0.9 + 0.1 * link / board.neighbours)
    return heights * live_cells(board)


def _spanning_tree(
    board: Board, bits: np.random.PCG64, progress: Progress
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Each cell's distance from a sink along the tree, and the link by which it leaves."""
    depths = -live_cells(board).astype(np.int32).reshape(-1)  # -1 until it joins the tree
    exits = np.zeros(depths.size, np.uint8)
    ahead = np.empty(depths.size, np.int32)
    dice = bits.random_raw(min(_DICE_WORDS, 16 * depths.size)).astype("<u8").view(np.uint8)
    state = np.zeros(3, np.int64)
    for _ in slices(_walk, depths, exits, ahead, dice, state, *flat_geometry(board)[1:]):
        if state[2] == dice.size:
            dice.view("<u8")[:] = bits.random_raw(dice.size // 8)
            state[2] = 0
        progress(0.9 * float(state[0]) / depths.size)
    return depths.reshape(board.height, board.width), exits.reshape(board.height, board.width)


def _walk(
    depths: Any,
    exits: Any,
    ahead: Any,
    dice: Any,
    state: Any,
    offsets: Any,
    width: int,
    height: int,
    wrap: bool,
    work: int,
) -> bool:
    """Walk at random from each cell to the tree. Keeping only last exits erases the loops."""
    neighbours = len(offsets) // 4
    fair = 256 - 256 % neighbours
    start, cell, used = state
    y, x = divmod(cell, width)
    while start < len(depths) and used < len(dice) and work > 0:
        work -= 1
        if cell >= 0 and depths[cell] < 0:
            roll = dice[used]
            used += 1
            if roll < fair:
                exits[cell] = link = roll % 6 if neighbours == 6 else roll & (neighbours - 1)
                first = 2 * ((y & 1) * neighbours + link)
                x, y = x + offsets[first], y + offsets[first + 1]
                if 0 <= x < width and 0 <= y < height:
                    ahead[cell] = y * width + x
                elif wrap:
                    x, y = x % width, y % height
                    ahead[cell] = y * width + x
                else:
                    ahead[cell] = -1
                cell = ahead[cell]
            continue
        depth = depths[cell] if cell >= 0 else 0
        step = start
        while step != cell:
            depth += 1
            step = ahead[step]
        step = start
        while step != cell:
            depths[step] = depth
            depth -= 1
            step = ahead[step]
        cell = start = start + 1
        y, x = divmod(cell, width)
    state[0], state[1], state[2] = start, cell, used
    return bool(start == len(depths))
