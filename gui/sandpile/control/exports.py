"""The Export menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QActionGroup

from core.base.progress import Progress
from core.sandpile.cascade import restarted
from core.sandpile.model.board import Board
from core.sandpile.pictures.stand_ins import stand_in
from gui.sandpile.control.context import Context
from gui.widgets.makers import make_action

_GRID_DATA = {
    "&Digit Rows…": "Digit rows (*.txt)",
    "&CSV…": "Comma-separated values (*.csv)",
    "&NumPy Array…": "NumPy array (*.npy)",
}
_GRAPH_DATA = {
    "Graph&ML…": "GraphML (*.graphml)",
    "&Vertices and Grains as CSV…": "Comma-separated values (*.csv)",
}
_PICTURES = {"&PNG Picture…": "PNG picture (*.png)", "&SVG Drawing…": "SVG drawing (*.svg)"}
_PICTURE_SIDE, _GIF_SIDE = 2048, 512  # pixels, unless the user says otherwise


class Exports:
    def __init__(self, context: Context) -> None:
        self._context, self._saver = context, context.tab.saver
        menu = context.tab.export_menu
        self._for_grids, self._for_graphs = QActionGroup(menu), QActionGroup(menu)
        for group, kinds in ((self._for_grids, _GRID_DATA), (self._for_graphs, _GRAPH_DATA)):
            for text, kind in kinds.items():
                menu.addAction(make_action(group, text, partial(self._export_pile, kind)))
        self._for_piles = QActionGroup(menu)
        menu.addSeparator()
        for text, kind in _PICTURES.items():
            ask = partial(self._ask_for_look, kind, _PICTURE_SIDE, partial(self._export_pile, kind))
            menu.addAction(make_action(self._for_piles, text, ask))
        self.gif_action = make_action(self._for_piles, "Cascade as &GIF…", self._ask_for_gif)
        menu.addAction(self.gif_action)
        context.session.shown.connect(self._refresh)
        context.session.advanced.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._context.session
        is_grid = isinstance(session.pile.board, Board)
        is_pile = session.state.result is None
        self._for_piles.setVisible(is_pile)
        self._for_grids.setVisible(is_pile and is_grid)
        self._for_graphs.setVisible(is_pile and not is_grid)
        self.gif_action.setEnabled(session.timeline is not None)

    def _ask_path(self, kind: str) -> Path | None:
        from gui.platform.file_dialogs import ask_save_path

        return ask_save_path(self._context.tab, "Export", self._saver.suggested_name(), [kind])

    def _export_pile(self, kind: str, **options: Any) -> None:
        from core.sandpile.formats.writing import write_any_pile

        if path := self._ask_path(kind):
            self._saver.export_work(
                path,
                lambda pile, progress: write_any_pile(pile, path, progress=progress, **options),
            )

    def _ask_for_gif(self) -> None:
        kind, timeline = "Animated GIF (*.gif)", self._context.session.timeline
        if timeline is None:
            return

        def work(path: Path, options: dict[str, Any], progress: Progress) -> tuple[str, ...]:
            from core.sandpile.pictures.gif import write_cascade

            # A cascade of its own, as the one on show keeps moving.
            return write_cascade(restarted(timeline.cascade), path, progress=progress, **options)

        def export(**options: Any) -> None:
            if path := self._ask_path(kind):
                self._saver.export(path, partial(work, path, options))

        self._ask_for_look(kind, _GIF_SIDE, export)

    def _ask_for_look(self, kind: str, side: int, then: Callable[..., None]) -> None:
        from gui.sandpile.dialogs.picture_dialog import PictureDialog

        pile, look = stand_in(self._context.session.pile), self._context.grid.look
        dialog = PictureDialog(self._context.tab, kind.partition(" (")[0], pile, look, side)
        dialog.chosen.connect(lambda scale, palette: then(scale=scale, palette=palette))
        dialog.open()
