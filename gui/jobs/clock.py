"""The window's clock: real time, and Qt's timers."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer


class QtTimer:
    def __init__(self, parent: QObject, call: Callable[[], object]) -> None:
        self._timer = QTimer(parent, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(call)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, seconds: float) -> None:
        self._timer.start(round(seconds * 1000))

    def stop(self) -> None:
        self._timer.stop()


class QtClock(QObject):
    def now(self) -> float:
        return time.perf_counter()

    def date(self) -> float:
        return time.time()

    def timer(self, call: Callable[[], object]) -> QtTimer:
        return QtTimer(self, call)

    def soon(self, call: Callable[[], object]) -> None:
        QTimer.singleShot(0, self, call)
