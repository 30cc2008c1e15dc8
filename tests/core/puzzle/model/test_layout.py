import pytest

from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults
from core.puzzle.model.layout import HOLE, Layout
from core.puzzle.model.pieces import gather

PARTIAL = Layout(3, 2, (4, HOLE, 0, 1, 2, HOLE), (0, 1, 2, 3, 0))


def test_places_and_neighbours():
    assert PARTIAL.rows == ((4, HOLE, 0), (1, 2, HOLE))
    assert (PARTIAL.placed, PARTIAL.leftovers) == (4, (3,))
    assert [PARTIAL.xy_of(piece) for piece in (0, 1, 3)] == [(2, 0), (0, 1), None]
    assert PARTIAL.neighbours(2) == [None, None, HOLE, HOLE]
    assert PARTIAL.neighbours(3) == [4, 2, None, None]


def test_no_board_is_false_and_an_empty_one_is_not():
    assert not Layout.empty(3)
    assert Layout.empty(3, 2, 2)
    assert Layout.empty(3).leftovers == (0, 1, 2)


def test_a_rotated_solution_is_a_solution():
    made = cut(4, 3, seed=1, rotate=True)
    sides, layout = gather(made.pieces).sides, made.layout
    assert layout.rotated().pieces[2] == layout.pieces[0]
    for _ in range(4):
        layout = layout.rotated()
        assert not any(faults(sides, layout, rotate=True))
    assert layout == made.layout


def test_places_are_the_inverse_of_pieces():
    assert Layout(3, 1, (2, 0, 1), (0, 0, 0)).places == (1, 2, 0)


@pytest.mark.parametrize(
    ("count", "rotate", "suits"), [(5, True, True), (5, False, False), (4, True, False)]
)
def test_suits(count, rotate, suits):
    assert PARTIAL.suits(count, rotate=rotate) is suits
