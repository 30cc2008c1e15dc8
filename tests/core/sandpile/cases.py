"""Boards, piles and a stepper that the tests of the sandpile model share."""

import json

import numpy as np

from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile
from tests import DATA
from tests.reference import neighbours_of

KNOWN = json.loads((DATA / "known-values.json").read_text())

TINY_BOARDS = [
    Board(1, 1),
    Board(2, 2),
    Board(1, 3, neighbours=6),
    Board(3, 1, neighbours=8),
    Board(4, 1, wrap=True),
    Board(2, 2, wrap=True),
    Board(2, 2, wrap=True, neighbours=6),
    Board(1, 3, wrap=True, neighbours=8),
    Board(3, 2, sinks=[(1, 0), (1, 1)]),
]
BOARDS = [
    *TINY_BOARDS,
    Board(7, 5),
    Board(1, 9),
    Board(6, 7, neighbours=6),
    Board(7, 6, neighbours=8),
    Board(6, 5, wrap=True),
    Board(7, 6, wrap=True, neighbours=6),
    Board(6, 6, wrap=True, neighbours=8, sinks=[(4, 1)]),
    Board(9, 7, outline="disc"),
    Board(9, 9, outline="diamond", neighbours=6),
    Board(8, 7, neighbours=8, sinks=[(3, 3), (4, 3), (0, 6)]),
]


def pile(rows, **options):
    return Sandpile(rows.replace("/", "\n"), **options)


def identity(board, **options):
    return Sandpile.identity(board=board, **options).heights


def single_source(grains):
    return Sandpile.single_source(grains).heights


def written(heights):
    return "/".join("".join(map(str, row)) for row in heights.tolist())


def is_live(x, y, board):
    return board.sinks is None or not board.sinks[y, x]


def random_counts(board, below, seed=0):
    counts = np.random.default_rng(seed).integers(below, size=(board.height, board.width))
    return counts if board.sinks is None else counts * ~board.sinks


def random_graph(seed, size):
    """With loops, repeated edges and one or two sinks; directed if the seed is odd."""
    dice = np.random.default_rng(seed)
    sinks = 1 + seed // 2 % 2
    ways_out = [(v, int(dice.integers(v))) for v in range(1, size + sinks)]
    more = dice.integers([size + sinks, size + sinks, 4], size=(size + seed % 7, 3)).tolist()
    return Graph(ways_out + more, sinks=range(sinks), directed=bool(seed % 2))


def plain_steps(heights, board):
    """The heights and the odometer at each step, straight from the rules."""
    heights, odometer = np.array(heights, np.int64), np.zeros(np.shape(heights), np.int64)
    steps = [(heights.copy(), odometer.copy())]
    while unstable := np.argwhere(heights >= board.neighbours).tolist():
        for y, x in unstable:
            heights[y, x] -= board.neighbours
            odometer[y, x] += 1
            for to_x, to_y in neighbours_of(x, y, board):
                heights[to_y, to_x] += 1
        steps.append((heights.copy(), odometer.copy()))
    return steps


def plain_drop(heights, board, x, y, grains=1):
    """The settled heights after a drop, and its row of figures."""
    start = np.array(heights, np.int64)
    start[y, x] += grains * is_live(x, y, board)
    steps = plain_steps(start, board)
    after, odometer = steps[-1]
    lost = int(np.sum(heights)) + grains - after.sum()
    return after, (x, y, odometer.sum(), np.count_nonzero(odometer), len(steps) - 1, lost)


def laplacian(board):
    """The whole toppling matrix over the live cells in row order."""
    cells = [
        (x, y) for y in range(board.height) for x in range(board.width) if is_live(x, y, board)
    ]
    matrix = board.neighbours * np.eye(len(cells), dtype=int)
    for row, cell in enumerate(cells):
        for other in neighbours_of(*cell, board):
            matrix[row, cells.index(other)] -= 1
    return matrix


class CancelledError(Exception):
    pass


def cancel(share):
    raise CancelledError
