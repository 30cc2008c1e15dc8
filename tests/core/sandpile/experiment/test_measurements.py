"""The figures with errors are from a separate C simulator."""

import math

import numpy as np
import pytest

from core import experiment
from core.sandpile.experiment.design import BOARDS
from core.sandpile.piles.pile import Sandpile, after_drop
from tests.sand import under


def is_near(estimate, value, error=0):
    return abs(estimate.value - value) < 3.5 * math.hypot(estimate.error, error)


@pytest.mark.parametrize(
    ("model", "board", "size", "density", "second_moment"),
    [
        ("manna", "square", 32, (0.68767, 3e-5), (79_950, 70)),
        ("manna", "square", 64, (0.69992, 8e-5), (1_937_500, 7_500)),
        ("manna", "line", 64, (0.8862, 2e-4), (438_800, 1_800)),
        ("oslo", "line", 32, (1.6839, 1e-4), (20_044, 29)),
        ("oslo", "line", 64, (1.70165, 8e-5), (180_720, 450)),
    ],
)
def test_the_separate_simulator(model, board, size, density, second_moment):
    (run,) = experiment([size], 300_000, model=model, board=board).runs
    assert is_near(run.mean_topplings, run.exact_mean_topplings)
    assert is_near(run.density, *density) and run.density.error < 1e-3
    assert is_near(run.moments["topplings"][1], *second_moment)
    shares = [share.value for share in run.height_shares]
    assert np.dot(shares, range(len(shares))) == pytest.approx(run.density.value, abs=2e-3)


@pytest.mark.parametrize(
    ("model", "board", "sizes", "cut_off", "tau"),
    [
        ("oslo", "line", [32, 64], 2.22, 2 - 1 / 2.22),
        ("manna", "square", [32, 64], 2.70, 2 - math.log2(306.0862 / 81.1606) / 2.70),
        ("btw", "directed", [64, 128], 3 / 2, 4 / 3),
    ],
)
def test_exponents_between_two_sizes(model, board, sizes, cut_off, tau):
    result = experiment(sizes, 400_000, model=model, board=board)
    (found,), (found_tau,) = result.scaling["D"].steps, result.scaling["tau"].steps
    assert [found.smaller, found.larger] == sizes
    assert is_near(found, cut_off, 0.01) and found.error < 0.04
    assert is_near(found_tau, tau, 0.005)
    assert "simple scaling" not in " ".join(result.notes)
    assert not result.scaling["D"].is_drift_judged
    assert result.exponents["D"].error > 3 * found.error


@pytest.mark.parametrize(
    ("model", "board", "cut_off", "tau"),
    [
        ("manna", "square", 2.75, 1.273),
        ("manna", "line", 2.25, 2 - 2 / 2.25),
        ("oslo", "line", 9 / 4, 14 / 9),
        ("btw", "directed", 3 / 2, 4 / 3),
    ],
)
def test_small_sizes_cover_the_known_exponents(model, board, cut_off, tau):
    result = experiment([8, 16, 32, 64], 400_000, model=model, board=board)
    for name, known, widest in ("D", cut_off, 0.12), ("tau", tau, 0.05):
        value, error = result.exponents[name]
        assert abs(value - known) < 2 * error < 2 * widest
        assert 0 < result.scaling[name].statistical_error < error
    assert result.scaling["D"].is_drift_judged and len(result.scaling["D"].steps) == 3


@pytest.mark.parametrize("model", ["btw", "manna", "oslo"])
def test_errors_are_the_spread_over_seeds(model):
    results = [experiment([4, 8, 16], 6000, model=model, seed=seed) for seed in range(80)]
    for figure in (
        lambda result: result.runs[1].mean_topplings,
        lambda result: result.runs[1].density,
        lambda result: result.runs[1].height_shares[1],
        lambda result: result.runs[1].moments["duration"][1],
        lambda result: result.runs[1].distributions["area"][2][3:],
        *(
            lambda result, name=name: (
                result.scaling[name].value,
                result.scaling[name].statistical_error,
            )
            for name in ("D", "tau", "z")
        ),
    ):
        values, errors = np.transpose([figure(result) for result in results])
        assert 0.75 < values.std(ddof=1) / np.sqrt(np.mean(errors**2)) < 1.3
    runs = [result.runs[1] for result in results]
    misses = [(r.mean_topplings[0] - r.exact_mean_topplings) / r.mean_topplings[1] for r in runs]
    assert 0.52 < np.mean(np.abs(misses) < 1) < 0.82 and abs(np.mean(misses)) < 0.35


def test_the_ordinary_rule_has_waves_and_a_warning():
    result = experiment([2, 6], 50_000)
    assert "does not obey simple scaling" in result.notes[0]

    small, large = result.runs
    assert is_near(small.mean_waves, 7 / 24)  # the diagonal of Δ⁻¹
    waves = large.mean_waves.value * large.moments["waves"][0].value
    assert waves == pytest.approx(large.mean_topplings.value)
    assert large.distributions["waves"][-1].low <= 36 < large.distributions["topplings"][-1].low
    for bins in large.distributions.values():
        assert sum(each.density * (each.high - each.low + 1) for each in bins) == pytest.approx(1)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("model", ["btw", "manna"])
def test_every_board_meets_its_exact_mean(model, board):
    for run in experiment([3, 4], 8000, model=model, board=board).runs:
        assert run.mean_topplings.value == pytest.approx(run.exact_mean_topplings, rel=0.05)


def test_too_little_data_gives_no_figure_that_it_cannot_back():
    result = experiment([16], 1, model="manna")
    assert result.runs[0].mean_topplings.error is None
    assert set(result.exponents.values()) == {None}
    assert "two sizes" in result.notes[0] and "more drops" in result.notes[1]


def test_oslos_height_at_the_wall_over_time(sandsaw):
    table = sandsaw("avalanches 8 --model oslo --start empty --drops 200 --columns height")[1]
    heights = [int(line.split(",")[-1]) for line in table.split()[1:]]
    pile, wanted = under("oslo", Sandpile("0" * 8)), []
    for _ in heights:
        pile = after_drop(pile, 0, 1)
        wanted.append(int(pile.rule.grains(pile.heights)[0, 0]))
    assert heights == wanted and heights[0] == 1 and 8 <= heights[-1] <= 16


def test_an_experiment_gives_the_mean_the_spread_and_the_distribution_of_that_height(tmp_path):
    result = experiment([32], 200_000, model="oslo")
    height = result.runs[0].observables["height"]
    assert height.mean.value == pytest.approx(32 * 1.6839, abs=4 * height.mean.error + 0.004)
    values, _, counts, shares, _ = np.array(height.distribution).T
    assert (counts.sum(), shares.sum()) == (200_000, pytest.approx(1))
    variance = shares @ (values - height.mean.value) ** 2
    assert height.spread.value == pytest.approx(variance**0.5) and 0 < height.spread.error < 0.05
    result.save(tmp_path / "height.svg", panel="height-distribution")
    assert "height at the wall" in (tmp_path / "height.svg").read_text("utf-8")
