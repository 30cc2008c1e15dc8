"""The window's job runner: work goes to threads, and results come back through Qt's events."""

import threading
from collections.abc import Callable
from functools import cache

from PySide6 import QtCore, QtGui
from PySide6.QtCore import QObject, Qt, Signal

from core.session import Runner


@cache
def prepare_for_jobs() -> None:
    """Make every Qt class that a job may come to use, as PySide would on its first use.

    The window reads PySide's table of classes with no lock, and can crash if a job adds to it.
    For the same reason a job must never import a module that subclasses a Qt class.
    """
    for module in (QtCore, QtGui):
        for name in dir(module):
            getattr(module, name)


class _Mailbox(QObject):
    posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.posted.connect(self._open, Qt.ConnectionType.QueuedConnection)

    def _open(self, call: Callable[[], None]) -> None:
        call()


class ThreadRunner(Runner):
    def __init__(self, parent: QObject) -> None:
        super().__init__()
        self._mailbox = _Mailbox(parent)
        self._threads: list[threading.Thread] = []

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def _launch(self, run: Callable[[], None]) -> None:
        prepare_for_jobs()
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(threading.Thread(target=run, name="job", daemon=True))
        self._threads[-1].start()

    def _deliver(self, call: Callable[[], None]) -> None:
        self._mailbox.posted.emit(call)
