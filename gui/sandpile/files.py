"""Opening, pasting, saving and copying the table's pile."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from core.base.errors import SandsawError
from core.base.files import read_file
from core.base.progress import Progress, no_progress
from core.sandpile.actions import Change, Peek, Save, Subject
from core.sandpile.board import Board
from core.sandpile.heap import Heap
from core.sandpile.pile import Sandpile
from gui.platform.file_dialogs import ask_save_path
from gui.sandpile.parts import Parts

if TYPE_CHECKING:
    from core.sandpile.formats.reading import PileReading

OPEN_FILTERS = ("Sandpiles (*.sandpile *.txt *.csv *.tsv *.json *.md *.npy *.png)",)
DOCUMENT_SUFFIX = ".sandpile"


def read_source(source: Path | str, progress: Progress, **options: Any) -> "PileReading":
    """Read a file or pasted text. `options` are those of `parse_pile`."""
    from core.sandpile.formats.reading import parse_pile

    data = read_file(source) if isinstance(source, Path) else source
    try:
        return parse_pile(data, progress=progress, **options)
    except SandsawError as error:
        name = source.name if isinstance(source, Path) else "the pasted text"
        raise SandsawError(f"Cannot read {name} as a pile. {error}") from error


class Files:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._tab, self._table = parts, parts.tab, parts.table

    def open(self, source: Path | str, gesture: object = None, **options: Any) -> None:
        """Another reading of the same source passes `gesture`, to stay one undo step."""
        gesture = gesture or object()
        subject = Subject(source.name if isinstance(source, Path) else "")
        change = Change("Reading", lambda pile, progress: read(pile, progress), subject, gesture)

        def read(pile: Sandpile, progress: Progress) -> Heap:
            reading = read_source(source, progress, **options)
            again = partial(self.open, source, gesture, **options)
            change.on_shown = partial(self._opened, source, subject, reading, pile.board, again)
            return reading.heap

        if isinstance(source, str):
            change.promise = lambda: read_source(source, no_progress, **options).heap
        self._table.do(change)

    def save(self) -> None:
        def save_pile(pile: Sandpile) -> None:
            if document := self._table.state.subject.document:
                self.write(pile, document)
            else:
                QTimer.singleShot(0, self._tab, self.save_as)  # no dialog inside the queue

        self._table.do(Save(save_pile))

    def save_as(self) -> None:
        filters = [f"Sandsaw document (*{DOCUMENT_SUFFIX})", "Digit rows (*.txt)"]
        if path := ask_save_path(self._tab, "Save the Pile", self.suggested_name(), filters):
            self._table.do(Save(lambda pile: self.write(pile, path), path))

    def finish_saves(self) -> None:
        """The window is closing, so write now what waits behind other work."""
        for path, sand in self._table.promised_saves().items():
            from core.sandpile.formats.writing import write_heap, write_pile

            with suppress(SandsawError):  # nobody is left to tell, and the next start has the sand
                if _is_document(path):
                    write_heap(sand(), path)
                else:
                    write_pile(Sandpile(sand()), path)

    def suggested_name(self) -> str:
        return Path(self._table.state.subject.title).stem.replace(".", " ") or "pile"

    def write(self, pile: Sandpile, path: Path, **options: Any) -> None:
        """Write in the format that the extension names. `options` are those of `write_pile`."""
        subject = self._table.state.subject

        def work(progress: Progress) -> tuple[str, ...]:
            from core.sandpile.formats.writing import write_pile

            return write_pile(pile, path, progress=progress, **options)

        def written() -> None:
            if _is_document(path):
                subject.title, subject.document = path.name, path
                self._tab.subject_changed.emit(self._table.state.subject.title)
                self._tab.file_used.emit(path)

        start_writing(self._parts, path, work, written, must_finish=not options)  # not a picture

    def copy(self) -> None:
        from core.sandpile.formats.writing import board_notices

        def copy_pile(pile: Sandpile) -> None:
            QGuiApplication.clipboard().setText(pile.to_string())
            what = "the pile" if self._parts.playback.at_end else "the settled pile, not this step,"
            self._parts.caption.flash(f"Copied {what} as digit rows")
            if notices := board_notices(pile.board):
                self._tab.notice.inform(" ".join(notices))

        self._table.do(Peek(copy_pile))

    def _opened(
        self,
        source: Path | str,
        subject: Subject,
        reading: "PileReading",
        old_board: Board,
        again: Callable[..., None],
    ) -> None:
        from core.sandpile.formats.reading import PILE_FORMATS

        if isinstance(source, Path):
            self._tab.file_used.emit(source)
            if reading.gives_board and _is_document(source):
                subject.document = source
        notices = list(reading.notices)
        choices = [
            (PILE_FORMATS[name], partial(again, format=name)) for name in reading.alternatives
        ]
        if not reading.gives_board and _loses_its_kind(old_board, reading.heap.board):
            notices.append("It does not name a board, so it lies on a plain one with 4 neighbours.")
            keep = partial(again, neighbours=old_board.neighbours, wrap=old_board.wrap)
            choices.append(("Use the Last Kind of Board", keep))
        if notices:
            self._tab.notice.inform(" ".join(notices), choices)
        else:
            self._tab.notice.dismiss()


def start_writing(
    parts: Parts,
    path: Path,
    work: Callable[[Progress], tuple[str, ...]],
    then: Callable[[], object] | None = None,
    *,
    must_finish: bool = False,
) -> None:
    """Run `work`, which writes `path` and gives notices, and say how it went."""

    def written(notices: tuple[str, ...]) -> None:
        parts.caption.flash(f"Saved {path.name}")
        if notices:
            parts.tab.notice.inform(" ".join(notices))
        if then is not None:
            then()

    parts.tab.jobs.start(f"Writing {path.name}", work, written, must_finish=must_finish)


def _is_document(path: Path) -> bool:
    return path.suffix.lower() == DOCUMENT_SUFFIX


def _loses_its_kind(old: Board, new: Board) -> bool:
    return (old.neighbours != 4 or old.wrap) and new.neighbours == 4 and not new.wrap
