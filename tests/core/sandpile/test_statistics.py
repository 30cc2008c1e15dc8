from itertools import product

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.engine.folding import passes
from core.sandpile.engine.guessing import drains, multigrid
from core.sandpile.model.board import Board
from core.sandpile.piles.pile import Sandpile
from core.sandpile.rain.recording import Rain
from core.sandpile.rain.statistics import MAX_HEIGHT_SAMPLES, Statistics, height_shares
from core.sandpile.rules import ORDINARY
from tests.core.sandpile.cases import BOARDS, KNOWN, laplacian, pile
from tests.sand import expected_topplings


def statistics_of(topplings):
    rows = np.zeros((len(topplings), 6), np.int64)
    rows[:, 2] = topplings
    return Statistics.starting_at(Sandpile()).after(rows, 0, Sandpile(), left_out=0)


def test_an_even_spread_has_an_even_density():
    sizes, densities, _ = statistics_of(range(2**14)).distribution("topplings")
    assert sizes[:3].tolist() == [1, 2, 3]
    assert densities == pytest.approx(1 / (2**14 - 1))


def test_the_fit_recovers_a_power_law():
    sizes = np.arange(1, 20_000)
    chances = sizes**-1.3 / (sizes**-1.3).sum()
    drawn = np.random.default_rng(0).choice(sizes, 200_000, p=chances)
    fit = statistics_of(drawn).distribution("topplings").fit
    assert fit.exponent == pytest.approx(1.3, abs=0.01)
    assert fit.scale == pytest.approx(chances[0], rel=0.05)
    assert fit.low == 4 and 1000 < fit.high < 10_000


@pytest.mark.parametrize("topplings", [[], [0, 0], [1, 5, 900]])
def test_too_little_gets_no_fit(topplings):
    assert statistics_of(topplings).distribution("topplings").fit is None


def test_the_mean_height_is_sampled_ever_more_sparsely():
    rain = Rain(pile("x000/0000"))
    rows = np.concatenate([rain.run(7001) for _ in range(3)])
    drops, heights = rain.statistics.mean_heights
    assert MAX_HEIGHT_SAMPLES / 2 <= len(drops) <= MAX_HEIGHT_SAMPLES
    assert heights == pytest.approx(np.cumsum([0, *(1 - rows[:, 5])])[drops] / 7)


def test_the_shares_of_heights_are_averaged_over_the_run_however_it_is_cut():
    whole, cut = (Rain(pile("33/33"), seed=1) for _ in range(2))
    whole.run(300_000)
    for _ in range(30):
        cut.run(10_000)
    stable = (Sandpile([heights[:2], heights[2:]]) for heights in product(range(4), repeat=4))
    exact = sum(height_shares(each) for each in stable if each.is_recurrent()) / 192
    assert whole.statistics.height_shares == pytest.approx(exact, abs=0.04)
    assert whole.statistics.height_shares.tolist() == cut.statistics.height_shares.tolist()


def test_height_shares_leave_out_sinks():
    assert height_shares(pile("x03/x33")).tolist() == [0.25, 0, 0, 0.75]


@pytest.mark.parametrize(("size", "mean"), KNOWN["mean_topplings"].items())
def test_known_mean_topplings(size, mean):
    assert expected_topplings(Board(*map(int, size.split("x")))) == pytest.approx(mean, abs=1e-4)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_rain_meets_dhars_mean(board):
    exact = np.linalg.solve(laplacian(board), np.ones(board.cell_count))
    assert expected_topplings(board) == pytest.approx(exact.mean(), rel=1e-8)
    table = Sandpile.random(board=board, seed=0, recurrent=True)
    for at in None, Rain(table).next_cell:
        rain = Rain(table, at=at)
        rain.run(20_000)
        assert rain.statistics.mean_topplings == pytest.approx(
            expected_topplings(board, at if at is None else board.address(at)), rel=0.02
        )


def test_the_limits_apply_to_random_rain_on_large_square_grids():
    for board in Board(64, 64), Board(64, 64, wrap=True):
        assert np.dot(ORDINARY.endless_shares(board, None), range(4)) == pytest.approx(17 / 8)
        assert ORDINARY.endless_shares(board, 65) is None
    sieve = Board(64, 64, sinks=np.indices((64, 64)).sum(axis=0) % 5 == 0)
    for board in Board(9, 9), Board(4000, 2), Board(64, 64, neighbours=8), sieve:
        assert ORDINARY.endless_shares(board, None) is None
    table = Sandpile.random(200, 200, seed=1, recurrent=True)
    assert height_shares(table) == pytest.approx(
        ORDINARY.endless_shares(table.board, None), abs=0.01
    )


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_dhars_mean_is_worked_out_in_bands_with_progress_between(board, monkeypatch):
    monkeypatch.setattr(passes, "_BLOCK_CELLS", 1)
    exact = np.linalg.solve(laplacian(board), np.ones(board.cell_count))
    y, x = np.argwhere(board.live_cells)[-1]
    reports = []
    assert expected_topplings(board, (x, y), progress=reports.append) == pytest.approx(exact[-1])
    assert len(reports) >= board.height / 2


@pytest.mark.parametrize(
    "board",
    [
        Board(33, 30, wrap=True),
        Board(30, 33, wrap=True, sinks=[(4, 0), (9, 20), (10, 20)]),
        Board(33, 30, sinks=[(0, 0), (9, 20), (10, 20), (31, 5)]),
        Board(30, 32, wrap=True, neighbours=6),
        Board(31, 31, outline="disc", neighbours=8),
        Board(40, 25, sinks=np.random.default_rng(0).random((25, 40)) < 0.1),
    ],
    ids=lambda board: board.description,
)
def test_dhars_mean_on_boards_with_coarser_levels(board):
    exact = np.linalg.solve(laplacian(board), np.ones(board.cell_count))
    assert expected_topplings(board) == pytest.approx(exact.mean(), rel=1e-8)


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("size", [(2000, 4), (2000, 6), (1, 4096), (3, 1000)], ids=str)
def test_dhars_mean_on_a_thin_torus_takes_few_steps(size, neighbours, monkeypatch):
    board = Board(*size, neighbours=neighbours, wrap=True)
    monkeypatch.setattr(drains, "_MOST_SINKS", 0)
    converged = expected_topplings(board)
    monkeypatch.setattr(multigrid, "_MOST_STEPS", 60)
    assert expected_topplings(board) == converged


def test_dhars_mean_on_the_longest_ring():
    ring = Board(16384, 1, wrap=True)
    assert expected_topplings(ring) == pytest.approx(16384 * 16385 / 12, rel=1e-9)


def test_only_the_classic_board_has_a_mean_at_any_size():
    assert expected_topplings(Board(16384, 2000), (8000, 1000)) == pytest.approx(
        1001 * 1000 / 2, 1e-4
    )
    with pytest.raises(SandsawError, match="limit"):
        expected_topplings(Board(16384, 2000, neighbours=8))
