"""A result in rows: for people to read, and as CSV."""

import csv
import io
import math

from core.sandpile.experiment.result import EXPONENTS, Estimate, Result, Run
from core.sandpile.model.rules import BTW, OSLO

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


def run_table(result: Result) -> list[list[str]]:
    """A header, and a row for each size."""
    model, runs = result.design.model, {run.size: run for run in result.runs}
    header = [
        "Size",
        "Drops",
        "⟨s⟩",
        "Exact ⟨s⟩",
        "⟨s²⟩",
        "Mean slope" if model == OSLO else "Density",
    ]
    header += ["Waves a drop"] * (model == BTW)
    rows = [
        _cells(runs[size]) if size in runs else [str(size), "0", *[_NONE] * len(header)]
        for size in result.design.sizes
    ]
    return [row[: len(header)] for row in [header, *rows]]


def exponent_lines(result: Result, quantity: str = "topplings") -> list[str]:
    """Of the topplings, the three that papers quote. Of another quantity, its own two."""
    cut_off, tau = EXPONENTS[quantity]
    symbols = {cut_off: "z" if cut_off == "z" else "D", tau: "τ"}
    if quantity == "topplings":
        symbols["z"] = "z"
    return [f"{symbol} = {plus_minus(result.exponents[name])}" for name, symbol in symbols.items()]


def bins_csv(result: Result) -> str:
    """Every row names its whole run, so that no comment lines are needed."""
    design, text = result.design, io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    about = "model", "board", "size", "drops", "seed", "replicas", "sandsaw"
    writer.writerow(["quantity", "low", "high", "centre", "count", "density", "error", *about])
    for run in result.runs:
        source = design.model, design.board, run.size, run.drops, design.seed, design.replicas
        for quantity, bins in run.distributions.items():
            for low, high, *figures in bins:
                centre = f"{math.sqrt(low * high):.10g}"
                writer.writerow([quantity, low, high, centre, *figures, *source, result.sandsaw])
    return text.getvalue()


def _cells(run: Run) -> list[str]:
    second = next(iter(run.moments["topplings"][1:]), None)
    return [
        str(run.size),
        f"{run.drops:,}",
        plus_minus(run.mean_topplings),
        f"{run.exact_mean_topplings:,.4f}".rstrip("0").rstrip("."),
        *map(plus_minus, (second, run.density, run.mean_waves)),
    ]
