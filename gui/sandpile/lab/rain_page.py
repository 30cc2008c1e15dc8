"""The lab's page on rain: its controls, above its report."""

import math
from copy import copy
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.errors import SandsawError
from core.sandpile.formats import write_rain_figure, write_rain_recipe, write_rain_rows, write_sand
from core.sandpile.piles import Sand
from core.sandpile.rain import rain_charts
from core.sandpile.workspace import FLAT_OUT, WATCH, Rainfall
from core.session.keeping import Saver
from gui.sandpile.control.stage import Stage
from gui.sandpile.dialogs.figure_export import CSV, figure_export
from gui.sandpile.lab.rain_report import RainReport
from gui.sandpile.lab.rain_target import RainTarget
from gui.shell.dialogs import Exportable, ExportDialog, Output
from gui.widgets.fields import MOST_TYPED, CountBox, Remark, choice_box, push_button
from gui.widgets.icons import set_icon
from gui.widgets.layouts import column, row
from gui.widgets.makers import plain_label

_RATES = {
    "Watch each avalanche": WATCH,
    **{f"{10**power:,} drops a second": 10.0**power for power in range(1, 5)},
    "Flat out": FLAT_OUT,
}
_USUAL_RATE = "1,000 drops a second"


class RainPage(QWidget):
    def __init__(self, stage: Stage, saver: Saver) -> None:
        super().__init__()
        self._session, self._saver = stage.session, saver
        self.rainfall = Rainfall(stage.session, stage.playback)
        self.target = RainTarget(self._session.pile.board)
        self.rate = choice_box("Speed of the rain", _RATES)
        self.most = CountBox("Stop after", 0, 0, MOST_TYPED)
        self.most.setSpecialValueText("no limit")
        self.most.setSuffix(" drops")
        self.start_button = push_button("Start", self.toggle, icon="rain")
        self.reset_button = push_button("Clear", self.rainfall.reset, tip="Forget the statistics")
        self.replay_button = push_button("Replay Largest", self._replay)
        self.export_button = push_button("Export…", self._export)
        self.remark = Remark()
        self.report = RainReport(stage.session, self.rainfall)
        self._was_running = False
        self._lay_out()
        self._session.done.connect(lambda _: self._note_pile())
        self._note_pile()
        self.rate.currentIndexChanged.connect(self._choose_rate)
        self.rate.setCurrentText(_USUAL_RATE)
        self.rainfall.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        run = row(self.rate, self.start_button, grow=[self.rate])
        limit = row(plain_label("Stop after"), self.most, grow=[self.most])
        buttons = row(self.replay_button, self.export_button, self.reset_button)
        self.setLayout(
            column(self.target, limit, run, buttons, self.remark, self.report, grow=[self.report])
        )
        self.remark.hide()

    def _note_pile(self) -> None:
        self.target.show_for(self._session.pile.board)
        self.target.setHidden(self._session.pile.rule.landing is not None)

    def _choose_rate(self) -> None:
        self.rainfall.rate = self.rate.currentData()

    def stop(self) -> bool:
        """Whether any rain was falling."""
        was_running = self.rainfall.is_running
        self.rainfall.stop()
        return was_running

    def toggle(self) -> None:
        self.remark.hide()
        if self.stop():
            return
        try:
            at = None if self.target.isHidden() else self.target.cell()
        except SandsawError as error:
            self.remark.complain(error)
            self.remark.show()
        else:
            self.rainfall.start(self.target.seed.count, at, self.most.count or math.inf)

    def _refresh(self) -> None:
        running, found = self.rainfall.is_running, self.rainfall.statistics
        if running != self._was_running:
            self._was_running = running
            self.start_button.setText("Stop" if running else "Start")
            self.start_button.setAccessibleName(self.start_button.text())
            set_icon(self.start_button, "stop" if running else "rain")
        self.target.setEnabled(not running)
        self.most.setEnabled(not running)
        self.reset_button.setEnabled(found is not None)
        self.export_button.setEnabled(found is not None)
        self.replay_button.setEnabled(found is not None and found.largest is not None)

    def _replay(self) -> None:
        def replay(_: Sand) -> None:
            if rain := self.rainfall.rain:
                self._session.demonstrate_soon(
                    "replay",
                    "Finding the avalanche",
                    lambda tell: rain.replay_largest(progress=tell),
                )

        self.rainfall.stop()
        self._session.with_pile(replay)

    def _export(self) -> None:
        self._session.with_pile(self._offer_exports)  # between batches of drops

    def _offer_exports(self, _: Sand) -> None:
        if self.rainfall.rain is None:
            return
        rain = copy(self.rainfall.rain)
        record, charts = rain.record, rain_charts(rain.record)
        figures = [("all plots", charts, "-avalanches"), ("the sizes", charts[:1], "-sizes")]
        again = "To make it again you need the starting pile and the settings, which export too."
        rows = Output(
            lambda path, tell: write_rain_rows(copy(rain), path, tell),
            None,
            again,
            10 * record.statistics.drops,
        )
        start = Output(lambda path, tell: write_sand(record.start, path, progress=tell))
        recipe = Output(partial(write_rain_recipe, record))
        subjects = [
            *(
                figure_export(
                    f"A figure of {title}", each, partial(write_rain_figure, record, each), ending
                )
                for title, each, ending in figures
            ),
            Exportable("Every avalanche", CSV, lambda _: rows, ending="-avalanches"),
            Exportable(
                "The starting pile", {".sandpile": "Sandsaw pile"}, lambda _: start, ending="-start"
            ),
            Exportable(
                "The settings of the rain", {".txt": "Text"}, lambda _: recipe, ending="-rain"
            ),
        ]
        ExportDialog(self, self._session.runner, self._saver).offer(subjects)
