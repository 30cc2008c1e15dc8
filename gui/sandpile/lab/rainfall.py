"""Lets rain fall on the table, as short showers that take their turn with the user's actions."""

import math
import time
from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.progress import Progress
from core.sandpile.actions import Action, Change, Drop
from core.sandpile.avalanche import dropped
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile
from core.sandpile.rain import Rain
from core.sandpile.statistics import Statistics
from gui.sandpile.parts import Parts
from gui.sandpile.view.tiling import Cell

WATCH, FLAT_OUT = 0.0, math.inf

_SHOWER_SECONDS = 0.05
_MOST_DROPS = 200_000  # in one shower
_BEAT_MS = 16
_WATCHED_RATE = 8  # drops a second, between avalanches


class Rainfall(QObject):
    """A stopped rain carries on with its statistics if only grains were added in between."""

    changed = Signal()

    def __init__(self, parts: Parts, parent: QObject) -> None:
        super().__init__(parent)
        self.rate = WATCH  # drops a second
        self.rain: Rain | None = None
        self.statistics: Statistics | None = None
        self.pile: Sandpile | None = None  # as the last shower left it
        self.seed = 0
        self.at: Cell | None = None
        self._table, self._playback = parts.table, parts.playback
        self._added: deque[tuple[int, int, int]] = deque()
        self._gesture = object()
        self._shower: _Shower | None = None
        self._clock = 0.0
        self._timer = QTimer(self, interval=_BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._table.done.connect(self._note)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, seed: int, at: Cell | None) -> None:
        if (seed, at) != (self.seed, self.at):
            self.reset()
        self.seed, self.at = seed, at
        self._gesture, self._clock = object(), time.perf_counter()
        self._timer.start()
        self.changed.emit()

    def stop(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def reset(self) -> None:
        self.rain = self.statistics = self.pile = self._shower = None
        self._added = deque()
        self.changed.emit()

    def _beat(self) -> None:
        watching = self.rate == WATCH
        held = watching and not self._playback.at_end
        if held:
            self._clock = time.perf_counter()
        if held or not self._table.is_idle or not self.is_running:
            return
        rate = _WATCHED_RATE * self._playback.speed if watching else self.rate
        now = time.perf_counter()
        drops = int(min(rate * max(now - self._clock, 1e-9), _MOST_DROPS))
        if drops:
            self._clock = now if watching or drops > rate / 2 else self._clock + drops / rate
            self._shower = _Shower(self, self._added, None if watching else drops)
            self._table.do(
                Change("Raining", self._shower, None, self._gesture, on_abandoned=self.stop)
            )

    def _note(self, action: Action) -> None:
        if isinstance(action, Drop):
            if self.rain is not None:
                self._added.append((action.x, action.y, action.grains))
        elif not (isinstance(action, Change) and isinstance(action.make, _Shower)):
            self.stop()  # the pile that it fell on is gone
        elif action.make is self._shower and (rain := action.make.rain) is not None:
            self.rain, self.statistics, self.pile = rain, rain.statistics, self._table.pile
            self.changed.emit()
            if self.rate == FLAT_OUT:
                QTimer.singleShot(0, self, self._beat)


class _Shower:
    """The work of one turn: some drops, or with None a single one whose cascade is played."""

    def __init__(
        self, rainfall: Rainfall, added: deque[tuple[int, int, int]], drops: int | None
    ) -> None:
        self.rain, self._seed, self._at = rainfall.rain, rainfall.seed, rainfall.at
        self._added, self._drops = added, drops

    def __call__(self, pile: Sandpile, progress: Progress) -> Sandpile | Heap:
        rain = self._caught_up(pile, progress)
        if self._drops is not None:
            rain.run(self._drops, seconds=_SHOWER_SECONDS, progress=progress)
            return rain.pile
        landed = dropped(pile.heights, pile.board, *rain.next_place, 1)
        rain.run(1, progress=progress)
        return Heap(landed.heights, pile.board)

    def _caught_up(self, pile: Sandpile, progress: Progress) -> Rain:
        while self._added:
            drop = self._added.popleft()
            if self.rain is not None and self.rain.pile.board == pile.board:
                self.rain.add(*drop, progress=progress)
        if self.rain is None or self.rain.pile != pile:
            self.rain = Rain(pile, seed=self._seed, at=self._at)
        return self.rain
