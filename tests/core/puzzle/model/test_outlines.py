import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.puzzle.model.outlines import TAB_PERCENTS, Cell, is_mirrored, piece_outline, seam_curve
from core.puzzle.model.sides import ABSENT, turned

TURNABLE = Cell(turnable=True)

ids = st.text(max_size=6) | st.integers()
sides = ids | st.sampled_from([None, ABSENT])
pieces = st.tuples(sides, sides, sides, sides)
lengths = st.floats(1, 3) | st.floats(1, 1000)
shapes = st.just(TURNABLE) | st.builds(Cell, width=lengths) | st.builds(Cell, height=lengths)
cells = st.builds(Cell.with_tabs, shapes, st.sampled_from([100, 0, *TAB_PERCENTS]))


def flattened(curve, steps=12):
    points, t = np.array(curve), np.linspace(0, 1, steps, endpoint=False)
    weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
    parts = [np.outer(points[n:][::3][: len(curve) // 3], w) for n, w in enumerate(weights)]
    return np.append(sum(parts).ravel(), points[-1])


def crossings(points):
    starts, runs = points[:-1, None], np.diff(points)[:, None]
    side = (runs.conj() * (points[None, :] - starts)).imag
    straddles = side[:, :-1] * side[:, 1:] < -1e-18
    return int(np.triu(straddles & straddles.T, 2).sum())


def area(points):
    return (points[:-1].conj() * points[1:]).imag.sum() / 2


def holds(outline, curve):
    return all(np.abs(np.array(outline) - point).min() < 1e-9 for point in curve)


def test_the_crossing_counter_sees_a_bow_tie():
    assert crossings(np.array([0, 1 + 1j, 1, 1j, 0])) == 1


@given(pieces, cells)
def test_an_outline_is_closed_and_never_crosses_itself(piece, cell):
    points = flattened(piece_outline(piece, cell), steps=6)
    assert points[0] == points[-1] == 0
    assert crossings(points) == 0


@pytest.mark.parametrize("cell", [Cell(), TURNABLE, Cell(1.1), Cell(2), Cell(300)])
def test_a_seam_keeps_to_its_own_zone_so_that_no_tabs_can_collide(cell):
    for side in [ABSENT, *range(1500)]:
        points = flattened(seam_curve(side, cell, down=False))[1:-1]
        to_corner = np.minimum(points.real, cell.width - points.real)
        assert (np.abs(points.imag) <= np.minimum(cell.reach, 0.85 * to_corner)).all()


@pytest.mark.parametrize("cell", [Cell(), TURNABLE, Cell(1.1)])
def test_the_largest_tabs_neither_collide_nor_cross_themselves(cell):
    cell = cell.with_tabs(TAB_PERCENTS[1])
    for side in range(600):
        points = flattened(seam_curve(side, cell, down=False))[1:-1]
        to_corner = np.minimum(points.real, cell.width - points.real)
        assert (np.abs(points.imag) <= np.minimum(cell.reach, 0.97 * to_corner)).all()
        assert crossings(points) == 0


@given(ids, pieces, pieces, cells)
def test_sides_that_join_share_one_curve(side, first, second, cell):
    for down, step in ((True, cell.width), (False, cell.height * 1j)):
        own, other = list(first), list(second)
        own[1 if down else 2] = other[3 if down else 0] = side
        seam = seam_curve(side, cell, down=down)
        assert holds(piece_outline(other, cell), seam)
        assert holds(piece_outline(own, cell), [point + step for point in seam])


@given(st.lists(ids, min_size=4, max_size=4), cells)
def test_the_pieces_of_a_board_fill_it_exactly(seams, cell):
    north, east, south, west = seams
    board = [
        (None, north, west, None),
        (None, None, east, north),
        (west, south, None, None),
        (east, None, None, south),
    ]
    total = sum(area(flattened(piece_outline(piece, cell))) for piece in board)
    assert total == pytest.approx(4 * cell.width * cell.height)


@given(st.tuples(*[ids | st.none()] * 4), st.integers(1, 3))
def test_turning_a_piece_gives_the_outline_of_its_turned_sides(piece, turns):
    centre = 0.5 + 0.5j
    spun = (flattened(piece_outline(piece, TURNABLE)) - centre) * 1j**turns + centre
    assert holds(flattened(piece_outline(turned(piece, turns), TURNABLE)), spun)


@given(ids, st.sampled_from([Cell(), TURNABLE]))
def test_a_tab_is_wider_than_its_neck_and_points_as_is_mirrored_says(side, cell):
    points = flattened(seam_curve(side, cell, down=False))
    assert np.minimum(np.diff(points.real), 0).sum() < -0.025
    first = points[: len(points) // 2].imag
    assert (first[np.abs(first).argmax()] < 0) == is_mirrored(side)


def test_borders_are_flat_and_absent_sides_are_not():
    assert not flattened(seam_curve(None, Cell(), down=False)).imag.any()
    assert flattened(seam_curve(ABSENT, Cell(), down=False)).imag.any()


@pytest.mark.parametrize("cell", [Cell(), TURNABLE])
def test_each_id_has_its_own_shape(cell):
    names = [*range(500), *map(str, range(500)), "", "false", "\ud800", 1.5, (1, 2)]
    assert len({tuple(seam_curve(name, cell, down=False)) for name in names}) == len(names)


@pytest.mark.parametrize(("one", "other"), [(1, 1.0), (0, -0.0), ((1, "a"), (1.0, "a"))])
def test_equal_ids_have_one_shape(one, other):
    assert seam_curve(one, Cell(), down=True) == seam_curve(other, Cell(), down=True)


def test_a_lost_piece_printed_again_another_day_still_fits():
    assert seam_curve("a", Cell(), down=False)[9] == pytest.approx(0.602080 - 0.217433j, abs=1e-6)


def test_a_turnable_cell_is_square():
    with pytest.raises(ValueError, match="square"):
        Cell(2, 1, turnable=True)
