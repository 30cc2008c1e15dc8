"""A cascade in which a step topples one cell, in an order that can be chosen as it goes."""

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, no_progress
from core.sandpile.cascade import Cascade, Outcome, restarted, whole_window
from core.sandpile.engine.stepping import Front
from core.sandpile.model.links import Cells
from core.sandpile.model.toppling import topple
from core.sandpile.model.window import NOWHERE, Window


class HandCascade(Cascade):
    """It starts where the cursor of `other` is. Where no cell was chosen, the first one topples."""

    def __init__(self, other: Cascade) -> None:
        board = other.board
        self._order: list[int] = []
        self._chosen: list[int] = []  # the steps whose cell the user picked
        self._everywhere = whole_window(board)
        # One cell can gather all that the others give before its own turn comes.
        self._begin(other.heights, board, self._everywhere, other.lost)

    @property
    def unstable(self) -> Cells:
        return self._front.cells

    @property
    def toppling(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        ys, xs = np.divmod(self._next(), self._board.width)
        return xs, ys

    def choose(self, cell: int) -> None:
        """Have this unstable cell topple next. Whatever was to follow is forgotten."""
        self._order[self.step :] = [cell]
        self._chosen = [*(step for step in self._chosen if step < self.step), self.step]

    def stop_beside(self, step: int, *, back: bool) -> int | None:
        """Where undo or redo leads. Topplings that were played, and not picked, go together."""
        stops = {0, len(self._order), *self._chosen, *(each + 1 for each in self._chosen)}
        if back:
            return max((stop for stop in stops if stop < step), default=None)
        return min((stop for stop in stops if stop > step), default=None)

    def outcome(self, *, progress: Progress = no_progress) -> Outcome:
        """That of ordinary steps. Every order has the same, and takes a step for each toppling."""
        end = restarted(self).outcome(progress=progress)
        return end._replace(duration=end.topplings)

    @property
    def _run_cost(self) -> int:
        return 2**62  # no quick path keeps to an order

    def _save_if_due(self, cost: int) -> None:
        """A checkpoint would outlast a change of order."""

    def _next(self) -> Cells:
        return np.array(self._order[self.step : self.step + 1] or self.unstable[:1], np.intp)

    def _front_within(self, window: Window) -> Front:
        return self._front_among(np.flatnonzero(self._heights.ravel() >= self._board.threshold))

    def _front_among(self, cells: Cells) -> Front:
        cells = cells[self._heights.flat[cells] >= self._board.links.thresholds[cells]]
        return Front(cells, min(cells.size, 1), self._everywhere if cells.size else NOWHERE)

    def _topple(self, front: Front) -> tuple[Front, int, int]:
        cell, odometer = self._next(), self._odometer.reshape(-1)
        self._order[self.step : self.step + 1] = cell.tolist()
        reached, lost = topple(
            self._heights.reshape(-1), self._board.links, cell, np.ones(1, np.int64)
        )
        odometer[cell] += 1
        return (
            self._front_among(np.union1d(front.cells, reached)),
            int(odometer[cell[0]] == 1),
            lost,
        )


def in_random_order(cascade: Cascade) -> HandCascade:
    """The same start, played to its end by a hand that picks blindly."""
    hand, chance = HandCascade(restarted(cascade)), np.random.default_rng()
    while not hand.finished:
        hand.choose(int(chance.choice(hand.unstable)))
        hand.advance()
    return hand
