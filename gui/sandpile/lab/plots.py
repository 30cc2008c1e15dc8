"""The rain's plots. Importing this loads pyqtgraph, which takes a while."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from core.sandpile.rain.statistics import MAX_HEIGHT_SHARES, QUANTITIES, height_shares
from core.sandpile.rain.theory import limit_height_shares, limit_mean_height
from gui.sandpile.lab.rainfall import Findings

# Colours that colour-blind eyes tell apart, each with a marker of its own.
_MARKS = (("#3b8ede", "o"), ("#e08a1e", "s"), ("#1fa583", "t1"))
_MOST_BARS, _MOST_TICKS = 32, 8
_DASHED = Qt.PenStyle.DashLine
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _CountAxis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: Any, scale: float, spacing: float) -> list[str]:
        unit, suffix = (1e6, "M") if spacing >= 1e5 else (1e3, "k") if spacing >= 500 else (1, "")
        return [f"{value / unit:g}{suffix}" if value else "0" for value in values]


def _markers(plot: Any, symbol: str, size: int, colour: QColor | str) -> Any:
    item = plot.plot(pen=None, symbol=symbol, symbolSize=size, symbolPen=None, symbolBrush=colour)
    # A legend draws the scatter's style, which pyqtgraph would set only with the first points.
    item.scatter.setData(size=size, pen=None, brush=colour)
    return item


class Plots:
    """Three plots in a widget, one above the other or, for a page, side by side."""

    def __init__(
        self, ink: QColor, paper: QColor, *, side_by_side: bool = False, stroke: int = 1
    ) -> None:
        """`stroke` is the width of a line in device pixels."""
        self._stroke = stroke
        self.widget = pg.GraphicsLayoutWidget()
        self.widget.setBackground(paper)
        self.widget.setAntialiasing(True)
        self.widget.setAccessibleName("Avalanche plots")
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._ink = ink
        places = [(0, 0, 2, 1), (0, 1), (1, 1)] if side_by_side else [(0, 0), (1, 0), (2, 0)]
        self._make_sizes(places[0])
        self._make_heights(places[1])
        self._make_shares(places[2])
        layout = self.widget.ci.layout
        if side_by_side:
            layout.setColumnStretchFactor(0, 3)
            layout.setColumnStretchFactor(1, 2)
            layout.setContentsMargins(12, 12, 24, 12)
        else:
            for row, share in enumerate((9, 5, 5)):
                layout.setRowStretchFactor(row, share)
            layout.setContentsMargins(2, 2, 12, 4)

    def show(self, findings: Findings | None) -> None:
        self._show_sizes(findings)
        self._show_heights(findings)
        self._show_shares(findings)

    def _plot(self, place: tuple[int, ...], title: str, x: str, y: str, **axes: Any) -> Any:
        plot = self.widget.addPlot(*place, enableMenu=False, axisItems=axes)
        plot.setTitle(title, color=self._ink, size="9pt", bold=True)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        for side, text in (("bottom", x), ("left", y)):
            axis = plot.getAxis(side)
            axis.setPen(self._ink, width=self._stroke)
            axis.setTextPen(self._ink)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickLength=-4, hideOverlappingLabels=False)
            axis.setLabel(text)
        plot.getAxis("left").setWidth(54)
        return plot

    def _legend(self, plot: Any, offset: tuple[int, int] | None) -> Any:
        return plot.addLegend(offset, labelTextColor=self._ink, labelTextSize="8pt", verSpacing=-6)

    def _make_sizes(self, place: tuple[int, ...]) -> None:
        plot = self._sizes_plot = self._plot(place, "Avalanche sizes", "size", "density")
        plot.setLogMode(x=True, y=True)
        self._sizes_legend = self._legend(plot, None)
        plot.layout.addItem(self._sizes_legend, 4, 0, 1, 2)
        self._points, self._fits = {}, {}
        for quantity, (colour, symbol) in zip(QUANTITIES, _MARKS, strict=True):
            self._fits[quantity] = plot.plot(pen=pg.mkPen(colour, width=1.5 * self._stroke))
            self._points[quantity] = _markers(plot, symbol, 5, colour)
            self._sizes_legend.addItem(self._points[quantity], quantity)

    def _make_heights(self, place: tuple[int, ...]) -> None:
        axis = _CountAxis("bottom")
        plot = self._heights_plot = self._plot(place, "Mean height", "drops", "grains", bottom=axis)
        self._heights = plot.plot(pen=pg.mkPen(_MARKS[0][0], width=self._stroke))
        self._limit = plot.plot(pen=pg.mkPen(self._ink, width=self._stroke, style=_DASHED))
        self._heights_legend = self._legend(plot, (-2, -2))
        self._heights_legend.addItem(self._limit, "17/8, on an endless board")

    def _make_shares(self, place: tuple[int, ...]) -> None:
        plot = self._shares_plot = self._plot(place, "Share of each height", "grains", "share")
        self._bars = pg.BarGraphItem(x=[0], height=[0], width=0.6, brush=_MARKS[0][0], pen=None)
        plot.addItem(self._bars)
        self._limit_shares = _markers(plot, "d", 8, self._ink)
        self._shares_legend = self._legend(plot, (2, 1))
        self._shares_legend.addItem(self._limit_shares, "endless board")

    def _show_sizes(self, findings: Findings | None) -> None:
        widest, rarest = 100.0, 1e-3
        for quantity in QUANTITIES:
            found = findings.statistics.distribution(quantity) if findings else None
            points, fit = self._points[quantity], found.fit if found else None
            points.setData(*((found.sizes, found.densities) if found else ([], [])))
            ends = np.array([fit.low, fit.high] if fit else [], float)
            self._fits[quantity].setData(ends, fit.scale * ends**-fit.exponent if fit else ends)
            about = f": τ = {fit.exponent:.2f} on {fit.low:,.0f}–{fit.high:,.0f}" if fit else ""
            self._sizes_legend.getLabel(points).setText(quantity + about)
            if found and len(found.sizes):
                widest, rarest = max(widest, found.sizes[-1]), min(rarest, found.densities.min())
        across, down = math.ceil(math.log10(widest)), math.floor(math.log10(rarest))
        self._sizes_plot.setRange(xRange=(0, across), yRange=(down, 0), padding=0.04)
        for side, low, high in (("bottom", 0, across), ("left", down, 0)):
            stride = 1 + (high - low) // 7
            powers = [power for power in range(low, high + 1) if power % stride == 0]
            ticks = [(power, f"10{str(power).translate(_RAISED)}") for power in powers]
            self._sizes_plot.getAxis(side).setTicks([ticks])

    def _show_heights(self, findings: Findings | None) -> None:
        drops, heights = findings.statistics.mean_heights if findings else np.zeros((2, 0))
        limit = limit_mean_height(findings.pile.board, findings.at) if findings else None
        self._heights.setData(drops, heights)
        span = [0, max(drops[-1], 10) if len(drops) else 10]
        self._limit.setData(*((span, [float(limit)] * 2) if limit else ([], [])))
        self._heights_legend.setVisible(limit is not None)
        seen = ([*heights] if limit is None else [*heights, float(limit)]) or [0, 3]
        room = max(max(seen) - min(seen), 0.1)
        self._heights_plot.setRange(
            xRange=span, yRange=(max(min(seen) - room / 2, 0), max(seen) + room / 10), padding=0.02
        )

    def _show_shares(self, findings: Findings | None) -> None:
        shares = height_shares(findings.pile) if findings else np.zeros(4)
        limits = limit_height_shares(findings.pile.board, findings.at) if findings else None
        width = -(-len(shares) // _MOST_BARS)  # heights to a bar
        lows = np.arange(0, len(shares), width)
        bars = np.add.reduceat(shares, lows)
        self._bars.setOpts(x=lows + (width - 1) / 2, height=bars, width=width - 0.4 * width**0.5)
        self._limit_shares.setData(*((lows, list(limits)) if limits else ([], [])))
        self._shares_legend.setVisible(limits is not None)
        plot, marked = self._shares_plot, lows[:: -(-len(lows) // _MOST_TICKS)].tolist()
        plot.getAxis("bottom").setTicks([[(low, str(low)) for low in marked]])
        is_cut = len(shares) == MAX_HEIGHT_SHARES
        plot.setLabel("bottom", "grains; the last bar takes in all above" if is_cut else "grains")
        step = 0.25 if bars.max() > 0.15 else 0.05
        steps = max(math.ceil(bars.max() / step), 2)
        plot.getAxis("left").setTicks([[(n * step, f"{n * step:.0%}") for n in range(steps + 1)]])
        right = lows[-1] + width - 0.5
        plot.setRange(xRange=(-0.5, right), yRange=(0, steps * step * 1.1), padding=0)
