import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import SandsawError
from core.puzzle.formats.reading import parse_pieces, read_pieces
from core.puzzle.formats.writing import (
    PIECE_EXTENSIONS,
    pieces_text,
    rows_text,
    write_pieces,
    write_rows,
)
from tests.piece_sets import SIDES, classic_rows

AWKWARD = [
    "",
    "false",
    "'false",
    "'",
    "=1+1",
    " a",
    "a ",
    "...",
    "top",
    'a,"b"\tc\nd',
    "#",
    "é",
    "-1",
]
TEXTS = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0\r"))
PIECES = st.fixed_dictionaries(
    {"name": TEXTS.filter(bool)} | {side.title(): st.just(False) | TEXTS for side in SIDES}
)
FLAT = dict.fromkeys(SIDES, False)


@pytest.mark.parametrize("extension", PIECE_EXTENSIONS)
@settings(max_examples=25)
@given(pieces=st.lists(PIECES, min_size=1, max_size=4))
def test_pieces_read_back(tmp_path_factory, extension, pieces):
    path = tmp_path_factory.getbasetemp() / f"pieces{extension}"
    assert write_pieces(pieces, path) == ()
    assert read_pieces(path) == pieces


@pytest.mark.parametrize("extension", PIECE_EXTENSIONS)
def test_rows_read_back_with_their_places(tmp_path, extension):
    rows, path = classic_rows(3, 2), tmp_path / f"rows{extension}"
    write_rows(rows, path)
    pieces = parse_pieces(path.read_bytes()).pieces
    if "json" in extension:
        assert pieces.rows == ((0, 1, 2), (3, 4, 5))
    else:
        assert pieces.pieces[5] == {"row": "2", "column": "3"} | rows[1][2]


def test_text_is_strict_json_even_with_half_a_character():
    piece = FLAT | {"right": "é\ud800"}
    assert json.loads(rows_text([[piece]]).encode()) == [[piece]]
    assert json.loads(pieces_text([piece]).encode()) == [piece]


def test_no_cell_is_a_formula(tmp_path):
    write_pieces([FLAT | {"top": "=A1", "left": "@x", "+key": "-x"}], path := tmp_path / "p.csv")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        assert not [cell for row in csv.reader(stream) for cell in row if cell[0] in "=+-@"]


def test_numbers_in_a_table_get_a_notice(tmp_path):
    assert "as text" in write_pieces([FLAT | {"top": 1}], tmp_path / "p.csv")[0]


@pytest.mark.parametrize(
    ("piece", "name", "words"),
    [
        (FLAT | {"top": 1, "left": "1"}, "p.csv", "cannot tell"),
        ({"top": False}, "p.csv", "absent side"),
        (FLAT | {"top": "\0"}, "p.tsv", "cannot hold"),
        (FLAT, "p.png", "cannot be written as .png"),
    ],
)
def test_what_would_not_read_back_is_refused_and_the_old_file_stays(tmp_path, piece, name, words):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(SandsawError, match=words):
        write_pieces([piece], path)
    assert path.read_text() == "old"


def test_ids_that_a_table_would_join_are_refused(tmp_path):
    with pytest.raises(SandsawError, match=r"the ID 1\.0 from the ID 1\."):
        write_pieces([FLAT | {"right": "1.0"}, FLAT | {"left": "1"}], tmp_path / "pieces.csv")
