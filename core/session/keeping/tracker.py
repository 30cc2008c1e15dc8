"""Follows each line of work in a tab: its file, whether it is modified, and whether it is kept."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from core.base.errors import SandsawError
from core.session.keeping.info import WorkInfo
from core.session.keeping.store import Entry, WorkStore
from core.session.keeping.work_line import Snapshot, WorkLine

_AS_IT_ARRIVES = object()  # stands for a mark that is not known until the work is on show


@dataclass
class _Record:
    info: WorkInfo
    entry: Entry | None
    saved: object  # the mark of what its file holds
    kept: object  # the mark of what its entry holds
    superseded: bool = False

    def entry_says(self, info: WorkInfo, *, on_show: bool) -> bool:
        if (entry := self.entry) is None:
            return False
        return (entry.info, entry.on_show, entry.superseded) == (info, on_show, self.superseded)


@dataclass
class _Chore:
    snapshot: Snapshot
    info: WorkInfo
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
                chore.info,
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
    """It holds the records of each line of work, so that nothing in the undo history changes."""

    def __init__(self, store: WorkStore, write: Callable[[Any, Path], object]) -> None:
        self.store, self._write = store, write
        self.current: Snapshot | None = None
        self._records: WeakKeyDictionary[WorkLine, _Record] = WeakKeyDictionary()
        # The current work, and replaced work until the store has it. The newest is last.
        self._held: dict[WorkLine, Snapshot] = {}
        self._errors: dict[WorkLine, str] = {}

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
    def current_info(self) -> WorkInfo | None:
        return self.current and self.info(self.current)

    def is_on_show(self, work_line: WorkLine) -> bool:
        return self.current is not None and self.current.work_line is work_line

    def info(self, snapshot: Snapshot) -> WorkInfo:
        record = self._record(snapshot.work_line)
        arriving = record.saved is _AS_IT_ARRIVES and snapshot.mark is snapshot.work_line
        return replace(record.info, modified=not arriving and snapshot.mark != record.saved)

    def note_saved(self, snapshot: Snapshot, info: WorkInfo) -> None:
        """The file of `info` now holds `snapshot`, in place of what it held before."""
        if info.path is not None:
            self.supersede(info.path)
        record = self._record(snapshot.work_line)
        record.info, record.saved, record.superseded = info, snapshot.mark, False
        self._held.setdefault(snapshot.work_line, snapshot)

    def note_unsaved(self, work_line: WorkLine) -> None:
        """Its file no longer holds any version of it."""
        self._record(work_line).saved = None

    def supersede(self, path: Path) -> None:
        """Opening `path` shall give the file itself. Unsaved work on it stays in the store."""
        self.store.supersede(path)
        for work_line in self._held:
            record = self._record(work_line)
            record.superseded |= record.info.belongs_to(path)

    def unsaved_work_on(self, path: Path, promised: Sequence[Snapshot]) -> Snapshot | Entry | None:
        """What this window holds is newer than anything that it has put in the store."""
        for snapshot in [*reversed(promised), *reversed(self._held.values())]:
            if self._is_wanted(snapshot) and self.info(snapshot).belongs_to(path):
                return snapshot
        for entry in self.store.entries():
            wanted = entry.info.modified and entry.info.belongs_to(path) and not entry.superseded
            if wanted and self.holder_of(entry) is None:
                return entry
        return None

    def holder_of(self, entry: Entry) -> Snapshot | None:
        """The work in this window that `entry` is a copy of."""
        for work_line, snapshot in reversed(self._held.items()):
            if (own := self._record(work_line).entry) and own.folder == entry.folder:
                return snapshot
        return None

    def at_risk(self) -> list[tuple[Snapshot, str]]:
        """Unsaved work that could not be kept either, and why."""
        failed = [(self._held[work_line], error) for work_line, error in self._errors.items()]
        return [(snapshot, error) for snapshot, error in failed if self._is_wanted(snapshot)]

    def plan(self, promised: Sequence[Snapshot], *, closing: bool = False) -> Batch:
        """`promised` is the work as waiting actions will leave it, ending with that on show."""
        for snapshot in promised:
            record = self._hold(snapshot)
            if record.kept is _AS_IT_ARRIVES:
                record.kept = None
        front = promised[-1] if promised else self.current
        chores = []
        for work_line, snapshot in self._held.items():
            record, info = self._record(work_line), self.info(snapshot)
            entry, changed = record.entry, snapshot.mark != record.kept
            on_show = front is not None and work_line is front.work_line
            if entry is None:
                needed = not info.is_blank
            else:
                # Closing dates the entry, so that the last window to close is the next to open.
                needed = changed or closing or not record.entry_says(info, on_show=on_show)
                needed = needed or (on_show and not self.store.claim(entry))
            if needed:
                chores.append(_Chore(snapshot, info, entry, changed, on_show, record.superseded))
        return Batch(self.store, self._write, chores)

    def finish(self, batch: Batch) -> None:
        self._errors.clear()
        for chore in batch.chores:
            work_line, mark = chore.snapshot[:2]
            if chore.error:
                self._errors[work_line] = chore.error
                continue
            record = self._record(work_line)
            record.entry, record.kept = chore.entry, mark
        for work_line in [each for each in self._held if self._is_done_with(each)]:
            del self._held[work_line]
            self._errors.pop(work_line, None)
        # Replaced work stays claimed until its entry says so, or a new window would start with it.
        self.store.release(but=filter(None, (self._record(each).entry for each in self._held)))

    def _is_wanted(self, snapshot: Snapshot) -> bool:
        return self.info(snapshot).modified and not self._record(snapshot.work_line).superseded

    def _is_done_with(self, work_line: WorkLine) -> bool:
        snapshot, record = self._held[work_line], self._record(work_line)
        if self.is_on_show(work_line):
            return False
        if work_line in self._errors:
            return not self._is_wanted(snapshot)
        info = self.info(snapshot)
        if record.entry is None:
            return info.is_blank
        return record.kept == snapshot.mark and record.entry_says(info, on_show=False)

    def _hold(self, snapshot: Snapshot) -> _Record:
        self._held.pop(snapshot.work_line, None)
        self._held[snapshot.work_line] = snapshot
        return self._record(snapshot.work_line)

    def _record(self, work_line: WorkLine) -> _Record:
        if work_line not in self._records:
            saved = None if work_line.info.modified else _AS_IT_ARRIVES
            kept = None if work_line.entry is None else _AS_IT_ARRIVES
            info = self._record(work_line.parent).info if work_line.parent else work_line.info
            self._records[work_line] = _Record(info, work_line.entry, saved, kept)
        return self._records[work_line]
