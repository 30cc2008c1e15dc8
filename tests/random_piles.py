"""Seeded boards and piles of every kind."""

import numpy as np

from core.sandpile.model.board import Board


def random_board(rng, largest):
    """Any neighbourhood, outline and wrapping; thin and tiny boards are common."""
    width, height = (int(rng.choice([1, 2, 3, *rng.integers(4, largest + 1, 9)])) for _ in "xy")
    if rng.random() < 0.4:
        height = width
    neighbours = int(rng.choice([4, 4, 6, 8]))
    kind = rng.choice(["open", "open", "wrap", "disc", "diamond", "painted"])
    if kind == "wrap":
        height += height % 2 if neighbours == 6 or width * height == 1 else 0
        return Board(width, height, neighbours=neighbours, wrap=True)
    if kind == "painted":
        sinks = rng.random((height, width)) < rng.choice([0.01, 0.3])
        sinks[0, 0] = False
        return Board(width, height, neighbours=neighbours, sinks=sinks)
    outline = "rectangle" if kind == "open" else str(kind)
    return Board(width, height, neighbours=neighbours, outline=outline)


def random_pile(rng, board):
    """Flat, noisy or a few heaps, with any of the mirrors that the board's shape allows."""
    shape, most = (board.height, board.width), board.neighbours
    heights = rng.integers(0, rng.choice([1, most, most + 2, 3 * most]), shape)
    heights += rng.choice([0, 0, 0, most - 1, most + 2])
    for _ in range(rng.integers(4)):
        heights[rng.integers(shape[0]), rng.integers(shape[1])] += rng.choice([5, 200, 1500])
    for axis in (0, 1):
        if rng.random() < 0.6:  # a torus is mirrored through its first row and column
            heights = np.maximum(heights, np.roll(np.flip(heights, axis), int(board.wrap), axis))
    if shape[0] == shape[1] and rng.random() < 0.6:
        heights = np.maximum(heights, heights.T)
    return heights
