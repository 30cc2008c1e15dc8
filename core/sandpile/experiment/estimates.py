"""From the sums of independent replicas to figures with errors.

Every error is the jackknife's: it comes from how a figure moves as each replica is left out.

Moments scale as ⟨sᵏ⟩ ∼ L^σ(k), where σ(k) = D(k + 1 − τ) for k > τ − 1. Each σ is the slope of a
least-squares line through the logarithms. D is σ(3) − σ(2), as high moments depend least on small
avalanches. τ comes from σ(1) for the topplings, whose mean is fixed by conservation. For the other
quantities τ may be near 2 or above it, so it comes from σ(2).
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.base.version import VERSION
from core.base.words import listed
from core.sandpile.engine.measuring import QUANTITIES, Tally
from core.sandpile.experiment.design import Design, length_of
from core.sandpile.experiment.result import EXPONENTS, Bin, Estimate, Result, Run, SteadyState
from core.sandpile.model.bins import EDGES, WIDTHS
from core.sandpile.model.rules import BTW
from core.sandpile.rain.statistics import Floats
from core.sandpile.rain.steady import METHODS

_WAVES = QUANTITIES.index("waves")
_DIGITS = 10
_ROUGH = 0.2  # the relative error of ⟨s³⟩ past which errors themselves cannot be trusted


class Measured(NamedTuple):
    """One size so far: a tally for each replica, and the drops that it took to warm up."""

    size: int
    cells: int
    drops: int
    exact_mean: float
    tallies: Sequence[Tally]
    warm_ups: Sequence[int]

    def stacked(self, field: str) -> Floats:
        return np.stack([getattr(tally, field) for tally in self.tallies])


def result_of(design: Design, measured: Sequence[Measured]) -> Result:
    runs = tuple(_run(design, each) for each in measured)
    exponents: dict[str, Estimate | None] = {}
    for number, quantity in enumerate(quantities_of(design)):
        found: Sequence[Estimate | None] = [None, None]
        if len(runs) > 1:
            figures = partial(_exponents, np.log([run.length for run in runs]), 2 if number else 1)
            found = jackknife(figures, *(each.stacked("powers")[:, number] for each in measured))
        exponents |= zip(EXPONENTS[quantity], found, strict=True)
    sizes, drops = (tuple(getattr(run, key) for run in runs) for key in ("size", "drops"))
    done = replace(design, sizes=sizes, drops=drops) if runs else design
    return Result(VERSION, done.command, design, runs, exponents, _notes(design, runs))


def quantities_of(design: Design) -> tuple[str, ...]:
    return QUANTITIES if design.model == BTW else QUANTITIES[:_WAVES]


def jackknife(figures: Callable[..., Floats], *samples: Floats) -> list[Estimate | None]:
    """The figures of the sums of independent `samples`, each an array [replica, term].

    `figures` takes an array [..., term] for each sample, and gives [..., figure].
    """
    sums = [sample.sum(axis=0) for sample in samples]
    with np.errstate(all="ignore"):
        values = figures(*sums)
        variances = np.zeros_like(values)
        for place, sample in enumerate(samples):
            others = figures(*sums[:place], sums[place] - sample, *sums[place + 1 :])
            variances += (len(sample) - 1) * others.var(axis=0)
    return [
        Estimate(_rounded(value), _rounded(error) if np.isfinite(error) else None)
        if np.isfinite(value)
        else None
        for value, error in zip(values.tolist(), np.sqrt(variances).tolist(), strict=True)
    ]


def _exponents(log_lengths: Floats, lowest: int, *powers: Floats) -> Floats:
    centred = log_lengths - log_lengths.mean()
    weights = centred / (centred @ centred)
    slopes = sum(
        weight * np.log(sums / sums[..., :1]) for weight, sums in zip(weights, powers, strict=True)
    )
    slopes = np.asarray(slopes)
    cut_off = slopes[..., 3] - slopes[..., 2]
    return np.stack([cut_off, lowest + 1 - slopes[..., lowest] / cut_off], axis=-1)


def _ratios(terms: Floats, totals: Floats) -> tuple[Estimate, ...]:
    """Each of `terms` [replica, term] over `totals` [replica]. None at all if the total is 0."""
    found = jackknife(lambda sums: sums[..., 1:] / sums[..., :1], np.c_[totals, terms])
    return tuple(filter(None, found))


def _run(design: Design, measured: Measured) -> Run:
    powers, slots, heights = map(measured.stacked, ("powers", "slots", "heights"))
    drops, quantities = powers[:, 0, 0], list(enumerate(quantities_of(design)))
    moments = {name: _ratios(powers[:, row, 1:], powers[:, row, 0]) for row, name in quantities}
    return Run(
        size=measured.size,
        length=length_of(design.board, measured.size),
        cells=measured.cells,
        drops=measured.drops,
        steady_state=SteadyState(METHODS[design.model], sum(measured.warm_ups)),
        mean_topplings=moments["topplings"][0],
        exact_mean_topplings=_rounded(measured.exact_mean),
        density=_ratios(measured.stacked("grains"), drops * measured.cells)[0],
        height_shares=_ratios(heights, heights.sum(axis=1)),
        mean_waves=_ratios(powers[:, _WAVES, :1], drops)[0] if "waves" in moments else None,
        moments=moments,
        distributions={name: _bins(slots[:, row, 1:-1]) for row, name in quantities},
    )


def _bins(counts: Floats) -> tuple[Bin, ...]:
    used = np.flatnonzero(counts.any(axis=0))
    densities = _ratios(counts[:, used] / WIDTHS[used], counts.sum(axis=1))
    return tuple(
        Bin(int(EDGES[place]), int(EDGES[place + 1]) - 1, int(counts[:, place].sum()), *density)
        for place, density in zip(used, densities, strict=True)
    )


def _notes(design: Design, runs: Sequence[Run]) -> tuple[str, ...]:
    notes = []
    if design.model == BTW and design.board != "directed":
        notes.append(
            "The ordinary rule does not obey simple scaling: no one D and τ fit all its moments or "
            "collapse its curves. These exponents describe the low moments at these sizes only."
        )
    if len(design.sizes) < 2:
        notes.append("Exponents need two sizes or more.")
    else:
        notes.append("Errors are statistical. Exponents still drift as the sizes grow.")
    thirds = [(run.size, run.moments["topplings"][2]) for run in runs]
    if rough := [str(size) for size, (mean, error) in thirds if (error or mean) >= _ROUGH * mean]:
        notes.append(
            f"Large avalanches are too few at size {listed(rough)}, so errors may be too small. "
            "Use more drops."
        )
    return tuple(notes)


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
