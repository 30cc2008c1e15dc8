import io
import json
import pprint

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.sandpile.formats.options import PILE_FORMATS
from core.sandpile.formats.reading import parse_pile, read_pile
from core.sandpile.piles.pile import Sandpile
from tests import DATA
from tests.reading import offered

EXPECTED = json.loads((DATA / "piles" / "expected.json").read_text())
PRINTED = "010112122323/133120023113/212132320303"


def rows_of(reading):
    return "/".join(" ".join(map(str, row)) for row in reading.sand.raw_heights.tolist())


def saved_text(array, **options):
    stream = io.StringIO()
    np.savetxt(stream, array, **options)
    return stream.getvalue()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", EXPECTED)
def test_sample_files(name):
    expected = EXPECTED[name]
    if "rows" in expected:
        assert str(read_pile(DATA / "piles" / name)).split() == expected["rows"]
    else:
        with pytest.raises(SandsawError) as refusal:
            read_pile(DATA / "piles" / name)
        assert str(refusal.value).startswith(expected["fault"])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("path", sorted((DATA / "printed").iterdir()), ids=lambda path: path.name)
def test_output_of_r_and_pandas(path):
    assert str(read_pile(path)).split() == PRINTED.split("/")


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (3, 4), (4, 45)])
@pytest.mark.parametrize(
    "printed",
    [
        str,
        repr,
        saved_text,
        lambda a: str(a * 1.0),
        lambda a: repr(a.astype(np.uint32)),
        lambda a: str([list(row) for row in a]),
        lambda a: str(list(a.astype(np.int32))),
        lambda a: str(tuple(map(tuple, a.tolist()))),
        lambda a: "\n".join(map(str, a)),
        lambda a: pprint.pformat(a.tolist()),
        lambda a: json.dumps({"size": a.shape, "grid": a.tolist(), "shape": a.shape}, indent=1),
        lambda a: saved_text(a, fmt="%.3f", header="my pile\n3 4", footer="end", delimiter=","),
    ],
)
def test_output_of_numpy_and_python(printed, shape):
    array = np.random.default_rng(0).integers(0, 20, shape)
    assert parse_pile(printed(array)).sand.raw_heights.tolist() == array.tolist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    data = line_end.join(["Größe", "", "1;3", "0;2"]).encode(encoding)
    assert rows_of(parse_pile(data)) == "1 3/0 2"


@pytest.mark.parametrize(
    "text",
    [
        "13/02",
        'Sandpile("13\\n02")',
        "const p = '13\\n' +\n '02';",
        'pile = """\n13\n02\n"""',
        '"13"\n"02"',
        '{"rows": ["13", "02"]}',
        "Step 100\n13\n02",
        "# Pile\n\n```\n13\n02\n```",
        "1 3; 0 2",
        "1 3;\n0 2;",
        "1\t3\n0 2",
        "1, 3\n0, 2",
        '"1","3"\n"0","2"',
        '"1,0","3,0"\n"0,0","2,0"',
        "1,0 3,0\n0,0 2,0",
        "1,000\t3,000\n0,000\t2,000",
        "sep=;\n1;3\n0;2",
        "1,,3\n0,,2",
        ";;\n;My pile;\n;1;3\n;;\n;0;2\n;;",
        ";;;\n;;a;b\n;r1;1;3\n;r2;0;2",
        "row 1,1,3\nrow 2,0,2",
        "Pile [2]\n1 3\n0 2",
        "# shape [2, 2]\n1.0e+00 3.0e+00\n0.0e+00 2.0e+00",
        "Run [7]\n     [,1] [,2]\n[1,]    1    3\n[2,]    0    2",
        "Pile 1\n1 3\n0 2",
        '{"width": 2, "height": 2, "cells": [1, 3, 0, 2]}',
        "┌───┬───┐\n│ 1 │ 3 │\n├───┼───┤\n│ 0 │ 2 │\n└───┴───┘",
        "┌───┬───┬───┐\n│ (index) │ 0 │ 1 │\n├───┼───┼───┤\n│ 0 │ 1 │ 3 │\n│ 1 │ 0 │ 2 │\n└───┘",
        "| 1 | 3 |\n|---|---|\n| 0 | 2 |",
        "| | |\n|-|-|\n| **1** | 3 |\n| 0 | 2 |",
        "\\begin{pmatrix}\n1 & 3 \\\\\n0 & 2\n\\end{pmatrix}",
        ">> A\n\nA =\n\n     1     3\n     0     2\n\n>> ",
        "MatrixForm[{{1, 3}, {0, 2}}]",
        "A = [1 3\n 0 2];",
        "A = [1, ...\n 3; 0 2]; % a pile",
        "matrix([[1, 3],\n        [0, 2]])",
        "import numpy as np\na = np.array([\n [1, 3], # top\n [0, 2],\n])\nprint(a)",
        "Out[3]//MatrixForm= {{1., 3.}, {0., 0.2*^1}}",
    ],
)
def test_ways_to_write_one_pile(text):
    assert rows_of(parse_pile(text)) == "1 3/0 2"


def test_column_blocks_of_matlab_and_octave():
    text = "A =\n\n Columns 1 through 3\n\n 1 2 3\n 0 0 1\n\n Column 4:\n\n 13\n 2\n"
    assert rows_of(parse_pile(text)) == "1 2 3 13/0 0 1 2"


@pytest.mark.parametrize("title", ["My pile", "  My pile", "A ="])
def test_a_title_one_word_short_of_a_row_is_no_header_over_an_index(title):
    assert rows_of(parse_pile(f"{title}\n3 1 0\n0 1 1")) == "3 1 0/0 1 1"


@pytest.mark.parametrize(
    ("text", "taken", "notice", "other", "otherwise"),
    [
        ("10\n12\n16", "1 0/1 2/1 6", "each digit", "table", "10/12/16"),
        ("0,1,2\n3,3,0", "0 1 2/3 3 0", "read as data", "header", "3 3 0"),
        ("0,1\n0,3\n1,3", "0 1/0 3/1 3", "read as data", "header-and-index", "3/3"),
        ("0,3\n1,3\n2,0", "0 3/1 3/2 0", "like an index", "index", "3/3/0"),
        ("2 2\n1 3\n0 2", "2 2/1 3/0 2", "size", "header", "1 3/0 2"),
        ("|0|1|\n|-|-|\n|3|2|", "3 2", "as a header", "no-header", "0 1/3 2"),
        ("id,a\n1,3\n2,0", "3/0", "as an index", "header", "1 3/2 0"),
        ("012 120", "12 120", "not as a row", "digits", "0 1 2/1 2 0"),
        ("4,0;3,0", "4 3", "decimal mark", "semicolon-rows", "4 0/3 0"),
        ("1,000;2,000", "1 2", "not 1000", "thousands", "1000 2000"),
        ("y,z,x\n0,3,0\n0,2,1", "0 3 0/0 2 1", "x,y,grains", "points", "3 2"),
    ],
)
def test_a_judgement_has_a_notice_and_a_way_out(text, taken, notice, other, otherwise):
    reading = parse_pile(text)
    assert rows_of(reading) == taken
    assert notice in " ".join(reading.notices)
    assert other in offered(reading)
    assert set(offered(reading)) <= set(PILE_FORMATS)
    assert rows_of(parse_pile(text, format=other)) == otherwise


@pytest.mark.parametrize(
    ("text", "rows", "notice"),
    [
        ("V1,V2\n1,3", "1 3", "as a header"),
        ("V1\n1\n3", "1/3", "as a header"),
        ("My pile\n13", "1 3", 'line 1, "My pile"'),
        ("[[-1, 3]]", "0 3", "−1"),
        ("row,col,value\n0,0,4\n1,0,2", "0 0 4/1 0 2", "x,y,grains"),
        ("3x2\n130\n121", "3 0 2/1 3 0/1 2 1", "pile's size"),
        ("-1\n3", "0/3", "−1"),
        ("1.0486e+06 0", "1048600 0", "rounded"),
        ("1 3\n0 2\n\n1 1\n2 2", "1 3/0 2/1 1/2 2", "below line 3"),
        ('{"neighbours": 8, "cells": [[1]]}', "1", "around the list"),
    ],
)
def test_other_notices(text, rows, notice):
    reading = parse_pile(text)
    assert rows_of(reading) == rows
    assert notice in " ".join(reading.notices)


@pytest.mark.parametrize(
    "text", ["130\n121", "999\n999", "3,1\n1,2", "[[1, 3]]", "A =\n 1 3\n 2 0"]
)
def test_a_clean_pile_has_no_notice(text):
    assert parse_pile(text).notices == ()


@pytest.mark.parametrize("text", ["x3\n1X", "x,3\n1,x", "x 3\n1 x", '[["x", 3], [1, "x"]]'])
def test_sinks(text):
    assert str(parse_pile(text).settle()) == "x3\n1x"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1O1\n130", 'Line 1, column 2 holds "O"'),
        ("#30\n130", 'Line 1, column 1 holds "#"'),
        ("1,abc,1\n1,3,0", 'Line 1, column 2 holds "abc"'),
        ("NaN 1\n1 3", 'Line 1, column 1 holds "NaN"'),
        ("1,2\n#N/A,1", 'Line 2, column 1 holds "#N/A"'),
        ("1,,3\n0,1,2", "Line 1, column 2 is empty"),
        (",3,1\n0,1,2", "Line 1, column 1 is empty"),
        ("3,,\n,2,\n,,1", "Line 1, column 2 is empty"),
        ("3\t\t\n\t2\t\n\t\t1", "Line 1, column 2 is empty"),
        ("3\n,2\n,,1", "Line 2 has 2 cells"),
        ("3, ,\n ,2,\n , ,1", "Line 1, column 2 is empty"),
        (",,3\n,2,\n1,,", "Line 1, column 1 is empty"),
        ("1 2\n1 2 3", "Line 2 has 3 cells; line 1 has 2"),
        ("1,3\n0,2\nTotal,5", 'Line 3, column 1 holds "Total"'),
        ("One\n13\nTwo\n11", "Line 3, column 1"),
        ("1 -2", "fewer than 0"),
        ("1,000;2", "could be 1 or 1000"),
        ("1,234;2", "not a whole number"),
        ("1 4294967297", "past the limit of 4,294,967,296"),
        ("1 1e400", "past the limit"),
        ("1 3.0000000000000000001", "not a whole number"),
        ("Only words", 'no rows of numbers; line 1 is "Only words"'),
        ("[[]]", "no rows"),
        ("[[1, null]]", 'Row 1, column 2 holds "null"'),
        ("[[1, 2], [3]]", "Row 2 has 1 cell; row 1 has 2"),
        ("[[1, 2],\n3]", "Row 2"),
        ("[[1, 2], [3, 4]", "column 1: the text ends"),
        ("[[1, 2], [3, 4", "column 10: the text ends"),
        ("[[[1, 2]], [[3, 4]]]", "holds another list"),
        ("[[1, 2]]\n[[3, 4]]", "Line 2"),
        ("3 5\n1 3 0\n1 2 1", "Line 2 has 3 cells; line 1 has 2"),
        ("%%MatrixMarket matrix coordinate\n3 3 1\n1 1 3", "Matrix Market"),
        ("3 * np.ones((3, 3))", "runs no code"),
        ("[1 3; 0 2]'", "runs no code"),
        ("np.array([1, 3, 0, 2]).reshape(2, 2)", "runs no code"),
        ("Transpose[{{1, 3}, {0, 2}}]", "runs no code"),
        ('[{"a": 1}]', "holds objects"),
        ("A =\n 1.0e+03 *\n 1.0240 0", "rounded for display"),
        ("Columns 1 and 2\n1 1\nColumn 4\n2", "column 3 should come next"),
        ("Columns 1 and 2\n1 1\n2 2\nColumn 3\n2", "has a height of 1"),
        (b"PK\3\4", "zip archive"),
        (b"GIF89a", "only its own PNG"),
    ],
)
def test_refusals_say_what_and_where(text, message):
    with pytest.raises(SandsawError) as refusal:
        parse_pile(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        str(np.zeros((40, 40))),
        repr(np.zeros((400, 4), int)),
        "   0  1  ...  98  99\n0  1  3  ...   0   2\n\n[1 rows x 100 columns]",
        '     [,1] [,2]\n[1,]    1    3\n [ reached getOption("max.print") -- omitted 5 rows ]',
        "{{1, 3, <<4>>, 1}}",
        "[ [ 1, 3 ], ... 5 more items ]",
        "13\n02\n…",
    ],
)
def test_output_cut_short(text):
    with pytest.raises(SandsawError, match=r"cut short.*Print it whole"):
        parse_pile(text)


def test_the_formats_that_settle_marks_within_numbers():
    assert rows_of(parse_pile("1.000;2", format="thousands")) == "1000 2"
    assert rows_of(parse_pile("1.000;2", format="decimals")) == "1 2"
    assert rows_of(parse_pile('"1,000,000",2')) == "1000000 2"


def test_an_unknown_format_lists_the_known():
    with pytest.raises(SandsawError, match="Choose from digits, table"):
        parse_pile("1", format="guess")


def test_board_flags():
    assert str(parse_pile("77\n77", neighbours=8).settle()) == "77\n77"
    torus = parse_pile("31\n12", wrap=True)
    assert (str(torus.settle()), torus.sand.board.wrap) == ("x1\n12", True)
    assert "grains are gone" in torus.notices[0]


def test_unstable_counts_wait_for_settle():
    reading = parse_pile("999\n999\n999")
    assert not reading.sand.is_stable
    assert reading.settle() == Sandpile("131\n313\n131")


def test_a_script_is_warned_of_a_judgement(tmp_path):
    (tmp_path / "pile.csv").write_text("0,1,2\n1,1,1\n")
    with pytest.warns(UserWarning, match="read as data"):
        assert str(read_pile(tmp_path / "pile.csv")) == "012\n111"
