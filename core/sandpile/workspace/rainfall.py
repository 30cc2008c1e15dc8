"""Lets rain fall on the table, as short batches that take their turn with the user's actions."""

import math
from functools import partial

from core.sandpile.rain.recording import Rain, Record
from core.sandpile.rain.resuming import ResumableRain
from core.sandpile.rain.statistics import Statistics
from core.sandpile.workspace.actions import Change, Drop
from core.sandpile.workspace.playback import Playback
from core.sandpile.workspace.session import PileSession
from core.session import Event

WATCH, FLAT_OUT = 0.0, math.inf

_MOST_DROPS = 200_000  # in one batch
_BEAT = 0.016  # seconds
_WATCHED_RATE = 8  # drops a second, between avalanches


class Rainfall:
    def __init__(self, session: PileSession, playback: Playback) -> None:
        self.changed: Event[[]] = Event()
        self.rate = WATCH  # drops a second
        self.rain: Rain | None = None
        self.record: Record | None = None  # as the last batch left it
        self.is_stale = False  # the pile that it fell on is gone
        self.seed = 0
        self.at: int | None = None
        self._session, self._playback = session, playback
        self._source = ResumableRain(self.seed, self.at)
        self._gesture = object()
        self._batch: Change | None = None  # the latest
        self._last_drop = 0.0
        self._left = math.inf  # drops, until it stops by itself
        self._is_queued = False  # behind actions that were asked for before it
        self._timer = session.clock.timer(self._beat)
        self._session.done.connect(self._note)

    @property
    def is_running(self) -> bool:
        return self._timer.is_running

    @property
    def statistics(self) -> Statistics | None:
        return self.record and self.record.statistics

    def start(self, seed: int, at: int | None, most: float = math.inf) -> None:
        self._left = most
        if (seed, at) != (self.seed, self.at):
            self.seed, self.at = seed, at
            self.reset()
        self._gesture, self._last_drop = object(), self._session.clock.now()
        self._is_queued = not self._session.is_idle
        self._timer.start(_BEAT)
        self.changed.emit()

    def stop(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def reset(self) -> None:
        self.rain, self.record, self.is_stale = None, None, False
        self._source = ResumableRain(self.seed, self.at)
        self.changed.emit()

    def _beat(self) -> None:
        self._is_queued &= not self._session.is_idle
        watching = self.rate == WATCH
        held = watching and not self._playback.at_end
        if held:
            self._last_drop = self._session.clock.now()
        if held or not self._session.is_idle or not self.is_running:
            return
        rate = _WATCHED_RATE * self._playback.speed if watching else self.rate
        now = self._session.clock.now()
        drops = int(min(rate * max(now - self._last_drop, 1e-9), _MOST_DROPS, self._left))
        if drops:
            is_caught_up = watching or drops > rate / 2
            self._last_drop = now if is_caught_up else self._last_drop + drops / rate
            fall = partial(self._source.fall, None if watching else drops)
            self._batch = Change("Raining", fall, None, self._gesture, on_abandoned=self.stop)
            self._session.do(self._batch)

    def _note(self, action: object) -> None:
        if isinstance(action, Drop):
            board = self._session.pile.board
            self._source.note_drop(action.cell_on(board), action.grains, board)
        elif action is not self._batch:
            self.is_stale = self.rain is not None and self.rain.pile != self._session.state.work()
            if not self._is_queued:
                self.stop()
        elif (rain := self._source.rain) is not None:
            before = self.statistics.drops if self.statistics and rain is self.rain else 0
            self._left -= rain.statistics.drops - before
            self.rain, self.record, self.is_stale = rain, rain.record, False
            if self._left <= 0:
                self._timer.stop()
            self.changed.emit()
            if self.rate == FLAT_OUT:
                self._session.clock.soon(self._beat)
