"""The pile as work: opening, pasting, saving, keeping and copying it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from core.base.progress import Progress
from core.sandpile.model.board import Board
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import settled
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.actions import Change, Work
from core.sandpile.workspace.session import PileSession
from core.sandpile.workspace.undo import State
from core.session.keeping import THUMBNAIL_SIDE, Snapshot, Subject, WorkFiles
from gui.sandpile.control.context import Context
from gui.sandpile.control.opening import Opening
from gui.sandpile.dialogs.sources import OPEN_FILTERS, read_work, work_in
from gui.widgets.images import png_bytes, to_image

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def work_picture(work: Work, palette: str, side: int) -> QImage:
    """About `side` pixels across. Safe on any thread."""
    from core.sandpile.pictures.pixels import small_picture

    if not isinstance(work, Sand):
        from gui.sandpile.view.result_picture import result_picture

        return result_picture(work, side)
    sand = work.as_picture()
    pixels = small_picture(sand.raw_heights, sand.board, side, palette)
    opacity = pixels[..., 3:].astype(np.uint16)
    picture = to_image(
        (255 - (255 - pixels[..., :3]) * opacity // 255).astype(np.uint8)
    )  # on white
    return (
        picture.scaled(side, side, _KEEP_SHAPE, _SMOOTH)
        if isinstance(sand.board, Graph)
        else picture
    )


class PileFiles(WorkFiles):
    session: PileSession
    half, suffix = "sandpile", ".sandpile"
    open_filters = OPEN_FILTERS

    def __init__(self, context: Context) -> None:
        self._context, self._tab, self.session = context, context.tab, context.session
        self._opening = Opening(context)

    def snapshot(self) -> Snapshot:
        return self._snapshot_of(self.session.state)

    def promised(self, *, closing: bool) -> list[Snapshot]:
        return list(map(self._snapshot_of, self.session.forecast(patient=closing)))

    def is_document(self, start: bytes) -> bool:
        from core.sandpile.formats.document import is_document

        return is_document(start)

    def open_file(self, path: Path, subject: Subject, *, reloading: bool) -> None:
        self._opening.open(path, subject, subject.reading)

    def open_text(self, text: str) -> None:
        self._opening.open(text, Subject(), {})

    def resume(self, subject: Subject, load: Callable[[Progress], Work]) -> None:
        dismiss = self._tab.notice.dismiss
        self.session.do(Change("Reading", lambda _, tell: load(tell), subject, on_shown=dismiss))

    def begin_with(self, subject: Subject, work: Work) -> None:
        self.session.begin_with(work, subject)

    def read(self, path: Path, progress: Progress) -> Work:
        return work_in(read_work(path, progress))

    def write(self, work: Work, path: Path, progress: Progress) -> Sequence[str]:
        from core.sandpile.formats.writing import write_any_pile, write_sand

        if not isinstance(work, Sand):
            work.save(path)
        elif path.suffix.lower() == self.suffix:
            write_sand(work, path, progress=progress)
        else:
            return write_any_pile(settled(work, progress), path, progress=progress)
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

    def copy(self) -> None:
        from core.sandpile.formats.writing import board_notices, pile_text, rule_notices

        def copy_pile(pile: Sand) -> None:
            QGuiApplication.clipboard().setText(pile_text(pile))
            at_end = self._context.playback.at_end
            what = "the pile" if at_end else "the settled pile, not this step,"
            is_grid = isinstance(pile.board, Board)
            form = "digit rows" if is_grid else "vertices and grains"
            self._context.caption.flash(f"Copied {what} as {form}")
            if notices := rule_notices(pile) + board_notices(pile.board) * is_grid:
                self._tab.notice.inform(" ".join(notices))

        self.session.with_pile(copy_pile)

    def _snapshot_of(self, state: State) -> Snapshot:
        palette = self._context.grid.look.palette
        mark = state.mark
        if state.drops:
            mark = object()
        elif isinstance(state.pile, Sand) and state.result is None:
            mark = state.subject if state.is_first else object()

        def thumbnail() -> bytes:
            return png_bytes(work_picture(state.result or state.shown, palette, THUMBNAIL_SIDE))

        return Snapshot(state.subject, mark, state.work, thumbnail)
