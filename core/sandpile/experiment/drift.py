"""The slope that a curve on logarithmic axes would reach on an endless board.

Between successive sizes the slope is not yet its limit. It differs by corrections to scaling,
c₁x + c₂x² + c₃x³ with x = (6/L)^ω, and neither ω nor the c's are known. So every pair of an ω and a
typical size of the c's is fitted by generalised least squares, and the fits are averaged, each by
how well it explains the slopes. Corrections that the data cannot rule out stay in the error, which
is why few, close or noisy sizes give a wide error and not a wild value.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from core.sandpile.rain.statistics import Floats

_DECAYS = 1 / 3, 1 / 2, 2 / 3, 1  # ω. A board's edge gives 1, and faster ones are the later terms.
_STRENGTHS = 0.25, 0.5, 1.0, 2.0  # of the c's; twice as strong is a quarter as likely
_SMALL = 6  # the length at which a board is nearly all edge, and every term counts
_FREE_STRENGTH = 30.0  # so strong that the data alone decide
_MOST_FREE_ERROR = 0.12  # of such a fit, if it is to tell anything about the drift
_LEAST_VARIANCE = 1e-6  # three terms fit no better than this, however exact the logarithms are


class Limit(NamedTuple):
    """`gradient` is how `value` moves with each logarithm, which gives its statistical error.

    `drift_error` is the rest of its error. Unless it `is_judged`, that rests on assumption alone.
    """

    value: float
    gradient: Floats
    drift_error: float
    is_judged: bool


class _SlopeFit(NamedTuple):
    weights: Floats
    variance: float
    pulls: Floats  # the misses over their covariance
    misfit: float  # χ²
    evidence: float  # the logarithm of the chance of the slopes


def slope_weights(lengths: Floats) -> Floats:
    """[step, size]: what turns logarithms into the slopes between successive sizes."""
    return np.asarray(np.diff(np.eye(len(lengths)), axis=0) / np.diff(np.log(lengths))[:, None])


def limit_of(lengths: Floats, logs: Floats, variances: Floats) -> Limit:
    """It takes two sizes or more, whose `logs` are independent."""
    steps = slope_weights(lengths)
    slopes, noise = steps @ logs, steps * (variances + _LEAST_VARIANCE) @ steps.T

    def fit(strength: float, decays: Floats) -> _SlopeFit:
        terms = strength * steps @ ((_SMALL / lengths[:, None]) ** decays / decays)
        return _fit(slopes, noise + terms @ terms.T)

    cases = list(product(_STRENGTHS, _DECAYS))
    fits = [fit(strength, np.array([decay, 2 * decay, 3 * decay])) for strength, decay in cases]
    each_weights, each_variance, pulls, misfits, evidence = map(np.array, zip(*fits, strict=True))
    chances = np.exp(evidence - evidence.max()) / np.array(cases)[:, 0] ** 2
    chances /= chances.sum()
    weights = chances @ each_weights
    offsets = (each_weights - weights) @ slopes
    variance = chances @ (each_variance + offsets**2)
    # Slopes that follow no smooth curve, as on small tilings, deserve less trust.
    variance *= max(chances @ misfits / len(slopes), 1)
    from_noise = (weights @ steps) ** 2 @ variances
    free = fit(_FREE_STRENGTH, np.ones(1))
    return Limit(
        value=float(weights @ slopes),
        gradient=(weights - chances * offsets @ pulls) @ steps,  # noise moves the chances too
        drift_error=float(np.sqrt(max(variance - from_noise, 0))),
        is_judged=len(slopes) > 1 and bool(free.variance < _MOST_FREE_ERROR**2),
    )


def _fit(slopes: Floats, covariance: Floats) -> _SlopeFit:
    """Of one number to all the slopes."""
    weights = np.linalg.solve(covariance, np.ones(len(slopes)))
    variance = 1 / weights.sum()
    misses = slopes - variance * weights @ slopes
    pulls = np.linalg.solve(covariance, misses)
    misfit = misses @ pulls
    evidence = (np.log(variance) - np.linalg.slogdet(covariance)[1] - misfit) / 2
    return _SlopeFit(variance * weights, variance, pulls, misfit, evidence)
