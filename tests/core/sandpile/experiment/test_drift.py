"""Made-up curves, whose limit is known to be 2."""

import numpy as np
import pytest

from core.sandpile.experiment.drift import limit_of


def found(lengths, correction, noise, seed=0):
    lengths = np.array(lengths, float)
    logs = 2 * np.log(lengths) + correction(lengths)
    logs += np.random.default_rng(seed).normal(0, noise, len(lengths))
    limit = limit_of(lengths, logs, np.full(len(lengths), noise**2))
    return limit, np.hypot(limit.drift_error, noise * np.linalg.norm(limit.gradient))


@pytest.mark.parametrize("noise", [0, 0.003, 0.3])
@pytest.mark.parametrize(
    "lengths", [[16, 32], [30, 31, 32], [8, 9, 50, 400], [16, 32, 64, 128], range(4, 20)], ids=str
)
@pytest.mark.parametrize(
    "correction",
    [np.zeros_like, lambda x: 4 / x, lambda x: -2 / x**0.5, lambda x: 1 / x**0.4 + 9 / x**2],
)
def test_the_error_covers_the_limit(correction, lengths, noise):
    limit, error = found(lengths, correction, noise)
    assert abs(limit.value - 2) < 2.5 * error


def test_larger_sizes_narrow_the_error():
    small, large = (found(np.array([1, 2, 4, 8]) * k, lambda x: 4 / x, 0.001)[1] for k in (8, 128))
    assert large < small / 2 and large < 0.02


@pytest.mark.parametrize(
    ("lengths", "noise", "is_judged"),
    [
        ([16, 32, 64], 0.005, True),
        ([16, 64], 0.005, False),
        ([30, 32, 34], 0.005, False),
        ([16, 32, 64], 0.2, False),
    ],
)
def test_few_close_or_noisy_sizes_cannot_judge_the_drift(lengths, noise, is_judged):
    assert found(lengths, lambda x: 4 / x, noise)[0].is_judged == is_judged
