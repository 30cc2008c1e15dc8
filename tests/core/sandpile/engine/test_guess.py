"""A poor guess costs only time, so no other test would notice one. These count topplings."""

import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.engine.folding.symmetry import fold, unfold
from core.sandpile.engine.guessing import guess, sine
from core.sandpile.engine.guessing.poisson import flat, odometer_for
from core.sandpile.engine.guessing.repair import Problem
from core.sandpile.engine.settling import recurrent_form, settle
from core.sandpile.model.board import Board
from core.sandpile.model.lattices import neighbour_sum
from tests.core.sandpile.cases import identity
from tests.random_piles import random_board, random_pile

SIDE = 300
BOARD = Board(SIDE, SIDE)


def repair_per_cell(heights, board=BOARD, recurrent=False):
    part, grid = fold(heights, board, no_progress)
    return guess.solve(Problem(part, grid, recurrent), no_progress).effort.topplings / grid.size


def heap(grains):
    heights = np.zeros((SIDE, SIDE), np.int64)
    heights[100, 140] = grains
    return heights


def noise(low, high):
    return np.random.default_rng(0).integers(low, high, (SIDE, SIDE))


def test_poisson_recovers_any_odometer():
    rng = np.random.default_rng(0)
    for _ in range(40):
        board = random_board(rng, 50)
        odometer = random_pile(rng, board) * board.live_cells * rng.choice([1, 2**45])
        loss = (
            board.neighbours * odometer - neighbour_sum(odometer, board.lattice, board.wrap)
        ) * board.live_cells
        part, grid = fold(loss, board, no_progress)
        found = unfold(odometer_for(Problem(part, grid), flat(0), no_progress), grid, no_progress)
        assert np.abs(found - odometer).max() <= (0 if sine.serves(grid) else 1), board


@pytest.mark.parametrize(
    "board",
    [BOARD, Board(301, 433), Board(SIDE, SIDE, neighbours=8), Board(SIDE, SIDE, outline="disc")],
    ids=repr,
)
def test_identities_need_little_repair(board):
    empty = np.zeros((board.height, board.width), np.uint8)
    assert repair_per_cell(empty, board, recurrent=True) < SIDE


@pytest.mark.parametrize(
    "heights",
    [
        heap(10**5),
        heap(2**32),
        heap(0) + 6,
        noise(2, 7),
        noise(0, 2**32),
        noise(0, 4) + heap(10**4),
    ],
    ids=["heap", "tallest heap", "flat", "noise", "tallest noise", "heap on noise"],
)
def test_heavy_piles_need_little_repair(heights):
    assert repair_per_cell(heights) < SIDE


def test_a_source_is_spared_most_of_its_dome(monkeypatch):
    heights, board = np.zeros((1041, 1041), np.int64), Board(1041, 1041)
    heights[520, 520] = 2_000_000
    stable, work = settle(heights, board).heights, repair_per_cell(heights, board)
    monkeypatch.setattr(guess, "_TALL_ERROR", np.inf)
    assert work < repair_per_cell(heights, board) / 2
    assert np.array_equal(settle(heights, board).heights, stable)


def test_a_drop_on_a_patterned_pile_is_not_overestimated():
    heights = identity(BOARD) + heap(400)
    assert (
        repair_per_cell(heights) <= settle(heights, BOARD, odometer=True).odometer.sum() / SIDE**2
    )


def test_sums_that_only_look_random_are_recognised(monkeypatch):
    monkeypatch.setattr(guess, "_SPAN_WORTH_ALGEBRA", 0)
    zero, pile = identity(BOARD), recurrent_form(noise(0, 4), BOARD)
    inverse = recurrent_form(-pile.astype(int), BOARD)
    for heights, outcome in [(zero + zero, zero), (pile + inverse, zero), (zero + 3, 0 * zero + 3)]:
        assert repair_per_cell(heights) < SIDE / 10
        assert np.array_equal(settle(heights, BOARD).heights, outcome)
