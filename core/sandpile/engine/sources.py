"""One tower of grains on an endless table, whose other cells all hold a background."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.limits import MAX_SIDE
from core.base.progress import Progress, part_of
from core.sandpile.engine.endless import MAX_SOURCE, too_wide
from core.sandpile.engine.folding.passes import exact_sum, onward
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing.guess import solve
from core.sandpile.engine.guessing.repair import Effort, Problem, repair
from core.sandpile.engine.settling import Settled, settle
from core.sandpile.engine.windows import box_around
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts, checked_grains, whole_number
from core.sandpile.model.lattices import SQUARE
from core.sandpile.model.window import Window

# By neighbours and background: how far a million grains spread each way, over their root.
# Any deeper background has no entry: there a straight front topples the next row, for ever.
_REACH = {
    4: (0.364, 0.468, 0.761),
    6: (0.331, 0.346, 0.504, 0.545),
    8: (0.257, 0.271, 0.346, 0.396, 0.436),
}
_MARGIN = 4  # the fewest topplings by which a frame's guess is lowered


class Source(NamedTuple):
    grains: int
    background: int = 0
    neighbours: int = 4

    def checked(self) -> "Source":
        """Refuses at once what could not settle, or could not fit."""
        lattice = Board(1, 1, neighbours=self.neighbours).lattice
        background = whole_number(self.background, "The background")
        most = len(_REACH[lattice.degree]) - 1
        if background > most:
            raise SandsawError(
                f"On a background of {background:,} the toppling would spread for ever. With "
                f"{lattice.degree} neighbours the background can be up to {most}."
            )
        source = Source(checked_grains(self.grains), background, lattice.degree)
        if source[1:] == (0, SQUARE.degree):
            if source.grains > MAX_SOURCE:
                raise too_wide(lattice)
        elif source.least_side > MAX_SIDE:
            raise SandsawError(
                f"That much sand would spread past the limit of {MAX_SIDE:,} cells a side."
            )
        return source

    @property
    def least_side(self) -> int:
        """A little less than the settled pile's."""
        return int(1.9 * _REACH[self.neighbours][self.background] * math.sqrt(self.grains))

    def board(self, progress: Progress) -> Board:
        """Just large enough. Finding it takes as long as settling."""
        return Board(*self.settled(progress).heights.shape[::-1], neighbours=self.neighbours)

    def tower(self, board: Board) -> Counts:
        """Before any toppling. The source is the middle cell."""
        heights = np.full(
            board.shape, self.background, np.min_scalar_type(self.grains + self.background)
        )
        heights[_middle(board)] += self.grains
        return heights

    def settled(self, progress: Progress, *, odometer: bool = False) -> Settled:
        """Cropped to the cells that sand reached."""
        progress, reach = onward(progress), int(0.535 * self.least_side) + 6
        widest = (MAX_SIDE - 1) | 1  # odd, so that it has a middle
        while True:
            side = min(2 * reach + 1, widest)
            board = Board(side, side, neighbours=self.neighbours)
            heights, counts = settle(self.tower(board), board, odometer=odometer, progress=progress)
            if exact_sum(heights, progress) == self.grains + self.background * heights.size:
                break
            if side == widest:
                raise too_wide(board.lattice)
            reach += reach // 4
        # The outermost cells that were reached have never toppled, so they are above the rest.
        used = box_around(heights, self.background + 1, progress)
        used = used if used.cells else Window(slice(0, 1), slice(0, 1))
        # A mirror makes the odd rows of hexagons the even ones, and leaves the pile as it is.
        across = slice(None, None, -1 if used.rows.start % board.lattice.period else 1)
        return Settled(
            heights[used][:, across], None if counts is None else counts[used][:, across]
        )

    def growth(self, board: Board, counts: Sequence[int], progress: Progress) -> Iterator[Counts]:
        """The settled piles of rising `counts` of grains, on the board of the last."""
        # Early piles are made on smaller boards, except on hexagons, whose rows would not match.
        stages = 1 if board.lattice.hexagonal else min(len(counts) // 16 + 1, 4)
        for stage, part in enumerate(np.array_split(counts, stages), 1):
            share = part_of(progress, (stage - 1) / stages, stage / stages)
            source = self._replace(grains=int(part[-1]))
            own = board if stage == stages else source.board(part_of(share, 0, 0))
            for heights in source._grown(own, part.tolist(), share):
                yield np.pad(
                    heights, (board.width - own.width) // 2, constant_values=self.background
                )

    def _grown(self, board: Board, counts: Sequence[int], progress: Progress) -> Iterator[Counts]:
        """An odometer is nearly linear in the grains, so the two before it make a close guess."""
        start, grid = fold(self.tower(board).astype(np.int64), board, progress)
        source, every_row = _middle(board), slice(0, grid.shape[0])
        known = [(0, np.zeros(grid.shape, np.int64))] * 2
        margin = _MARGIN
        for done, grains in enumerate(counts):
            share = part_of(progress, done / len(counts), (done + 1) / len(counts))
            start[source] = self.background + grains
            problem, ((earlier, first), (later, second)) = Problem(start, grid), known
            if grains == later:
                odometer = second
            elif later == earlier or (grains - later) ** 2 > grains * grid.span:  # too far a leap
                odometer = solve(problem, share).odometer
            else:
                rise = (second - first) * ((grains - later) / (later - earlier))
                odometer = second + rise.astype(np.int64)
                effort = repair(problem, odometer, Effort(0, margin * grid.size), share, margin)
                margin = max(2 * effort.overshoot + _MARGIN, margin * 7 // 8)
            if grains > later:
                known = [known[1], (grains, odometer)]
            yield unfold(problem.after(odometer, every_row).astype(np.uint8), grid, share)


def _middle(board: Board) -> tuple[int, int]:
    """As [y, x]. Odd rows of hexagons lie half a cell to the right."""
    y = board.height // 2
    return y, (board.width - y % 2) // 2
