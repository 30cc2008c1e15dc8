"""One step of a cascade: by the plain toppler while few cells topple, by window while many do.

On a graph, many topple by one product with a sparse matrix.

Arrays are [y, x], so a graph's have a single row.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.sandpile.engine.paths import MATRIX_STEP, WINDOW_STEP
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.model.lattices import neighbour_sum
from core.sandpile.model.links import Cells
from core.sandpile.model.toppling import topple
from core.sandpile.model.window import NOWHERE, Window

# Costs, in what a window step spends on one cell.
_STEP_COST = 40_000
_LISTED_CELL_COST = 200
_VERTEX_COST = 10  # in a step by matrix

_MOST_LISTED = 1000


class Front(NamedTuple):
    """The unstable cells, as sorted numbers or as a mask of `reach`, which a step can change."""

    cells: NDArray[Any]
    size: int
    reach: Window

    @property
    def cost(self) -> int:
        return _STEP_COST + min(self.reach.cells, self.size * _LISTED_CELL_COST)

    def few(self, width: int) -> Cells | None:
        """`listed`, unless they are too many to be worth a list."""
        return None if self.cells.ndim > 1 and self.size > _MOST_LISTED else self.listed(width)

    def listed(self, width: int) -> Cells:
        """The numbers of the unstable cells, in order."""
        if self.cells.ndim == 1:
            return self.cells
        ys, xs = np.divmod(np.flatnonzero(self.cells), self.cells.shape[1])
        return np.asarray((ys + self.reach.rows.start) * width + xs + self.reach.columns.start)


def front_within(window: Window, heights: Counts, board: AnyBoard) -> Front:
    """The front of heights that are stable outside `window`."""
    threshold = board.threshold[window.columns] if np.ndim(board.threshold) else board.threshold
    unstable = heights[window] >= threshold
    top, left = window.rows.start, window.columns.start
    size = int(np.count_nonzero(unstable))
    if not size:
        return Front(np.zeros(0, np.intp), 0, NOWHERE)
    ys, xs = np.flatnonzero(unstable.any(axis=1)), np.flatnonzero(unstable.any(axis=0))
    reach = _reach(ys + top, xs + left, board)
    if WINDOW_STEP.serves(board) and _is_dense(size, reach):
        mask = unstable if reach == window else heights[reach] >= board.threshold
        return Front(mask, size, reach)
    ys, xs = np.divmod(np.flatnonzero(unstable), unstable.shape[1])
    return Front((ys + top) * board.shape[-1] + xs + left, size, reach)


def step(
    front: Front, heights: Counts, odometer: Counts, board: AnyBoard
) -> tuple[Front, int, int]:
    """Topple the front once, in place. Give the next, the area gained and the grains lost."""
    if WINDOW_STEP.serves(board) and _is_dense(front.size, front.reach):
        return _step_window(front, heights, odometer, board)
    if MATRIX_STEP.serves(board) and front.size * _LISTED_CELL_COST >= board.size * _VERTEX_COST:
        return _step_matrix(front, heights[0], odometer[0], board)
    links, cells, flat = board.links, front.cells, heights.reshape(-1)
    new_area = cells.size - int(np.count_nonzero(odometer.flat[cells]))
    odometer.reshape(-1)[cells] += 1
    reached, lost = topple(flat, links, cells, np.ones(cells.size, heights.dtype))
    changed = np.concatenate([cells, reached])
    cells = np.sort(changed[flat[changed] >= links.thresholds[changed]])
    cells = cells[cells != np.concatenate([[-1], cells[:-1]])]  # each once
    ys, xs = np.divmod(cells, board.shape[-1])
    reach = _reach(ys, xs, board) if cells.size else NOWHERE
    return Front(cells, cells.size, reach), new_area, lost


def _step_window(
    front: Front, heights: NDArray[Any], odometer: NDArray[Any], board: Board
) -> tuple[Front, int, int]:
    window = front.reach
    toppling = front.cells if front.cells.ndim == 2 else heights[window] >= board.threshold
    ones = toppling.view(np.uint8)
    # A reach that does not span a torus has a quiet rim, so wrapping it adds nothing.
    gains = neighbour_sum(ones, board.lattice, board.wrap, window.rows.start)
    if board.sinks is not None:
        gains *= ~board.sinks[window]
    kept = int(gains.sum(axis=0, dtype=np.uint16 if len(gains) < 2**13 else np.uint32).sum())
    heights[window] -= ones * np.uint8(board.threshold)
    heights[window] += gains
    new_area = int(np.count_nonzero((odometer[window] == 0) & toppling))
    odometer[window] += ones
    return front_within(window, heights, board), new_area, front.size * board.threshold - kept


def _step_matrix(
    front: Front, heights: NDArray[Any], odometer: NDArray[Any], graph: Graph
) -> tuple[Front, int, int]:
    ones = np.zeros(graph.size, np.int64)
    ones[front.cells] = 1
    changes, reached = _changes(graph) @ ones, int(np.count_nonzero(odometer))
    heights += changes
    odometer[front.cells] += 1
    cells = np.flatnonzero(heights >= graph.threshold)
    following = Front(cells, cells.size, front.reach if cells.size else NOWHERE)
    return following, int(np.count_nonzero(odometer)) - reached, -int(changes.sum())


@lru_cache(maxsize=1)
def _changes(graph: Graph) -> Any:
    """Column `v` is what a toppling of `v` adds to the heights."""
    from scipy import sparse

    tails, heads, counts = graph.arcs[graph.arcs[:, 1] < graph.size].T
    ends = heads.astype(np.int32), tails.astype(np.int32)
    gains = sparse.csr_array((counts, ends), shape=(graph.size, graph.size))
    return gains - sparse.diags_array(graph.threshold, dtype=np.int64)


def _is_dense(size: int, reach: Window) -> bool:
    return size * _LISTED_CELL_COST >= reach.cells


def _reach(ys: Cells, xs: Cells, board: AnyBoard) -> Window:
    if not WINDOW_STEP.serves(board):  # a link may lead anywhere
        return Window(slice(0, board.size // board.shape[-1]), slice(0, board.shape[-1]))
    return Window.around(ys, xs).grown(1, board.shape, board.wrap)
