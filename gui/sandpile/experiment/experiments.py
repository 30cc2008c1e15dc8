"""Starting an experiment, and showing and exporting whichever result is on the table."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from core.base.progress import Progress
from core.sandpile.experiment import (
    ALL,
    Design,
    Result,
    charts_of,
    export,
    panels_of,
    run_table,
    summary_lines,
)
from core.sandpile.workspace import PileSession, RunningExperiment
from core.session.keeping import Prompts, Saver
from gui.sandpile.dialogs.figure_export import CSV, figure_export
from gui.sandpile.experiment.dialog import ExperimentDialog
from gui.sandpile.experiment.page import ResultPage
from gui.shell.dialogs import Exportable, ExportDialog, Output


class Experiments:
    def __init__(self, session: PileSession, saver: Saver, prompts: Prompts) -> None:
        self._session, self._saver, self._prompts = session, saver, prompts
        self.running: RunningExperiment | None = None
        self._shown: tuple[Result | None, bool] = None, False
        self.page = ResultPage(self.export, self.stop, self._leave)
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

    def export(self) -> None:
        if (result := self._session.result) is None:
            return
        view = self.page.view

        def write(panel: str, path: Path, _: Progress) -> None:
            export(result, path, panel, view)

        def figure(panel: str) -> Exportable:
            title = "all panels" if panel == ALL else f"the {panel.replace('-', ' ')}"
            charts, ending = charts_of(result, panel, view), f"-{panel}" * (panel != ALL)
            return figure_export(f"A figure of {title}", charts, partial(write, panel), ending)

        subjects = list(map(figure, (ALL, *panels_of(result.design.rule))))
        bins = Exportable(
            "The binned data", CSV, lambda _: Output(partial(write, ALL)), ending="-bins"
        )
        ExportDialog(self.page, self._session.runner, self._saver).offer([*subjects, bins])

    def refresh(self) -> None:
        result, running = self._session.result, self.running
        is_running = running is not None and running.is_running and running.is_on_show
        if result is not None and (result, is_running) != self._shown:
            self._shown = result, is_running
            self.page.show_result(result, is_running)

    def _leave(self) -> None:
        self.stop()
        self._session.return_to_table()
