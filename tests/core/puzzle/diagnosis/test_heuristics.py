"""For each rule of thumb, a damaged set that is diagnosed rightly only with its help."""

import random
from itertools import chain, pairwise

import pytest

from core.puzzle.assembly.solving import solve
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.findings import Fault
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import gather
from tests.piece_sets import SIDES, classic_rows, shuffled

LEFT_OUT = object()


def line(*ids):
    seams = pairwise([False, *ids, False])
    return [[{"top": False, "right": b, "bottom": False, "left": a} for a, b in seams]]


def case(name, rows, typos=None, *, lost=(), strays=None):
    """`typos` go by (place, side). A stray is a copy of a place's piece with some sides changed."""
    return pytest.param(rows, typos or {}, lost, strays or {}, id=name)


CASES = [
    # A typo, or a missing piece?
    case("IDs that are alike are a typo", classic_rows(2, 1), {(0, "right"): "h0a0"}),
    case("short IDs are alike by chance", line("de", "ab", "abc", "fgh"), lost=[2]),
    case("all IDs may be alike", line("seam-k", "seam-c", "seam-x", "seam-f"), lost=[2]),
    case("one step is no numbering", line(15, 40, 27), lost=[2]),
    case("an odd ID on the rim is a border", classic_rows(8, 1, "counted"), {(0, "left"): 999}),
    case(
        "an absent side is no gap",
        classic_rows(3, 2),
        {(3, "right"): LEFT_OUT, (0, "right"): "none"},
    ),
    case("a near match is no gap", classic_rows(5, 2), {(4, "left"): "H0.3", (8, "right"): "h1.0"}),
    # Which of two sides is wrong?
    case("the one that breaks the numbering", classic_rows(6, 1, "counted"), {(3, "left"): "b2"}),
    case("the one with a space", classic_rows(2, 1, "counted"), {(1, "left"): "h0 "}),
    case("the one of a shape of its own", classic_rows(4, 1), {(1, "right"): "none"}),
    case("the one of the rarer shape", classic_rows(5, 4, "random"), {(17, "top"): "OXAGMIWN"}),
    # Where does a fragment go?
    case(
        "numbers match however spelt",
        classic_rows(2, 3, "numbers"),
        {(0, "bottom"): "0.0"},
        lost=[1],
    ),
    case("open ends match loosely", classic_rows(2, 4, "numbers"), {(2, "top"): "0 "}, lost=[3, 4]),
    case(
        "a near match outweighs a flaw",
        classic_rows(2, 1, "numbers"),
        {(0, "right"): "0 ", (0, "bottom"): "TYPO"},
    ),
    case(
        "bands follow near matches",
        line(*"pqrstu"),
        {(1, "left"): "p ", (3, "left"): "r ", (4, "left"): "s ", (6, "left"): "u "},
    ),
    case(
        "bands follow IDs that are alike",
        classic_rows(4, 1, "random"),
        {(2, "left"): "TYPO", (0, "right"): "41pjso2z"},
        lost=[3],
    ),
    case(
        "a flawless fit goes before a near copy",
        classic_rows(3, 2),
        lost=[0],
        strays={1: {"left": False}},
    ),
    case(
        "a later round fits what an earlier one could not",
        classic_rows(2, 2),
        {(3, "top"): "v0.0"},
        lost=[0],
        strays={3: {"bottom": "v0.1"}},
    ),
    case(
        "nothing goes past a border",
        classic_rows(2, 4),
        {(5, "bottom"): "v2.0", (6, "left"): "h2.0"},
    ),
    case(
        "most of a rim makes it a border",
        classic_rows(2, 2),
        {(0, "left"): "none"},
        strays={0: {"bottom": False}},
    ),
    case(
        "a group that one join misplaced gets another try",
        classic_rows(4, 5),
        {(15, "right"): "h2.1", (14, "right"): False, (9, "right"): False},
    ),
]


@pytest.mark.parametrize(("rows", "typos", "lost", "strays"), CASES)
def test_the_board_and_the_first_fixes_restore_the_puzzle(rows, typos, lost, strays):
    whole = [piece for row in rows for piece in row]
    kept = {place: dict(piece) for place, piece in enumerate(whole) if place not in lost}
    for (place, side), value in typos.items():
        kept[place][side] = value
        if value is LEFT_OUT:
            del kept[place][side]
    extra = [whole[place] | sides for place, sides in strays.items()]
    pieces = gather(extra + shuffled([kept.values()]))
    solution = solve(pieces)
    for finding in solution.diagnosis.findings:
        if finding.fixes and not finding.needs:
            pieces = apply_fix(pieces, finding.fixes[0])
    laid = [None if piece == HOLE else pieces.pieces[piece] for piece in solution.layout.pieces]
    assert solution.layout.width == len(rows[0])
    assert laid == [None if place in lost else piece for place, piece in enumerate(whole)]


def kinds(pieces, **options):
    return [finding.kind for finding in solve(gather(pieces), **options).diagnosis.findings]


def without(rows, *lost):
    return [piece for place, piece in enumerate(chain(*rows)) if place not in lost]


def turn(piece, turns):
    sides = [piece[side] for side in SIDES]
    return dict(zip(SIDES, sides[turns:] + sides[:turns], strict=True))


def test_a_second_puzzle_that_lacks_a_whole_rim_is_no_heap_of_strays():
    pieces = shuffled(classic_rows(5, 5) + classic_rows(3, 3, prefix="x")[:2])
    assert kinds(pieces) == [Fault.SEVERAL_PUZZLES, Fault.MISSING]


def test_a_set_that_joins_without_a_turn_is_left_upright():
    pieces = shuffled([without(classic_rows(6, 2), 2, 6, 7, 8)])
    assert kinds(pieces, rotate=True) == [Fault.MISSING]


def test_turned_fragments_are_set_so_that_long_rims_run_on():
    for seed in range(10):
        chance, pieces = random.Random(seed), without(classic_rows(7, 1, "counted"), 1, 5)
        pieces = [turn(piece, chance.randrange(4)) for piece in pieces]
        assert Fault.STRAY not in kinds(pieces, rotate=True), seed


def test_turning_is_not_advised_where_it_leaves_more_faults_than_it_mends():
    rows = classic_rows(2, 2, "numbers")
    rows[1][1] = turn(rows[1][1], 1)
    assert kinds(shuffled(rows)) == [Fault.TYPO] * 2


def test_a_join_that_most_of_the_seams_beside_it_contradict_is_not_made():
    rows = classic_rows(5, 4)
    rows[2][0]["right"], rows[2][1]["right"] = rows[2][1]["right"], rows[2][0]["right"]
    assert kinds(shuffled(rows)) == [Fault.TYPO] * 2


def test_whole_puzzles_that_use_every_piece_win_a_tie():
    assert kinds([dict.fromkeys(SIDES, False)] * 3) == [Fault.SEVERAL_PUZZLES]
