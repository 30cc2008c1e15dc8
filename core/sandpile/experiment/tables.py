"""A result in rows: for people to read, and as CSV."""

import csv
import io
import math

from core.sandpile.experiment.result import EXPONENTS, Estimate, Result, SizeRun

_NONE = "–"


def plus_minus(estimate: Estimate | None) -> str:
    """Such as "81.2 ± 1.3", to the two leading digits of the error."""
    if estimate is None:
        return _NONE
    value, error = estimate
    if not error:
        return f"{value:,.6g}"
    digits = 1 - math.floor(math.log10(error))
    if abs(value) >= 1e9:
        power = math.floor(math.log10(abs(value)))
        return f"({plus_minus(Estimate(value / 10**power, error / 10**power))})e{power}"
    return " ± ".join(f"{round(each, digits):,.{max(digits, 0)}f}" for each in (value, error))


def run_table(result: Result, quantity: str = "topplings") -> list[list[str]]:
    """A header, and a row for each size, with the exponents between it and the size before."""
    rule, runs = result.design.rule, {run.size: _cells(run) for run in result.runs}
    density = "Density" if rule.height_noun == "height" else f"Mean {rule.height_noun}"
    header = ["Size", "Drops", "⟨s⟩", "Exact ⟨s⟩", "⟨s²⟩", density]
    header += ["Waves a drop"] * rule.has_waves
    header += [title for name in rule.observables for title in (f"Mean {name}", "Its spread")]
    rows = [runs.get(size, [str(size), "0"]) for size in result.design.sizes]
    table = [(row + [_NONE] * len(header))[: len(header)] for row in [header, *rows]]
    for name, symbol in _symbols(quantity).items():
        scaling = result.scaling[name]
        steps = {step.larger: Estimate(*step[2:]) for step in scaling.steps} if scaling else {}
        column = [f"Local {symbol}", *(plus_minus(steps.get(size)) for size in result.design.sizes)]
        table = [[*row, cell] for row, cell in zip(table, column, strict=True)]
    return table


def exponent_lines(result: Result, quantity: str = "topplings") -> list[str]:
    symbols = _symbols(quantity).items()
    return [f"{symbol} = {plus_minus(result.exponents[name])}" for name, symbol in symbols]


def statistical_line(result: Result, quantity: str = "topplings") -> str:
    """The share of each error of `exponent_lines` that more drops would shrink."""
    errors = [
        f"{symbol} ± {scaling.statistical_error:#.2g}"
        for name, symbol in _symbols(quantity).items()
        if (scaling := result.scaling[name])
    ]
    return f"Statistical errors alone: {', '.join(errors)}" if errors else ""


def summary_lines(result: Result, quantity: str) -> list[str]:
    """What must go wherever the exponents are quoted."""
    lines = *exponent_lines(result, quantity), statistical_line(result, quantity), *result.notes
    return list(filter(None, lines))


def bins_csv(result: Result) -> str:
    """Every row names its whole run, so that no comment lines are needed."""
    design, text = result.design, io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    about = "model", "board", "size", "drops", "seed", "replicas", "sandsaw"
    writer.writerow(["quantity", "low", "high", "centre", "count", "density", "error", *about])
    for run in result.runs:
        source = design.model, design.board, run.size, run.drops, design.seed, design.replicas
        own = {name: each.distribution for name, each in run.observables.items()}
        for quantity, bins in (run.distributions | own).items():
            for low, high, *figures in bins:
                centre = f"{math.sqrt(low * high):.10g}"
                writer.writerow([quantity, low, high, centre, *figures, *source, result.sandsaw])
    return text.getvalue()


def _symbols(quantity: str) -> dict[str, str]:
    """By name. Of the topplings, the three that papers quote. Of another quantity, its own two."""
    cut_off, tau = EXPONENTS[quantity]
    symbols = {cut_off: "z" if cut_off == "z" else "D", tau: "τ"}
    return symbols | {"z": "z"} if quantity == "topplings" else symbols


def _cells(run: SizeRun) -> list[str]:
    exact = run.exact_mean_topplings
    figures = [run.moments["topplings"][1], run.density, *filter(None, [run.mean_waves])]
    figures += [figure for each in run.observables.values() for figure in (each.mean, each.spread)]
    return [
        str(run.size),
        f"{run.drops:,}",
        plus_minus(run.mean_topplings),
        _NONE if exact is None else f"{exact:,.4f}".rstrip("0").rstrip("."),
        *map(plus_minus, figures),
    ]
