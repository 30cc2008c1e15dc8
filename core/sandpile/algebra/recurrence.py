"""Dhar's burning test: feed in one grain along each link to a sink, and see what topples.

A pile is recurrent if every cell then topples once. Where more edges arrive at a vertex than leave
it, a *burning script* says how often each must topple, and the grains fed in follow from that.
"""

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.base.words import counted
from core.sandpile import engine
from core.sandpile.engine import graphs, worklist
from core.sandpile.engine.paths import SPARSE_SOLVE
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of, sink_links
from core.sandpile.model.checks import Counts
from core.sandpile.model.links import Cells, follow

FROM_SINK, UNBURNT = -1, -2


def lit(heights: Counts, board: AnyBoard, progress: Progress = no_progress) -> Counts:
    """The heights as the fire starts."""
    return heights + _script(board, progress)[1]


def is_recurrent(heights: Counts, board: AnyBoard, progress: Progress) -> bool:
    if heights.ndim == 2:
        # Two empty cells side by side never burn, which settles most piles without a fire.
        empty = (heights == 0) & board.live_cells
        if (empty[:, 1:] & empty[:, :-1]).any():
            return False
    return _unburnt(heights, board, progress) == 0


def require(heights: Counts, board: AnyBoard, wanted: str, progress: Progress) -> None:
    """Explain why a pile that is not recurrent has no `wanted` (its order or its inverse)."""
    if unburnt := _unburnt(heights, board, progress):
        raise SandsawError(
            f"This pile has no {wanted}, because it is not recurrent: the burning test leaves "
            f"{unburnt:,} of its {counted(board.cell_count, board.noun)} unburnt, so adding grains "
            "cannot lead to it from every pile. Only recurrent piles form the group. Add the "
            "identity to get the recurrent pile that is equivalent to this one."
        )


def burning_tree(heights: Counts, board: AnyBoard, progress: Progress = no_progress) -> Cells:
    """By cell number, the cell whose grain set it alight, or else FROM_SINK or UNBURNT.

    On a recurrent pile this is a spanning tree, and without directed or repeated edges no two
    piles give the same.
    """
    links, live = board.links, board.cell_count
    # How many more grains each cell can take before it topples.
    room = links.thresholds - 1 - lit(heights, board, progress).reshape(-1).astype(np.int64)
    parents = np.where(room < 0, FROM_SINK, UNBURNT)
    cells = np.flatnonzero(room < 0)
    burnt = cells.size
    while cells.size and burnt < live:
        progress(burnt / live)
        room[cells] += links.thresholds[cells]
        owners, ends, counts = follow(links, cells)
        order = np.argsort(ends, kind="stable")
        sources, ends, counts = cells[owners[order]], ends[order], counts[order].astype(np.int64)
        before = counts.cumsum() - counts
        left = room[ends] - before + before[np.searchsorted(ends, ends)]  # as each link's arrive
        tips = (left >= 0) & (left < counts) & (parents[ends] == UNBURNT)
        parents[ends[tips]] = sources[tips]
        burnt += int(np.count_nonzero(tips))
        np.subtract.at(room, ends, counts)
        changed = np.concatenate([cells, ends])
        cells = np.unique(changed[room[changed] < 0])
    return parents


def _script(board: AnyBoard, progress: Progress) -> tuple[Counts | None, Counts]:
    """How often each cell must topple, or None for once, and the grains that are fed in."""
    if SPARSE_SOLVE.serves(board):
        return graphs.burning_script(board, progress)
    return None, sink_links(grid_of(board))


def _unburnt(heights: Counts, board: AnyBoard, progress: Progress) -> int:
    script, grains = _script(board, part_of(progress, 0, 0))
    if script is None or script.max() == 1:
        fire = worklist.topple(heights + grains, board.links, None, progress)
        return board.cell_count - fire.area
    odometer = engine.settle(heights + grains, board, odometer=True, progress=progress).odometer
    return int(np.count_nonzero(odometer != script))
