from dataclasses import replace

import pytest

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import solve
from core.puzzle.making.cutting import cut
from core.puzzle.model.edits import apply_fix, with_new, without
from core.puzzle.model.findings import Fault, Fix
from core.puzzle.model.halves import halves_joining, likely_halves
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import SolveStatus


@pytest.mark.parametrize(
    ("rule", "one", "other", "joins"),
    [
        ("head,tail", "owl/head", "owl/tail", True),
        ("head,tail", "owl/head", "owl/head", False),
        ("head,tail", "owl/head", "fox/tail", False),
        ("head, tail", "Owl Head", "Owl TAIL", True),
        ("head,tail", "head-owl", "tail-owl", True),
        ("head,tail", "head/wagtail", "tail/wagtail", True),
        ("head,tail", "sky", "sky", True),
        ("male,female", "fox-male", "fox-female", True),
        ("h,H", "ah", "aH", True),
        ("+,-", "a+", "a-", True),
        ("sign", 1, -1, True),
        ("sign", 1, 1, False),
        ("sign", 0, 0, True),
        ("sign", 1, "-1", False),
        ("sign", "1", "-1", True),
        ("sign", "+1", "−1", True),
        ("sign", "+1", "1", False),
        ("sign", "A+", "A-", True),
        ("case", "A", "a", True),
        ("case", "a", "a", False),
        ("case", "OWL", "owl", True),
        ("case", "7", "7", True),
        ("case", None, None, False),
    ],
)
def test_what_joins(rule, one, other, joins):
    joining = halves_joining(rule, [one, other])
    assert joining.joins(one, other) == joining.joins(other, one) == joins


@pytest.mark.parametrize("rule", ["head", "a,b,c", "a,a", ",b", ""])
def test_a_rule_that_is_none_is_refused(rule):
    with pytest.raises(SandsawError, match="two different names"):
        halves_joining(rule, [])


@pytest.mark.parametrize(
    ("ids", "rule"),
    [
        ([1, -1, 2, -2, 3], "sign"),
        ("A a B b", "case"),
        ("owl/head owl/tail fox/head fox/tail", "head,tail"),
        ("TopRed BottomRed TopBlue BottomBlue TopTan BottomTan", "bottom,top"),
        ("RH RT GH GT", "h,t"),
        ("red blue green", None),
        ([1, 2, 3, -1], None),
    ],
)
def test_ids_that_look_like_halves(ids, rule):
    found = likely_halves(3 * (ids.split() if isinstance(ids, str) else ids))
    assert (found and found[0]) == rule


def test_a_classic_set_never_looks_like_halves():
    assert likely_halves(2 * ["h_1", "v_1", "h_2", "v_2", "A", "a"]) is None


def test_halves_are_guessed_among_ten_thousand_ids_at_most():
    ids = [sign * number for number in range(1, 5002) for sign in (1, -1)]
    assert likely_halves(ids[:-2]) == ("sign", 1, -1) and likely_halves(ids) is None


def test_one_slip_of_case_or_sign_is_no_reason_to_suspect_halves():
    assert likely_halves(["sky", "Sky"]) is None
    assert likely_halves([1, -1]) is None
    assert likely_halves(["sky", "Sky", "Sky"]) == ("case", "sky", "Sky")


def signed(rotate):
    """A 5×4 in which each seam has a number of its own and its negative, and its board."""
    made, seen = cut(5, 4, seed=3, rotate=rotate), set()
    for piece in made.pieces:
        for name, side in piece.items():
            piece[name] = side and int(side) * (-1 if side in seen else 1)
            seen.add(side)
    return replace(gather(made.pieces), halves="sign"), made.layout


@pytest.mark.parametrize("rotate", [False, True])
def test_a_missing_piece_needs_the_other_halves(rotate):
    pieces, layout = signed(rotate)
    assert solve(pieces, rotate=rotate).outcome is SolveStatus.SOLVED
    fewer = without(pieces, layout.pieces[7])
    (finding,) = solve(fewer, rotate=rotate).diagnosis.findings
    assert sorted(finding.needs) == sorted(pieces.sides[layout.pieces[7]])
    assert solve(with_new(fewer, finding.needs), rotate=rotate).outcome is SolveStatus.SOLVED


@pytest.mark.parametrize("rotate", [False, True])
def test_the_wrong_half_is_one_typo_whose_fix_works(rotate):
    pieces, layout = signed(rotate)
    piece = layout.pieces[7]
    wrong = apply_fix(pieces, Fix("", ((piece, 1),), -pieces.sides[piece][1]))
    (finding,) = solve(wrong, rotate=rotate).diagnosis.findings
    assert finding.kind is Fault.TYPO and "does not join its twin" in finding.message
    for fix in finding.fixes:
        assert solve(apply_fix(wrong, fix), rotate=rotate).outcome is SolveStatus.SOLVED


def test_counts_that_do_not_add_up_name_both_halves():
    pieces = replace(gather(cut(5, 5, seed=1, labels=2, rotate=True).pieces), halves="sign")
    messages = str(solve(pieces, rotate=True).diagnosis)
    assert 'but "-1" on 0, so they cannot all join' in messages
