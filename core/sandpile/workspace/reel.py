"""A film that plays on the table, in the place of a cascade."""

from collections.abc import Sequence

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.cascade import Cascade, Outcome
from core.sandpile.films.film import harmonic_film
from core.sandpile.model.board import AnyBoard
from core.sandpile.model.checks import Counts
from core.sandpile.pile import Sandpile

_FRAMES = 150


class Reel(Cascade):
    """Its steps are settled piles, in which nothing is counted."""

    def __init__(self, board: AnyBoard, frames: Sequence[Counts]) -> None:
        self._frames, self._frame = frames, 0
        super().__init__(frames[0], board=board)
        self._duration = len(frames) - 1

    @property
    def step(self) -> int:
        return self._frame

    @property
    def raw_heights(self) -> Counts:
        return self._frames[self._frame]

    @property
    def grains(self) -> int:
        return int(self.raw_heights.sum())

    @property
    def finished(self) -> bool:
        return self._frame == self._duration

    def seek(
        self, step: int, *, seconds: float | None = None, progress: Progress = no_progress
    ) -> int:
        self._frame = min(step, len(self._frames) - 1)
        return self._frame

    def outcome(self, *, progress: Progress = no_progress) -> Outcome:
        end = Sandpile(self._frames[-1], board=self.board)
        return Outcome(end, np.zeros(self.board.shape, np.int64), 0, 0, 0, self._duration)


def harmonic_reel(board: AnyBoard, progress: Progress) -> Reel:
    """One period under xy, from the identity back to it."""
    frames = list(harmonic_film(board, "xy").frames(_FRAMES, progress))
    return Reel(board, [*frames, frames[0]])
