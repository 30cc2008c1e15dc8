"""Background work that keeps something on screen current."""

from collections.abc import Callable
from typing import TypeVar

from core.base.errors import SandsawError
from core.base.progress import Progress
from gui.jobs.runner import Job, JobRunner

Result = TypeVar("Result")


class LatestJob:
    """One question at a time: asking again cancels the last."""

    def __init__(self, jobs: JobRunner, on_error: Callable[[SandsawError], object]) -> None:
        self._jobs, self._on_error = jobs, on_error
        self._job: Job | None = None

    @property
    def is_running(self) -> bool:
        return self._job in self._jobs.jobs

    def start(
        self, work: Callable[[Progress], Result], then: Callable[[Result], object], label: str = ""
    ) -> None:
        self.cancel()
        self._job = self._jobs.start(label, work, then, on_error=self._on_error)

    def cancel(self) -> None:
        self._jobs.cancel(self._job)
