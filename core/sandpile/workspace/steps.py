"""A small cascade written out in full, as on a blackboard."""

from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.boards.names import spellings
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.piles.cascade import Cascade, restarted

MAX_LISTED_SIDE, MAX_LISTED_VERTICES, MAX_LISTED_STEPS = 25, 40, 60


class Steps(NamedTuple):
    """`heights` start at step 0. `given` is what each cell gave up in the step that led there."""

    board: AnyBoard
    heights: list[Counts]
    given: list[Counts]

    def sum_at(self, step: int, cell: int) -> str:
        """Such as "5 − 4 + 2 = 3"."""
        before, after = (int(self.heights[each].flat[cell]) for each in (max(step - 1, 0), step))
        given = int(self.given[step].flat[cell])
        gained = after - before + given
        if not (given or gained):
            return f"{after:,}, {'unchanged' if step else 'at the start'}"
        terms = f" − {given:,}" * bool(given) + f" + {gained:,}" * bool(gained)
        return f"{before:,}{terms} = {after:,}"

    def text(self) -> str:
        """Grids side by side, or for a graph a table with a column for each step."""
        board, cells = self.board, np.array(self.heights).astype(str)
        if not isinstance(board, Board):
            rows = [["vertex", *map(str, range(len(cells)))]]
            rows += [
                [name, *row]
                for name, row in zip(
                    spellings([*map(board.address, range(board.size))]), cells.T, strict=False
                )
            ]
            return "\n".join(map("\t".join, rows))
        if board.sinks is not None:
            cells[:, board.sinks] = "x"
        width = int(np.strings.str_len(cells).max())
        gap = " " * (width > 1)
        return "\n".join(
            ("  →  " if y == board.height // 2 else "     ").join(
                gap.join(cell.rjust(width) for cell in grid[y]) for grid in cells
            )
            for y in range(board.height)
        )


def is_small(board: AnyBoard) -> bool:
    return max(board.shape) <= (MAX_LISTED_SIDE if len(board.shape) == 2 else MAX_LISTED_VERTICES)


def steps_of(cascade: Cascade, progress: Progress) -> Steps:
    """It has a cursor of its own. Of a cascade by hand, it gives the ordinary steps."""
    board = cascade.board
    if not is_small(board):
        raise SandsawError(
            f"Steps are listed for up to {MAX_LISTED_SIDE}×{MAX_LISTED_SIDE} cells, or "
            f"{MAX_LISTED_VERTICES} vertices."
        )
    cascade = restarted(cascade)
    steps = Steps(board, [cascade.heights], [np.zeros(board.shape, np.int64)])
    grains = cascade.stepper.chance.rule.threshold(board)
    while not cascade.finished:
        if cascade.step == MAX_LISTED_STEPS:
            raise SandsawError(
                f"Up to {MAX_LISTED_STEPS} steps are listed, and this cascade has more."
            )
        progress(0)
        before = cascade.odometer
        cascade.advance()
        steps.heights.append(cascade.heights)
        steps.given.append((cascade.odometer - before) * grains)
    return steps
