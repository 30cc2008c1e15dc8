"""What the rain has found, in figures and plots, beside what theory expects."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QVBoxLayout, QWidget

from core.base.files import atomic_write
from core.base.progress import Progress
from core.base.words import counted
from core.sandpile.model.graph import Graph
from core.sandpile.rain.statistics import FIT_METHOD
from core.sandpile.rain.theory import expected_topplings
from gui.jobs.latest import LatestJob
from gui.platform.file_dialogs import ask_save_path
from gui.sandpile.control.context import Context
from gui.sandpile.lab.rainfall import Findings, Rainfall
from gui.sandpile.view.words import board_words, cell_noun, vertex_words
from gui.widgets.images import png_bytes
from gui.widgets.layouts import column, filled
from gui.widgets.makers import plain_label
from gui.widgets.theme import colours

if TYPE_CHECKING:
    from gui.sandpile.lab.plots import Plots

_REDRAW_MS = 250
_PLOTS_HEIGHT = 600
_NONE = "–"
_NOTES = (
    "Drops made before the pile is recurrent are left out. The theory is Dhar's exact mean, "
    "L⁻¹·1 averaged over the cells that the rain falls on. The exponent τ comes from "
    f"{FIT_METHOD[0].lower()}{FIT_METHOD[1:]}"
)


class RainReport(QWidget):
    def __init__(self, context: Context, rainfall: Rainfall) -> None:
        super().__init__()
        self._tab, self._session, self._rainfall = context.tab, context.session, rainfall
        self.plots: Plots | None = None
        self.recorded, self.mean, self.largest = (plain_label(wrap=True) for _ in range(3))
        self.earlier = plain_label(wrap=True)
        self._expected = ""
        self._theory_of: object = None
        self._theory = LatestJob(self._tab.jobs, lambda _: self._take_theory("too large to solve"))
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._timer.timeout.connect(self._refresh)
        form = QFormLayout()
        form.setVerticalSpacing(2)
        form.addRow(plain_label("Recorded", muted=True), self.recorded)
        form.addRow(plain_label("Mean", muted=True), self.mean)
        form.addRow(plain_label("Largest", muted=True), self.largest)
        self._frame = QVBoxLayout()
        holder = filled(QWidget(minimumHeight=_PLOTS_HEIGHT), self._frame)
        notes = plain_label(_NOTES, wrap=True, muted=True)
        filled(self, column(self.earlier, form, holder, notes, grow=[holder]))
        rainfall.changed.connect(self._refresh_soon)
        self._session.done.connect(lambda _: self._note_board())
        context.tab.jobs.start("", _load_plots, lambda _: self._build_plots())
        self._refresh()

    def export_plots(self) -> None:
        from gui.sandpile.lab.plot_export import plots_image, plots_svg

        kinds = ["PNG picture (*.png)", "SVG drawing (*.svg)"]
        path = ask_save_path(self, "Export the Plots", "avalanches", kinds)
        findings = self._rainfall.findings
        if path is None or findings is None:
            return
        self._show_figures()
        if path.suffix.lower() == ".svg":
            drawing = plots_svg(findings, self._notes(findings))
            self._tab.saver.export(path, lambda _: _write(path, drawing))
        elif path.suffix.lower() == ".png":
            image = plots_image(findings, self._notes(findings))
            self._tab.saver.export(path, lambda _: _write(path, png_bytes(image)))
        else:
            self._tab.notice.complain("Plots can be saved as .png or .svg.")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.plots is not None:
            QTimer.singleShot(0, self, self._build_plots)
        super().changeEvent(event)

    def _build_plots(self) -> None:
        from gui.sandpile.lab.plots import Plots

        if self.plots is not None:
            self.plots.widget.hide()
            self.plots.widget.deleteLater()
        self.plots = Plots(colours().muted, self.palette().base().color())
        self._frame.addWidget(self.plots.widget)
        self._refresh()

    def _notes(self, findings: Findings) -> str:
        board, at = findings.pile.board, findings.at
        name = vertex_words(board.vertices[at[0]]) if at and isinstance(board, Graph) else at
        noun = cell_noun(board)
        where = f"a random {noun} each time" if at is None else f"{noun} {name}"
        return (
            f"Rain on {where}. Board: {board_words(board)}. Seed: "
            f"{self._rainfall.seed}. Recorded: {self.recorded.text()}. Mean: {self.mean.text()}. "
            f"{_NOTES}"
        )

    def _refresh_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _note_board(self) -> None:
        """Statistics outlast their board, so that they can still be exported."""
        found = self._rainfall.findings
        self.earlier.setVisible(found is not None and found.pile.board != self._session.pile.board)
        if found is not None:
            self.earlier.setText(f"From an earlier board: {board_words(found.pile.board)}")

    def _refresh(self) -> None:
        self._note_board()
        self._ask_theory()
        self._show_figures()
        if self.plots is not None and self.isVisible():
            self.plots.show(self._rainfall.findings)

    def _show_figures(self) -> None:
        found = self._rainfall.statistics
        if found is None:
            for label in (self.recorded, self.mean, self.largest):
                label.setText(_NONE)
            return
        if found.recorded:
            self.recorded.setText(f"{counted(found.recorded, 'drop')}, {found.left_out:,} left out")
        else:
            self.recorded.setText(f"not recurrent yet: {counted(found.left_out, 'drop')} left out")
        mean = _NONE if found.mean_topplings is None else f"{found.mean_topplings:,.2f} topplings"
        self.mean.setText(f"{mean}; theory {self._expected}" if self._expected else mean)
        top = found.largest
        words = top and f"{counted(top.topplings, 'toppling')} in {counted(top.duration, 'step')}"
        self.largest.setText(words or _NONE)

    def _ask_theory(self) -> None:
        found = self._rainfall.findings
        if found is not None and (asked := (found.pile.board, found.at)) != self._theory_of:
            self._theory_of, self._expected = asked, ""
            self._theory.start(
                lambda progress: f"{expected_topplings(*asked, progress=progress):,.2f}",
                self._take_theory,
            )

    def _take_theory(self, expected: str) -> None:
        self._expected = expected
        self._show_figures()


def _load_plots(progress: Progress) -> None:
    importlib.import_module("gui.sandpile.lab.plots")


def _write(path: Path, data: bytes) -> None:
    with atomic_write(path) as stream:
        stream.write(data)
