"""Runs an experiment, and keeps its result on the table as it grows. It is one undo step."""

from collections.abc import Callable

from core.base.errors import SandsawError
from core.sandpile.experiment.design import Design
from core.sandpile.experiment.running import Experiment
from core.sandpile.workspace.actions import Change
from core.sandpile.workspace.session import PileSession
from core.session import Event, Job
from core.session.keeping import WorkInfo, WorkLine

_BEAT = 0.4  # seconds


class RunningExperiment:
    """It stops when other work takes the table."""

    def __init__(self, session: PileSession, design: Design) -> None:
        self.changed: Event[[]] = Event()  # it has started or ended
        self._session = session
        self._experiment, self._work_line = Experiment(design), WorkLine(WorkInfo(design.title))
        self._job: Job | None = None
        self._stages = 0
        self._timer = session.clock.timer(self._beat)
        self._show(on_shown=self._start)

    @property
    def is_running(self) -> bool:
        return self._timer.is_running

    @property
    def is_on_show(self) -> bool:
        return self._session.state.work_line is self._work_line

    def stop(self) -> None:
        self._session.runner.cancel(self._job)

    def _start(self) -> None:
        self._job = self._session.runner.start(
            "Raining",
            lambda progress: self._experiment.run(None, progress),
            lambda _: self._end(),
            on_error=self._fail,
            on_cancel=self._end,
        )
        self._timer.start(_BEAT)
        self.changed.emit()

    def _beat(self) -> None:
        if not self.is_on_show:
            self.stop()
        self._catch_up()

    def _end(self) -> None:
        self._timer.stop()
        self._session.when_done(self._catch_up)
        self.changed.emit()

    def _fail(self, error: SandsawError) -> None:
        self._end()
        self._session.failed.emit(error)

    def _catch_up(self) -> None:
        if self.is_on_show and self._session.is_idle and self._stages != self._experiment.stages:
            self._show()

    def _show(self, on_shown: Callable[[], object] | None = None) -> None:
        self._stages, result = self._experiment.stages, self._experiment.result()
        change = Change(
            "", lambda *_: result, self._work_line, self, on_shown, promise=lambda: result
        )
        self._session.do(change)
