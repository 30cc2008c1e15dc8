import pytest

from core import diagnose_puzzle
from core.puzzle.making.cutting import cut
from core.puzzle.model.findings import Offer


@pytest.mark.parametrize("labels", [None, 6, 12])
def test_turned_pieces_with_no_border_are_offered_turning(labels):
    pieces = cut(4, 3, seed=1, labels=labels, rotate=True, border=False).pieces
    assert diagnose_puzzle(pieces, size=(4, 3)).offer == Offer(rotate=True)
    assert diagnose_puzzle(pieces).offer == Offer(size=(4, 3), rotate=True)


@pytest.mark.parametrize("size", [None, (4, 3)])
def test_the_size_is_offered_the_way_round_that_fits(size):
    pieces = cut(3, 4, seed=1, border=False).pieces
    assert diagnose_puzzle(pieces, size=size).offer == Offer(size=(3, 4))


def test_nothing_is_offered_that_would_not_help():
    pieces = [dict(piece) for piece in cut(3, 3, seed=1, rotate=True, border=False).pieces]
    pieces[0] = {side: f"stray {side}" for side in pieces[0]}
    for size in (None, (3, 3)):
        diagnosis = diagnose_puzzle(pieces, size=size)
        assert diagnosis.total and diagnosis.offer is None
