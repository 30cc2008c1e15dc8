"""The Export menu."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.base.progress import Progress, part_of
from core.sandpile.model.board import Board
from core.sandpile.piles.cascade import Cascade, restarted
from core.session.keeping import Saver
from gui.sandpile.control.stage import Stage
from gui.widgets.makers import make_action

if TYPE_CHECKING:
    from gui.sandpile.dialogs.film_dialog import FilmOrder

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
_ODOMETERS = {"&Odometer as a Picture…": (".png",), "Odometer as N&umbers…": (".csv", ".npy")}
_PICTURE_SIDE, _GIF_SIDE = 2048, 512  # pixels, unless the user says otherwise


class Exports:
    def __init__(self, stage: Stage, menu: QMenu, saver: Saver) -> None:
        self._stage, self._saver = stage, saver
        self._for_grids, self._for_graphs = QActionGroup(menu), QActionGroup(menu)
        for group, kinds in ((self._for_grids, _GRID_DATA), (self._for_graphs, _GRAPH_DATA)):
            for text, kind in kinds.items():
                menu.addAction(make_action(group, text, partial(self._export_pile, kind)))
        self._for_piles, self._for_cascades = QActionGroup(menu), QActionGroup(menu)
        menu.addSeparator()
        for text, kind in _PICTURES.items():
            ask = partial(self._ask_for_look, kind, _PICTURE_SIDE, partial(self._export_pile, kind))
            menu.addAction(make_action(self._for_piles, text, ask))
        menu.addAction(make_action(self._for_piles, "&Film…", self._ask_for_film))
        menu.addSeparator()
        self.gif_action = make_action(self._for_cascades, "Cascade as &GIF…", self._ask_for_gif)
        for text, suffixes in _ODOMETERS.items():
            make_action(self._for_cascades, text, partial(self._export_odometer, suffixes))
        menu.addActions(self._for_cascades.actions())
        stage.session.shown.connect(self._refresh)
        stage.session.advanced.connect(self._refresh)
        self._refresh()

    @property
    def _cascade(self) -> Cascade | None:
        timeline = self._stage.session.timeline
        return timeline.cascade if timeline and timeline.kind != "film" else None

    def _refresh(self) -> None:
        session = self._stage.session
        is_grid, is_pile = isinstance(session.pile.board, Board), session.result is None
        for group in (self._for_piles, self._for_cascades):
            group.setVisible(is_pile)
        self._for_grids.setVisible(is_pile and is_grid)
        self._for_graphs.setVisible(is_pile and not is_grid)
        self._for_cascades.setEnabled(self._cascade is not None)

    def _ask_path(self, *kinds: str) -> Path | None:
        from gui.platform.file_dialogs import ask_save_path

        return ask_save_path(self._stage.grid, "Export", self._saver.suggested_name(), kinds)

    def _export_pile(self, kind: str, **options: Any) -> None:
        from core.sandpile.formats.writing import write_any_pile

        if path := self._ask_path(kind):
            self._saver.export_work(
                path, lambda pile, tell: write_any_pile(pile, path, progress=tell, **options)
            )

    def _export_odometer(self, suffixes: Sequence[str]) -> None:
        from core.sandpile.formats.odometers import ODOMETER_KINDS, write_odometer

        def work(cascade: Cascade, path: Path, progress: Progress) -> tuple[str, ...]:
            odometer = cascade.outcome(progress=part_of(progress, 0, 0.5)).odometer
            return write_odometer(odometer, cascade.board, path, None, part_of(progress, 0.5, 1))

        kinds = [f"{ODOMETER_KINDS[suffix]} (*{suffix})" for suffix in suffixes]
        if (cascade := self._cascade) and (path := self._ask_path(*kinds)):
            self._saver.export(path, partial(work, cascade, path))

    def _ask_for_film(self) -> None:
        from gui.sandpile.dialogs.film_dialog import FilmDialog

        parent, board = self._stage.grid, self._stage.session.pile.board
        dialog = FilmDialog(parent, board, self._cascade, self._stage.grid.look.palette)
        dialog.ordered.connect(self._export_film)
        dialog.open()

    def _export_film(self, order: "FilmOrder") -> None:
        from core.sandpile.films.numbered import describe_old_frames, old_frames
        from core.sandpile.films.writing import FILM_KINDS, write_film
        from gui.widgets.dialog import ask

        def work(path: Path, replace: bool, progress: Progress) -> tuple[str, ...]:
            shooting = order.shooting._replace(replace=replace)
            return write_film(order.make(part_of(progress, 0, 0)), path, shooting, progress)

        while path := self._ask_path(f"{FILM_KINDS[order.suffix]} (*{order.suffix})"):
            old, question = old_frames(path), "Replace the earlier film?"
            if not old or ask(
                self._stage.grid, question, describe_old_frames(old), risky="&Replace"
            ):
                self._saver.export(path, partial(work, path, bool(old)))
                return

    def _ask_for_gif(self) -> None:
        from core.sandpile.films.writing import Shooting, write_cascade

        def export(**options: Any) -> None:
            if cascade and (path := self._ask_path(kind)):
                # A cascade of its own, as the one on show keeps moving.
                self._saver.export(
                    path, partial(write_cascade, restarted(cascade), path, Shooting(**options))
                )

        kind, cascade = "Animated GIF (*.gif)", self._cascade
        self._ask_for_look(kind, _GIF_SIDE, export)

    def _ask_for_look(self, kind: str, side: int, then: Callable[..., None]) -> None:
        from gui.sandpile.dialogs.picture_dialog import PictureDialog

        pile, look = self._stage.session.pile.as_picture(), self._stage.grid.look
        dialog = PictureDialog(self._stage.grid, kind.partition(" (")[0], pile, look, side)
        dialog.chosen.connect(lambda options: then(**options))
        dialog.open()
