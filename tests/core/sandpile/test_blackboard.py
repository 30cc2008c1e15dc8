import numpy as np
import pytest

from core import Board, Cascade, Graph, Sandpile, SandsawError
from core.base.progress import no_progress
from core.sandpile.piles.cascade import by_hand, in_random_order
from core.sandpile.workspace.steps import steps_of
from core.sandpile.workspace.strokes import Stroke, with_height, with_sink_cells


def drawn(rows, shape, path, size=1, board=None):
    sand = Sandpile(rows.replace("/", "\n"), board=board)
    sand = with_height(sand, Stroke(shape, [*map(sand.board.number, path)], size).cells(sand), 3)
    return str(Sandpile(sand)).replace("\n", "/")


@pytest.mark.parametrize(
    "board", [Board(4, 3), Board(2, 2, wrap=True), Graph.named("wheel:5")], ids=repr
)
def test_any_order_by_hand_ends_alike(board):
    cascade = Cascade(np.full(board.shape, 9), board=board)
    hand, end = in_random_order(cascade), cascade.outcome()
    assert np.array_equal([hand.heights, hand.odometer], [end.pile.heights, end.odometer])
    assert (hand.step, hand.lost, hand.area) == (end.topplings, end.lost, end.area)


def test_going_back_keeps_the_order_until_another_cell_is_chosen():
    hand = by_hand(Cascade("404"))
    hand.stepper.choose(hand.step, 2)
    assert hand.advance() == 1 and hand.heights.tolist() == [[4, 1, 0]]
    assert (hand.seek(9), hand.seek(1), hand.heights.tolist()) == (2, 1, [[4, 1, 0]])
    hand.seek(0)
    hand.stepper.choose(hand.step, 0)
    assert hand.advance() == 1 and hand.heights.tolist() == [[0, 1, 4]]


def test_steps_as_text_and_sums():
    steps = steps_of(Cascade("432\n351\n323"), no_progress)
    assert [line[:11] for line in steps.text().splitlines()] == [
        "432     052",
        "351  →  512",
        "323     333",
    ]
    assert len(steps.heights) == 8
    assert [steps.sum_at(1, cell) for cell in (0, 1, 8)] == [
        "4 − 4 = 0",
        "3 + 2 = 5",
        "3, unchanged",
    ]
    assert steps_of(Cascade("454"), no_progress).sum_at(1, 1) == "5 − 4 + 2 = 3"
    graph = Cascade({1: 2}, board=Graph.named("cycle:3"))
    assert steps_of(graph, no_progress).text() == "vertex\t0\t1\n1\t2\t0\n2\t0\t1"


@pytest.mark.parametrize(("rows", "words"), [([[999]], "Up to 60 steps"), ([[4] * 26], "25×25")])
def test_a_long_list_is_refused(rows, words):
    with pytest.raises(SandsawError, match=words):
        steps_of(Cascade(rows), no_progress)


@pytest.mark.parametrize(
    ("shape", "path", "size", "rows"),
    [
        ("brush", [(0, 0), (1, 0), (1, 1)], 1, "33000/03000/00000/00000/00000"),
        ("brush", [(1, 1)], 2, "00000/03300/03300/00000/00000"),
        ("brush", [(2, 2)], 3, "00000/03330/03330/03330/00000"),
        ("brush", [(2, 2)], 5, "03330/33333/33333/33333/03330"),
        ("brush", [(0, 4)], 16_384, "33333/33333/33333/33333/33333"),
        ("line", [(4, 4), (0, 4), (1, 1)], 1, "00000/03000/00300/00030/00003"),
        ("rectangle", [(3, 2), (0, 0), (1, 1)], 9, "00000/03330/03330/00000/00000"),
    ],
)
def test_shapes(shape, path, size, rows):
    assert drawn("/".join(["00000"] * 5), shape, path, size) == rows


def test_a_fill_stops_at_other_heights_and_at_sinks():
    assert drawn("001/010/x00", "fill", [(0, 0)]) == "331/310/x00"
    assert drawn("xx0x", "fill", [(0, 0)]) == "330x"
    assert drawn("101/010/011", "fill", [(1, 0)], board=Board(3, 3, neighbours=6)) == "131/310/311"
    line = Sandpile([0, 0, 1, 0], board=Graph.named("line:4"))
    assert Stroke("fill", [0]).cells(line).tolist() == [0, 1]
    assert Stroke("line", [1, 3]).cells(line).tolist() == [1, 2, 3]


def test_tall_sand_waits_and_the_pile_is_left_alone():
    pile = Sandpile("33")
    sketch = with_height(pile, np.array([0]), 1000)
    assert sketch.waits and sketch.heights.tolist() == [[1000, 3]] and str(pile) == "33"
    assert not with_sink_cells(sketch, np.array([0]), sink=True).waits


def test_the_centre_is_the_nearest_cell_that_holds_sand():
    assert Sandpile("0xxxx\nxxx0x\nxxxxx").board.middle() == 1 * 5 + 3
