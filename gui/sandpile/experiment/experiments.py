"""Starting an experiment, and showing and exporting whichever result is on the table."""

from functools import partial

from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QMenu

from core.sandpile.charts.figure import FIGURE_KINDS
from core.sandpile.experiment.charts import PANELS
from core.sandpile.experiment.design import Design
from core.sandpile.experiment.exports import ALL, export
from core.sandpile.experiment.result import Result
from core.sandpile.experiment.tables import run_table, summary_lines
from core.sandpile.workspace.experimenting import RunningExperiment
from core.sandpile.workspace.session import PileSession
from core.session.keeping import Prompts, Saver
from gui.platform.file_dialogs import ask_save_path
from gui.sandpile.experiment.dialog import ExperimentDialog
from gui.sandpile.experiment.page import ResultPage
from gui.widgets.makers import make_action

_FIGURES = [f"{label} (*{suffix})" for suffix, label in FIGURE_KINDS.items()]


class Experiments:
    def __init__(
        self, session: PileSession, export_menu: QMenu, saver: Saver, prompts: Prompts
    ) -> None:
        self._session, self._saver, self._prompts = session, saver, prompts
        self.running: RunningExperiment | None = None
        self._shown: tuple[Result | None, bool] = None, False
        self.exports = QActionGroup(export_menu)
        exports = {"Figure of &All Panels…": (_FIGURES, ALL)}
        exports |= {f"Figure of the &{each.title()}…": (_FIGURES, each) for each in PANELS}
        exports["&Binned Data as CSV…"] = ["Comma-separated values (*.csv)"], ALL
        for text, arguments in exports.items():
            make_action(self.exports, text, partial(self._export, *arguments))
        menu = QMenu(export_menu)
        for each in (menu, export_menu):
            each.addActions(self.exports.actions())
        self.page = ResultPage(menu, self.stop, self._leave)
        self._session.done.connect(lambda _: self.refresh())
        self.refresh()

    def ask(self) -> None:
        dialog = ExperimentDialog(self.page)
        dialog.ordered.connect(self.start)
        dialog.open()

    def start(self, design: Design) -> None:
        self.stop()
        self._prompts.notice.dismiss()
        self.running = RunningExperiment(self._session, design)
        self.running.changed.connect(self.refresh)

    def stop(self) -> bool:
        """Whether one was running."""
        was_running = self.running is not None and self.running.is_running
        if self.running is not None:
            self.running.stop()
        return was_running

    def copy(self, result: Result) -> None:
        quantity = self.page.view.quantity
        rows = map("\t".join, run_table(result, quantity))
        lines = [*rows, "", *summary_lines(result, quantity), result.command]
        QGuiApplication.clipboard().setText("\n".join(lines))
        self._prompts.show_receipt("Copied the table")

    def refresh(self) -> None:
        result, running = self._session.result, self.running
        is_running = running is not None and running.is_running and running.is_on_show
        self.exports.setVisible(result is not None)
        if result is not None and (result, is_running) != self._shown:
            self._shown = result, is_running
            self.page.show_result(result, is_running)

    def _leave(self) -> None:
        self.stop()
        self._session.leave_experiment()

    def _export(self, kinds: list[str], panel: str) -> None:
        path = ask_save_path(self.page, "Export", self._saver.suggested_name(), kinds)
        if path is not None and (result := self._session.result) is not None:
            view = self.page.view
            self._saver.export(path, lambda _: export(result, path, panel, view))
