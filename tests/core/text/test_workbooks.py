import pytest

from core.base.errors import SandsawError
from core.kinds import half_of_file
from core.puzzle.formats.reading import parse_pieces
from core.sandpile.formats.reading import parse_pile
from tests.reading import offered
from tests.workbooks import ods, xlsx, zipped

PIECES = [
    ("top", "right", "bottom", "left"),
    (None, "é\tb", None, None),
    (None, None, None, "é\tb"),
]
either = pytest.mark.parametrize("workbook", [xlsx, ods])


@either
@pytest.mark.parametrize(
    "rows", [[(1, 30.000000000000004), (0, "x")], [(), (None, 1, "30"), (None, 0, "x")]]
)
def test_a_pile(workbook, rows):
    reading = parse_pile(workbook({"Pile": rows}))
    assert (reading.sand.raw_heights.tolist(), reading.notices) == ([[1, 30], [0, 0]], ())


@either
def test_one_column_is_not_rows_of_digits(workbook):
    reading = parse_pile(workbook({"Pile": [(12,), (30,)]}))
    assert (reading.sand.raw_heights.tolist(), offered(reading)) == ([[12], [30]], ["digits"])


@either
def test_pieces(workbook):
    sides = parse_pieces(workbook({"Pieces": PIECES})).pieces.sides
    assert [side for piece in sides for side in piece if side] == ["é\tb"] * 2


@either
def test_the_first_sheet_that_reads_is_taken_and_named(workbook):
    reading = parse_pile(workbook({"Notes": [("Read me",)], "Pile": [(1, 2)], "Blank": []}))
    assert reading.sand.raw_heights.tolist() == [[1, 2]]
    assert reading.notices[0].startswith('Read the sheet "Pile", not "Notes".')


@either
def test_a_fault_has_its_sheet_and_its_row(workbook):
    with pytest.raises(SandsawError, match='Sheet "Pile": Line 3, column 2'):
        parse_pile(workbook({"Pile": [(), (1, 2), (3, 0.5)]}))


@either
def test_the_tab_is_told_from_the_headings(workbook, tmp_path):
    edges = [("source", "target"), ("a", "b"), ("b", "c")]
    for rows, half in [(PIECES, "puzzle"), (edges, "sandpile"), ([(1, 2, 3, 4)], None)]:
        (tmp_path / "book").write_bytes(workbook({"Sheet": rows}))
        assert half_of_file(tmp_path / "book") == half


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (xlsx({"Far": [(1,)]}, top=10**9), "limit"),
        (ods({"Repeated": [(1,)]}, repeats=10**9), "limit"),
        (xlsx({"Blank": []}), "empty"),
        (zipped({"a.npy": "1"}), "no .xlsx or .ods"),
        (xlsx({"Cut": [(1,)]})[:-30], "no .xlsx or .ods"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, told):
    with pytest.raises(SandsawError, match=told):
        parse_pile(data)
