"""Which of the walk, the search and the diagnosis a set gets."""

import json
from collections import OrderedDict
from itertools import pairwise
from types import MappingProxyType

import pytest

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import assemble_puzzle, solve
from core.puzzle.diagnosis import check_rows
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.making.cutting import cut
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.findings import Fault
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import SolveStatus, Uniqueness
from core.puzzle.search import solver
from core.puzzle.search.deadline import OutOfTimeError
from core.puzzle.search.moves import Moves
from core.puzzle.search.solutions import uniqueness_of
from tests.piece_sets import SIDES, classic_rows, shuffled


def made(*size, **options):
    return [dict(piece) for piece in cut(*size, seed=3, **options).pieces]


def laid_out(rows):
    return parse_pieces(json.dumps(rows)).pieces


def only_finding(pieces, **options):
    (finding,) = solve(gather(pieces), **options).diagnosis.findings
    return finding


def is_right(rows):
    return check_rows(laid_out(rows)).outcome is SolveStatus.SOLVED


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(solver, "fill_board", lambda *_, **__: pytest.fail("searched"))


def test_repeated_ids_are_searched_and_the_same_objects_come_back():
    pieces = made(4, 4, labels=4)
    rows = assemble_puzzle(pieces)
    assert is_right(rows)
    assert sorted(map(id, shuffled(rows))) == sorted(map(id, pieces))


def test_turned_pieces_come_back_as_they_lie_under_their_own_keys():
    compass = ("North", "East", "South", "West")
    pieces = [
        {"name": n} | {key: piece[side] for key, side in zip(compass, SIDES, strict=True)}
        for n, piece in enumerate(made(4, 3, rotate=True))
    ]
    rows = assemble_puzzle(pieces, rotate=True)
    assert is_right(rows)
    for piece in shuffled(rows):
        assert list(piece) == ["name", *compass, "turns"]
        assert piece[compass[piece["turns"]]] == pieces[piece["name"]]["North"]


def test_a_size_can_turn_the_whole_board():
    rows = assemble_puzzle(shuffled(classic_rows(3, 2)), rotate=True, size=(2, 3))
    assert (len(rows[0]), len(rows)) == (2, 3)


def test_a_set_with_no_border_needs_its_size():
    pieces = made(3, 2, labels=6, border=False)
    assert only_finding(pieces).kind is Fault.NO_BORDER
    assert only_finding(pieces, size=(3, 3)).kind is Fault.WRONG_SIZE
    assert is_right(assemble_puzzle(pieces, size=(3, 2)))


def test_a_size_that_the_borders_contradict():
    finding = only_finding(shuffled(classic_rows(3, 2)), size=(2, 3))
    assert finding.message == "The pieces make a puzzle of 3×2, not 2×3."


@pytest.mark.parametrize(
    "options", [{"size": (0, 2)}, {"size": "3x2"}, {"size": 6}, {"time_limit": float("nan")}]
)
def test_bad_options(options):
    with pytest.raises(SandsawError, match="must be"):
        assemble_puzzle(made(3, 2), **options)


def test_running_out_of_time_keeps_the_best_board(monkeypatch):
    def one_move_only(*_, **__):
        yield Moves.of({4: 0})
        raise OutOfTimeError

    monkeypatch.setattr(solver, "explore", one_move_only)
    solution = solve(gather(made(3, 3, labels=2)), time_limit=2)
    assert solution.outcome is SolveStatus.STOPPED
    assert solution.layout.pieces == (*[HOLE] * 4, 0, *[HOLE] * 4)
    assert solution.layout.leftovers == (1, 2, 3, 4, 5, 6, 7, 8)
    assert "out of time after 2 s" in str(solution.diagnosis)


@pytest.mark.parametrize("mapping", [dict, OrderedDict, MappingProxyType])
def test_a_pin_holds_in_any_mapping(mapping):
    pieces = [dict.fromkeys(SIDES, "a") for _ in range(4)]
    pieces[0]["pinned at"] = 3
    pieces = list(map(mapping, pieces))
    assert assemble_puzzle(pieces, size=(2, 2))[1][0] is pieces[0]


def test_proved_impossible():
    pieces = [dict(zip(SIDES, (n, n, n, n), strict=True)) for n in (1, 1, 2, 2)]
    solution = solve(gather(pieces), size=(2, 2))
    assert solution.outcome is SolveStatus.IMPOSSIBLE
    assert solution.diagnosis.findings[0].kind is Fault.NO_SOLUTION


def test_uniqueness():
    classic = gather(made(3, 3))
    assert uniqueness_of(classic, solve(classic)) is Uniqueness.ONLY
    seams = [False, "a", "b", "a", "c", "a", False]
    row = gather({"top": False, "bottom": False, "left": a, "right": b} for a, b in pairwise(seams))
    assert uniqueness_of(row, solve(row)) is Uniqueness.SEVERAL


@pytest.mark.usefixtures("no_search")
class TestCountsSpareTheSearch:
    def inner(self, pieces):
        return next(p for p in pieces if False not in p.values() and len(set(p.values())) == 4)

    def test_missing_piece(self):
        pieces = made(8, 6, labels=5)
        pieces.remove(lost := self.inner(pieces))
        finding = only_finding(pieces)
        assert (finding.kind, finding.needs) == (Fault.MISSING, tuple(lost[s] for s in SIDES))

    def test_piece_too_many(self):
        pieces = made(8, 6, labels=5)
        piece = self.inner(pieces)
        finding = only_finding([*pieces, piece | {"top": piece["bottom"], "bottom": piece["top"]}])
        assert finding.kind is Fault.STRAY
        assert 48 in [spot.piece for spot in finding.spots]

    def test_typo(self):
        pieces = made(8, 6, labels=5)
        piece = self.inner(pieces)
        right, piece["left"] = piece["left"], "oops"
        (fix,) = only_finding(pieces).fixes
        assert (fix.targets, fix.value) == (((pieces.index(piece), 3),), right)

    def test_counts_that_do_not_add_up(self):
        solution = solve(gather(made(8, 6, labels=5)[5:]))
        assert solution.outcome is SolveStatus.IMPOSSIBLE
        assert str(solution.diagnosis).startswith("No rectangle of 43 pieces has")
        assert "so they cannot all join" in str(solution.diagnosis)

    @pytest.mark.parametrize("labels", [None, 5])
    def test_turned_set_without_rotate(self, labels):
        assert only_finding(made(6, 5, labels=labels, rotate=True)).kind is Fault.TURNED

    def test_turned_classic_set_gets_its_diagnosis(self):
        pieces = made(6, 5, rotate=True)
        assert only_finding(pieces[1:], rotate=True).needs is not None
        assert only_finding([*pieces, pieces[0]], rotate=True).kind is Fault.DUPLICATE

    def test_typo_in_a_turned_set_names_the_side_as_the_file_has_it(self):
        for index in range(8):
            pieces = made(6, 5, rotate=True)
            right, pieces[index]["top"] = pieces[index]["top"], "not an ID"
            finding = only_finding(pieces, rotate=True)
            assert (finding.spots[0].piece, finding.spots[0].side) == (index, "top")
            assert apply_fix(gather(pieces), finding.fixes[0]).pieces[index]["top"] == right

    def test_right_rows_are_kept_although_ids_repeat(self):
        rows = [[{s: v and "x" for s, v in p.items()} for p in row] for row in classic_rows(4, 4)]
        assert solve(laid_out(rows)).layout.pieces == tuple(range(16))

    def test_columns_given_as_rows_are_named(self):
        columns = list(zip(*classic_rows(3, 2), strict=True))
        assert "really columns" in solve(laid_out(columns)).notices[0]

    def test_wrong_rows_are_laid_afresh_with_a_notice(self):
        rows = classic_rows(3, 2)
        solution = solve(laid_out(rows[::-1]))
        assert solution.layout.pieces == (3, 4, 5, 0, 1, 2)
        assert "rows have 9 faults" in solution.notices[0]
