"""Uniformly random piles.

Everything is drawn from PCG64's raw bits, whose stream NumPy keeps the same in every version.
"""

from typing import Any, NamedTuple

import numpy as np

from core.base.compiling import Loop
from core.base.progress import Progress, chunks, part_of
from core.sandpile import engine
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of
from core.sandpile.model.checks import Counts, whole_number
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import Links

_MOST_DICE_WORDS = 2**15  # drawn at a time
_START, _CELL, _DICE_USED, _BURNT = range(4)
_GROW = Loop(lambda: _grow, inline=True)
_GROW_ON_GRAPH = Loop(lambda: _grow_on_graph, inline=True)


class _Tree(NamedTuple):
    """By cell. The sinks and the edge are the root."""

    depths: Any  # the distance from the root, or −1 until the cell joins the tree
    exits: Any  # which of its links the walk last left it by
    ahead: Any  # where that link leads; below 0 off the board
    heights: Any


def random_bits(seed: int | None) -> np.random.PCG64:
    return np.random.PCG64(None if seed is None else whole_number(seed, "The seed"))


def stable_heights(board: AnyBoard, bits: np.random.PCG64, progress: Progress) -> Counts:
    heights = np.empty(board.shape, board.height_type).reshape(-1, board.shape[-1])
    for rows in chunks(len(heights), progress, cells=board.shape[-1]):
        heights[rows] = bits.random_raw(heights[rows].shape) % np.uint64(board.threshold)
    return heights.reshape(board.shape) * board.live_cells


def recurrent_heights(board: AnyBoard, bits: np.random.PCG64, progress: Progress) -> Counts:
    """Wilson's uniform spanning tree, turned into a pile by the burning bijection."""
    if isinstance(board, Graph):
        return _recurrent_on_graph(board, bits, progress)
    board = grid_of(board)
    depths = -board.live_cells.astype(np.int32).reshape(-1)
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


def _recurrent_on_graph(graph: Graph, bits: np.random.PCG64, progress: Progress) -> Counts:
    """Here a vertex's exit is one of its edges, where each repeat of an edge counts apart."""
    size, (tails, heads, counts) = graph.size, graph.arcs.T.copy()
    depths = np.where(np.arange(len(graph.data.names)) < size, -1, 0)
    exits, ahead, state = np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(3, np.int64)
    starts, before = graph.links.starts.astype(np.int64), counts.cumsum() - counts
    before -= before[starts[tails]]  # the vertex's edges in earlier arcs
    dice = bits.random_raw(min(_MOST_DICE_WORDS, 16 * size))
    walk = depths, exits, ahead, graph.threshold, starts, before, heads, dice.view(np.int64), state
    for _ in _GROW_ON_GRAPH.slices(*walk):
        if state[_DICE_USED] == dice.size:
            dice[:], state[_DICE_USED] = bits.random_raw(dice.size), 0
        progress(0.5 * float(state[_START]) / size)
    passed = np.clip(exits[tails] - before, 0, counts)  # of each arc's edges, those before the exit
    if not graph.directed:  # as in `_height`
        rise = depths[tails] - depths[heads]
        change = passed * (rise == 1) - counts * (rise > 0)
        return np.asarray(graph.threshold + np.add.reduceat(change, starts[:-1]))
    # Sending a grain along each edge up to the exit takes the trees one to one onto the group,
    # as turning rotors does.
    heights = np.append(-1 - exits, np.zeros(len(graph.sinks), np.int64))
    np.add.at(heights, heads, passed)
    np.add.at(heights, ahead, 1)
    return engine.recurrent_form(heights[:size], graph, progress=part_of(progress, 0.5, 1))


def _grow_on_graph(
    depths: Any,
    exits: Any,
    ahead: Any,
    degrees: Any,
    starts: Any,
    before: Any,
    heads: Any,
    dice: Any,
    state: Any,
    work: int,
) -> bool:
    start, cell, used = state
    while start < len(exits) and used < len(dice) and work > 0:
        work -= 1
        if depths[cell] >= 0:
            _join(depths, ahead, start, cell)
            cell = start = start + 1
            continue
        exits[cell] = edge = dice[used] % degrees[cell]
        used += 1
        arc, end = starts[cell], starts[cell + 1]
        while end - arc > 1:
            middle = (arc + end) // 2
            arc, end = (middle, end) if before[middle] <= edge else (arc, middle)
        ahead[cell] = heads[arc]
        cell = heads[arc]
    state[_START], state[_CELL], state[_DICE_USED] = start, cell, used
    return bool(start == len(exits))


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
        _join(depths, ahead, start, cell)
        cell = start = start + 1
    while start == len(depths) > burnt and work > 0:
        work -= 1
        heights[burnt] = _height(tree, links, burnt) if depths[burnt] else 0
        burnt += 1
    state[_START], state[_CELL], state[_DICE_USED], state[_BURNT] = start, cell, used, burnt
    return bool(burnt == len(depths))


def _join(depths: Any, ahead: Any, start: int, end: int) -> None:
    """Add the path from `start` to the tree, which it meets at `end`."""
    depth, step = depths[end] if end >= 0 else 0, start
    while step != end:
        depth += 1
        step = ahead[step]
    step = start
    while step != end:
        depths[step] = depth
        depth -= 1
        step = ahead[step]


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
