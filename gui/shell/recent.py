"""Recent work: what either tab has held, saved or not, and the files that were last used."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from core.session.keeping import DataFolder, Entry, Keeper, WorkInfo
from gui.jobs import ThreadRunner
from gui.platform.storage import remember, setting, state_folder, take_lock

_MOST_FILES = 10


class RecentItem(NamedTuple):
    """It has no entry if it is a file of which the data folder holds no copy."""

    half: str
    info: WorkInfo
    entry: Entry | None = None

    @property
    def identity(self) -> Path | None:
        """The same for every version of the work."""
        return self.entry.folder if self.entry else self.info.path


class RecentWork(QObject):
    """It reads the data folder itself, so that a tab need not be built for its work to show."""

    changed = Signal()
    chosen = Signal(object)  # the RecentItem to open

    def __init__(
        self, parent: QObject, halves: tuple[str, ...], standing: Callable[[Path], str]
    ) -> None:
        """`standing` says how far the game in a puzzle's document has come, on any thread."""
        super().__init__(parent)
        self.standing = standing
        self.jobs = ThreadRunner(self)  # looking at the list is not work that a tab waits for
        folder = DataFolder(state_folder(), take_lock)
        self._stores = {half: folder.store(half, time.time) for half in halves}
        self._keepers: dict[str, Keeper] = {}

    def follow(self, half: str, keeper: Keeper) -> None:
        self._keepers[half] = keeper
        keeper.file_used.connect(partial(_add_file, half))
        keeper.autosave.kept.connect(self.changed.emit)

    def keep_now(self) -> None:
        for keeper in self._keepers.values():
            keeper.autosave.keep_now()

    def catch_up(self) -> None:
        for keeper in self._keepers.values():
            keeper.autosave.catch_up()

    def items(self) -> list[RecentItem]:
        """The newest first, and then the bare files."""
        entries = [(half, each) for half, store in self._stores.items() for each in store.entries()]
        entries.sort(key=lambda pair: pair[1].time, reverse=True)
        held = {entry.info.path for _, entry in entries}
        return [RecentItem(half, entry.info, entry) for half, entry in entries] + [
            RecentItem(half, WorkInfo(path.name, path, modified=False))
            for path, half in _files().items()
            if path not in held and half in self._stores
        ]

    def is_on_show(self, item: RecentItem) -> bool:
        if item.entry is None or (keeper := self._keepers.get(item.half)) is None:
            return False
        holder = keeper.tracker.holder_of(item.entry)
        return holder is not None and keeper.tracker.is_on_show(holder.work_line)

    def remove(self, item: RecentItem) -> bool:
        """False if a window has it. The user's own file is left alone."""
        if is_gone := item.entry is None or self._stores[item.half].remove(item.entry):
            _keep_files({path: half for path, half in _files().items() if path != item.info.path})
        return is_gone


def _files() -> dict[Path, str]:
    """Each with the half that read it, as the same numbers can suit both."""
    try:
        return {Path(name): str(half) for name, half in json.loads(setting("recent", "[]"))}
    except (ValueError, TypeError):
        return {}


def _add_file(half: str, path: Path) -> None:
    newest = {path.absolute(): half}
    _keep_files(newest | _files() | newest)


def _keep_files(files: dict[Path, str]) -> None:
    remember("recent", json.dumps([*files.items()][:_MOST_FILES], default=str))
