"""The plots of a result."""

from typing import NamedTuple

import numpy as np

from core.base.words import sentence
from core.sandpile.charts.chart import Chart, Series, Values
from core.sandpile.experiment.result import EXPONENTS, Estimate, Result, SizeRun
from core.sandpile.experiment.tables import plus_minus
from core.sandpile.model.rule import Rule
from core.sandpile.rain.statistics import Floats

PANELS = ("distribution", "collapse", "moments", "heights")
NAMES = {
    "topplings": ("topplings", "s"),
    "area": ("area", "a"),
    "duration": ("duration", "T"),
    "radius": ("radius", "r"),
    "waves": ("wave size", "w"),
}
"""By quantity, its name on an axis and its symbol."""

MOST_CUT_OFF, MOST_TAU = 5.0, 3.0
_UNFITTED = 2.0, 1.0


class View(NamedTuple):
    """`exponents` are the D and the τ of the collapse, if not those that were measured."""

    quantity: str = "topplings"
    exponents: tuple[float, float] | None = None

    @property
    def cut_off_symbol(self) -> str:
        return "z" if self.quantity == "duration" else "D"

    def exponents_for(self, result: Result) -> tuple[float, float]:
        cut_off, tau = (result.exponents[name] for name in EXPONENTS[self.quantity])
        if self.exponents or not (cut_off and tau):
            return self.exponents or _UNFITTED
        return min(max(cut_off.value, 0), MOST_CUT_OFF), min(max(tau.value, 0), MOST_TAU)


def panels_of(rule: Rule) -> tuple[str, ...]:
    """The four that every rule has, and one for each of its own observables."""
    return (*PANELS, *(f"{name}-distribution" for name in rule.observables))


def chart_of(result: Result, panel: str, view: View) -> Chart:
    if panel not in PANELS:
        return _observed(result, panel.removesuffix("-distribution"))
    return (_distribution, _collapse, _moments, _heights)[PANELS.index(panel)](result, view)


def _distribution(result: Result, view: View) -> Chart:
    name, symbol = NAMES[view.quantity]
    series = [_of_run(result, run, *_binned(run, view)) for run in result.runs]
    return Chart("Distribution", f"{name} {symbol}", f"P({symbol})", series, is_log=True)


def _collapse(result: Result, view: View) -> Chart:
    (cut_off, tau), symbol, series = view.exponents_for(result), NAMES[view.quantity][1], []
    for run in result.runs:
        sizes, densities, errors = _binned(run, view)
        lift = sizes**tau
        series.append(
            _of_run(result, run, sizes / run.length**cut_off, densities * lift, errors * lift)
        )
    x_label, y_label = f"{symbol} / L^{{{cut_off:.3f}}}", f"{symbol}^{{{tau:.3f}}} P({symbol})"
    measured = [result.exponents[name] for name in EXPONENTS[view.quantity]]
    if [each and each.value for each in measured] == [cut_off, tau]:  # quoted with their errors
        name = view.cut_off_symbol
        x_label = f"{symbol} / L^{{{name}}},  {name} = {plus_minus(measured[0])}"
        y_label = f"{symbol}^{{τ}} P({symbol}),  τ = {plus_minus(measured[1])}"
    return Chart("Collapse", x_label, y_label, series, is_log=True)


def _moments(result: Result, view: View) -> Chart:
    symbol, series = NAMES[view.quantity][1], []
    runs = [run for run in result.runs if any(each.value for each in run.moments[view.quantity])]
    lengths = [run.length for run in runs]
    by_power = zip(*(run.moments[view.quantity] for run in runs), strict=False)
    for power, moments in zip(("", "^{2}", "^{3}", "^{4}"), by_power, strict=False):
        # A colour and a marker stand for a size, as in the other panels. Notes name the powers.
        values, errors = _columns(moments)
        for run, value, error in zip(runs, values, errors, strict=True):
            series.append(_of_run(result, run, [run.length], [value], [error])._replace(label=""))
        line = values
        if len(runs) > 1 and values.all():
            line = np.exp(
                np.polyval(np.polyfit(np.log(lengths), np.log(values), 1), np.log(lengths))
            )
        series.append(Series("", lengths, line, None, "line", note=f"⟨{symbol}{power}⟩"))
    exact = [run.exact_mean_topplings or 0 for run in runs]
    if view.quantity == "topplings" and any(exact):
        series.append(Series("exact ⟨s⟩", lengths, exact, None))
    return Chart("Moments", "L", "moment", series, is_log=True, has_whole_xs=True)


def _heights(result: Result, view: View) -> Chart:
    noun, series = result.design.rule.height_noun, []
    for place, run in enumerate(result.runs):
        shares, errors = _columns(run.height_shares)
        aside = 0.5 * ((place + 0.5) / len(result.runs) - 0.5)  # so that no size hides another
        series.append(_of_run(result, run, np.arange(len(shares)) + aside, shares, errors))
    return Chart(f"Share of each {noun}", noun, "share", series, has_whole_xs=True)


def _observed(result: Result, name: str) -> Chart:
    series, title = [], result.design.rule.observables[name].title
    for run in result.runs:
        if name in run.observables:  # which a result of version 1 lacks
            values, shares, errors, *_ = run.distribution(name)
            series.append(_of_run(result, run, values, shares, np.nan_to_num(errors)))
    return Chart(sentence(title), title, "share of the drops", series, has_whole_xs=True)


def _of_run(result: Result, run: SizeRun, xs: Values, ys: Values, errors: Values) -> Series:
    return Series(f"L = {run.length}", xs, ys, result.design.sizes.index(run.size), errors=errors)


def _binned(run: SizeRun, view: View) -> tuple[Floats, Floats, Floats]:
    bins = run.distribution(view.quantity)
    return bins.centre, bins.density, np.nan_to_num(bins.error)


def _columns(estimates: tuple[Estimate, ...]) -> Floats:
    return np.asarray(np.nan_to_num(np.array(estimates, float).reshape(-1, 2)).T)
