"""What both tabs have, without their widgets."""

from types import SimpleNamespace

from core.session.keeping import DataFolder, Keeper
from tests.by_hand import HandClock, HandPrompts, HandRunner
from tests.core.session.random_user.ledger import Ledger


class AutosaveRunner(HandRunner):
    """Tells the ledger how much of the work each autosave has seen."""

    def __init__(self, tab):
        super().__init__()
        self._tab = tab

    def _launch(self, run):
        ledger = self._tab.ledger
        seen = len(ledger.versions) if self._tab.session.is_idle else 0
        super()._launch(lambda: (run(), ledger.note_written(seen)))


class TabByHand:
    def __init__(self, disk):
        self.disk, self.locks = disk, set()
        self.runner, self.clock, self.prompts = HandRunner(), HandClock(), HandPrompts()
        self.background, self.ledger = AutosaveRunner(self), Ledger(disk.ledgers, disk.filed)
        self.files = self._make_files()
        self.session = self.files.session
        self._write, self.files.write = self.files.write, self.write
        folder = DataFolder(disk.folder / "home", self._lock)
        self.keeper = Keeper(self.files, self.prompts, folder, self.background)
        self.has_begun = False
        self.keeper.autosave.restore()

    def write(self, work, path, progress):
        notices = self._write(work, path, progress)
        if path.parent == self.disk.folder:
            self.disk.note_file(path, self.content_of(work))
        return notices

    def stored(self):
        """Each entry of recent work, with its content."""
        entries, known = self.keeper.tracker.store.entries(), self.disk.contents
        for entry in entries:
            if entry.file not in known:
                known[entry.file] = self.content_of(self.files.read(entry.file, lambda _: None))
        return [(entry, known[entry.file]) for entry in entries]

    def finish_jobs(self):
        while not self.keeper.is_idle or self.runner.unrun or self.runner.undelivered:
            self.runner.run_all()
            self.clock.run_calls()

    def pass_time(self, seconds):
        self.clock.pass_time(seconds)

    def _lock(self, path):
        if path in self.disk.locks:
            return None
        self.disk.locks[path] = self
        return SimpleNamespace(unlock=lambda: self.disk.locks.pop(path))
