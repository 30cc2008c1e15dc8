"""Everything that matches sides gives the same answer, with or without `joins`."""

from itertools import product

import pytest

from core.puzzle.assembly.walk import walk
from core.puzzle.diagnosis import check_rows
from core.puzzle.model.checker import faults
from core.puzzle.model.counting import Census
from core.puzzle.model.joining import EQUAL
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import Cell
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import ABSENT, BOTTOM, OPPOSITE, RIGHT, SIDE_NAMES, label
from core.puzzle.model.solution import SolveStatus
from core.puzzle.play.game import new_game
from core.puzzle.play.moves import with_layout
from core.puzzle.search.solver import fill_board

SIDES = [None, ABSENT, "a", "A", "", "0", 0, 1, 1.0, "1", (1, 2)]


@pytest.mark.parametrize("side", [RIGHT, BOTTOM])
def test_only_equal_ids_join_wherever_that_is_asked(side):
    size = (2, 1) if side == RIGHT else (1, 2)
    layout = Layout(*size, (0, 1), (0, 0))
    for one, other in product(SIDES, repeat=2):
        flat = dict.fromkeys(SIDE_NAMES)
        pair = [flat | {SIDE_NAMES[side]: one}, flat | {SIDE_NAMES[OPPOSITE[side]]: other}]
        pieces = gather(pair, rows=layout.rows)
        answers = {
            "joins": EQUAL.joins(one, other),
            "checker": not any(faults(pieces.sides, layout)),
            "game": with_layout(new_game(pieces, size, Cell()), layout).joined == 1,
            "walk": walk(pieces.columns) is not None,
            "rows": check_rows(pieces).outcome is SolveStatus.SOLVED,
            "search": fill_board(Census(pieces.sides), [Layout.empty(2, *size)]).outcome
            is SolveStatus.SOLVED,
        }
        expected = one == other and one is not None and one is not ABSENT
        assert answers == dict.fromkeys(answers, expected), (one, other)


def test_with_no_border_absent_sides_may_lie_on_the_rim_but_never_meet():
    sides = [(1, ABSENT, 2, 3), (4, 5, 6, ABSENT)]
    assert fill_board(Census(sides), [Layout.empty(2, 2, 1)]).outcome is SolveStatus.IMPOSSIBLE
    sides = [(1, ABSENT, 2, 3), (4, 3, 6, ABSENT)]
    assert fill_board(Census(sides), [Layout.empty(2, 2, 1)]).layout.pieces == (1, 0)


@pytest.mark.parametrize(
    ("side", "options", "text"),
    [
        (None, {}, ""),
        (ABSENT, {"quote_text": True}, "?"),
        ("", {}, '""'),
        ("a ", {}, '"a "'),
        ("1", {}, "1"),
        ("1", {"quote_text": True}, '"1"'),
        (1, {"quote_text": True}, "1"),
    ],
)
def test_labels(side, options, text):
    assert label(side, **options) == text
