import pytest

from core import assemble_puzzle, diagnose_puzzle, read_pieces
from core.puzzle.making.cutting import cut
from core.puzzle.model.findings import Fault
from tests import DATA

ROWS = assemble_puzzle(cut(6, 6, seed=1).pieces)


def diagnosis(*places):
    return diagnose_puzzle([ROWS[y][x] for x, y in places])


def test_two_pieces_hear_first_that_they_join():
    assert str(diagnose_puzzle(read_pieces(DATA / "foreign-puzzles/two-pieces.js"))) == (
        "Piece 2 joins on top of piece 1. This is only part of a puzzle, from its right edge."
    )


@pytest.mark.parametrize(
    ("places", "start", "end"),
    [
        ([(0, 0), (1, 0), (0, 1), (1, 1)], "Piece 1, piece 2, piece 3 and", "top-left corner."),
        ([(2, 5), (3, 5)], "Piece 2 joins to the right of piece 1.", "bottom edge."),
        ([(0, 2), (1, 2), (4, 4)], "Piece 2 joins to the right of piece 1. Piece 3 joins no", "."),
        ([(0, 2), (3, 3)], "No two pieces join.", "part of a puzzle."),
        ([(0, 2)], "This is only part", "left edge."),
    ],
)
def test_a_part_is_one_finding(places, start, end):
    (finding,) = diagnosis(*places).findings
    assert (finding.kind, finding.is_part) == (Fault.MISSING, True)
    assert finding.message.startswith(start)
    assert finding.message.endswith(end)


def test_a_part_from_the_middle_may_also_be_a_puzzle_with_no_border():
    (finding,) = diagnosis((2, 2), (2, 3)).findings
    assert finding.message.startswith("Piece 2 joins below piece 1.")
    assert "--size" in finding.message


def test_a_turned_part_from_the_middle_joins_too():
    upper, lower = ROWS[2][2], ROWS[3][2]
    names = ["top", "right", "bottom", "left"]
    turned = {name: lower[names[at - 1]] for at, name in enumerate(names)}
    assert "piece 2 joins below piece 1" in str(diagnose_puzzle([upper, turned], rotate=True))


def test_a_typo_in_a_part_is_still_found():
    pieces = [dict(ROWS[y][x]) for y in range(3) for x in range(3)]
    pieces[4]["left"] = "oops"
    part, typo = diagnose_puzzle(pieces).findings
    assert (part.is_part, typo.kind) == (True, Fault.TYPO)
