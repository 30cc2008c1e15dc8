import pytest

from core.base.errors import SandsawError
from core.puzzle.diagnosis import check_rows
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.model import edits
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import ABSENT
from core.puzzle.model.solution import SolveStatus
from tests import DATA


def read(name):
    return parse_pieces((DATA / "puzzles" / name).read_bytes()).pieces


def test_a_new_piece_is_written_as_the_others_are():
    pieces = gather([{"North": None, "East": 1, "South": None, "West": None, "name": "a"}])
    more = edits.with_new(pieces, (None, ABSENT, None, 1))
    assert more.pieces == (pieces.pieces[0], {"North": None, "South": None, "West": 1})


def test_a_copy_keeps_its_keys_but_not_its_pin():
    pieces = gather([{"top": 1, "name": "a", "pinned at": 1}])
    assert edits.with_copy(pieces, 0).pieces[1] == {"top": 1, "name": "a"}
    assert "pinned at" in pieces.pieces[0]


def test_the_others_keep_their_lines():
    pieces = edits.with_copy(edits.without(read("classic-5x5.json"), 1), 0)
    assert [pieces.line_of(piece) for piece in (0, 1, 23, 24)] == [2, 4, 26, None]


def test_in_rows_a_piece_leaves_a_hole_which_a_new_one_fills():
    pieces = read("already-in-rows.json")
    fewer = edits.without(pieces, 1)
    assert fewer.rows[0][:3] == (0, HOLE, 1)
    (finding,) = check_rows(fewer).diagnosis.findings
    mended = edits.with_new(fewer, finding.needs, finding.spots[0].place)
    assert check_rows(mended).outcome is SolveStatus.SOLVED
    assert edits.with_new(pieces, finding.needs, (1, 0)).rows is None


def test_the_last_piece_stays():
    with pytest.raises(SandsawError, match="at least one piece"):
        edits.without(read("one-piece.json"), 0)


@pytest.mark.parametrize(
    ("known", "typed", "side"),
    [
        ("a", " h11 ", "h11"),
        ("a", "7", "7"),
        (1, "7", 7),
        (1, '"7"', "7"),
        (1, "NaN", "NaN"),
        (1, "true", "true"),
        ("a", "[1]", "[1]"),
        ("a", "", None),
        ("a", "Border", None),
    ],
)
def test_typed_sides(known, typed, side):
    read = edits.typed_side(gather([{"top": known}]), typed)
    assert (read, type(read)) == (side, type(side))


@pytest.mark.parametrize("side", [None, "", "border", "false", ' "a\n', "1", 1, 0, 2.5, "蝴蝶"])
def test_a_side_reads_back_as_it_is_shown(side):
    assert edits.typed_side(gather([{"top": 1}]), edits.side_as_typed(side)) == side
