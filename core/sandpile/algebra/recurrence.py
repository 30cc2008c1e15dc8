"""Dhar's burning test: feed in one grain along each link to a sink, and see what topples."""

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.engine import worklist
from core.sandpile.model.board import Board, cell_count, live_cells, sink_links


def lit(heights: NDArray[np.uint8], board: Board) -> NDArray[np.uint8]:
    """The heights as the fire starts. No cell will topple, or burn, more than once."""
    return heights + sink_links(board)


def is_recurrent(heights: NDArray[np.uint8], board: Board, progress: Progress) -> bool:
    # Two empty cells side by side never burn, which settles most piles without a fire.
    empty = (heights == 0) & live_cells(board)
    return not (empty[:, 1:] & empty[:, :-1]).any() and _unburnt(heights, board, progress) == 0


def require(heights: NDArray[np.uint8], board: Board, wanted: str, progress: Progress) -> None:
    """Explain why a pile that is not recurrent has no `wanted` (its order or its inverse)."""
    if unburnt := _unburnt(heights, board, progress):
        raise SandsawError(
            f"This pile has no {wanted}, because it is not recurrent: the burning test leaves "
            f"{unburnt:,} of its {cell_count(board):,} cells unburnt, so adding grains can never "
            "lead back to it. Only recurrent piles form the group. Add the identity to get the "
            "recurrent pile that is equivalent to this one."
        )


def _unburnt(heights: NDArray[np.uint8], board: Board, progress: Progress) -> int:
    fire = worklist.topple(lit(heights, board), board.links, None, progress)
    return cell_count(board) - fire.area
