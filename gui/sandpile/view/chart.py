"""Draws a `Chart` live. Importing this loads pyqtgraph, which takes a while."""

import html
import math
import re
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from core.sandpile.charts import Chart, Series
from gui.widgets.canvas import ZOOM_STEP
from gui.widgets.layouts import column, filled
from gui.widgets.theme import colours

_MARKERS = dict(zip(("o", "s", "t1", "d", "t", "t3", "p", "t2"), "○□△◇▽◁⬠▷", strict=True))
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TICK_GAP = 34  # pixels, at least
_MOST_DECADES = 60


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Where `is_log`, its values are powers of ten."""

    is_log = False

    def tickValues(self, low: float, high: float, size: float) -> Any:
        if not self.is_log or high - low < 0.7:
            return super().tickValues(low, high, size)[:1]
        powers = np.arange(math.floor(low), math.ceil(high) + 1)
        stride = math.ceil(_TICK_GAP * (high - low) / max(size, 1))
        if high - low < 2:
            return [(1, np.log10(np.outer(10.0**powers, [1, 2, 5])).ravel().tolist())]
        between = np.log10(np.outer(10.0**powers, range(2, 10))).ravel() if stride == 1 else powers
        return [(stride, powers[powers % stride == 0].tolist()), (0, between.tolist())]

    def tickStrings(self, values: Any, scale: float, spacing: float) -> list[str]:
        if self.is_log:
            return [_power(value) if spacing else "" for value in values]
        unit, suffix = (1e6, "M") if spacing >= 1e5 else (1e3, "k") if spacing >= 500 else (1, "")
        return [f"{value / unit:g}{suffix}" if value else "0" for value in values]


def _power(value: float) -> str:
    mantissa, _, power = f"{10**value:.2e}".partition("e")
    lead = "" if mantissa == "1.00" else f"{float(mantissa):g}·"
    return f"{lead}10{str(int(power)).translate(_RAISED)}"


class ChartView(QWidget):
    """If it `zooms`, the wheel and a drag move the view, and a double click fits it again."""

    def __init__(self, name: str, *, zooms: bool) -> None:
        super().__init__()
        self.chart = Chart("", "", "", [])
        self.is_fitted = True
        self._axes = {side: _Axis(side) for side in ("bottom", "left")}
        self.plot = pg.PlotWidget(axisItems=self._axes, enableMenu=False)
        self.plot.setAccessibleName(name)
        self.plot.setAntialiasing(True)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not zooms)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.hideButtons()
        self.plot.getPlotItem().layout.setContentsMargins(2, 8, 16, 2)
        self.plot.scene().sigMouseClicked.connect(self._clicked)
        self._box = self.plot.getViewBox()
        self._box.sigRangeChangedManually.connect(self._leave_fit)
        self.legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.legend.setContentsMargins(6, 4, 6, 0)
        self.legend.setMinimumWidth(1)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setAutoFillBackground(True)
        filled(self, column(self.legend, self.plot, grow=[self.plot], spacing=0))

    def show_chart(self, chart: Chart) -> None:
        self.chart, ink = chart, colours().muted
        self.plot.clear()
        self.plot.setBackground(self.palette().base().color())
        for axis, label in zip(self._axes.values(), (chart.x_label, chart.y_label), strict=True):
            axis.is_log = chart.is_log
            axis.setPen(ink)
            axis.setTextPen(ink)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickLength=-5, maxTextLevel=0, hideOverlappingLabels=False)
            axis.setLabel(_marked_up(label))
        self._axes["left"].setWidth(62)
        self._axes["bottom"].setTicks(self._whole_ticks())
        far = _MOST_DECADES if chart.is_log else 1e16
        self._box.setLimits(
            xMin=-far, xMax=far, yMin=-far, yMax=far, minXRange=1e-2, minYRange=1e-3
        )
        for series in chart.series:
            self._add(series)
        keys = [self._key(series) for series in chart.series if series.label]
        self.legend.setText(" &nbsp; ".join([f"<b>{html.escape(chart.title)}</b>", *keys]))
        if self.is_fitted:
            self.fit()

    def fit(self) -> None:
        self.is_fitted = True
        places = [self._placed(each.xs, each.ys) for each in self.chart.series if len(each.xs)]
        xs, ys = np.hstack(places) if places else np.array([[0.0, 2], [-2, 0]])
        if not places and not self.chart.is_log:
            ys = ys + 2
        if self.chart.has_whole_xs and not self.chart.is_log:
            xs, ys = np.r_[xs, -0.4, xs.max() + 0.4], np.r_[ys, 0]
        spans = [(each.min(), max(each.max(), each.min() + 0.05)) for each in (xs, ys)]
        self._box.setRange(xRange=spans[0], yRange=spans[1], padding=0.06)

    def zoom_in(self) -> None:
        self._zoom(1 / ZOOM_STEP)

    def zoom_out(self) -> None:
        self._zoom(ZOOM_STEP)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self, lambda: self.show_chart(self.chart))
        super().changeEvent(event)

    def _zoom(self, factor: float) -> None:
        self._leave_fit()
        self._box.scaleBy((factor, factor))

    def _leave_fit(self) -> None:
        self.is_fitted = False

    def _clicked(self, click: Any) -> None:
        if click.double():
            self.fit()

    def _placed(self, *values: Any) -> Any:
        array = np.array(values, float)
        return np.log10(np.maximum(array, 10.0**-_MOST_DECADES)) if self.chart.is_log else array

    def _whole_ticks(self) -> list[list[tuple[float, str]]] | None:
        if not self.chart.has_whole_xs:
            return None
        xs = sorted({round(x) for series in self.chart.series for x in series.xs})
        return [[(self._placed(x)[0], str(x)) for x in xs[:: len(xs) // 9 + 1]]]

    def _add(self, series: Series) -> None:
        if not len(series.xs):
            return
        (xs, ys), colour = self._placed(series.xs, series.ys), series.colour(colours().ink.name())
        pen = pg.mkPen(colour, width=1.3)
        if series.note:
            self.plot.addItem(note := pg.TextItem(anchor=(1.2, 0.9)))
            note.setHtml(f'<span style="color: {colour}">{_marked_up(series.note)}</span>')
            note.setPos(xs[-1], ys[-1])
        if series.style == "line":
            pen.setStyle(Qt.PenStyle.DashLine if series.number is None else Qt.PenStyle.SolidLine)
            pen.setWidthF(1)  # wider ones are very slow to smooth
            self.plot.addItem(pg.PlotCurveItem(xs, ys, pen=pen, antialias=True))
        elif series.style == "bars":
            width = 0.7 * (xs[1] - xs[0] if len(xs) > 1 else 1)
            self.plot.addItem(pg.BarGraphItem(x=xs, height=ys, width=width, brush=colour, pen=pen))
        else:
            if series.errors is not None:
                ends = self._placed(*(np.asarray(series.ys) + series.bars() * [[-1], [1]]))
                bars = pg.PlotCurveItem(xs.repeat(2), ends.T.ravel(), connect="pairs", pen=colour)
                self.plot.addItem(bars)
            size = 7 if min(self.plot.width(), self.plot.height()) > 300 else 6
            look = {"symbol": _marker(series), "size": size, "pen": pen, "brush": None}
            self.plot.addItem(pg.ScatterPlotItem(xs, ys, **look))

    def _key(self, series: Series) -> str:
        mark = "╌" if series.style == "line" else _MARKERS.get(_marker(series), "×")
        label = _marked_up(series.label).replace(" ", "&nbsp;")
        return f'<b style="color: {series.colour(colours().ink.name())}">{mark}</b>&nbsp;{label}'


def _marker(series: Series) -> str:
    return "x" if series.number is None else list(_MARKERS)[series.number % len(_MARKERS)]


def _marked_up(label: str) -> str:
    return re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", html.escape(label))
