"""The label, bar and Cancel button of a running job."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from core.session import Job, Runner
from gui.widgets.layouts import filled, row
from gui.widgets.makers import plain_label

_QUIET_SECONDS = 0.2  # quick jobs would only flicker
_BAR_STEPS = 1000


class ProgressStrip(QWidget):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._job: Job | None = None
        self._since = 0.0
        self._label = plain_label()
        self._label.setMaximumWidth(280)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(110, 12)
        self.cancel_button = QToolButton()
        self.cancel_button.setText("Cancel")
        self.cancel_button.setToolTip("Stop this work (Esc)")
        self.cancel_button.setMaximumHeight(self.fontMetrics().height() + 6)
        self.cancel_button.clicked.connect(runner.cancel_visible)
        filled(self, row(self._label, self._bar, self.cancel_button))
        self._timer = QTimer(self, interval=80)
        self._timer.timeout.connect(self._refresh)
        runner.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        job = next((job for job in self._runner.jobs if job.label), None)
        if job is not self._job:
            self._job, self._since = job, time.monotonic()
        self.setVisible(job is not None and time.monotonic() - self._since > _QUIET_SECONDS)
        if job is None:
            self._timer.stop()
            return
        if not self._timer.isActive():
            self._timer.start()
        self._label.setText(job.label)
        self._bar.setMaximum(_BAR_STEPS if job.share else 0)
        self._bar.setValue(int(job.share * _BAR_STEPS))
