"""From the moments at each size to the two exponents of a quantity.

Moments scale as ⟨sᵏ⟩ ∼ L^σ(k), where σ(k) = D(k + 1 − τ) for k > τ − 1. D is σ(3) − σ(2), as high
moments depend least on small avalanches. τ comes from σ(1) for the topplings, whose mean is fixed
by conservation. For the other quantities τ may be near 2 or above it, so it comes from σ(2).
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.sandpile.experiment.drift import limit_of, slope_weights
from core.sandpile.experiment.result import Estimate, Scaling, Step
from core.sandpile.rain.statistics import Floats

_DIGITS = 6  # more would depend on the machine's linear algebra
_MOST_VARIANCE = 100.0  # of a logarithm that says anything
_LEAST_CUT_OFF = 1e-6  # avalanches that do not grow have no τ

_Pair = tuple[Estimate, Estimate | None]


class Point(NamedTuple):
    """One size: the logarithms of its moments of powers 1 to 3, and their covariance."""

    size: int
    length: int
    logs: Floats
    covariance: Floats

    @property
    def is_usable(self) -> bool:
        return bool(np.isfinite(self.logs).all() and (abs(self.covariance) < _MOST_VARIANCE).all())


def scalings_of(quantity: str, points: Sequence[Point]) -> tuple[Scaling | None, Scaling | None]:
    """Those of D and of τ."""
    if len(points := [point for point in points if point.is_usable]) < 2:
        return None, None
    sizes, lengths, logs, covariances = map(np.array, zip(*points, strict=True))
    power = 1 if quantity == "topplings" else 2
    curves = np.array([0, -1, 1]), np.eye(3)[power - 1]  # of the logs; their slopes are D and σ

    def estimate(value: float, gradient: Floats) -> Estimate:
        variance = np.einsum("sj,sjk,sk", gradient, covariances, gradient)
        return Estimate(_rounded(value), _rounded(math.sqrt(max(variance, 0))))

    def both(slopes: Sequence[float], gradients: Sequence[Floats]) -> _Pair:
        """D and τ with their statistical errors, from D and σ and how each size moves them."""
        (cut_off, sigma), (of_ratio, of_moment) = slopes, map(np.outer, gradients, curves)
        if abs(cut_off) < _LEAST_CUT_OFF:
            return estimate(cut_off, of_ratio), None
        of_tau = (of_ratio * sigma / cut_off - of_moment) / cut_off
        return estimate(cut_off, of_ratio), estimate(power + 1 - sigma / cut_off, of_tau)

    def straight(weights: Floats) -> _Pair:
        return both([weights @ logs @ curve for curve in curves], [weights, weights])

    centred = np.log(lengths) - np.log(lengths).mean()
    lines = straight(centred / (centred @ centred))
    steps = [straight(weights) for weights in slope_weights(lengths)]
    cut_off, sigma = (limit_of(lengths, logs @ each, covariances @ each @ each) for each in curves)
    limits = both([cut_off.value, sigma.value], [cut_off.gradient, sigma.gradient])

    def scaling(which: int, drift_error: float) -> Scaling | None:
        if (limit := limits[which]) is None:
            return None
        pairs = zip(pairwise(sizes.tolist()), steps, strict=True)
        return Scaling(
            value=limit.value,
            statistical_error=limit.error or 0.0,
            drift_error=_rounded(drift_error),
            is_drift_judged=cut_off.is_judged,
            steps=tuple(Step(*pair, *found) for pair, step in pairs if (found := step[which])),
            straight_line=lines[which],
        )

    # D and σ drift the same way, so in τ their errors do not add up. The larger one stands.
    divisor = max(abs(cut_off.value), _LEAST_CUT_OFF)
    tau_drift = max(sigma.drift_error, cut_off.drift_error * abs(sigma.value) / divisor) / divisor
    return scaling(0, cut_off.drift_error), scaling(1, tau_drift)


def headline(scaling: Scaling | None) -> Estimate | None:
    """The figure to quote, with both errors in one."""
    if scaling is None:
        return None
    error = math.hypot(scaling.statistical_error, scaling.drift_error)
    return Estimate(scaling.value, _rounded(error))


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
