import pytest

from core.base.errors import SandsawError
from core.sandpile.formats.reading import parse_pile

ROWS = "2 5 1 0\n3 3 4 1\n0 2 6 3"
HEIGHTS = [[2, 5, 1, 0], [3, 3, 4, 1], [0, 2, 6, 3]]


@pytest.mark.parametrize(
    "above", ["3", "4", "3 4", "4 3", "3x4", "4\n3", "3\n3 4", "12", "3 4 100"]
)
@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_lines_that_state_the_size_are_skipped_with_a_notice(above, separator):
    reading = parse_pile(f"{above}\n{ROWS}".replace(" ", separator))
    assert reading.sand.raw_heights.tolist() == HEIGHTS
    assert "line" in reading.notices[0] and "preamble" in reading.notices[0]


@pytest.mark.parametrize("text", [f"5 4\n{ROWS}", "1 3 0 2\n1 2 1\n3 2 2", "3 2\n1 2 1"])
def test_a_ragged_row_is_no_size(text):
    with pytest.raises(SandsawError, match="line 1 has"):
        parse_pile(text)


@pytest.mark.parametrize(
    "text",
    [
        "Start: | 2 5 1 0 |\n       | 3 3 4 1 |\n       | 0 2 6 3 |",
        "    ⎡ 2 5 1 0 ⎤\nA = ⎢ 3 3 4 1 ⎥\n    ⎣ 0 2 6 3 ⎦",
        f"Start: {ROWS}",
        "Start  " + ROWS.replace("\n", "\n       "),
        "( 2 5 1 0 )\n( 3 3 4 1 )\n( 0 2 6 3 )",
        "A = [2 5 1 0]\n    [3 3 4 1]\n    [0 2 6 3]",
        "Row 1: 2 5 1 0\nRow 2: 3 3 4 1\nRow 3: 0 2 6 3",
        r"Take $\begin{pmatrix*}[r]2&5&1&0\\3&3&4&1\\0&2&6&3\end{pmatrix*}$, say.",
        r"M = \begin{bmatrix} 2 & 5 & 1 & 0 \\ 3 & 3 & 4 & 1 \\ 0 & 2 & 6 & 3 \end{bmatrix}",
        r"$$\left(\begin{array}{cccc}2&5&1&0\\3&3&4&1\\0&2&6&3\\\end{array}\right)$$",
        r"\[ c_0 = \begin{pmatrix}2&5&1&0\\[2pt]3&3&4&1\\0&2&6&3\end{pmatrix}. \]",
    ],
)
def test_a_label_or_latex_around_a_matrix(text):
    assert parse_pile(text).sand.raw_heights.tolist() == HEIGHTS


@pytest.mark.parametrize(("before", "after"), [("2", ""), ("A = 2 ", ""), ("", "^T")])
def test_arithmetic_on_a_matrix_is_not_passed_over(before, after):
    with pytest.raises(SandsawError):
        parse_pile(before + r"\begin{pmatrix}1&3\\0&2\end{pmatrix}" + after)


def test_a_column_keeps_its_first_cell():
    assert parse_pile("1\n1\n1\n2").sand.raw_heights.tolist() == [[1], [1], [1], [2]]


def test_an_empty_last_column_has_a_notice():
    assert "empty column 3" in parse_pile("1,3,\n0,2,\n").notices[0]
