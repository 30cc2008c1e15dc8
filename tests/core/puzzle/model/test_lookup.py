import pytest

from core.puzzle.model.lookup import find_pieces
from core.puzzle.model.pieces import gather


def piece(right, **more):
    return {"top": False, "right": right, "bottom": None, "left": False, **more}


PIECES = gather([piece(1), piece("1"), piece("H10", id="ant"), piece(""), piece("#1")])


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (" 1 ", [0, 1]),
        ('"1"', [1]),
        ('""', [3]),
        ("ant", [2]),
        ("h1", [2]),
        ("#3", [2]),
        ("#1", [4]),
        ("#6", []),
        ("#0", []),
        ("None", []),
        ("False", []),
        ("", []),
    ],
)
def test_finding(query, found):
    assert find_pieces(PIECES, query) == found
