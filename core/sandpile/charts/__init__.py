"""Plots as plain data, in `chart.py`. `figure.py` draws them for print, and the window live."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.charts.chart import Chart, Series
    from core.sandpile.charts.figure import FIGURE_KINDS, figure_png
else:
    __getattr__ = lazy_names(__name__)
