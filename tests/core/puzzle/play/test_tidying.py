from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.puzzle.play import tidying
from core.puzzle.play.game import MOST_HOLDERS, TABLE
from tests.core.puzzle.play.games import carry, laid, start


def overlaps(game):
    pairs = combinations(range(len(game.at)), 2)
    gaps = (game.at[a] - game.at[b] for a, b in pairs if game.holder[a] == game.holder[b])
    return sum(abs(gap.real) < 1 and abs(gap.imag) < 1 for gap in gaps)


def test_gathering_lays_the_single_border_pieces_around_the_frame_and_covers_nothing():
    game, goal = start(14, 12)
    game = laid(laid(game, goal, [0]), goal, [5, 6], 40.5)
    after = tidying.gather_border(game)
    stay = [goal.pieces[n] for n in (0, 5, 6)]
    assert (after.at[stay] == game.at[stay]).all()
    away = after.at[after.loose] - (6.5 + 5.5j)
    gaps = np.maximum(abs(away.real) - 7.5, abs(away.imag) - 6.5)  # between a piece and the frame
    assert gaps.min() >= 0 and gaps[after.has_border[after.loose]].max() < 4
    assert (overlaps(after), after.layout.placed) == (0, 1)
    assert (after.at == game.at).sum() > len(game.at) / 2


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("off", [0, 0.1, -0.2j])
def test_a_group_cannot_hide_another_of_its_size(size, off):
    game, goal = start(6, 5)
    game = laid(laid(game, goal, range(size), 30.5), goal, range(18, 18 + size), 50.5)
    below, above = goal.pieces[0], goal.pieces[18]
    after = carry(game, above, game.at[below] + off)
    gap = after.at[above] - after.at[below]
    assert 0.3 <= max(abs(gap.real), abs(gap.imag)) < 0.5
    assert (after.at[below], after.joined) == (game.at[below], game.joined)


def test_a_hidden_piece_joins_nothing():
    game, goal = start(4, 4)
    border, above_inner = goal.pieces[1], game.at[goal.pieces[5]] - 0.9j
    assert carry(game, border, above_inner).joined == 1
    assert carry(replace(game, border_only=True), border, above_inner).joined == 0


def test_no_piece_vanishes_under_the_hand():
    game, goal = start(4, 4)
    game = replace(laid(game, goal, [5]), border_only=True)
    assert carry(game, goal.pieces[0], 30.5).following(game).hidden.sum() == 3
    assert not carry(game, goal.pieces[5], 30.5).following(game).hidden.any()


def test_spreading_moves_only_what_overlaps_and_keeps_groups_whole():
    game, goal = start(6, 5)
    game = laid(
        laid(laid(game, goal, [0, 1]), goal, [12, 13, 14, 18], -2j + 0.5), goal, [27, 28], 9.5
    )
    heap = np.array(goal.pieces[2:10])
    game = game.moved(heap, 30.5 + np.arange(8) / 16, TABLE)
    after = tidying.spread(game)
    assert (overlaps(game) > 28, overlaps(after), after.joined) == (True, 0, game.joined)
    assert after.layout == game.layout
    assert (after.at[heap] != game.at[heap]).sum() == 7
    assert after.at[goal.pieces[29]] == game.at[goal.pieces[29]]


def test_holders_take_pieces_side_by_side_and_give_them_back():
    game, goal = start(5, 4)
    game = tidying.with_holder(tidying.with_holder(laid(game, goal, [0, 1], 30.5)))
    game = tidying.send(game, np.array(goal.pieces[:7]), 1)
    game = tidying.renamed(tidying.send(game, np.array(goal.pieces[7:9]), 2), 2, "  Sky ")
    assert (np.bincount(game.holder).tolist(), overlaps(game), game.joined) == ([11, 7, 2], 0, 1)
    game = tidying.without_holder(game, 1)
    assert (np.bincount(game.holder).tolist(), overlaps(game), game.joined) == ([18, 2], 0, 1)
    assert tidying.with_holder(game).holder_names == ("Sky", "Holder 1")


def test_the_holders_have_a_limit():
    game, _ = start(2, 2)
    for _ in range(MOST_HOLDERS):
        game = tidying.with_holder(game)
    with pytest.raises(SandsawError, match="up to 9 holders"):
        tidying.with_holder(game)
