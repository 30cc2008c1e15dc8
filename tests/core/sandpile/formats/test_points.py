import pytest
from hypothesis import given, strategies as st

from core.base.errors import SandsawError
from core.sandpile.formats.reading import parse_pile
from core.sandpile.piles.pile import Sandpile
from tests.reading import offered

PLACE = st.integers(-5, 5)


@given(
    st.lists(st.tuples(PLACE, PLACE, st.integers(0, 90)), min_size=1, max_size=4),
    st.sampled_from([4, 6, 8]),
)
def test_no_sand_is_lost_and_the_cascade_ends_on_the_same_pile(points, neighbours):
    text = "x,y,grains\n" + "".join(f"{x},{y},{grains}\n" for x, y, grains in points)
    reading = parse_pile(text, neighbours=neighbours)
    assert reading.settle().grains == sum(grains for _, _, grains in points)
    assert Sandpile(reading.sand) == reading.settle()


def test_one_point_is_a_single_source():
    assert parse_pile("x,y,grains\n-70,9,200").settle() == Sandpile.single_source(200)


@pytest.mark.parametrize(
    "text",
    [
        "Sand\n\ngrains;Y;X\n3,0;0;-1\n;;\n1;0;1",
        "# x y grains\n-1.0e+00 0 3\n1 0 1",
        "   x  y  grains\n0 -1  0  3\n1  1  0  1",
        '"","x","y","grains"\n"1",-1,0,3\n"2",1,0,1',
        "|x|y|grains|\n|-|-|-|\n|−1|0|3|\n|1|0|1|",
        "x,y,grains\n-1,0,1\n1,0,1\n0,0,-1\n-1,0,2",
    ],
)
def test_spellings(text):
    assert parse_pile(text).sand.raw_heights.tolist() == [[3, 0, 1]]


def test_odd_rows_of_hexagons_stay_odd():
    assert parse_pile("x,y,grains\n0,1,2", neighbours=6).sand.raw_heights.tolist() == [[0], [2]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1,0", "Line 20002 has 2 cells"),
        ("1,0.5,2", 'Line 20002, column 2 holds "0.5"'),
        ("1,0,-2", "Line 20002, column 3 holds -2"),
        ("-,-,-", 'Line 20002, column 3 holds "-"'),
        ("#DIV/0!,0,2", "Line 20002, column 1"),
    ],
)
def test_a_fault_deep_in_a_list_is_found(line, message):
    with pytest.raises(SandsawError, match=message):
        parse_pile("x,y,grains\n" + "0,0,0\n" * 20_000 + line)


def test_an_endless_table_cannot_wrap():
    with pytest.raises(SandsawError, match="cannot wrap"):
        parse_pile("x,y,grains\n0,0,1", wrap=True)


@pytest.mark.parametrize(
    "text",
    ["7\t7\t70", "0 0 100\n5 3 40", "0 0 50\n0 0 60\n1 1 70", "20,31,4\n25,30,8\n40,12,2\n9,9,1"],
)
def test_bare_points_are_offered(text):
    assert "points" in offered(parse_pile(text))
    assert parse_pile(text, format="points").format == "points"


@pytest.mark.parametrize(
    "text", ["-3\t2\t30\n4\t-1\t18", "-1,0,16", "-1 0 5\n-1 0 6", "-2;-2;1\n2;2;3"]
)
def test_a_negative_place_makes_them_points(text):
    reading = parse_pile(text)
    assert reading.sand == parse_pile(text, format="points").sand
    assert "as points" in reading.notices[0]


@pytest.mark.parametrize(
    "text",
    ["1 3 0\n1 2 1\n3 2 2", "3 3 3\n3 4 3\n3 3 3", "0,0,0\n0,100,0", "9 9 9", "2 5 1\n3 3 4"],
)
def test_an_ordinary_pile_three_cells_wide_has_no_notice(text):
    assert parse_pile(text).notices == ()
