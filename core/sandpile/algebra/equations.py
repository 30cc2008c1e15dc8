"""The Laplacian Δ, and whole numbers of any size reduced or divided by it."""

from typing import Any

import numpy as np
from scipy import sparse

from core.base.errors import SandsawError
from core.base.progress import Progress, part_of
from core.sandpile import engine
from core.sandpile.engine.graphs.laplacian import laplacian_of
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import follow

_FIRST_BITS, _MORE_BITS = 31, 16
_MOST_SOLVES = 60


def laplacian(board: AnyBoard) -> Any:
    """What each toppling takes from each cell, as the rows of a SciPy sparse array.

    Sinks are left out, and the other cells are in the order of heights.

    >>> laplacian(Board(2, 1)).toarray().tolist()
    [[4, -1], [-1, 4]]
    """
    cells = np.flatnonzero(checked_board(board).live_cells)
    owners, ends, counts = follow(board.links, cells)
    entries = counts.astype(np.int64), (owners, cells.searchsorted(ends))
    losses = sparse.diags_array(board.links.thresholds[cells], dtype=np.int64, format="csr")
    return losses - sparse.csr_array(entries, shape=losses.shape)


def recurrent_of(counts: Any, board: AnyBoard, progress: Progress, bits: int = _FIRST_BITS) -> Any:
    """`engine.recurrent_form` for Python's integers. Long ones go in a few bits at a time."""
    length = int(max(counts.max(), -counts.min())).bit_length()
    rounds = max(-((bits - length) // _MORE_BITS), 0)
    heights = (counts >> rounds * _MORE_BITS).astype(np.int64)
    try:
        heights = engine.recurrent_form(
            heights, board, progress=part_of(progress, 0, 1 / (rounds + 1))
        )
    except SandsawError:  # on a very long graph, the topplings of even these cannot be counted
        if min(bits, length) <= _MORE_BITS:
            raise
        return recurrent_of(counts, board, progress, _MORE_BITS)
    for done in range(1, rounds + 1):
        more = (counts >> (rounds - done) * _MORE_BITS) % 2**_MORE_BITS
        heights = (heights.astype(np.int64) << _MORE_BITS) + more.astype(np.int64)
        stage = part_of(progress, done / (rounds + 1), (done + 1) / (rounds + 1))
        heights = engine.recurrent_form(heights, board, progress=stage)
    return heights


def whole_odometer(grains: Any, graph: Graph, progress: Progress) -> Any:
    """The topplings that remove exactly `grains`, given that some do. Each solve mends the last."""
    solver = laplacian_of(graph)
    entries, left = solver.matrix.tocoo(), grains[solver.order]
    odometer = np.zeros(len(left), object)
    for _ in range(_MOST_SOLVES):
        if not left.any():
            return solver.by_vertex(odometer)
        progress(0)
        guess = np.nan_to_num(solver.solve(left.astype(float), 1e-10, progress), posinf=0, neginf=0)
        step = np.frompyfunc(round, 1, 1)(guess)
        odometer += step
        np.subtract.at(left, entries.row, step[entries.col] * entries.data)
    raise SandsawError("The counts of this graph's edges differ too widely to find the moves.")
