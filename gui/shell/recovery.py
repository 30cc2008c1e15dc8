"""Keeps a tab's work on disk, so that it is there again after closing or a crash."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from gui.jobs import JobRunner
from gui.platform.storage import state_folder
from gui.shell.tab import Tab

_SAVE_DELAY_MS = 1500
_QUICK_BYTES = 2**14  # read before the window shows, so that no other work flashes by


class Recovery(QObject):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._tab = tab
        self._path = state_folder() / tab.recovery_name
        self._jobs = JobRunner(self)
        self._unsaved = False
        self._warned = False
        self._waiting: list[Callable[[], object]] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_DELAY_MS)
        self._timer.timeout.connect(self._save_in_background)
        self._restore()
        tab.work_changed.connect(self._note_change)

    def when_restored(self, call: Callable[[], object]) -> None:
        """Run `call` once the old work can no longer arrive on top of what it does."""
        if self._waiting is None:
            call()
        else:
            self._waiting.append(call)

    def close(self) -> None:
        """Write the work one last time."""
        self._timer.stop()
        self._unsaved |= self._jobs.busy  # that save may fail, with nobody left to tell
        self._jobs.close()
        if self._unsaved:
            with suppress(SandsawError):
                self._write(self._tab.snapshot())
            self._unsaved = False

    def _restore(self) -> None:
        try:
            size = self._path.stat().st_size
        except OSError:
            return
        if size <= _QUICK_BYTES:
            try:
                self._show(self._read(no_progress))
            except SandsawError as error:
                self._set_aside(error)
            return
        self._waiting = []
        self._tab.canvas.setEnabled(False)
        self._tab.jobs.start(
            "Restoring your work",
            self._read,
            self._show,
            on_error=self._set_aside,
            on_cancel=self._stop_waiting,
        )

    def _read(self, progress: Progress) -> Any:
        try:
            return self._tab.read_snapshot(self._path, progress)
        except Exception as error:  # no file, however damaged, may stop the app from starting
            raise SandsawError(str(error)) from error

    def _show(self, work: Any) -> None:
        if not self._unsaved:  # or the user has made something new in the meantime
            self._tab.restore(work)
        self._stop_waiting()

    def _set_aside(self, error: SandsawError) -> None:
        kept = self._path.with_stem(f"{self._path.stem}-unread-{time.strftime('%Y%m%d-%H%M%S')}")
        try:
            self._path.replace(kept)
        except OSError:
            kept = self._path
        self._tab.notice.complain(
            f"Your last work could not be restored. {error} The file is kept as {kept}."
        )
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting is not None:
            self._tab.canvas.setEnabled(True)
            for call in waiting:
                call()

    def _note_change(self) -> None:
        self._unsaved = True
        # Not restarted, or rain would put the save off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def _save_in_background(self) -> None:
        if self._jobs.busy or self._waiting is not None:
            self._timer.start()
            return
        write = self._tab.snapshot()
        self._unsaved = False
        started = time.monotonic()

        def pace(_: None) -> None:
            # Huge work is saved less often, so that saving takes a tenth of the time at most.
            self._timer.setInterval(max(_SAVE_DELAY_MS, int((time.monotonic() - started) * 10_000)))

        self._jobs.start("", lambda _: self._write(write), pace, on_error=self._warn)

    def _write(self, write: Callable[[Path], object] | None) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if write is None:
                self._path.unlink(missing_ok=True)
            else:
                write(self._path)
        except OSError as error:
            raise SandsawError(f"Cannot write {self._path}: {error.strerror}.") from error

    def _warn(self, error: SandsawError) -> None:
        self._unsaved = True
        if not self._warned:
            self._warned = True
            self._tab.notice.complain(f"Your work will not be here next time: save it. {error}")
