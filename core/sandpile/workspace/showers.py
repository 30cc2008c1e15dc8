"""Rain in short showers, on a pile that the user may change in between."""

from collections import deque

from core.base.progress import Progress
from core.sandpile.avalanche import dropped
from core.sandpile.heap import Heap
from core.sandpile.model.board import AnyBoard
from core.sandpile.rain.drops import Place
from core.sandpile.rain.recording import Rain
from core.sandpile.random_pile import Pile, RandomPile

_SHOWER_SECONDS = 0.05


class Showers:
    """The rain carries on with its statistics if only grains were added, or else starts afresh."""

    def __init__(self, seed: int, at: Place | None) -> None:
        self.rain: Rain | None = None
        self._seed, self._at = seed, at
        self._added: deque[tuple[int, int, int]] = deque()

    def note_drop(self, x: int, y: int, grains: int, board: AnyBoard) -> None:
        if self.rain is not None and board == self.rain.pile.board:
            self._added.append((x, y, grains))

    def fall(self, drops: int | None, pile: Pile, progress: Progress) -> Pile | Heap:
        """Some drops, or with None a single one, left unsettled so that its cascade is played."""
        rain = self._caught_up(pile, progress)
        place = rain.next_place
        rain.run(drops or 1, seconds=_SHOWER_SECONDS, progress=progress)
        self.rain = rain
        if drops is None and isinstance(pile, RandomPile):
            return pile.with_drop(*pile.board.address(*place))
        if drops is None:
            return Heap(dropped(pile.raw_heights, pile.board, *place, 1).heights, pile.board)
        return rain.pile

    def _caught_up(self, pile: Pile, progress: Progress) -> Rain:
        while self.rain is not None and self._added:
            self.rain.add(*self._added.popleft(), progress=progress)
        # An equal graph may have been drawn anew, and the rain would bring the old drawing back.
        if self.rain is None or self.rain.pile != pile or self.rain.pile.board is not pile.board:
            return Rain(pile, seed=self._seed, at=self._at)
        return self.rain
