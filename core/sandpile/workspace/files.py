"""The pile as work: opening, pasting, saving and keeping it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.base.progress import Progress
from core.sandpile import formats
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import settled
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.actions import Change, Work
from core.sandpile.workspace.session import PileSession
from core.sandpile.workspace.sources import OPEN_FILTERS, read_work, work_in
from core.sandpile.workspace.state import State
from core.session import Event
from core.session.keeping import Snapshot, WorkFiles, WorkLine


class PileFiles(WorkFiles):
    session: PileSession
    half, suffix = "sandpile", ".sandpile"
    open_filters = OPEN_FILTERS

    def __init__(self, session: PileSession, thumbnail: Callable[[Work], bytes]) -> None:
        """`thumbnail` paints a PNG, on any thread."""
        self.session, self._thumbnail = session, thumbnail
        self.opened: Event[[Path | str, WorkLine]] = Event()  # a file or pasted text, to be read
        self.resumed: Event[[]] = Event()

    def snapshot(self) -> Snapshot:
        return self._snapshot_of(self.session.state)

    def promised(self, *, closing: bool) -> list[Snapshot]:
        return list(map(self._snapshot_of, self.session.forecast(patient=closing)))

    def is_document(self, start: bytes) -> bool:
        return formats.is_document(start)

    def open_file(self, path: Path, work_line: WorkLine, *, reloading: bool) -> None:
        self.opened.emit(path, work_line)

    def open_text(self, text: str) -> None:
        self.opened.emit(text, WorkLine())

    def resume(self, work_line: WorkLine, load: Callable[[Progress], Work]) -> None:
        tell = self.resumed.emit
        self.session.do(
            Change("Reading", lambda _, progress: load(progress), work_line, on_shown=tell)
        )

    def begin_with(self, work_line: WorkLine, work: Work) -> None:
        self.session.begin_with(work, work_line)

    def read(self, path: Path, progress: Progress) -> Work:
        return work_in(read_work(path, progress, game=None))

    def write(self, work: Work, path: Path, progress: Progress) -> Sequence[str]:
        if not isinstance(work, Sand):
            work.save(path)
        elif path.suffix.lower() == self.suffix:
            formats.write_sand(work, path, progress=progress)
        else:
            work = settled(work, progress) if work.rule.topples else work
            return formats.write_any_pile(work, path, progress=progress)
        return ()

    def holds(self, work: Work, path: Path) -> bool:
        suffix = path.suffix.lower()
        if not isinstance(work, Sand):
            return suffix in (self.suffix, ".json")
        is_plain = work.rule.has_group and work.board.is_plain and not work.waits
        return suffix == self.suffix or (suffix == ".txt" and is_plain)

    def save_filters(self, work: Work) -> Sequence[str]:
        if not isinstance(work, Sand):
            return ("Sandsaw experiment (*.json)",)
        other = "GraphML (*.graphml)" if isinstance(work.board, Graph) else "Digit rows (*.txt)"
        return ("Sandsaw document (*.sandpile)", *[other] * work.rule.has_group)

    def _snapshot_of(self, state: State) -> Snapshot:
        thumbnail = partial(self._thumbnail, state.pictured)
        return Snapshot(state.work_line, state.mark, state.work, thumbnail)
