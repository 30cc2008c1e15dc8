import csv
import json
from math import inf, nan

import pytest
from hypothesis import given, settings, strategies as st

from core.base.errors import SandsawError
from core.puzzle.formats.reading import parse_pieces, read_pieces
from core.puzzle.formats.writing import (
    PIECE_EXTENSIONS,
    pieces_text,
    rows_text,
    write_pieces,
    write_rows,
)
from core.text.notes import Notes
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


@pytest.mark.parametrize(("number", "text"), [(1.0, "1"), (inf, "1e999")])
def test_a_number_and_the_text_of_its_cell_are_two_ids(tmp_path, number, text):
    with pytest.raises(SandsawError, match="cannot tell"):
        write_pieces([FLAT | {"right": number, "left": text}], tmp_path / "pieces.csv")


@pytest.mark.parametrize("extension", [".csv", ".tsv"])
@pytest.mark.parametrize(("key", "places"), [("row", ["1", "1"]), ("column", ["1", "2"])])
def test_a_pieces_own_key_does_not_displace_its_place(tmp_path, extension, key, places):
    first, second = classic_rows(2, 1)[0]
    rows = [[first | {key: "back"}, second | {f"own {key}": "taken"}]]
    (notice,) = write_rows(rows, path := tmp_path / f"rows{extension}")
    pieces = read_pieces(path)
    assert [piece[key] for piece in pieces] == places
    assert [piece[f"own own {key}"] for piece in pieces] == ["back", ""]
    assert pieces[1][f"own {key}"] == "taken"
    assert f'under "own own {key}"' in notice
    assert rows[0][0][key] == "back"


def test_saving_a_table_of_rows_again_adds_no_column(tmp_path):
    write_rows(classic_rows(2, 1), first := tmp_path / "first.csv")
    assert write_rows([read_pieces(first)], second := tmp_path / "second.csv") == ()
    assert second.read_bytes() == first.read_bytes()


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize("extension", [".json", ".jsonl"])
def test_infinity_is_written_as_a_json_number(tmp_path, extension):
    piece = FLAT | {"top": inf, "deep": [{"low": -inf}], "NaN": 'say "Infinity" \\'}
    path = tmp_path / f"pieces{extension}"
    assert write_pieces([piece], path) == ()
    assert strictly(path.read_text()) in (piece, [piece])
    assert write_rows([[piece]], path) == ()
    assert strictly(path.read_text()) in ([piece], [[piece]])
    assert read_pieces(path) == strictly(pieces_text([piece])) == [piece]
    assert strictly(rows_text([[piece]])) == [[piece]]


@pytest.mark.parametrize("extension", [".json", ".jsonl"])
def test_nan_becomes_text_with_a_notice_and_a_side_stays_absent(tmp_path, extension):
    piece = FLAT | {"top": nan, "weight": nan, "deep": [{"top": nan}]}
    written = dict.fromkeys(["right", "bottom", "left"], False)
    written |= {"weight": "NaN", "deep": [{"top": "NaN"}]}
    path, notes = tmp_path / f"pieces{extension}", Notes()
    assert strictly(rows_text([[piece]], notes)) == [[written]]
    assert write_pieces([piece], path) == write_rows([[piece]], path) == notes.notices
    assert read_pieces(path) == [written]
    assert "no NaN" in notes.notices[0]


def test_a_table_spells_numbers_that_are_not_finite(tmp_path):
    write_pieces([FLAT | {"a": inf, "b": [-inf], "c": nan}], path := tmp_path / "pieces.csv")
    assert read_pieces(path) == [FLAT | {"a": "1e999", "b": "[-1e999]", "c": "NaN"}]
