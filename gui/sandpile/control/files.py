"""The pile as work: opening, pasting, saving, keeping and copying it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from core.base.progress import Progress
from core.documents.subject import Snapshot, Subject
from core.sandpile.heap import Heap
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.pile import Sandpile
from core.sandpile.workspace.actions import Change, Peek
from core.sandpile.workspace.undo import State
from gui.sandpile.control.context import Context
from gui.sandpile.control.opening import Opening
from gui.sandpile.dialogs.sources import OPEN_FILTERS, read_source
from gui.shell.work import THUMBNAIL_SIDE, WorkFiles
from gui.widgets.images import png_bytes, to_image

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def sand_picture(sand: Sandpile | Heap, palette: str, side: int) -> QImage:
    """About `side` pixels across. Safe on any thread."""
    from core.sandpile.pictures.pixels import default_scale, pile_picture

    if isinstance(sand.board, Graph):
        scale = default_scale(sand.board, side)
        picture = to_image(pile_picture(sand.heights, sand.board, scale=scale, palette=palette))
        return picture.scaled(side, side, _KEEP_SHAPE, _SMOOTH)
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
        self._opening = Opening(context)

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
        self._opening.open(path, subject, subject.reading)

    def open_text(self, text: str) -> None:
        self._opening.open(text, Subject(), {})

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
        other = "GraphML (*.graphml)" if isinstance(work.board, Graph) else "Digit rows (*.txt)"
        return ("Sandsaw document (*.sandpile)", other)

    def copy(self) -> None:
        from core.sandpile.formats.writing import board_notices, pile_text

        def copy_pile(pile: Sandpile) -> None:
            QGuiApplication.clipboard().setText(pile_text(pile))
            at_end = self._context.playback.at_end
            what = "the pile" if at_end else "the settled pile, not this step,"
            is_grid = isinstance(pile.board, Board)
            form = "digit rows" if is_grid else "vertices and grains"
            self._context.caption.flash(f"Copied {what} as {form}")
            if is_grid and (notices := board_notices(pile.board)):
                self._tab.notice.inform(" ".join(notices))

        self._session.do(Peek(copy_pile))

    def _snapshot_of(self, state: State[Sandpile | Heap]) -> Snapshot:
        palette = self._context.grid.look.palette
        mark = state.mark
        if state.drops:
            mark = object()
        elif isinstance(state.pile, Heap):
            mark = state.subject if state.is_first else object()

        def thumbnail() -> bytes:
            return png_bytes(sand_picture(state.shown, palette, THUMBNAIL_SIDE))

        return Snapshot(state.subject, mark, state.sand, thumbnail)
