"""Sand under a random rule, as the ordinary sand whose picture shows it."""

import numpy as np

from core.sandpile.heap import Heap
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.rules import MANNA, columns_of
from core.sandpile.pile import Sandpile
from core.sandpile.random_pile import RandomPile


def manna_look(heights: Counts, threshold: int | Counts) -> Counts:
    """One grain looks full, and two look about to topple."""
    toppling = np.asarray(threshold, heights.dtype)
    return np.where(heights >= 2, toppling, (toppling - 1) * heights)


def stand_in(sand: Sandpile | Heap | RandomPile, heights: Counts | None = None) -> Sandpile | Heap:
    """`heights` are those of another moment of a random pile. Oslo's heap is seen from the side."""
    if not isinstance(sand, RandomPile):
        return sand
    heights = sand.raw_heights if heights is None else heights
    if sand.rule == MANNA:
        return Heap(manna_look(heights, sand.board.threshold), sand.board)
    board = Board(sand.width, 2 * sand.width + 1)
    is_sand = np.arange(board.height)[::-1, None] < columns_of(heights)
    return Heap(is_sand * (1 + np.minimum(heights.ravel(), 3)).astype(np.uint8), board)
