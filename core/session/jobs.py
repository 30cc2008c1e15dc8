"""Long work, with progress and cancelling. Where it runs is up to a subclass of `Runner`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.session.events import Event

Result = TypeVar("Result")
_OnError = Callable[[SandsawError], object]

_OUT_OF_MEMORY = "There is not enough memory for that."


class _Cancelled(BaseException):
    """Unwinds a cancelled job. Not an Exception, so that no `except` on the way swallows it."""


@dataclass(eq=False)
class Job:
    label: str
    on_cancel: Callable[[], object] | None
    must_finish: bool
    share: float = 0.0
    cancelled: bool = False

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.share = share


class Runner(ABC):
    """Runs work elsewhere, and calls back on the session's thread."""

    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self.changed: Event[[]] = Event()  # `jobs` has
        self.failed: Event[[str]] = Event()
        self._closed = False

    @property
    def busy(self) -> bool:
        return bool(self.jobs)

    def start(
        self,
        label: str,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        *,
        on_error: _OnError | None = None,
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
            self._deliver(partial(self._finish, job, outcome))

        self.jobs.append(job)
        self._launch(run)
        self.changed.emit()
        return job

    def cancel(self, job: Job | None) -> None:
        """Forget the job at once. Its work stops at its next progress report."""
        if job is not None and job in self.jobs:
            job.cancelled = True
            self._retire(job, job.on_cancel)

    def cancel_visible(self) -> None:
        for job in [job for job in self.jobs if job.label]:
            self.cancel(job)

    def close(self) -> None:
        """Refuse new jobs, cancel the running ones, and wait for them to stop."""
        self._closed = True
        for job in self.jobs:
            job.cancelled = not job.must_finish
        self.jobs.clear()
        self.wait()

    @abstractmethod
    def wait(self) -> None:
        """Return once no work is running. Callbacks may still be on their way."""

    @abstractmethod
    def _launch(self, run: Callable[[], None]) -> None:
        """Have `run` called, away from the session's thread."""

    @abstractmethod
    def _deliver(self, call: Callable[[], None]) -> None:
        """Have `call` called later, on the session's thread."""

    def _finish(self, job: Job, outcome: Callable[[], object]) -> None:
        if not (job.cancelled or self._closed):
            self._retire(job, outcome)

    def _retire(self, job: Job, outcome: Callable[[], object] | None) -> None:
        self.jobs.remove(job)
        try:
            if outcome is not None:
                outcome()
        finally:
            self.changed.emit()


class LatestJob:
    """One question at a time: asking again cancels the last."""

    def __init__(self, jobs: Runner, on_error: _OnError | None = None) -> None:
        self._jobs, self._on_error = jobs, on_error
        self._job: Job | None = None

    @property
    def is_running(self) -> bool:
        return self._job in self._jobs.jobs

    def start(
        self,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        label: str = "",
        on_error: _OnError | None = None,
    ) -> None:
        self.cancel()
        self._job = self._jobs.start(label, work, then, on_error=on_error or self._on_error)

    def cancel(self) -> None:
        self._jobs.cancel(self._job)


def _give_up(job: Job, error: Exception) -> None:
    """Let the job's owner tidy up, then hand a bug to the exception hook."""
    if job.on_cancel is not None:
        job.on_cancel()
    raise error
