"""The pile as work: opening, pasting, saving, keeping and copying it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication, QImage

from core.base.progress import Progress, no_progress
from core.documents.subject import Snapshot, Subject
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board, has_default_links
from core.sandpile.pile import Sandpile
from core.sandpile.workspace.actions import Change, Peek
from core.sandpile.workspace.undo import State
from gui.sandpile.control.context import Context
from gui.sandpile.dialogs.sources import OPEN_FILTERS, read_source
from gui.shell.work import THUMBNAIL_SIDE, WorkFiles
from gui.widgets.images import png_bytes, to_image

if TYPE_CHECKING:
    from core.sandpile.formats.reading import PileReading


def sand_picture(sand: Sandpile | Heap, palette: str, side: int) -> QImage:
    """About `side` pixels across. Safe on any thread."""
    from core.sandpile.pictures.pixels import pile_picture

    stride = -(-max(sand.heights.shape) // (2 * side))
    heights, board = sand.heights[::stride, ::stride], sand.board
    if stride > 1:
        sinks = None if board.sinks is None else board.sinks[::stride, ::stride]
        sinks = None if sinks is None or sinks.all() else sinks
        board = Board(*heights.shape[::-1], neighbours=board.neighbours, sinks=sinks)
    scale = max(side // max(heights.shape), 1)
    return to_image(pile_picture(heights, board, scale=scale, palette=palette))


class PileFiles(WorkFiles):
    half, suffix, single_slot = "sandpile", ".sandpile", "table.sandpile"
    open_filters = OPEN_FILTERS

    def __init__(self, context: Context) -> None:
        self._context, self._tab, self._session = context, context.tab, context.session

    def snapshot(self) -> Snapshot:
        return self._snapshot_of(self._session.state)

    def promised(self, *, closing: bool) -> list[Snapshot]:
        return list(map(self._snapshot_of, self._session.forecast(patient=closing)))

    def when_settled(self, call: Callable[[], object]) -> None:
        self._session.do(Peek(lambda _: call()))

    @property
    def is_changing(self) -> bool:
        return not self._session.is_idle

    def is_document(self, start: bytes) -> bool:
        from core.sandpile.formats.document import is_document

        return is_document(start)

    def open_file(self, path: Path, subject: Subject, *, reloading: bool) -> None:
        self._open(path, subject, object(), **subject.reading)

    def open_text(self, text: str) -> None:
        self._open(text, Subject(), object())

    def resume(self, subject: Subject, load: Callable[[Progress], Sandpile | Heap]) -> None:
        dismiss = self._tab.notice.dismiss
        self._session.do(Change("Reading", lambda _, tell: load(tell), subject, on_shown=dismiss))

    def begin_with(self, subject: Subject, work: Heap) -> None:
        self._session.begin_with(work, subject)

    def read(self, path: Path, progress: Progress) -> Heap:
        return read_source(path, progress).heap

    def write(self, work: Sandpile | Heap, path: Path, progress: Progress) -> Sequence[str]:
        from core.sandpile.formats.writing import write_heap, write_pile

        if isinstance(work, Sandpile):
            return write_pile(work, path, progress=progress)
        if path.suffix.lower() != self.suffix:
            return write_pile(Sandpile(work, progress=progress), path, progress=progress)
        write_heap(work, path, progress=progress)
        return ()

    def holds(self, work: Sandpile | Heap, path: Path) -> bool:
        from core.sandpile.formats.writing import board_notices

        suffix = path.suffix.lower()
        return suffix == self.suffix or (suffix == ".txt" and not board_notices(work.board))

    def save_filters(self, work: Sandpile | Heap) -> Sequence[str]:
        return ("Sandsaw document (*.sandpile)", "Digit rows (*.txt)")

    def copy(self) -> None:
        from core.sandpile.formats.writing import board_notices

        def copy_pile(pile: Sandpile) -> None:
            QGuiApplication.clipboard().setText(pile.to_string())
            at_end = self._context.playback.at_end
            what = "the pile" if at_end else "the settled pile, not this step,"
            self._context.caption.flash(f"Copied {what} as digit rows")
            if notices := board_notices(pile.board):
                self._tab.notice.inform(" ".join(notices))

        self._session.do(Peek(copy_pile))

    def _snapshot_of(self, state: State[Sandpile | Heap]) -> Snapshot:
        palette = self._context.grid.look.palette
        mark: object = (state.pile,)  # tuples look for the same object before they compare cells
        if state.drops:
            mark = object()
        elif isinstance(state.pile, Heap):
            mark = state.subject if state.is_first else object()

        def thumbnail() -> bytes:
            return png_bytes(sand_picture(state.pile, palette, THUMBNAIL_SIDE))

        return Snapshot(state.subject, mark, state.sand, thumbnail)

    def _open(self, source: Path | str, subject: Subject, gesture: object, **options: Any) -> None:
        """Another reading of the same source passes the same `gesture`, to stay one undo step."""

        def again(**other: Any) -> None:
            reread = self._tab.opener.read_as(subject, **other)
            self._open(source, reread, gesture, **options | other)

        def read(pile: Sandpile, progress: Progress) -> Heap:
            reading = read_source(source, progress, **options)
            change.on_shown = partial(self._tell_of_reading, reading, pile.board, again)
            return reading.heap

        change = Change("Reading", read, subject, gesture)
        if isinstance(source, str):
            change.promise = lambda: read_source(source, no_progress, **options).heap
        self._session.do(change)

    def _tell_of_reading(
        self, reading: "PileReading", old_board: Board, again: Callable[..., None]
    ) -> None:
        from core.sandpile.formats.reading import PILE_FORMATS

        notices = list(reading.notices)
        choices = [
            (PILE_FORMATS[name], partial(again, format=name)) for name in reading.alternatives
        ]
        loses_links = has_default_links(reading.heap.board) and not has_default_links(old_board)
        if loses_links and not reading.gives_board:
            notices.append("It does not name a board, so it lies on a plain one with 4 neighbours.")
            keep = partial(again, neighbours=old_board.neighbours, wrap=old_board.wrap)
            choices.append(("Use the Last Kind of Board", keep))
        if notices:
            self._tab.notice.inform(" ".join(notices), choices)
        else:
            self._tab.notice.dismiss()
