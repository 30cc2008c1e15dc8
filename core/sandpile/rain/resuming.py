"""Rain in short batches, on a pile that the user may change in between."""

from collections import deque

from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.piles.combining import with_drop
from core.sandpile.piles.sand import Sand
from core.sandpile.rain.recording import Rain

_BATCH_SECONDS = 0.05


class ResumableRain:
    """The rain carries on with its statistics if only grains were added, or else starts afresh."""

    def __init__(self, seed: int, at: int | None) -> None:
        self.rain: Rain | None = None
        self._seed, self._at = seed, at
        self._added: deque[tuple[int, int]] = deque()

    def note_drop(self, cell: int, grains: int, board: AnyBoard) -> None:
        if self.rain is not None and board == self.rain.pile.board:
            self._added.append((cell, grains))

    def fall(self, drops: int | None, pile: Sand, progress: Progress) -> Sand:
        """Some drops, or with None a single one, left unsettled so that its cascade is played."""
        rain = self._caught_up(pile, progress)
        cell = rain.next_cell
        rain.run(drops or 1, seconds=_BATCH_SECONDS, progress=progress)
        self.rain = rain
        return with_drop(pile, cell, 1) if drops is None else rain.pile

    def _caught_up(self, pile: Sand, progress: Progress) -> Rain:
        while self.rain is not None and self._added:
            self.rain.add(*self._added.popleft(), progress=progress)
        # An equal graph may have been drawn anew, and the rain would bring the old drawing back.
        if self.rain is None or self.rain.pile != pile or self.rain.pile.board is not pile.board:
            return Rain(pile, seed=self._seed, at=self._at)
        return self.rain
