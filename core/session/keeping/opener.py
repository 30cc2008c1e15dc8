"""Opens a file or resumes the unsaved work on it, and follows the file when it changes on disk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from core.base.errors import ENCODING, Alternative, SandsawError
from core.base.progress import Progress
from core.session import Event
from core.session.keeping.encodings import encoding_menu
from core.session.keeping.files import WorkFiles
from core.session.keeping.info import Stamp, WorkInfo, stamp_of
from core.session.keeping.prompts import Choice, Choices, Prompts, as_one_action
from core.session.keeping.saver import Saver
from core.session.keeping.store import Entry
from core.session.keeping.tracker import WorkTracker
from core.session.keeping.work_line import Snapshot, WorkLine

# Polled: a watcher loses a file that an editor replaces, and hears nothing from a network drive.
_POLL_SECONDS = 0.3


class Opener:
    def __init__(
        self, files: WorkFiles, tracker: WorkTracker, prompts: Prompts, saver: Saver
    ) -> None:
        self.opened: Event[[Path]] = Event()
        self.file_lost: Event[[]] = Event()  # the file of the work on show was deleted
        self._files, self._tracker, self._prompts, self._saver = files, tracker, prompts, saver
        self._session = files.session
        self._on_arrival: WeakKeyDictionary[WorkLine, Callable[[], object]] = WeakKeyDictionary()
        self._shown_before: WeakSet[WorkLine] = WeakSet()
        self._unread: WorkLine | None = None  # asked for, and not on show: it may have been refused
        self._polled: Stamp | None = None
        self._answered: Stamp | None = None  # the version that was last offered or reloaded
        self._timer = self._session.clock.timer(self._poll)
        self._timer.start(_POLL_SECONDS)

    def open(self, path: Path, reading: Mapping[str, Any] | None = None) -> None:
        """With options for its `reading`, the file is read even if there is unsaved work on it."""
        path = path.absolute()
        work = self._tracker.unsaved_work_on(path, self._files.promised(closing=False))
        if work is None or reading:
            self._read(path, reading or {}, partial(self.opened.emit, path))
        else:
            self.resume(work, partial(self._tell_of_resuming, path))

    def resume(self, work: Snapshot | Entry, then: Callable[[], object] = lambda: None) -> None:
        if isinstance(work, Entry):
            work = self._tracker.holder_of(work) or work
        if isinstance(work, Entry):
            work_line, load = WorkLine(work.info, work), partial(self._load, work)
        elif self._tracker.is_on_show(work.work_line) and self._session.is_idle:
            then()
            return
        else:
            work_line, load = work.work_line, partial(_work_of, work)
        self._on_arrival[work_line] = then
        self._files.resume(work_line, load)

    def read_as(self, work_line: WorkLine, **reading: Any) -> WorkLine:
        """For another reading of the same text. Of a file, that is no change to be saved."""
        if work_line.info.path is None or work_line.info.writable:
            return work_line
        again = WorkLine(
            replace(work_line.info, modified=False), reading={**work_line.reading, **reading}
        )
        if work_line is self._unread:
            self._unread, self._on_arrival[again] = again, self._on_arrival[work_line]
        return again

    def refuse(self, error: SandsawError, choices: Choices = ()) -> None:
        """Tell why something failed, with what can be done about it."""
        encodings = self.encodings(self._unread, error.alternatives) if self._unread else []
        self._prompts.notice.complain(str(error), as_one_action([*choices, *encodings]))

    def encodings(self, work_line: WorkLine, alternatives: Sequence[Alternative]) -> list[Choice]:
        """The menu of them, if the reading of a file has left its encoding in doubt."""
        if (path := work_line.info.path) is None or ENCODING not in alternatives:
            return []

        def read_in(name: str) -> None:
            tell = partial(self._prompts.file_notice.inform, f"Read {path.name} as {name}.", menu)
            self.read(path, {**work_line.reading, "encoding": name}, tell)

        menu = [encoding_menu(read_in)]
        return menu

    def read(self, path: Path, reading: Mapping[str, Any], then: Callable[[], object]) -> None:
        """Open the file itself, whatever unsaved work there is on it."""

        def arrived() -> None:
            self.opened.emit(path)
            then()

        self._read(path, reading, arrived)

    def note_change(self, before: Snapshot | None, *, differs: bool) -> None:
        current, notice = self._tracker.current, self._prompts.file_notice
        work_line = current and current.work_line
        if work_line is not (before and before.work_line):
            self._unread = self._answered = None
            notice.dismiss()
            if current is not None:
                self._note_arrival(current)
        elif differs and not notice.has_choices:
            notice.dismiss()
        if work_line is not None and work_line in self._on_arrival:
            self._on_arrival.pop(work_line)()

    def close(self) -> None:
        self._timer.stop()

    def _note_arrival(self, current: Snapshot) -> None:
        info = self._tracker.info(current)
        came_back = current.work_line in self._shown_before
        if came_back and info.path is not None and stamp_of(info.path) != info.stamp:
            self._tracker.note_unsaved(current.work_line)  # or a reload would cancel the undo
        self._shown_before.add(current.work_line)

    def _load(self, entry: Entry, progress: Progress) -> Any:
        try:
            return self._files.read(entry.file, progress)
        except SandsawError as error:
            advice = ""
            if entry.info.path is not None:
                self._tracker.store.supersede(entry.info.path)
                advice = " Open the file again to get its saved version."
            raise SandsawError(
                f"Your work on {entry.info.name} cannot be resumed. {error}{advice}"
            ) from error

    def _read(
        self,
        path: Path,
        reading: Mapping[str, Any],
        then: Callable[[], object],
        *,
        reloading: bool = False,
    ) -> None:
        stamp = stamp_of(path)  # before the read, so that a change during it is not missed
        if stamp is None:  # a pipe, whose content is then nowhere but here
            info = WorkInfo(path.name)
        else:
            info = WorkInfo(path.name, path, stamp, self._is_document(path), modified=False)
        work_line = WorkLine(info, reading=reading)
        self._on_arrival[work_line] = then
        self._unread = None if reloading else work_line
        self._files.open_file(path, work_line, reloading=reloading)

    def _is_document(self, path: Path) -> bool:
        if path.suffix.lower() != self._files.suffix:
            return False
        try:
            with path.open("rb") as stream:
                return self._files.is_document(stream.read(64))
        except OSError:
            return False

    def _tell_of_resuming(self, path: Path) -> None:
        self.opened.emit(path)
        assert self._tracker.current is not None
        stamp, text = stamp_of(path), f"Resumed your unsaved work on {path.name}"
        self._answered = stamp
        if stamp is None:
            self._prompts.file_notice.inform(f"{text}, whose file is no longer there.")
            return
        if stamp != self._tracker.info(self._tracker.current).stamp:
            text += ", which has changed on disk since you began"
        choice = ("Open the Saved Version", partial(self._give_up_for, path, reloading=False))
        self._prompts.file_notice.inform(f"{text}.", [choice])

    def _give_up_for(self, path: Path, *, reloading: bool) -> None:
        self._tracker.supersede(path)
        text = f"This is {path.name} as it is saved, and Recent Work holds your changes."
        reading = self._tracker.current.work_line.reading if self._tracker.current else {}
        self._read(
            path, reading, partial(self._prompts.file_notice.inform, text), reloading=reloading
        )

    def _poll(self) -> None:
        current = self._tracker.current
        refused = self._unread if self._prompts.notice.is_error and self._session.is_idle else None
        info = refused.info if refused else current and self._tracker.info(current)
        if info is None or info.path is None or self._saver.is_busy:
            return
        stamp, before = stamp_of(info.path), self._polled
        self._polled = stamp
        if stamp == info.stamp or stamp != before:  # as it was, or still being written
            return
        if refused is None and current is not None:
            self._follow(current, info.path, stamp)
        elif refused and stamp is not None and not self._prompts.is_asking:
            self.open(info.path, refused.reading)

    def _follow(self, current: Snapshot, path: Path, stamp: Stamp | None) -> None:
        modified = self._tracker.info(current).modified
        if stamp is None:
            if not modified:
                self._tracker.note_unsaved(current.work_line)
                self.file_lost.emit()
                self._prompts.show_receipt("")
                self._prompts.file_notice.inform(
                    f"{path.name} is no longer on disk, so this is unsaved."
                )
        elif stamp == self._answered:
            return
        elif modified:
            self._answered = stamp
            self._tracker.note_unsaved(current.work_line)
            self._prompts.show_receipt("")
            choice = ("Reload", partial(self._give_up_for, path, reloading=True))
            text = f"{path.name} has changed on disk, and you have unsaved work on it here."
            self._prompts.file_notice.inform(text, [choice])
        elif self._session.is_idle and not self._prompts.is_asking:
            self._answered = stamp
            self._prompts.show_receipt("")
            told = partial(self._prompts.show_receipt, f"Reloaded {path.name}")
            self._read(path, current.work_line.reading, told, reloading=True)


def _work_of(snapshot: Snapshot, progress: Progress) -> Any:
    return snapshot.work()
