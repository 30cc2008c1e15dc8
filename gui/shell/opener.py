"""Opens a file or resumes the unsaved work on it, and follows the file when it changes on disk."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.documents.about import About, Stamp, stamp_of
from core.documents.store import Entry
from core.documents.subject import Snapshot, Subject
from core.text.decoding import ENCODING_HINT
from gui.shell.encodings import encoding_choice
from gui.widgets.notice import Choice

if TYPE_CHECKING:
    from gui.shell.tab import Tab

# Polled: a watcher loses a file that an editor replaces, and hears nothing from a network drive.
_POLL_MS = 300


class Opener(QObject):
    def __init__(self, tab: "Tab") -> None:
        super().__init__(tab)
        self._tab, self._files, self._tracker = tab, tab.files, tab.tracker
        self._on_arrival: WeakKeyDictionary[Subject, Callable[[], object]] = WeakKeyDictionary()
        self._shown_before: WeakSet[Subject] = WeakSet()
        self._unread: Subject | None = None  # asked for, and not on show: it may have been refused
        self._polled: Stamp | None = None
        self._answered: Stamp | None = None  # the version that was last offered or reloaded
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        tab.notice.replace_hint(ENCODING_HINT, self._encoding_control)

    def open(self, path: Path, reading: Mapping[str, Any] | None = None) -> None:
        """With options for its `reading`, the file is read even if there is unsaved work on it."""
        path = path.absolute()
        work = self._tracker.unsaved_work_on(path, self._files.promised(closing=False))
        if work is None or reading:
            self._read(path, reading or {}, partial(self._tab.file_used.emit, path))
        else:
            self.resume(work, partial(self._tell_of_resuming, path))

    def resume(self, work: Snapshot | Entry, then: Callable[[], object] = lambda: None) -> None:
        if isinstance(work, Entry):
            work = self._tracker.holder_of(work) or work
        if isinstance(work, Entry):
            subject, load = Subject(work.about, work), partial(self._load, work)
        elif self._tracker.is_on_show(work.subject) and not self._files.is_changing:
            then()
            return
        else:
            subject, load = work.subject, partial(_work_of, work)
        self._on_arrival[subject] = then
        self._files.resume(subject, load)

    def read_as(self, subject: Subject, **reading: Any) -> Subject:
        """For another reading of the same text. Of a file, that is no change to be saved."""
        if subject.about.path is None or subject.about.writable:
            return subject
        again = Subject(
            replace(subject.about, modified=False), reading={**subject.reading, **reading}
        )
        if subject is self._unread:
            self._unread, self._on_arrival[again] = again, self._on_arrival[subject]
        return again

    def note_change(self, before: Snapshot | None, *, differs: bool) -> None:
        current, notice = self._tracker.current, self._tab.file_notice
        subject = current and current.subject
        if subject is not (before and before.subject):
            self._unread = self._answered = None
            notice.dismiss()
            if current is not None:
                self._note_arrival(current)
        elif differs and not notice.has_choices:
            notice.dismiss()
        if subject is not None and subject in self._on_arrival:
            self._on_arrival.pop(subject)()

    def close(self) -> None:
        self._timer.stop()

    def _note_arrival(self, current: Snapshot) -> None:
        about = self._tracker.about(current)
        came_back = current.subject in self._shown_before
        if came_back and about.path is not None and stamp_of(about.path) != about.stamp:
            self._tracker.note_unsaved(current.subject)  # or a reload would cancel the undo
        self._shown_before.add(current.subject)

    def _load(self, entry: Entry, progress: Progress) -> Any:
        try:
            return self._files.read(entry.file, progress)
        except SandsawError as error:
            advice = ""
            if entry.about.path is not None:
                self._tracker.store.supersede(entry.about.path)
                advice = " Open the file again to get its saved version."
            raise SandsawError(
                f"Your work on {entry.about.name} cannot be resumed. {error}{advice}"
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
            about = About(path.name)
        else:
            about = About(path.name, path, stamp, self._is_document(path), modified=False)
        subject = Subject(about, reading=reading)
        self._on_arrival[subject] = then
        self._unread = None if reloading else subject
        self._files.open_file(path, subject, reloading=reloading)

    def _encoding_control(self) -> Choice | None:
        """For the file that was just refused, or else the one on show."""
        current = self._tracker.current
        if self._unread is not None and self._tab.notice.is_error:
            path, reading = self._unread.about.path, self._unread.reading
        elif current is not None:
            path, reading = self._tracker.about(current).path, current.subject.reading
        else:
            return None
        return encoding_choice(partial(self._read_in, path, reading)) if path else None

    def _read_in(self, path: Path, reading: Mapping[str, Any], encoding: str, title: str) -> None:
        def tell() -> None:
            self._tab.file_used.emit(path)
            again = encoding_choice(partial(self._read_in, path, reading))
            self._tab.file_notice.inform(f"Read {path.name} as {title}.", [again])

        self._read(path, {**reading, "encoding": encoding}, tell)

    def _is_document(self, path: Path) -> bool:
        if path.suffix.lower() != self._files.suffix:
            return False
        try:
            with path.open("rb") as stream:
                return self._files.is_document(stream.read(64))
        except OSError:
            return False

    def _tell_of_resuming(self, path: Path) -> None:
        self._tab.file_used.emit(path)
        assert self._tracker.current is not None
        stamp, text = stamp_of(path), f"Resumed your unsaved work on {path.name}."
        self._answered = stamp
        if stamp is None:
            self._tab.file_notice.inform(f"{text} The file itself is no longer there.")
            return
        if stamp != self._tracker.about(self._tracker.current).stamp:
            text += " The file has changed on disk since you began."
        choice = ("Open the Saved Version", partial(self._give_up_for, path, reloading=False))
        self._tab.file_notice.inform(text, [choice])

    def _give_up_for(self, path: Path, *, reloading: bool) -> None:
        self._tracker.supersede(path)
        text = f"This is {path.name} as it is saved. Undo or Recent Work brings your changes back."
        reading = self._tracker.current.subject.reading if self._tracker.current else {}
        self._read(path, reading, partial(self._tab.file_notice.inform, text), reloading=reloading)

    def _poll(self) -> None:
        current, tab = self._tracker.current, self._tab
        refused = self._unread if tab.notice.is_error and not self._files.is_changing else None
        about = refused.about if refused else current and self._tracker.about(current)
        if about is None or about.path is None or tab.saver.is_busy:
            return
        stamp, before = stamp_of(about.path), self._polled
        self._polled = stamp
        if stamp == about.stamp or stamp != before:  # as it was, or still being written
            return
        if refused is None and current is not None:
            self._follow(current, about.path, stamp)
        elif refused and stamp is not None and QGuiApplication.modalWindow() is None:
            self.open(about.path, refused.reading)

    def _follow(self, current: Snapshot, path: Path, stamp: Stamp | None) -> None:
        tab, modified = self._tab, self._tracker.about(current).modified
        if stamp is None:
            if not modified:
                self._tracker.note_unsaved(current.subject)
                tab.note_change()
                tab.receipt.clear()
                tab.file_notice.inform(f"{path.name} is no longer on disk, so this is unsaved.")
        elif stamp == self._answered:
            return
        elif modified:
            self._answered = stamp
            self._tracker.note_unsaved(current.subject)
            tab.receipt.clear()
            choice = ("Reload", partial(self._give_up_for, path, reloading=True))
            text = f"{path.name} has changed on disk, and you have unsaved work on it here."
            tab.file_notice.inform(text, [choice])
        elif not self._files.is_changing and QGuiApplication.modalWindow() is None:
            self._answered = stamp
            tab.receipt.clear()
            told = partial(tab.receipt.setText, f"Reloaded {path.name}")
            self._read(path, current.subject.reading, told, reloading=True)


def _work_of(snapshot: Snapshot, progress: Progress) -> Any:
    return snapshot.work()
