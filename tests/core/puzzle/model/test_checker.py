import pytest

from core.puzzle.model import checker
from core.puzzle.model.layout import Layout


def faults(sides, width, height, pieces, turns, **options):
    return checker.faults(sides, Layout(width, height, pieces, turns), **options)


SQUARE = [
    (None, "a", "b", None),
    (None, None, "c", "a"),
    ("b", "d", None, None),
    ("c", None, None, "d"),
]
IN_ORDER, UPRIGHT = (0, 1, 2, 3), (0, 0, 0, 0)


def test_a_right_board_has_no_faults():
    assert list(faults(SQUARE, 2, 2, IN_ORDER, UPRIGHT)) == []


def test_turns_are_clockwise_and_must_be_allowed():
    assert list(faults(SQUARE, 2, 2, (2, 0, 3, 1), (1,) * 4, rotate=True)) == []
    assert list(faults(SQUARE, 2, 2, (2, 0, 3, 1), (3,) * 4, rotate=True)) != []
    assert "not allowed" in next(faults(SQUARE, 2, 2, (2, 0, 3, 1), (1,) * 4))


def test_each_wrong_seam_is_named():
    assert list(faults([*SQUARE[:3], ("x", None, None, "y")], 2, 2, IN_ORDER, UPRIGHT)) == [
        "Row 2, column 2 does not join the piece on its left.",
        "Row 2, column 2 does not join the piece above.",
    ]


@pytest.mark.parametrize("layout", [(0, 0), (0, -1), (0, 2)])
def test_each_piece_is_used_once(layout):
    found = list(faults([("a",) * 4] * 2, 2, 1, layout, (0, 0)))
    assert found == ["Row 1, column 2 has no piece of its own."]


@pytest.mark.parametrize("size", [(3, 2), (-2, -2), (0, 0)])
def test_the_size_must_hold_the_pieces(size):
    assert "does not hold" in next(faults(SQUARE, *size, IN_ORDER, UPRIGHT))


@pytest.mark.parametrize("size", [(2, 1), (1, 2)])
def test_two_borders_never_join(size):
    assert "does not join" in next(faults([(None,) * 4] * 2, *size, (0, 1), (0, 0)))


@pytest.mark.parametrize("side", range(4))
def test_a_bordered_set_shows_only_border_on_the_rim(side):
    piece = tuple("a" if index == side else None for index in range(4))
    assert list(faults([piece], 1, 1, (0,), (0,))) == ["Row 1, column 1 has no border on the rim."]


def test_a_borderless_set_may_show_anything_on_the_rim():
    assert list(faults([(1, 2, 3, 4), (5, 6, 7, 2)], 2, 1, (0, 1), (0, 0))) == []


def test_turns_go_by_piece_and_not_by_place():
    sides = [(None, None, None, "a"), ("a", None, None, None)]
    assert list(faults(sides, 2, 1, (1, 0), (0, 1), rotate=True)) == []
    assert list(faults(sides, 2, 1, (1, 0), (1, 0), rotate=True)) != []
