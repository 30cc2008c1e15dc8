"""What the rain has found, in figures and plots, beside what theory expects."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QWidget

from core.base.words import counted
from core.sandpile.rain import FIT_METHOD, rain_charts
from core.sandpile.workspace import PileSession, Rainfall
from core.session import LatestJob
from gui.sandpile.view.chart import ChartView
from gui.widgets.layouts import column, filled
from gui.widgets.makers import heading, plain_label

_REDRAW_MS = 250
_PLOT_HEIGHTS = 330, 190, 190
_NONE = "–"


class RainReport(QWidget):
    def __init__(self, session: PileSession, rainfall: Rainfall) -> None:
        super().__init__()
        self._session, self._rainfall = session, rainfall
        self.plots = [ChartView(chart.title, zooms=False) for chart in rain_charts(None)]
        self.recorded, self.mean, self.largest = (plain_label(wrap=True) for _ in range(3))
        self.earlier = heading()
        self.earlier.setWordWrap(True)
        self.notes = plain_label(wrap=True, muted=True)
        self._expected = ""
        self._theory_of: object = None
        self._theory = LatestJob(session.runner, lambda _: self._take_theory("too large to solve"))
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._timer.timeout.connect(self._refresh)
        form = QFormLayout()
        form.setVerticalSpacing(2)
        form.addRow(plain_label("Recorded", muted=True), self.recorded)
        form.addRow(plain_label("Mean", muted=True), self.mean)
        form.addRow(plain_label("Largest", muted=True), self.largest)
        frame = column()
        for plot, height in zip(self.plots, _PLOT_HEIGHTS, strict=True):
            frame.addWidget(plot, height)
        holder = filled(QWidget(minimumHeight=sum(_PLOT_HEIGHTS)), frame)
        filled(self, column(self.earlier, form, holder, self.notes, grow=[holder]))
        rainfall.changed.connect(self._refresh_soon)
        self._session.done.connect(lambda _: self._refresh_soon())
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh_soon(self) -> None:
        self._say_whose()
        if not self._timer.isActive():
            self._timer.start()

    def _say_whose(self) -> None:
        """Statistics outlast their pile, so that they can still be exported."""
        record = self._rainfall.record
        self.earlier.setVisible(self._rainfall.is_stale)
        if record is not None:
            self.earlier.setText(f"From an earlier pile, on {record.start.board.label}")

    def _refresh(self) -> None:
        self._say_whose()
        self._ask_theory()
        self._show_figures()
        record, whose = self._rainfall.record, " (earlier pile)" * self._rainfall.is_stale
        rule = (record.start if record else self._session.pile).rule
        notes = (
            f"The warm-up is left out: it lasts until {rule.ready_words} and has then forgotten "
            f"its start. {rule.theory_words}"
        )
        self.notes.setText(
            f"{notes} The exponent τ comes from {FIT_METHOD[0].lower()}{FIT_METHOD[1:]}"
        )
        if self.isVisible():
            for view, chart in zip(self.plots, rain_charts(record), strict=True):
                view.show_chart(chart._replace(title=chart.title + whose))

    def _show_figures(self) -> None:
        found = self._rainfall.statistics
        if found is None:
            for label in (self.recorded, self.mean, self.largest):
                label.setText(_NONE)
            return
        if found.recorded:
            self.recorded.setText(f"{counted(found.recorded, 'drop')}, {found.left_out:,} left out")
        elif left := found.warm_up_left:
            self.recorded.setText(f"none yet: {found.left_out:,} left out, {left:,} to go")
        else:
            self.recorded.setText(f"none yet: {counted(found.left_out, 'drop')} left out")
        mean = _NONE if found.mean_topplings is None else f"{found.mean_topplings:,.2f} topplings"
        self.mean.setText(f"{mean}; theory {self._expected}" if self._expected else mean)
        top = found.largest
        words = top and f"{counted(top.topplings, 'toppling')} in {counted(top.duration, 'step')}"
        self.largest.setText(words or _NONE)

    def _ask_theory(self) -> None:
        if (record := self._rainfall.record) is None:
            return
        if (asked := (record.start.board, record.at, record.start.rule)) != self._theory_of:
            self._theory_of, self._expected = asked, ""
            board, at, rule = asked
            self._theory.start(
                partial(rule.mean_topplings, board, at),
                lambda mean: self._take_theory("" if mean is None else f"{mean:,.2f}"),
            )

    def _take_theory(self, expected: str) -> None:
        self._expected = expected
        self._show_figures()
