"""Plain steps for about as long as a guess would take, which bounds what a guess can lose."""

import numpy as np

from core.base.compiling import is_loaded
from core.base.progress import Progress
from core.sandpile.engine.counting.packing import step_words
from core.sandpile.engine.counting.runs import Limits, Run, run_steps
from core.sandpile.engine.paths import BIT_PLANES
from core.sandpile.engine.worklist import Listed
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.lattices import SQUARE

# A guess and its repair take about as long as these steps of the whole board, and these words.
_GUESS_STEPS, _GUESS_WORDS = 8_000, 1_000_000
_TALLEST_STEPPED = 3_000
_MULTIGRID_COST = 5  # times those, on any but the plain board
# The same before Numba is loaded, which a guess on a small board does without.
_COLD_STEPS, _COLD_WORDS = 8, 20_000
# The middle of a square topples this times its side² for each grain that every cell must lose.
_TOPPLINGS_PER_GRAIN = 0.3  # over the number of neighbours


def settled_quickly(
    heights: Counts, board: AnyBoard, unstable: Listed | None, odometer: bool, progress: Progress
) -> Run | None:
    """The whole cascade, unless it is too long."""
    costs = (_GUESS_STEPS, _GUESS_WORDS) if is_loaded() else (_COLD_STEPS, _COLD_WORDS)
    if not (words := _worth(heights, board, unstable, *costs)):
        return None
    run = run_steps(heights, board, unstable, Limits(words=words), progress, odometer=odometer)
    return run if run.finished else None


def counted_in_steps(
    heights: Counts, board: AnyBoard, unstable: Listed | None, topplings: int, progress: Progress
) -> Run | None:
    """The same, but so many `topplings` are never too long, and what is loaded is ignored."""
    words = _worth(heights, board, unstable, _GUESS_STEPS, _GUESS_WORDS)
    if not words and not topplings:
        return None
    run = run_steps(heights, board, unstable, Limits(words=words, topplings=topplings), progress)
    return run if run.finished else None


def _worth(
    heights: Counts, board: AnyBoard, unstable: Listed | None, steps: int, words: int
) -> int:
    """The words that a try is worth: none if the cascade is plainly longer than that."""
    if not BIT_PLANES.serves(board):
        return int(np.mean(np.diff(board.links.starts)) * board.size) * 8
    cost = 1 if board.lattice == SQUARE and board.sinks is None else _MULTIGRID_COST
    few = unstable if unstable is not None and len(unstable) ** 2 < heights.size else None
    tallest = int((heights if few is None else heights.flat[few]).max(initial=0))
    # Around a tower a small window is enough, so its guess is cheap.
    if tallest > cost * _TALLEST_STEPPED:
        return 0
    if few is None and _draining_steps(heights, board) > cost * _GUESS_STEPS:
        return 0
    return cost * (words + steps * step_words(board))


def _draining_steps(heights: Counts, board: Board) -> float:
    """About how long it takes to lose the sand that even the fullest stable pile cannot hold."""
    grains = heights.sum(0, np.uint32 if heights.itemsize == 1 else float).sum()
    surplus = grains / board.cell_count - (board.threshold - 1)
    area = (max if board.wrap else min)(board.shape) ** 2
    if board.sinks is not None:  # those near the rim, such as a disc's, shorten the way little
        middle = board.sinks[tuple(slice(side // 4, side - side // 4) for side in board.shape)]
        area = min(area, heights.size // (4 * int(np.count_nonzero(middle)) + 1))
    return float(_TOPPLINGS_PER_GRAIN / board.threshold * surplus * area)
