"""Keeps a tab's work in the data folder, and brings the last of it back at the start."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.documents.about import About, stamp_of
from core.documents.store import Entry
from core.documents.subject import Subject
from core.documents.tracker import Batch
from gui.jobs.runner import ThreadRunner
from gui.platform.storage import state_folder

if TYPE_CHECKING:
    from gui.shell.tab import Tab

_DELAY_MS = 1500
_QUICK_BYTES = 2**14  # read before the window shows, so that no other work flashes by


class Autosave(QObject):
    kept = Signal()  # the store is up to date, or as near as it can be

    def __init__(self, tab: "Tab") -> None:
        super().__init__(tab)
        self._tab, self._files, self._tracker = tab, tab.files, tab.tracker
        self._jobs = ThreadRunner(self)
        self._batch: Batch | None = None
        self._waiting: list[Callable[[], object]] | None = None
        self._from_single_slot: Subject | None = None
        self._single_slot = state_folder() / self._files.single_slot
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_now)

    def restore(self) -> None:
        entry = None if stamp_of(self._single_slot) else self._tracker.store.claim_last_shown()
        path = self._single_slot if entry is None else entry.file
        if (stamp := stamp_of(path)) is None:
            return
        read, show = partial(self._read, path), partial(self._show, entry)
        if stamp[1] <= _QUICK_BYTES:
            try:
                show(read(no_progress))
            except SandsawError as error:
                self._set_aside(path, error)
            return
        self._waiting = []
        self._tab.canvas.setEnabled(False)
        refuse = partial(self._set_aside, path)
        self._tab.jobs.start(
            "Restoring your work", read, show, on_error=refuse, on_cancel=self._stop_waiting
        )

    def when_restored(self, call: Callable[[], object]) -> None:
        """Run `call` once the old work can no longer arrive on top of what it does."""
        if self._waiting is None:
            call()
        else:
            self._waiting.append(call)

    def keep_soon(self) -> None:
        if not self._timer.isActive():  # not restarted, or rain would put it off for ever
            self._timer.start()
        self._warn()

    def keep_now(self) -> None:
        if self._batch is not None or self._waiting is not None:
            self._timer.start()
            return
        self._timer.stop()
        batch = self._batch = self._tracker.plan(self._files.promised(closing=False))
        finish = partial(self._finish_in_time, batch, time.monotonic())
        self._jobs.start("", lambda _: batch.run(), lambda _: finish(), on_cancel=finish)

    def flush(self) -> None:
        """Keep everything before returning, as the window is about to close."""
        if (running := self._batch) is not None:
            running.ended.wait()
            self._finish(running)
        self._timer.stop()
        batch = self._batch = self._tracker.plan(self._files.promised(closing=True), closing=True)
        try:
            batch.run()
        except Exception:  # the warning tells of it, and the window must still be able to close
            sys.excepthook(*sys.exc_info())
        self._finish(batch)

    def close(self) -> None:
        """Keep what has changed since `flush`, and leave the work to other windows."""
        try:
            if self._timer.isActive() or self._batch is not None:
                self.flush()
        finally:
            self._timer.stop()
            self._jobs.close()
            self._tracker.store.release()

    def _finish_in_time(self, batch: Batch, started: float) -> None:
        # Huge work is kept less often, so that keeping it takes a tenth of the time at most.
        self._timer.setInterval(max(_DELAY_MS, int((time.monotonic() - started) * 10_000)))
        self._finish(batch)

    def _finish(self, batch: Batch) -> None:
        if batch is not self._batch:
            return
        self._batch = None
        self._tracker.finish(batch)
        for chore in batch.chores:
            if chore.error:
                self.keep_soon()
            elif chore.snapshot.subject is self._from_single_slot:
                self._from_single_slot = None
                with suppress(OSError):
                    self._single_slot.unlink()
        self._warn()
        self.kept.emit()

    def _warn(self) -> None:
        warning, at_risk = self._tab.warning, self._tracker.at_risk()
        if not at_risk:
            warning.dismiss()
            return
        snapshot, error = at_risk[0]
        title = self._tracker.about(snapshot).title
        work = f"work on {title}" if title else "untitled work"
        text = f"Your {work} will not be here next time, unless you save it. {error}"
        if text != warning.text():
            warning.complain(text, [("Save As…", self.rescue)])

    def rescue(self) -> None:
        """Offer to save the work that the warning is about."""
        for snapshot, _ in self._tracker.at_risk()[:1]:
            self._tab.saver.save_as(snapshot)

    def _read(self, path: Path, progress: Progress) -> Any:
        try:
            return self._files.read(path, progress)
        except Exception as error:  # no file, however damaged, may stop the app from starting
            raise SandsawError(str(error)) from error

    def _show(self, entry: Entry | None, work: Any) -> None:
        about = self._tab.about
        if about is not None and not about.is_blank:  # the user has made something in the meantime
            self._stop_waiting()
            return
        if entry is None:
            subject = self._from_single_slot = Subject(About(self._files.title_of(work)))
        else:
            subject = Subject(entry.about, entry)
        self._files.begin_with(subject, work)
        self._stop_waiting()

    def _set_aside(self, path: Path, error: SandsawError) -> None:
        stem = f"{self._single_slot.stem}-unread-{time.strftime('%Y%m%d-%H%M%S')}"
        kept = self._single_slot.with_stem(stem)
        try:
            path.replace(kept)
        except OSError:
            kept = path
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
