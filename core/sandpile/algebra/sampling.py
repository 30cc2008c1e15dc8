"""Uniformly random piles.

Everything is drawn from PCG64's raw bits, whose stream NumPy keeps the same in every version.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.compiling import Loop
from core.base.progress import Progress, chunks
from core.sandpile.model.board import Board, live_cells
from core.sandpile.model.checks import whole_number
from core.sandpile.model.links import Links

_MOST_DICE_WORDS = 2**15  # drawn at a time
_START, _CELL, _DICE_USED, _BURNT = range(4)
_GROW = Loop(lambda: _grow, inline=True)


class _Tree(NamedTuple):
    """By cell. The sinks and the edge are the root."""

    depths: Any  # the distance from the root, or −1 until the cell joins the tree
    exits: Any  # which of its links the walk last left it by
    ahead: Any  # where that link leads; below 0 off the board
    heights: Any


def random_bits(seed: int | None) -> np.random.PCG64:
    return np.random.PCG64(None if seed is None else whole_number(seed, "The seed"))


def stable_heights(board: Board, bits: np.random.PCG64, progress: Progress) -> NDArray[np.uint8]:
    heights = np.empty(board.shape, np.uint8)
    for rows in chunks(board.height, progress, cells=board.width):
        heights[rows] = bits.random_raw(heights[rows].shape) % np.uint64(board.threshold)
    return heights * live_cells(board)


def recurrent_heights(board: Board, bits: np.random.PCG64, progress: Progress) -> NDArray[np.uint8]:
    """Wilson's uniform spanning tree, turned into a pile by the burning bijection."""
    depths = -live_cells(board).astype(np.int32).reshape(-1)
    exits, heights = np.zeros((2, depths.size), np.uint8)
    tree = _Tree(depths, exits, np.empty(depths.size, np.int32), heights)
    dice = bits.random_raw(min(_MOST_DICE_WORDS, 16 * depths.size)).astype("<u8").view(np.uint8)
    # A random byte picks a link by its remainder. The last few would favour some, and pick none.
    degree, state = board.lattice.degree, np.zeros(4, np.int64)
    picks = np.arange(256 - 256 % degree, dtype=np.uint8) % degree
    for _ in _GROW.slices(tree, board.links, dice, picks, state):
        if state[_DICE_USED] == dice.size:
            dice.view("<u8")[:], state[_DICE_USED] = bits.random_raw(dice.size // 8), 0
        progress(float(0.9 * state[_START] + 0.1 * state[_BURNT]) / depths.size)
    return heights.reshape(board.shape)


def _grow(tree: _Tree, links: Links, dice: Any, picks: Any, state: Any, work: int) -> bool:
    """Walk at random from each cell to the tree. Keeping only last exits erases the loops."""
    depths, exits, ahead, heights = tree
    start, cell, used, burnt = state
    while start < len(depths) and used < len(dice) and work > 0:
        work -= 1
        if cell >= 0 and depths[cell] < 0:
            roll = dice[used]
            used += 1
            if roll < len(picks):
                exits[cell] = link = picks[roll]
                ahead[cell] = end = _end(links, cell, link)
                cell = end
            continue
        depth, step = depths[cell] if cell >= 0 else 0, start
        while step != cell:
            depth += 1
            step = ahead[step]
        step = start
        while step != cell:
            depths[step] = depth
            depth -= 1
            step = ahead[step]
        cell = start = start + 1
    while start == len(depths) > burnt and work > 0:
        work -= 1
        heights[burnt] = _height(tree, links, burnt) if depths[burnt] else 0
        burnt += 1
    state[_START], state[_CELL], state[_DICE_USED], state[_BURNT] = start, cell, used, burnt
    return bool(burnt == len(depths))


def _height(tree: _Tree, links: Links, cell: int) -> Any:
    """A cell at depth d must burn in step d. That fixes its height up to a choice among its links
    to cells at depth d − 1, and the link that the tree uses makes the choice."""
    height, depth, own_exit = int(links.thresholds[cell]), tree.depths[cell], tree.exits[cell]
    for link in range(links.thresholds[cell]):
        end = _end(links, cell, link)
        far = tree.depths[end] if end >= 0 else 0
        height += ((far == depth - 1) & (link < own_exit)) - (far < depth)
    return height


def _end(links: Links, cell: int, link: int) -> Any:
    return cell + links.steps[links.starts[links.kinds[cell]] + link]
