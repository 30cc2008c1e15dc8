"""The game's clock. It runs only while the table is in front of the player."""

import time

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.puzzle.control.session import Session

_TICK_MS = 250
_LONGEST_TICK = 2.0  # seconds; more means that the machine slept


class Clock(QObject):
    ticked = Signal()

    def __init__(self, session: Session, table: QWidget) -> None:
        super().__init__(session)
        self._session, self._table = session, table
        self._last = 0.0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        game = self._session.played
        if game is None or not game.is_under_way:
            self._timer.stop()
        elif not self._timer.isActive():
            self._last = time.monotonic()
            self._timer.start()
        self.ticked.emit()

    def _tick(self) -> None:
        before, self._last = self._last, time.monotonic()
        if self._table.isVisible() and self._table.isActiveWindow():  # a pause hides it
            self._session.seconds += min(self._last - before, _LONGEST_TICK)
            self.ticked.emit()


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
