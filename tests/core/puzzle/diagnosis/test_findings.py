import json
import random

import pytest

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import solve
from core.puzzle.diagnosis import check_rows
from core.puzzle.formats.reading import parse_pieces
from core.puzzle.making.cutting import cut
from core.puzzle.model.edits import apply_fix
from core.puzzle.model.findings import MAX_FINDINGS, Fault, Remedy
from core.puzzle.model.layout import HOLE
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import SolveStatus
from tests.piece_sets import SIDES, classic_rows, shuffled


def solved(rows):
    return solve(gather(shuffled(rows)))


def kinds(solution):
    return sorted(finding.kind for finding in solution.diagnosis.findings)


def test_every_problem_is_listed_at_once():
    rows = classic_rows(9, 9)
    rows[1][6]["left"] = "h1.S"
    del rows[7][2]["top"], rows[4][4], rows[0][0]
    extra = [dict(rows[6][6]), dict.fromkeys(SIDES, "a") | {"left": "b", "top": "c"}]
    solution = solved([*rows, extra, *classic_rows(2, 2, prefix="x")])
    assert kinds(solution) == sorted(
        [
            *(Fault.TYPO, Fault.ABSENT_SIDE, Fault.MISSING, Fault.MISSING_CORNER),
            *(Fault.DUPLICATE, Fault.STRAY, Fault.SEVERAL_PUZZLES),
        ]
    )
    assert (solution.layout.pieces.count(HOLE), len(solution.layout.leftovers)) == (2, 6)


def test_many_faults_are_capped_and_counted_but_all_marked():
    rows = classic_rows(30, 30)
    for row in rows[1::3]:
        for piece in row[1::3]:
            piece["right"] += "?"
    solution = solved(rows)
    assert (len(solution.diagnosis.findings), solution.diagnosis.total) == (MAX_FINDINGS, 100)
    assert str(solution.diagnosis).endswith("and 50 more: 100 problems in all.")
    assert len(solution.marks) == 200


def test_swapped_ids_do_not_drag_pieces_away():
    rows = classic_rows(8, 8)
    rows[2][2]["right"], rows[5][4]["right"] = rows[5][4]["right"], rows[2][2]["right"]
    solution = solved(rows)
    assert (kinds(solution), solution.layout.leftovers) == ([Fault.TYPO] * 2, ())


def test_a_diagonal_of_missing_pieces_does_not_split_the_board():
    rows = classic_rows(6, 6)
    solution = solved([row[:y] + row[y + 1 :] for y, row in enumerate(rows)])
    assert (solution.layout.width, solution.layout.height, solution.layout.leftovers) == (6, 6, ())


def test_a_missing_row_and_column():
    rows = [row[:3] + row[4:] for row in classic_rows(7, 7)]
    solution = solved(rows[:2] + rows[3:])
    assert (solution.layout.width, solution.layout.height, solution.layout.leftovers) == (7, 7, ())
    assert str(solution.diagnosis).startswith("13 pieces that lie together are missing")


def test_several_gaps_in_one_row_keep_their_order_and_width():
    (row,) = classic_rows(20, 1, "counted")
    solution = solved([row[:3] + row[5:9] + row[10:14] + row[15:]])
    assert [x for x, piece in enumerate(solution.layout.pieces) if piece == HOLE] == [3, 4, 9, 14]


def test_in_one_row_of_random_ids_the_odd_one_is_the_typo():
    rows = classic_rows(6, 1, "random")
    rows[0][2]["right"] = "TYPO"
    (finding,) = solved(rows).diagnosis.findings
    assert (finding.kind, finding.fixes[0].value) == (Fault.TYPO, rows[0][3]["left"])


def test_a_piece_whose_neighbours_are_all_missing_is_no_stray():
    rows = classic_rows(7, 7)
    del rows[2][3], rows[3][4], rows[3][2], rows[4][3]
    solution = solved(rows)
    assert kinds(solution) == [Fault.MISSING]
    assert "may belong among them" in str(solution.diagnosis)


def test_a_fault_in_the_smaller_of_two_puzzles():
    small = classic_rows(3, 3, prefix="x")
    del small[1][1]
    findings = solved(classic_rows(5, 5) + small).diagnosis.findings
    assert findings[0].message.startswith("These are two puzzles, 5×5 and 3×3")
    assert findings[1].message.startswith("In the 3×3 puzzle: One piece is missing, in row 2")


@pytest.mark.parametrize(
    ("value", "words"), [(1, "number and the other"), ("H", "in case"), ("h ", "in spaces")]
)
def test_a_typo_says_what_differs(value, words):
    rows = classic_rows(2, 2)
    rows[0][0]["right"], rows[0][1]["left"] = value, "1" if value == 1 else "h"
    assert words in str(solved(rows).diagnosis)


def test_both_fixes_of_a_typo_work_and_leave_the_original_alone():
    rows = classic_rows(3, 3)
    rows[1][1]["right"] = "oops"
    pieces = parse_pieces(json.dumps(shuffled(rows), indent=1).replace("right", "East")).pieces
    (finding,) = solve(pieces).diagnosis.findings
    assert [fix.value for fix in finding.fixes] == ["h1.1", "oops"]
    for fix in finding.fixes:
        mended = apply_fix(pieces, fix)
        assert solve(gather(mended.pieces)).outcome is SolveStatus.SOLVED
        assert all(list(piece) == ["top", "East", "bottom", "left"] for piece in mended.pieces)
        assert mended.line_of(8) == pieces.line_of(8) == 50
    assert solve(gather(pieces.pieces)).outcome is SolveStatus.FAULTY


@pytest.mark.parametrize("border", ["", "FALSCH", 0, "left out"])
def test_borders_written_another_way_are_one_finding_with_one_fix(border):
    written = [{s: v or border for s, v in p.items()} for p in shuffled(classic_rows(4, 3))]
    pieces = gather({s: v for s, v in p.items() if v != "left out"} for p in written)
    (finding,) = solve(pieces).diagnosis.findings
    assert finding.kind is Fault.NO_BORDER
    assert solve(apply_fix(pieces, finding.fixes[0])).outcome is SolveStatus.SOLVED


def test_a_key_misspelled_throughout_is_one_finding():
    text = json.dumps(shuffled(classic_rows(4, 3))).replace("bottom", "botom")
    (finding,) = solve(parse_pieces(text).pieces).diagnosis.findings
    assert 'has no "bottom" (but it has "botom")' in finding.message


def test_a_staircase_does_not_blow_up_the_board():
    steps = [
        piece
        for n in range(500)
        for piece in (
            {"top": f"v{n}", "left": f"a{n}", "right": f"h{n}", "bottom": f"b{n}"},
            {"top": f"c{n}", "left": f"h{n}", "right": f"d{n}", "bottom": f"v{n + 1}"},
        )
    ]
    steps[0]["top"] = False
    solution = solve(gather(steps))
    assert (solution.layout.pieces, len(solution.layout.leftovers)) == ((), 1000)


def test_heavy_damage_loses_no_piece_and_marks_no_seam():
    for seed in range(20):
        kept = shuffled(classic_rows(12, 12), seed)[random.Random(seed).randint(5, 100) :]
        solution = solve(gather(kept))
        laid = [piece for piece in solution.layout.pieces if piece != HOLE]
        assert sorted([*laid, *solution.layout.leftovers]) == list(range(len(kept)))
        assert Fault.TYPO not in kinds(solution), seed


def test_rows_are_checked_as_they_stand():
    rows = classic_rows(5, 3)
    rows[1][1], rows[1][3] = rows[1][3], rows[1][1]
    checked = check_rows(parse_pieces(json.dumps(rows)).pieces)
    assert checked.layout.pieces == tuple(range(15))
    assert kinds(checked) == [Fault.WRONG_SEAM] * 8
    assert {(piece, side) for piece in (6, 8) for side in range(4)} < checked.marks


def test_short_rows_and_nulls_are_holes():
    rows = classic_rows(4, 3)
    rows[1][1] = None
    checked = check_rows(parse_pieces(json.dumps([*rows[:2], rows[2][:3]])).pieces)
    assert kinds(checked) == [Fault.MISSING_CORNER, Fault.MISSING]


def test_a_flat_list_has_no_rows_to_check():
    with pytest.raises(SandsawError, match="not rows"):
        check_rows(gather(shuffled(classic_rows(2, 2))))


def test_a_remedy_is_data_and_only_the_message_names_its_flag():
    (turned,) = solve(gather(cut(3, 3, seed=1, rotate=True).pieces)).diagnosis.findings
    assert turned.remedy is Remedy.ALLOW_TURNING
    assert turned.message.endswith("turned. Allow turning (--rotate) to assemble them.")
    assert turned.text == turned.message.replace(" (--rotate)", "")
    (sizeless,) = solve(gather(cut(3, 3, seed=1, border=False).pieces)).diagnosis.findings
    assert sizeless.remedy is Remedy.GIVE_SIZE
    assert "--size 3x3" in sizeless.message and "--" not in sizeless.text


def test_an_id_that_looks_like_a_flag_is_shown_whole():
    rows = classic_rows(3, 3)
    rows[1][1]["right"] = "x (--size)"
    (typo,) = solved(rows).diagnosis.findings
    assert typo.remedy is None
    assert '"x (--size)"' in typo.text
