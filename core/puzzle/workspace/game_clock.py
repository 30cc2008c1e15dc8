"""The game's clock. It waits for a move, and runs only while the table is in front."""

from collections.abc import Callable

from core.puzzle.workspace.session import PuzzleSession
from core.session import Event

_TICK = 0.25  # seconds
_LONGEST_TICK = 2.0  # more means that the machine slept


class GameClock:
    def __init__(self, session: PuzzleSession, is_watched: Callable[[], bool]) -> None:
        self.ticked: Event[[]] = Event()
        self._session, self._is_watched = session, is_watched
        self._last = 0.0
        self._timer = session.clock.timer(self._tick)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        game = self._session.played
        if game is None or not (game.is_under_way and self._session.has_moved):
            self._timer.stop()
        elif not self._timer.is_running:
            self._last = self._session.clock.now()
            self._timer.start(_TICK)
        self.ticked.emit()

    def _tick(self) -> None:
        before, self._last = self._last, self._session.clock.now()
        if self._is_watched():
            self._session.seconds += min(self._last - before, _LONGEST_TICK)
            self.ticked.emit()


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
