"""The plots of a run of rain."""

from fractions import Fraction

import numpy as np

from core.sandpile.charts.chart import Chart, Series
from core.sandpile.model.rule import MAX_HEIGHT_SHARES
from core.sandpile.rain.recording import Record
from core.sandpile.rain.statistics import QUANTITIES, Distribution

_MOST_BARS = 32
_NOTHING = Distribution(np.zeros(0), np.zeros(0), None)


def rain_charts(record: Record | None) -> list[Chart]:
    return [_sizes(record), _mean_height(record), _shares(record)]


def _sizes(record: Record | None) -> Chart:
    series = []
    for number, quantity in enumerate(QUANTITIES):
        sizes, densities, fit = record.statistics.distribution(quantity) if record else _NOTHING
        about = f": τ = {fit.exponent:.2f} on {fit.low:,}–{fit.high:,}" if fit else ""
        ends = np.array([fit.low, fit.high] if fit else [], float)
        series.append(Series(quantity + about, sizes, densities, number))
        series.append(
            Series("", ends, fit.scale * ends**-fit.exponent if fit else [], number, "line")
        )
    return Chart("Avalanche sizes", "size", "density", series, is_log=True)


def _mean_height(record: Record | None) -> Chart:
    drops, heights = record.statistics.mean_heights if record else np.zeros((2, 0))
    series = [Series("", drops, heights, 0, "line")]
    if shares := _endless_shares(record):
        mean = Fraction(sum(height * share for height, share in enumerate(shares)))
        title = f"{mean.limit_denominator(1000)}, on an endless board"
        series.append(Series(title, drops[[0, -1]], [float(mean)] * 2, None, "line"))
    return Chart("Mean height", "drops", "grains", series)


def _shares(record: Record | None) -> Chart:
    shares, series = record and record.statistics.height_shares, []
    noun = record.start.rule.height_noun if record else "height"
    if record and shares is not None:
        width = -(-len(shares) // _MOST_BARS)  # heights to a bar
        lows = np.arange(0, len(shares), width)
        series.append(Series("", lows + (width - 1) / 2, np.add.reduceat(shares, lows), 0, "bars"))
        if limits := _endless_shares(record):
            series.append(Series("endless board", lows, limits, None))
    is_cut = shares is not None and len(shares) == MAX_HEIGHT_SHARES
    x_label = noun + "; the last bar takes in all above" * is_cut
    return Chart(f"Share of each {noun}, over the run", x_label, "share", series, has_whole_xs=True)


def _endless_shares(record: Record | None) -> tuple[float, ...] | None:
    return record and record.start.rule.endless_shares(record.start.board, record.at)
