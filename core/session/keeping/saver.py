"""Save, Save As and exports: every file that the user asks for is written through here."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.session import Event
from core.session.keeping.files import WorkFiles
from core.session.keeping.info import Stamp, WorkInfo, stamp_of
from core.session.keeping.prompts import Choices, Prompts
from core.session.keeping.tracker import WorkTracker
from core.session.keeping.work_line import Snapshot, WorkLine

Writing = Callable[[Progress], Sequence[str] | None]
"""Writes a file in a job, and gives notices of what its format cannot hold."""


class Saver:
    """Saves run one at a time, so that each sees the file as the one before left it."""

    def __init__(self, files: WorkFiles, tracker: WorkTracker, prompts: Prompts) -> None:
        self.saved: Event[[Path]] = Event()
        self._files, self._tracker, self._prompts = files, tracker, prompts
        self._session = files.session
        self.under_way: list[Path | None] = []  # None is a save to the work's own file
        self.failures = 0
        self._failed_save: tuple[WorkLine, str] | None = None
        self._saves: deque[tuple[Snapshot | None, Path | None]] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self.under_way)

    def failed_save(self) -> str:
        """Why the last save of the work on show failed, unless it is saved by now."""
        if self._failed_save is None or (info := self._tracker.current_info) is None:
            return ""
        work_line, error = self._failed_save
        return error if info.modified and self._tracker.is_on_show(work_line) else ""

    def save(self, path: Path | None = None) -> None:
        self.under_way.append(path)
        self._session.when_done(lambda: self._line_up(self._tracker.current, path))

    def save_as(self, replaced: Snapshot | None = None) -> None:
        """Save the work on show, or work that other work has `replaced`."""
        snapshot = replaced or self._tracker.current
        if snapshot is None or (path := self._ask_where(snapshot)) is None:
            return
        if self._tracker.is_on_show(snapshot.work_line):
            self.save(path)
        else:
            self.under_way.append(path)
            self._line_up(snapshot, path)

    def export(self, path: Path, write: Writing, choices: Choices = ()) -> None:
        def done(notices: Sequence[str] | None) -> None:
            end()
            self._tell_of_export(path, notices or (), choices)

        def fail(error: SandsawError) -> None:
            end()
            self._complain(error)

        self.under_way.append(path)
        end = partial(self.under_way.remove, path)
        self._session.runner.start(
            f"Writing {path.name}", write, done, on_error=fail, on_cancel=end
        )

    def suggested_name(self, snapshot: Snapshot | None = None) -> str:
        """A file name with no extension."""
        snapshot = snapshot or self._tracker.current
        title = self._tracker.info(snapshot).title if snapshot else ""
        stem = re.sub(r"\.[A-Za-z]\w*$", "", title)
        return re.sub(r'[\x00-\x1f/\\:*?"<>|]', "-", stem) or self._files.half

    def _line_up(self, snapshot: Snapshot | None, path: Path | None) -> None:
        self._saves.append((snapshot, path))
        if len(self._saves) == 1:
            self._session.clock.soon(self._start_save)  # no dialog inside the tab's queue

    def _start_save(self) -> None:
        snapshot, path = self._saves[0]
        try:
            path = snapshot and (path or self._own_file(snapshot))
        except BaseException:
            self._end_save()
            raise
        if snapshot is None or path is None:
            self._end_save()
            return

        def write(progress: Progress) -> tuple[Sequence[str], bool, Stamp | None]:
            work = snapshot.work()
            notices = self._files.write(work, path, progress)
            return notices, self._files.holds(work, path), stamp_of(path)

        def fail(error: SandsawError) -> None:
            self._end_save()
            self._failed_save = (snapshot.work_line, str(error))
            self._complain(error)

        self._session.runner.start(
            f"Saving {path.name}",
            write,
            lambda result: self._saved(snapshot, path, *result),
            on_error=fail,
            on_cancel=self._end_save,
            must_finish=True,
        )

    def _saved(
        self,
        snapshot: Snapshot,
        path: Path,
        notices: Sequence[str],
        whole: bool,
        stamp: Stamp | None,
    ) -> None:
        self._end_save()
        if not whole or stamp is None:  # the work still belongs where it did
            self._tell_of_export(path, notices)
            return
        if self._failed_save is not None and self._failed_save[1] == self._prompts.notice.text():
            self._prompts.notice.dismiss()
        self._failed_save = None
        self._tracker.note_saved(snapshot, WorkInfo(path.name, path, stamp, writable=True))
        self.saved.emit(path)
        if (
            current := self._tracker.current
        ) is not None and current.work_line is snapshot.work_line:
            self._prompts.file_notice.dismiss()
            if current.mark != snapshot.mark:  # it has changed again already
                return
        self._prompts.show_receipt(f"Saved {path.name}")
        if notices:
            self._prompts.notice.inform(" ".join(notices))

    def _end_save(self) -> None:
        self.under_way.remove(self._saves.popleft()[1])
        if self._saves:
            self._session.clock.soon(self._start_save)

    def _own_file(self, snapshot: Snapshot) -> Path | None:
        """Write again only a file that Sandsaw wrote, and only if it can hold the work."""
        info = self._tracker.info(snapshot)
        if not (info.path and info.writable and self._files.holds(snapshot.work(), info.path)):
            return self._ask_where(snapshot)
        if stamp_of(info.path) in (info.stamp, None):
            return info.path
        if (replaces := self._prompts.ask_to_replace(info.path)) is None:
            return None
        return info.path if replaces else self._ask_where(snapshot)

    def _ask_where(self, snapshot: Snapshot) -> Path | None:
        own = self._tracker.info(snapshot).path
        filters = self._files.save_filters(snapshot.work())
        name = self.suggested_name(snapshot)
        return self._prompts.ask_where(name, filters, own and own.parent)

    def _tell_of_export(self, path: Path, notices: Sequence[str], choices: Choices = ()) -> None:
        receipt = f"Exported {path.name}"
        self._prompts.show_receipt(receipt)
        if notices or choices:
            self._prompts.notice.inform(" ".join([f"{receipt}.", *notices]), choices)

    def _complain(self, error: SandsawError) -> None:
        self.failures += 1
        self._prompts.show_receipt("")
        self._prompts.notice.complain(str(error))
