from collections import Counter

import pytest

from core.base.errors import SandsawError
from core.puzzle.cards import SQUARES
from core.puzzle.formats.document import parse_document, write_document
from core.puzzle.formats.pairs import looks_like_pairs, parse_pairs
from core.puzzle.making.worksheet import make_worksheet
from core.puzzle.printing.board import answer_of
from tests import DATA

PAIRS = parse_pairs((DATA / "sides" / "pairs.csv").read_bytes()).pairs
TWO = (("1,5 + 1", "2,5"), ("Straße", "street"))


def seams_of(document):
    answer = answer_of(document)
    width, height = answer.layout.size
    at = answer.sides_at
    across = [(at(x, y)[1], at(x + 1, y)[3]) for x in range(width - 1) for y in range(height)]
    down = [(at(x, y)[2], at(x, y + 1)[0]) for x in range(width) for y in range(height - 1)]
    return Counter(map(frozenset, across + down))


@pytest.mark.parametrize(
    "text",
    [
        "1,5 + 1;2,5\nStraße;street",
        '"1,5 + 1","2,5"\r\n\r\n Straße , street ,,\r\n',
        "Frage\tAntwort\n1,5  +\xa01\t2,5\nStraße\tstreet\n",
        "| Q | A |\n|---|---|\n| 1,5 + 1 | 2,5 |\n| Straße | street |",
        "Answer;Question\n2,5;1,5 + 1\nstreet;Straße",
        "sep=;\n1.;1,5 + 1;2,5\n2.;Straße;street",
        'No;Questions;Answers;Marks\n1;"1,5\n+ 1";2,5;3\n2;Straße;street;1',
        "1,5 + 1;2,5\nStraße;street".encode("utf-16"),
        "1,5 + 1;2,5\nStraße;street".encode("cp1252"),
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(text):
    assert parse_pairs(text).pairs == TWO


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "no pairs"),
        ("Question,Answer\n", "no pairs"),
        ("one\ntwo\n", "no pairs"),
        ("a,1\nParis, France,2\nc,3", "Line 2 has a column too many"),
        ("Question,Answer\na,1\nParis, France,2", "Line 3 has a column too many"),
        ("a\n" + "\t" * 70_000 + "b", "no pairs"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(text, told):
    with pytest.raises(SandsawError, match=told):
        parse_pairs(text)


def test_damaged_pieces_are_not_taken_for_pairs():
    assert looks_like_pairs("Hund,dog\nKatze,cat\n")
    assert not any(looks_like_pairs(path.read_bytes()) for path in (DATA / "puzzles").iterdir())


@pytest.mark.parametrize(
    ("count", "size"), [(1, (2, 1)), (4, (2, 2)), (11, (4, 2)), (12, (3, 3)), (24, (4, 4))]
)
def test_the_size_follows_from_the_number_of_pairs(count, size):
    assert SQUARES.size_for(count) == size


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize("decoys", [False, True])
def test_each_pair_is_on_one_seam_of_straight_cards(rotate, decoys):
    document, notices = make_worksheet(PAIRS, seed=1, rotate=rotate, decoys=decoys)
    assert seams_of(document) == Counter(map(frozenset, PAIRS))
    assert (document.size, document.cell.tabs, document.pieces.bordered) == ((3, 3), 0, not decoys)
    assert len(notices) == decoys
    assert document.pieces.joining.joins("24", "4!") and document.pieces.joining.joins(
        "3 × 8", "24"
    )
    assert not document.pieces.joining.joins("24", "24")


def test_pairs_left_over_and_lacking_are_reported():
    _, (notice,) = make_worksheet([*PAIRS, ("extra", "1")], seed=1)
    assert (
        notice == '3×3 takes 12 pairs, which leaves over "extra". With 4 more, all would fill 4×3.'
    )
    _, (notice,) = make_worksheet([*PAIRS, ("no answer", "")], seed=1)
    assert '"no answer"' in notice
    with pytest.raises(SandsawError, match="needs 17 pairs, so the list lacks 5"):
        make_worksheet(PAIRS, seed=1, size=(4, 3))


def test_only_a_text_that_is_dealt_can_be_too_long():
    long = ("a", "b" * 301)
    assert make_worksheet([*PAIRS, long], seed=1, decoys=True).document.size == (3, 3)
    with pytest.raises(SandsawError, match="300"):
        make_worksheet([long, *PAIRS], seed=1)


def test_rows_with_one_text_are_the_decoys():
    decoys = [(f"decoy {n}", "") for n in range(12)]
    document, notices = make_worksheet([*PAIRS, *decoys], seed=1, decoys=True)
    assert {text for text, _ in decoys} < set(document.pieces.first_ids) and not notices


def test_a_second_solution_is_avoided_if_it_can_be_and_else_reported():
    alike = [(f"{n} - {n}", "0") for n in range(40)]
    assert "allow a second solution" in make_worksheet(alike, seed=1).notices[0]
    assert not any(make_worksheet(alike[:12], seed=seed).notices for seed in range(5))


def test_a_worksheet_is_saved_whole(tmp_path):
    document, _ = make_worksheet([*PAIRS, ("spare", "1")], seed=1, title="<Week 3>", decoys=True)
    write_document(document, tmp_path / "sheet.jigsaw")
    again = parse_document((tmp_path / "sheet.jigsaw").read_bytes())
    assert (again.title, again.pieces.pairs) == ("<Week 3>", document.pieces.pairs)
    assert again.known_solution == document.known_solution


def test_a_worksheet_and_a_set_of_halves_of_version_2_open_for_ever():
    sheet = parse_document((DATA / "saved" / "worksheet-2.jigsaw").read_bytes())
    assert (sheet.title, sheet.pieces.pairs) == ("Numbers", PAIRS)
    assert seams_of(sheet) == Counter(map(frozenset, PAIRS))
    halves = parse_document((DATA / "saved" / "halves-2.jigsaw").read_bytes())
    assert halves.pieces.joining.joins("owl/head", "owl/tail")
