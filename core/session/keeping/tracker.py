"""Follows each line of work in a tab: its file, whether it is modified, and whether it is kept."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from core.base.errors import SandsawError
from core.session.keeping.about import About
from core.session.keeping.store import Entry, WorkStore
from core.session.keeping.subject import Snapshot, Subject

_AS_IT_ARRIVES = object()  # stands for a mark that is not known until the work is on show


@dataclass
class _Record:
    about: About
    entry: Entry | None
    saved: object  # the mark of what its file holds
    kept: object  # the mark of what its entry holds
    superseded: bool = False

    def entry_says(self, about: About, *, on_show: bool) -> bool:
        if (entry := self.entry) is None:
            return False
        return (entry.about, entry.on_show, entry.superseded) == (about, on_show, self.superseded)


@dataclass
class _Chore:
    snapshot: Snapshot
    about: About
    entry: Entry | None
    changed: bool
    on_show: bool
    superseded: bool
    error: str = "A fault in Sandsaw stopped it from being written."


class Batch:
    """The writing that brings the store up to date. `run` is safe on any thread."""

    def __init__(
        self, store: WorkStore, write: Callable[[Any, Path], object], chores: list[_Chore]
    ) -> None:
        self.chores, self._store, self._write = chores, store, write

    def run(self) -> None:
        for chore in self.chores:
            self._keep(chore)
        for chore in self.chores:  # last, so that no picture comes before anyone's work
            if not chore.error and chore.entry is not None:
                with suppress(OSError, MemoryError):
                    if chore.changed or not chore.entry.thumbnail.exists():
                        chore.entry.thumbnail.write_bytes(chore.snapshot.thumbnail())
        if self.chores:
            self._store.tidy()

    def _keep(self, chore: _Chore) -> None:
        try:
            chore.entry = self._store.keep(
                chore.entry,
                lambda path: self._write(chore.snapshot.work(), path),
                chore.about,
                changed=chore.changed,
                on_show=chore.on_show,
                superseded=chore.superseded,
            )
            chore.error = ""
        except SandsawError as error:
            chore.error = str(error)
        except MemoryError:
            chore.error = "There is not enough memory to write it."


class WorkTracker:
    """The records live here, not in the subjects, so that nothing in the undo history changes."""

    def __init__(self, store: WorkStore, write: Callable[[Any, Path], object]) -> None:
        self.store, self._write = store, write
        self.current: Snapshot | None = None
        self._records: WeakKeyDictionary[Subject, _Record] = WeakKeyDictionary()
        # The current work, and replaced work until the store has it. The newest is last.
        self._held: dict[Subject, Snapshot] = {}
        self._errors: dict[Subject, str] = {}

    def note(self, snapshot: Snapshot | None) -> bool:
        """Take what is on show now, and tell whether it differs from what was."""
        before, self.current = self.current, snapshot
        if snapshot is None:
            return before is not None
        record = self._hold(snapshot)
        if record.saved is _AS_IT_ARRIVES:
            record.saved = snapshot.mark
        if record.kept is _AS_IT_ARRIVES:
            record.kept = snapshot.mark
        if differs := before is None or before[:2] != snapshot[:2]:
            record.superseded = False
        return differs

    @property
    def current_about(self) -> About | None:
        return self.current and self.about(self.current)

    def is_on_show(self, subject: Subject) -> bool:
        return self.current is not None and self.current.subject is subject

    def about(self, snapshot: Snapshot) -> About:
        record = self._record(snapshot.subject)
        arriving = record.saved is _AS_IT_ARRIVES and snapshot.mark is snapshot.subject
        return replace(record.about, modified=not arriving and snapshot.mark != record.saved)

    def note_saved(self, snapshot: Snapshot, about: About) -> None:
        """The file of `about` now holds `snapshot`, in place of what it held before."""
        if about.path is not None:
            self.supersede(about.path)
        record = self._record(snapshot.subject)
        record.about, record.saved, record.superseded = about, snapshot.mark, False
        self._held.setdefault(snapshot.subject, snapshot)

    def note_unsaved(self, subject: Subject) -> None:
        """Its file no longer holds any version of it."""
        self._record(subject).saved = None

    def supersede(self, path: Path) -> None:
        """Opening `path` shall give the file itself. Unsaved work on it stays in the store."""
        self.store.supersede(path)
        for subject in self._held:
            record = self._record(subject)
            record.superseded |= record.about.belongs_to(path)

    def unsaved_work_on(self, path: Path, promised: Sequence[Snapshot]) -> Snapshot | Entry | None:
        """What this window holds is newer than anything that it has put in the store."""
        for snapshot in [*reversed(promised), *reversed(self._held.values())]:
            if self._is_wanted(snapshot) and self.about(snapshot).belongs_to(path):
                return snapshot
        for entry in self.store.entries():
            wanted = entry.about.modified and entry.about.belongs_to(path) and not entry.superseded
            if wanted and self.holder_of(entry) is None:
                return entry
        return None

    def holder_of(self, entry: Entry) -> Snapshot | None:
        """The work in this window that `entry` is a copy of."""
        for subject, snapshot in reversed(self._held.items()):
            if (own := self._record(subject).entry) and own.folder == entry.folder:
                return snapshot
        return None

    def at_risk(self) -> list[tuple[Snapshot, str]]:
        """Unsaved work that could not be kept either, and why."""
        failed = [(self._held[subject], error) for subject, error in self._errors.items()]
        return [(snapshot, error) for snapshot, error in failed if self._is_wanted(snapshot)]

    def plan(self, promised: Sequence[Snapshot], *, closing: bool = False) -> Batch:
        """`promised` is the work as waiting actions will leave it, ending with that on show."""
        for snapshot in promised:
            record = self._hold(snapshot)
            if record.kept is _AS_IT_ARRIVES:
                record.kept = None
        front = promised[-1] if promised else self.current
        chores = []
        for subject, snapshot in self._held.items():
            record, about = self._record(subject), self.about(snapshot)
            entry, changed = record.entry, snapshot.mark != record.kept
            on_show = front is not None and subject is front.subject
            if entry is None:
                needed = not about.is_blank
            else:
                # Closing dates the entry, so that the last window to close is the next to open.
                needed = changed or closing or not record.entry_says(about, on_show=on_show)
                needed = needed or (on_show and not self.store.claim(entry))
            if needed:
                chores.append(_Chore(snapshot, about, entry, changed, on_show, record.superseded))
        return Batch(self.store, self._write, chores)

    def finish(self, batch: Batch) -> None:
        self._errors.clear()
        for chore in batch.chores:
            subject, mark = chore.snapshot[:2]
            if chore.error:
                self._errors[subject] = chore.error
                continue
            record = self._record(subject)
            record.entry, record.kept = chore.entry, mark
        for subject in [each for each in self._held if self._is_done_with(each)]:
            del self._held[subject]
            self._errors.pop(subject, None)
        # Replaced work stays claimed until its entry says so, or a new window would start with it.
        self.store.release(but=filter(None, (self._record(each).entry for each in self._held)))

    def _is_wanted(self, snapshot: Snapshot) -> bool:
        return self.about(snapshot).modified and not self._record(snapshot.subject).superseded

    def _is_done_with(self, subject: Subject) -> bool:
        snapshot, record = self._held[subject], self._record(subject)
        if self.is_on_show(subject):
            return False
        if subject in self._errors:
            return not self._is_wanted(snapshot)
        about = self.about(snapshot)
        if record.entry is None:
            return about.is_blank
        return record.kept == snapshot.mark and record.entry_says(about, on_show=False)

    def _hold(self, snapshot: Snapshot) -> _Record:
        self._held.pop(snapshot.subject, None)
        self._held[snapshot.subject] = snapshot
        return self._record(snapshot.subject)

    def _record(self, subject: Subject) -> _Record:
        if subject not in self._records:
            saved = None if subject.about.modified else _AS_IT_ARRIVES
            kept = None if subject.entry is None else _AS_IT_ARRIVES
            about = self._record(subject.parent).about if subject.parent else subject.about
            self._records[subject] = _Record(about, subject.entry, saved, kept)
        return self._records[subject]
