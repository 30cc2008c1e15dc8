"""The plain toppler on arrays [y, x], and a second account of a grid's links to check it by."""

import numpy as np

from core.sandpile.model.toppling import settle

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def neighbours_of(x, y, board):
    """The places that get a grain each when (x, y) topples: none for a grain that is lost."""
    lean = 1 if y % 2 else -1  # odd rows of hexagons lie half a cell to the right
    corners = {4: [], 6: [lean], 8: [-1, 1]}[board.neighbours]
    for dx, dy in SIDES + [(dx, dy) for dx in corners for dy in (-1, 1)]:
        nx, ny = x + dx, y + dy
        if board.wrap:
            nx, ny = nx % board.width, ny % board.height
        inside = 0 <= nx < board.width and 0 <= ny < board.height
        if inside and (board.sinks is None or not board.sinks[ny, nx]):
            yield nx, ny


def topple(heights, board):
    """The settled heights and the odometer, as int64 arrays [y, x]."""
    flat = (np.array(heights, np.int64) * board.live_cells).flatten()
    odometer = settle(flat, board.links)
    return flat.reshape(board.shape), odometer.reshape(board.shape)


def identity(board):
    """The group's identity, by the textbook formula (2m − (2m)°)° with m the fullest pile."""
    double = np.full(board.shape, 2 * (board.threshold - 1))
    return topple(double - topple(double, board)[0], board)[0]
