"""A result in the main area: two plots, the exponents and a table."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.base.words import sentence
from core.sandpile.experiment import (
    NAMES,
    Result,
    View,
    chart_of,
    exponent_lines,
    panels_of,
    quantities_of,
    run_table,
    statistical_line,
)
from gui.sandpile.experiment.dials import Dials
from gui.sandpile.view.chart import ChartView
from gui.widgets.fields import choice_box, push_button
from gui.widgets.layouts import column, filled, row
from gui.widgets.makers import heading, plain_label

_MOST_ROWS = 5  # seen without scrolling


class ResultPage(QWidget):
    def __init__(
        self, export: Callable[[], object], stop: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self._result: Result | None = None
        self.title, self.state = heading(size=1.15), plain_label(muted=True)
        self.stop_button = push_button("Stop", stop, icon="stop", tip="Keep what is measured (Esc)")
        self.export_button = push_button("Export…", export, icon="export")
        self.leave_button = push_button(
            "Back to the Pile", leave, icon="grid", tip="Undo or Recent Work brings this back"
        )
        self.panel = choice_box("Plot on the left", {})
        self.quantity = choice_box("Quantity", {})
        self.plot, self.collapse = (ChartView(name, zooms=True) for name in ("Plot", "Collapse"))
        self.dials = Dials()
        self.exponents = heading(size=1.05)
        self.exponents.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.statistical = plain_label(muted=True)
        self.notes = plain_label(wrap=True, muted=True)
        self.table = QTableWidget()
        self._lay_out()
        for box in (self.panel, self.quantity):
            box.currentIndexChanged.connect(self.fit)
        self.quantity.currentIndexChanged.connect(self.dials.forget)
        self.quantity.currentIndexChanged.connect(self._show_figures)
        self.panel.currentIndexChanged.connect(self._draw)
        self.dials.changed.connect(self._draw)
        self.setFocusProxy(self.panel)

    @property
    def view(self) -> View:
        return View(self.quantity.currentData() or "topplings", self.dials.chosen)

    def show_result(self, result: Result, is_running: bool) -> None:
        before, self._result, design = self._result, result, result.design
        if before is None or before.design != design:
            self.quantity.clear()
            self.panel.clear()
            for name in panels_of(design.rule):
                if name != "collapse":
                    self.panel.addItem(sentence(name.replace("-", " ")), name)
            for name in quantities_of(design):
                self.quantity.addItem(sentence(NAMES[name][0]), name)
        state = "Running" if is_running else "Finished" if result.is_complete else "Stopped early"
        if is_running and not result.runs:
            state = "Reaching the steady state"
        self.title.setText(design.title)
        self.state.setText(f"{state}. Seed {design.seed}.")
        self.stop_button.setVisible(is_running)
        self.notes.setText(" ".join([*result.notes, design.rule.steady_words]))
        self._show_figures()
        self._draw()

    def zoom_in(self) -> None:
        for view in (self.plot, self.collapse):
            view.zoom_in()

    def zoom_out(self) -> None:
        for view in (self.plot, self.collapse):
            view.zoom_out()

    def fit(self) -> None:
        for view in (self.plot, self.collapse):
            view.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_table()

    def _draw(self) -> None:
        if (result := self._result) is not None and self.quantity.count():
            self.plot.show_chart(chart_of(result, self.panel.currentData(), self.view))
            self.collapse.show_chart(chart_of(result, "collapse", self.view))
            self.dials.show_values(self.view.cut_off_symbol, self.view.exponents_for(result))

    def _show_figures(self) -> None:
        if (result := self._result) is not None:
            quantity = self.view.quantity
            self.exponents.setText("    ".join(exponent_lines(result, quantity)))
            self.statistical.setText(statistical_line(result, quantity))
            self._fill_table(run_table(result, quantity))

    def _fill_table(self, rows: list[list[str]]) -> None:
        table = self.table
        table.setColumnCount(len(rows[0]))
        table.setRowCount(len(rows) - 1)
        table.setHorizontalHeaderLabels(rows[0])
        for y, cells in enumerate(rows[1:]):
            for x, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                table.setItem(y, x, item)
        self._fit_table()

    def _fit_table(self) -> None:
        """Each column gets the room that it needs, and an even share of the rest."""
        table, columns = self.table, range(self.table.columnCount())
        header, frame = table.horizontalHeader(), 2 * table.frameWidth()
        bar = table.verticalScrollBar().sizeHint().width()
        table.resizeColumnsToContents()
        spare = table.width() - frame - header.length() - bar * (table.rowCount() > _MOST_ROWS)
        for x in columns:
            table.setColumnWidth(x, table.columnWidth(x) + max(spare, 0) // len(columns))
        shown = min(table.rowCount(), _MOST_ROWS) * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(header.sizeHint().height() + shown + frame + bar * (spare < 0))

    def _lay_out(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setAccessibleName("Results")
        table.setEditTriggers(table.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        buttons = self.stop_button, self.export_button, self.leave_button
        top = row(self.title, self.state, *buttons, grow=[self.state])
        hint = plain_label("Scroll to zoom, drag to pan", muted=True)
        choices = column(
            row(self.panel, self.quantity, hint, grow=[hint]),
            self.exponents,
            self.statistical,
            spacing=2,
        )
        plots = row(self.plot, self.collapse, grow=[self.plot, self.collapse])
        under = row(choices, self.dials, grow=[choices, self.dials])
        filled(self, column(top, plots, under, table, self.notes, grow=[plots]), (10, 8, 10, 6))
