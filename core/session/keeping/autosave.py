"""Keeps a tab's work in the data folder, and brings the last of it back at the start."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress
from core.session import Event, Runner
from core.session.keeping.files import WorkFiles
from core.session.keeping.info import stamp_of
from core.session.keeping.migrations import OldWorkFile
from core.session.keeping.prompts import Prompts
from core.session.keeping.saver import Saver
from core.session.keeping.store import Entry
from core.session.keeping.tracker import Batch, WorkTracker
from core.session.keeping.work_line import WorkLine

_DELAY = 1.5  # seconds
QUICK_BYTES = 2**14  # read before the window shows, so that no other work flashes by


class Autosave:
    def __init__(
        self,
        files: WorkFiles,
        tracker: WorkTracker,
        prompts: Prompts,
        saver: Saver,
        old_file: OldWorkFile,
        background: Runner,
    ) -> None:
        self.kept: Event[[]] = Event()  # the store is up to date, or as near as it can be
        self.restoring: Event[[bool]] = Event()  # the wait for the last work has begun, or ended
        self._files, self._tracker, self._prompts, self._saver = files, tracker, prompts, saver
        self._session, self._old_file, self._background = files.session, old_file, background
        self._batch: Batch | None = None
        self._waiting: list[Callable[[], object]] | None = None
        self._delay = _DELAY
        self._timer = self._session.clock.timer(self.keep_now)

    @property
    def is_restoring(self) -> bool:
        return self._waiting is not None

    def restore(self) -> None:
        entry = None if self._old_file.exists() else self._tracker.store.claim_last_shown()
        path = self._old_file.path if entry is None else entry.file
        if (stamp := stamp_of(path)) is None:
            return
        read, show = partial(self._read, path), partial(self._show, entry)
        if stamp[1] <= QUICK_BYTES:
            try:
                show(read(no_progress))
            except SandsawError as error:
                self._set_aside(path, error)
            return
        self._waiting = []
        self.restoring.emit(True)
        refuse = partial(self._set_aside, path)
        self._session.runner.start(
            "Restoring your work", read, show, on_error=refuse, on_cancel=self._stop_waiting
        )

    def when_restored(self, call: Callable[[], object]) -> None:
        """Run `call` once the old work can no longer arrive on top of what it does."""
        if self._waiting is None:
            call()
        else:
            self._waiting.append(call)

    def keep_soon(self) -> None:
        if not self._timer.is_running:  # not restarted, or rain would put it off for ever
            self._timer.start(self._delay)
        self._warn()

    def keep_now(self) -> None:
        if self._batch is not None or self.is_restoring:
            self._timer.start(self._delay)
            return
        self._timer.stop()
        batch = self._batch = self._tracker.plan(self._files.promised(closing=False))
        finish = partial(self._finish_in_time, batch, self._session.clock.now())
        self._background.start("", lambda _: batch.run(), lambda _: finish(), on_cancel=finish)

    def catch_up(self) -> None:
        """Keep the work before returning, and so let go of all that is no longer on show."""
        self._wait_for_batch()
        self.keep_now()
        self._wait_for_batch()

    def flush(self) -> None:
        """Keep everything before returning, as the window is about to close."""
        self._wait_for_batch()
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
            if self._timer.is_running or self._batch is not None:
                self.flush()
        finally:
            self._timer.stop()
            self._background.close()
            self._tracker.store.release()

    def _wait_for_batch(self) -> None:
        if (running := self._batch) is not None:
            self._background.wait()
            self._finish(running)

    def _finish_in_time(self, batch: Batch, started: float) -> None:
        # Huge work is kept less often, so that keeping it takes a tenth of the time at most.
        self._delay = max(_DELAY, 10 * (self._session.clock.now() - started))
        if self._timer.is_running:
            self._timer.start(self._delay)
        self._finish(batch)

    def _finish(self, batch: Batch) -> None:
        if batch is not self._batch:
            return
        self._batch = None
        self._tracker.finish(batch)
        for chore in batch.chores:
            if chore.error:
                self.keep_soon()
            else:
                self._old_file.note_kept(chore.snapshot.work_line)
        self._warn()
        self.kept.emit()

    def _warn(self) -> None:
        warning, at_risk = self._prompts.warning, self._tracker.at_risk()
        if not at_risk:
            warning.dismiss()
            return
        snapshot, error = at_risk[0]
        title = self._tracker.info(snapshot).title
        work = f"work on {title}" if title else "untitled work"
        text = f"Your {work} will not be here next time, unless you save it. {error}"
        if text != warning.text():
            warning.complain(text, [("Save As…", self.rescue)])

    def rescue(self) -> None:
        """Offer to save the work that the warning is about."""
        for snapshot, _ in self._tracker.at_risk()[:1]:
            self._saver.save_as(snapshot)

    def _read(self, path: Path, progress: Progress) -> Any:
        try:
            return self._files.read(path, progress)
        except Exception as error:  # no file, however damaged, may stop the app from starting
            raise SandsawError(str(error)) from error

    def _show(self, entry: Entry | None, work: Any) -> None:
        info = self._tracker.current_info
        if info is not None and not info.is_blank:  # the user has made something in the meantime
            self._stop_waiting()
            return
        if entry is None:
            work_line = self._old_file.adopt(self._files.title_of(work))
        else:
            work_line = WorkLine(entry.info, entry)
        self._files.begin_with(work_line, work)
        self._stop_waiting()

    def _set_aside(self, path: Path, error: SandsawError) -> None:
        stem = f"{self._old_file.path.stem}-unread-{time.strftime('%Y%m%d-%H%M%S')}"
        kept = self._old_file.path.with_stem(stem)
        try:
            path.replace(kept)
        except OSError:
            kept = path
        self._prompts.notice.complain(
            f"Your last work could not be restored. {error} The file is kept as {kept}."
        )
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting is not None:
            self.restoring.emit(False)
            for call in waiting:
                call()
