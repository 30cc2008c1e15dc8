"""Runs an experiment, and keeps its result on the table as it grows. It is one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.errors import SandsawError
from core.sandpile.experiment.design import Design
from core.sandpile.experiment.running import Experiment
from core.sandpile.workspace.actions import Change
from core.session import Job
from core.session.keeping import About, Subject
from gui.sandpile.control.context import Context

_BEAT_MS = 400


class Running(QObject):
    """It stops when other work takes the table."""

    changed = Signal()

    def __init__(self, context: Context, design: Design) -> None:
        super().__init__(context.tab)
        self._tab, self._session = context.tab, context.session
        self._experiment, self.subject = Experiment(design), Subject(About(design.title))
        self._job: Job | None = None
        self._stages = 0
        self._timer = QTimer(self, interval=_BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._show(on_shown=self._start)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def stop(self) -> None:
        self._tab.jobs.cancel(self._job)

    def _start(self) -> None:
        self._tab.notice.dismiss()
        self._job = self._tab.jobs.start(
            "Raining",
            lambda progress: self._experiment.run(None, progress),
            lambda _: self._end(),
            on_error=self._fail,
            on_cancel=self._end,
        )
        self._timer.start()
        self.changed.emit()

    def _beat(self) -> None:
        if self._session.state.subject is not self.subject:
            self.stop()
        elif self._session.is_idle:
            self._catch_up()

    def _end(self) -> None:
        self._timer.stop()
        self._session.when_done(lambda: self._catch_up())
        self.changed.emit()

    def _fail(self, error: SandsawError) -> None:
        self._end()
        self._tab.notice.complain(str(error))

    def _catch_up(self) -> None:
        is_on_show = self._session.state.subject is self.subject and self._session.is_idle
        if is_on_show and self._stages != self._experiment.stages:
            self._show()

    def _show(self, on_shown: Callable[[], object] | None = None) -> None:
        self._stages, result = self._experiment.stages, self._experiment.result()
        change = Change("", lambda *_: result, self.subject, self, on_shown, promise=lambda: result)
        self._session.do(change)
