"""Background jobs: all long work runs here, with progress and cancelling."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from core.base.errors import SandsawError
from core.base.progress import Progress

Result = TypeVar("Result")

_OUT_OF_MEMORY = "There is not enough memory for that."


class _Cancelled(BaseException):
    """Unwinds a cancelled job. Not an Exception, so that no `except` on the way swallows it."""


@dataclass(eq=False)
class Job:
    label: str
    on_cancel: Callable[[], object] | None
    must_finish: bool
    started: float = field(default_factory=time.monotonic)
    share: float = 0.0
    cancelled: bool = False

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.share = share


class JobRunner(QObject):
    """Runs work on threads, and calls back on the GUI thread."""

    changed = Signal()
    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs: list[Job] = []
        self._threads: list[threading.Thread] = []
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self.jobs)

    def start(
        self,
        label: str,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        *,
        on_error: Callable[[SandsawError], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
        must_finish: bool = False,
    ) -> Job:
        """Run `work`, then call exactly one of the callbacks, unless the runner closes first.

        A job with no label shows no progress, and the user cannot cancel it. Without `on_error`,
        the message goes to `failed`. Closing waits for a `must_finish` job, such as a save.
        """
        job = Job(label, on_cancel, must_finish, cancelled=self._closed)
        if self._closed:
            return job
        complain = on_error or (lambda error: self.failed.emit(str(error)))

        def run() -> None:
            outcome: Callable[[], object]
            try:
                outcome = partial(on_done, work(job._report))
            except _Cancelled:
                return
            except SandsawError as error:
                outcome = partial(complain, error)
            except MemoryError:
                outcome = partial(complain, SandsawError(_OUT_OF_MEMORY))
            except Exception as error:
                outcome = partial(_give_up, job, error)
            self._posted.emit(partial(self._finish, job, outcome))

        self.jobs.append(job)
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(threading.Thread(target=run, name=label or "job", daemon=True))
        self._threads[-1].start()
        self.changed.emit()
        return job

    def cancel(self, job: Job | None) -> None:
        """Forget the job at once. Its thread stops at its next progress report."""
        if job is not None and job in self.jobs:
            job.cancelled = True
            self._retire(job, job.on_cancel)

    def cancel_visible(self) -> None:
        for job in [job for job in self.jobs if job.label]:
            self.cancel(job)

    def close(self) -> None:
        """Refuse new jobs, cancel the running ones, and wait for their threads."""
        self._closed = True
        for job in self.jobs:
            job.cancelled = not job.must_finish
        self.jobs.clear()
        for thread in self._threads:
            thread.join()

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _finish(self, job: Job, outcome: Callable[[], object]) -> None:
        if not job.cancelled:
            self._retire(job, outcome)

    def _retire(self, job: Job, outcome: Callable[[], object] | None) -> None:
        self.jobs.remove(job)
        try:
            if outcome is not None:
                outcome()
        finally:
            self.changed.emit()


def _give_up(job: Job, error: Exception) -> None:
    """Let the job's owner tidy up, then hand a bug to the exception hook."""
    if job.on_cancel is not None:
        job.on_cancel()
    raise error
