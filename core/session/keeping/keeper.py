"""Joins the parts that open, save and keep one tab's work."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from core.base.progress import no_progress
from core.session import Event, Runner
from core.session.keeping.autosave import Autosave
from core.session.keeping.files import WorkFiles
from core.session.keeping.info import WorkInfo
from core.session.keeping.migrations import OldWorkFile
from core.session.keeping.opener import Opener
from core.session.keeping.prompts import Prompts
from core.session.keeping.saver import Saver
from core.session.keeping.store import DataFolder, Entry
from core.session.keeping.tracker import WorkTracker


class Keeper:
    """The autosave has the `background` runner to itself, so that the tab never waits for it."""

    def __init__(
        self, files: WorkFiles, prompts: Prompts, folder: DataFolder, background: Runner
    ) -> None:
        self.files, self._prompts = files, prompts
        self.changed: Event[[]] = Event()  # `info` may be new
        self.file_used: Event[[Path]] = Event()  # it was opened or saved
        session = files.session
        store = folder.store(files.half, session.clock.date)
        self.tracker = tracker = WorkTracker(store, partial(files.write, progress=no_progress))
        tracker.note(files.snapshot())
        self.saver = Saver(files, tracker, prompts)
        self.opener = Opener(files, tracker, prompts, self.saver)
        old_file = OldWorkFile(folder.path, files.half)
        self.autosave = Autosave(files, tracker, prompts, self.saver, old_file, background)
        self.opener.opened.connect(self.file_used.emit)
        self.opener.file_lost.connect(self._note_change)
        self.saver.saved.connect(self.file_used.emit)
        self.saver.saved.connect(lambda _: self._note_change())
        session.done.connect(lambda _: self._note_change())
        session.advanced.connect(self._note_change)  # what is kept holds the waiting actions too
        session.failed.connect(self.opener.refuse)
        session.runner.failed.connect(prompts.notice.complain)

    @property
    def info(self) -> WorkInfo | None:
        """Of the work on show."""
        return self.tracker.current_info

    @property
    def is_idle(self) -> bool:
        session = self.files.session
        return session.is_idle and not (session.runner.busy or self.saver.is_busy)

    def open_path(self, path: Path, reading: Mapping[str, Any] | None = None) -> None:
        self.autosave.when_restored(partial(self.opener.open, path, reading))

    def resume(self, entry: Entry) -> None:
        self.autosave.when_restored(partial(self.opener.resume, entry))

    def open_text(self, text: str) -> None:
        """Take pasted or dropped text."""
        self.autosave.when_restored(partial(self.files.open_text, text))

    def close(self) -> None:
        """Keep the work, and stop every job."""
        self.opener.close()
        try:
            self.autosave.close()
        finally:
            self.files.session.runner.close()

    def _note_change(self) -> None:
        before = self.tracker.current
        if differs := self.tracker.note(self.files.snapshot()):
            self._prompts.show_receipt("")
        self.opener.note_change(before, differs=differs)
        self.autosave.keep_soon()
        self.changed.emit()
