"""From the sums of independent replicas to figures with errors.

Statistical errors are the jackknife's: they come from how a figure moves as each replica is left
out.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.base.version import VERSION
from core.base.words import listed
from core.sandpile.engine.measuring import QUANTITIES
from core.sandpile.experiment.design import Design, length_of
from core.sandpile.experiment.exponents import Point, headline, scalings_of
from core.sandpile.experiment.replica import Sums
from core.sandpile.experiment.result import (
    EXPONENTS,
    Bin,
    Estimate,
    Observed,
    Result,
    Scaling,
    SizeRun,
    SteadyState,
)
from core.sandpile.model.bins import EDGES, WIDTHS
from core.sandpile.rain.statistics import Floats

_WAVES = QUANTITIES.index("waves")
_DIGITS = 10
_ROUGH = 0.2  # the relative error of ⟨s³⟩ past which errors themselves cannot be trusted


class Measured(NamedTuple):
    """One size so far: the sums of each replica."""

    size: int
    cells: int
    drops: int
    exact_mean: float | None
    replicas: Sequence[Sums]

    def stacked(self, field: str) -> Floats:
        return np.stack([getattr(each.tally, field) for each in self.replicas])


def result_of(design: Design, measured: Sequence[Measured]) -> Result:
    runs = tuple(_run(design, each) for each in measured)
    sizes, drops = (tuple(getattr(run, key) for run in runs) for key in ("size", "drops"))
    done = replace(design, sizes=sizes, drops=drops) if runs else design
    return with_exponents(
        Result(VERSION, done.command, design, runs, {}, {}, ()),
        lambda quantity: [_point(design, each, quantity) for each in measured],
    )


def with_exponents(result: Result, points_of: Callable[[str], Sequence[Point]]) -> Result:
    """Its runs, with what follows from the moments of each quantity."""
    scaling: dict[str, Scaling | None] = {}
    for quantity in quantities_of(result.design):
        scaling |= zip(EXPONENTS[quantity], scalings_of(quantity, points_of(quantity)), strict=True)
    exponents = {name: headline(each) for name, each in scaling.items()}
    notes = _notes(result.design, result.runs, scaling["D"])
    return replace(result, exponents=exponents, scaling=scaling, notes=notes)


def quantities_of(design: Design) -> tuple[str, ...]:
    return QUANTITIES if design.rule.has_waves else QUANTITIES[:_WAVES]


def _point(design: Design, measured: Measured, quantity: str) -> Point:
    powers = measured.stacked("powers")[:, QUANTITIES.index(quantity)]
    with np.errstate(all="ignore"):
        moments, others = _jackknife(powers[:, 1:4], powers[:, 0])
        covariance = (len(others) - 1) * np.cov(np.log(others).T, bias=True)
        logs = np.log(moments)
    return Point(measured.size, length_of(design.board, measured.size), logs, covariance)


def _ratios(terms: Floats, totals: Floats) -> tuple[Estimate, ...]:
    """Each of `terms` [replica, term] over `totals` [replica]. None at all if the total is 0."""
    with np.errstate(all="ignore"):
        values, others = _jackknife(terms, totals)
        errors = np.sqrt((len(others) - 1) * others.var(axis=0))
    pairs = zip(values.tolist(), errors.tolist(), strict=True)
    return tuple(_estimate(value, error) for value, error in pairs if np.isfinite(value))


def _estimate(value: float, error: float) -> Estimate:
    return Estimate(_rounded(value), _rounded(error) if np.isfinite(error) else None)


def _jackknife(terms: Floats, totals: Floats) -> tuple[Floats, Floats]:
    """The ratios of the sums over all replicas, and [replica, term] those without each one."""
    sample = np.c_[totals, terms]
    sums = sample.sum(axis=0)
    others = sums - sample
    return sums[1:] / sums[0], others[:, 1:] / others[:, :1]


def _run(design: Design, measured: Measured) -> SizeRun:
    powers, slots, heights = map(measured.stacked, ("powers", "slots", "heights"))
    drops, quantities = powers[:, 0, 0], list(enumerate(quantities_of(design)))
    moments = {name: _ratios(powers[:, row, 1:], powers[:, row, 0]) for row, name in quantities}
    return SizeRun(
        size=measured.size,
        length=length_of(design.board, measured.size),
        cells=measured.cells,
        drops=measured.drops,
        steady_state=SteadyState(
            design.rule.steady_words, sum(each.warm_up for each in measured.replicas)
        ),
        mean_topplings=moments["topplings"][0],
        exact_mean_topplings=measured.exact_mean and _rounded(measured.exact_mean),
        density=_ratios(measured.stacked("grains"), drops * measured.cells)[0],
        height_shares=_ratios(heights, heights.sum(axis=1)),
        mean_waves=_ratios(powers[:, _WAVES, :1], drops)[0] if "waves" in moments else None,
        moments=moments,
        distributions={name: _bins(slots[:, row, 1:-1]) for row, name in quantities},
        observables={name: _observed(measured, name) for name in design.rule.observables},
    )


def _observed(measured: Measured, name: str) -> Observed:
    seen = [each.observed[name] for each in measured.replicas]
    values = np.array(sorted({value for each in seen for value in each}))
    counts = np.array([[each[value] for value in values] for each in seen], float)
    totals, centred = counts.sum(axis=1), values - values.mean()
    with np.errstate(all="ignore"):
        whole, others = _jackknife(np.c_[counts @ centred, counts @ centred**2], totals)
        spread, spreads = (np.sqrt(abs(m[..., 1] - m[..., 0] ** 2)) for m in (whole, others))
        error = np.sqrt((len(spreads) - 1) * spreads.var())
    shares = zip(values.tolist(), counts.sum(axis=0), _ratios(counts, totals), strict=True)
    return Observed(
        _ratios((counts @ values)[:, None], totals)[0],
        _estimate(float(spread), error),
        tuple(Bin(value, value, int(count), *share) for value, count, share in shares),
    )


def _bins(counts: Floats) -> tuple[Bin, ...]:
    used = np.flatnonzero(counts.any(axis=0))
    densities = _ratios(counts[:, used] / WIDTHS[used], counts.sum(axis=1))
    return tuple(
        Bin(int(EDGES[place]), int(EDGES[place + 1]) - 1, int(counts[:, place].sum()), *density)
        for place, density in zip(used, densities, strict=True)
    )


def _notes(design: Design, runs: Sequence[SizeRun], cut_off: Scaling | None) -> tuple[str, ...]:
    notes = list(filter(None, [design.rule.scaling_note(design.board)]))
    if len(design.sizes) < 2:
        notes.append("Exponents need two sizes or more.")
    elif cut_off is not None and cut_off.is_drift_judged:
        notes.append(
            "Local exponents, between each size and the one before, drift with size. Those quoted "
            "are extrapolated to an endless board, and their errors allow for that."
        )
    elif cut_off is not None:
        notes.append(
            "The drift of the exponents with size cannot be judged, so their errors assume a "
            "typical one. Use three sizes or more, each twice the last, and enough drops."
        )
    thirds = [(run.size, run.moments["topplings"][2]) for run in runs]
    if rough := [str(size) for size, (mean, error) in thirds if (error or mean) >= _ROUGH * mean]:
        notes.append(
            f"Large avalanches are too few at size {listed(rough)}, so errors may be too small. "
            "Use more drops."
        )
    return tuple(notes)


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
