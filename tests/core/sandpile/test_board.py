import copy
import pickle

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.model.board import Board, painted_sinks, sink_links, with_sinks
from core.sandpile.model.lattices import neighbour_sum
from tests.core.sandpile.cases import BOARDS, random_counts, written
from tests.reference import neighbours_of


@pytest.mark.parametrize(
    ("board", "sinks"),
    [
        (Board(5, 5, outline="disc"), "10001/00000/00000/00000/10001"),
        (Board(5, 5, outline="diamond"), "11011/10001/00000/10001/11011"),
        (Board(4, 4, outline="diamond", sinks=[(2, 1)]), "1001/0010/0000/1001"),
        (Board(3, 2, wrap=True), "100/000"),
        (Board(3, 2, wrap=True, sinks=[(2, 1)]), "000/001"),
    ],
)
def test_sinks(board, sinks):
    assert written(board.sinks.astype(int)) == sinks


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((0, 3), {}, "width must be at least 1"),
        ((3, 24_577), {}, "height is 24,577, past the limit of 24,576"),
        ((10**5000, 1), {}, "past the limit"),
        ((True, 3), {}, "whole number"),
        ((3, 3), {"neighbours": 5}, "4, 6 or 8"),
        ((3, 3), {"wrap": "no"}, "True or False"),
        ((3, 3), {"outline": "star"}, "rectangle, disc or diamond"),
        ((4, 3), {"neighbours": 6, "wrap": True}, "even number of rows"),
        ((3, 3), {"wrap": True, "sinks": []}, "cannot reach a sink"),
        ((1, 1), {"wrap": True}, "Every cell"),
        ((3, 3), {"sinks": [(3, 0)]}, r"\(3, 0\) is off the 3×3 board"),
        ((3, 3), {"sinks": (1, 1)}, "pairs"),
        ((3, 2), {"sinks": np.zeros((3, 2), bool)}, "shape"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(size, options, message):
    with pytest.raises(SandsawError, match=message):
        Board(*size, **options)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_board_is_a_value(board):
    for twin in pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board)):
        assert (twin, hash(twin), twin.outline) == (board, hash(board), board.outline)
    assert BOARDS.count(board) == 1


def test_sinks_are_copied_and_stay_read_only():
    mask = np.eye(3, dtype=bool)
    board = Board(3, 3, sinks=mask)
    mask[0, 1] = True
    assert board == Board(3, 3, sinks=[(0, 0), (1, 1), (2, 2)])
    with pytest.raises(ValueError, match="WRITEABLE"):
        board.sinks.flags.writeable = True


def test_a_mask_from_a_picture_may_hold_any_byte_for_true():
    mask = np.array([[255, 0]], np.uint8).view(bool)
    assert Board(2, 1, sinks=mask) == Board(2, 1, sinks=[(0, 0)])


def test_painting_and_clearing_sinks():
    disc = Board(5, 5, outline="disc")
    holed = with_sinks(disc, [(2, 1)], sink=True)
    assert np.argwhere(painted_sinks(holed)).tolist() == [[1, 2]]
    assert with_sinks(holed, [(2, 1)], sink=False) == disc
    assert with_sinks(disc, [(0, 0)], sink=False) == Board(5, 5, sinks=[(4, 0), (0, 4), (4, 4)])
    with pytest.raises(SandsawError, match="cannot reach a sink"):
        with_sinks(Board(3, 3, wrap=True), [(0, 0)], sink=False)


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_geometry_follows_the_neighbours(board):
    values, live = random_counts(board, 100), board.live_cells
    sums, leaks = neighbour_sum(values, board.lattice, board.wrap), sink_links(board)
    for y, x in np.argwhere(live).tolist():
        near = list(neighbours_of(x, y, board))
        assert sums[y, x] == sum(values[b, a] for a, b in near)
        assert leaks[y, x] == board.neighbours - len(near)
