from itertools import combinations

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.puzzle.play import tidying
from core.puzzle.play.game import MOST_HOLDERS, TABLE
from tests.core.puzzle.play.games import laid, start


def overlaps(game):
    pairs = combinations(range(len(game.at)), 2)
    gaps = (game.at[a] - game.at[b] for a, b in pairs if game.holder[a] == game.holder[b])
    return sum(abs(gap.real) < 1 and abs(gap.imag) < 1 for gap in gaps)


def test_gathering_brings_the_single_border_pieces_into_the_frame_and_moves_no_other():
    game, goal = start(14, 12)
    game = laid(laid(game, goal, [0]), goal, [5, 6], 40.5)
    after = tidying.gather_border(game)
    border = {piece for piece, sides in enumerate(game.pieces.sides) if None in sides}
    moved = np.flatnonzero(after.at != game.at)
    assert set(moved.tolist()) == border - {goal.pieces[n] for n in (0, 5, 6)}
    assert after.are_places(after.at[moved].round()).all()
    assert (overlaps(after), after.layout.placed) == (0, 1)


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
