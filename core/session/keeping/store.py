"""One tab's recent work on disk, shared by all windows. See docs/internals/documents.md."""

import json
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from core.base.errors import SandsawError
from core.base.files import atomic_write
from core.session.keeping.info import WorkInfo

# Both bound only the entries that a file or an example also holds.
MOST_COPIES = 50
MOST_BYTES = 2**30

_HEAD, _THUMBNAIL, _SUPERSEDED = "about.json", "thumbnail.png", "superseded"
_SUFFIXES = {"sandpile": ".sandpile", "puzzle": ".jigsaw"}


class Lock(Protocol):
    def unlock(self) -> None: ...


class DataFolder(NamedTuple):
    """Where all windows keep their work. `lock` gives None for a file that another window holds."""

    path: Path
    lock: Callable[[Path], Lock | None]

    def store(self, half: str, date: Callable[[], float]) -> "WorkStore":
        return WorkStore(self.path / "work" / half, _SUFFIXES[half], self.lock, date)


@dataclass(frozen=True)
class Entry:
    """`file` is an ordinary document. Each version of the work has a file of another name."""

    file: Path
    info: WorkInfo
    on_show: bool = False  # a window shows it, or did when it closed
    superseded: bool = False  # given up for its file's saved version, so Open passes it by
    time: float = 0.0

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def thumbnail(self) -> Path:
        return self.folder / _THUMBNAIL

    def size(self) -> int:
        try:
            return self.file.stat().st_size
        except OSError:
            return 0


class WorkStore:
    """A window writes only entries that it has claimed."""

    def __init__(
        self,
        folder: Path,
        suffix: str,
        lock: Callable[[Path], Lock | None],
        date: Callable[[], float],
    ) -> None:
        self._folder, self._suffix, self._lock_file, self._date = folder, suffix, lock, date
        self._claims: dict[Path, Lock] = {}

    def entries(self) -> list[Entry]:
        """The newest first."""
        found = filter(None, map(self._read, self._folders()))
        return sorted(found, key=lambda entry: entry.time, reverse=True)

    def claim_last_shown(self) -> Entry | None:
        return next((each for each in self.entries() if each.on_show and self.claim(each)), None)

    def claim(self, entry: Entry) -> bool:
        """False if another window has the entry, or has changed it since it was read."""
        if entry.folder not in self._claims:
            if (lock := self._lock(entry.folder)) is None:
                return False
            self._claims[entry.folder] = lock
        return entry.file.exists()

    def release(self, *, but: Iterable[Entry] = ()) -> None:
        for folder in self._claims.keys() - {entry.folder for entry in but}:
            self._claims.pop(folder).unlock()

    def keep(
        self,
        old: Entry | None,
        write: Callable[[Path], object],
        info: WorkInfo,
        *,
        changed: bool,
        on_show: bool,
        superseded: bool,
    ) -> Entry:
        """Bring `old` up to date, or make a new entry if it is no longer this window's."""
        owned = old if old is not None and self.claim(old) else None
        folder = owned.folder if owned else self._folder / _unique_name()
        file = owned.file if owned and not changed else folder / (_unique_name() + self._suffix)
        entry = Entry(file, info, on_show, superseded, self._date())
        try:
            if not owned:
                self._folder.mkdir(parents=True, exist_ok=True)
                self.claim(entry)
                folder.mkdir()
            if changed or not owned:
                write(file)
            self._commit(entry)
        except (OSError, SandsawError) as error:
            if not owned:
                shutil.rmtree(folder, ignore_errors=True)
            elif changed:
                with suppress(OSError):
                    file.unlink()
            # The name of a file in here would mean nothing to the user.
            cause = error if isinstance(error, OSError) else error.__cause__
            reason = getattr(cause, "strerror", None) or str(cause or error).rstrip(".")
            raise SandsawError(f"Cannot write in {self._folder}: {reason.lower()}.") from error
        return entry

    def supersede(self, path: Path) -> None:
        """An empty file says so, which needs no claim and no room on the disk."""
        for entry in self.entries():
            if entry.info.modified and entry.info.belongs_to(path):
                with suppress(OSError):
                    (entry.folder / _SUPERSEDED).touch()

    def remove(self, entry: Entry) -> bool:
        """False if a window has it, or has changed it since it was read."""
        return self._remove(entry.folder, entry.file.exists)

    def tidy(self) -> None:
        """Drop the oldest of what can be had again. Any other work leaves only by `remove`."""
        entries, total = self.entries(), 0
        listed: set[tuple[Path | None, str]] = set()
        for entry in sorted(entries, key=lambda each: not each.on_show):
            if entry.info.modified:
                continue
            size, name = entry.size(), (entry.info.path, entry.info.title)
            too_large = total + size > MOST_BYTES and not entry.on_show
            is_spare = (too_large or len(listed) >= MOST_COPIES) and entry.info.can_be_had_again()
            if not ((is_spare or name in listed) and self.remove(entry)):
                total += size
                listed.add(name)
        for folder in set(self._folders()) - {entry.folder for entry in entries}:
            self._remove(folder, lambda: not self._documents(folder))  # noqa: B023 - called at once

    def _commit(self, entry: Entry) -> None:
        """The head names the document, so a kill leaves either the old entry or the new one."""
        head = {"file": entry.file.name, "on_show": entry.on_show, "time": entry.time}
        with atomic_write(entry.folder / _HEAD) as stream:
            stream.write(json.dumps(head | asdict(entry.info), default=str).encode())
        with suppress(OSError):
            wanted = {entry.file.name, _HEAD, _THUMBNAIL}
            if entry.superseded:
                (entry.folder / _SUPERSEDED).touch()
                wanted.add(_SUPERSEDED)
            for name in {path.name for path in entry.folder.iterdir()} - wanted:
                (entry.folder / name).unlink()

    def _read(self, folder: Path) -> Entry | None:
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            entry = _entry_of(json.loads((folder / _HEAD).read_bytes()), folder)
            if entry.file.exists():
                return entry
        with suppress(OSError, ValueError):  # only the head is lost, and the work is still there
            file = max(self._documents(folder), key=os.path.getmtime)
            return Entry(file, WorkInfo(), time=file.stat().st_mtime)
        return None

    def _remove(self, folder: Path, still_wanted: Callable[[], bool]) -> bool:
        if folder in self._claims or (lock := self._lock(folder)) is None:
            return False
        if removing := still_wanted():
            shutil.rmtree(folder, ignore_errors=True)
        lock.unlock()
        return removing

    def _lock(self, folder: Path) -> Lock | None:
        return self._lock_file(folder.with_suffix(".lock"))

    def _folders(self) -> list[Path]:
        try:
            return [path for path in self._folder.iterdir() if path.is_dir()]
        except OSError:
            return []

    def _documents(self, folder: Path) -> list[Path]:
        return list(folder.glob(f"*{self._suffix}"))


def _entry_of(head: Any, folder: Path) -> Entry:
    path, stamp = head["path"], head["stamp"]
    info = WorkInfo(
        str(head["title"]),
        None if path is None else Path(path),
        None if stamp is None else tuple(stamp),
        bool(head["writable"]),
        bool(head["modified"]),
    )
    file, superseded = folder / Path(head["file"]).name, (folder / _SUPERSEDED).exists()
    return Entry(file, info, bool(head["on_show"]), superseded, float(head["time"]))


def _unique_name() -> str:
    return os.urandom(8).hex()
