from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.base.errors import SandsawError
from core.drawing import PAPERS
from core.puzzle.formats.document import Document
from core.puzzle.model.layout import Layout
from core.puzzle.model.outlines import piece_outline
from core.puzzle.model.pieces import gather
from core.puzzle.model.solution import Solution, SolveStatus
from core.puzzle.printing.board import SolvedSet, answer_of
from core.puzzle.printing.paper import MARGIN_MM, largest_piece, suggested_piece
from tests.made_puzzles import booklet_of, cuts_on, made, texts_on

A4 = PAPERS["A4"]


def box(curve):
    """Left, top, right and bottom of the points that a curve passes through."""
    points = np.array(curve[::3])
    return points.real.min(), points.imag.min(), points.real.max(), points.imag.max()


def on_page(curve, page):
    left, top, right, bottom = box(curve)
    return min(left, top, page.real - right, page.imag - bottom) >= MARGIN_MM - 1e-6


def numbers(page):
    return [label for label in texts_on(page) if label.text.isdigit()]


@given(
    st.integers(1, 9),
    st.integers(1, 9),
    st.sampled_from([(40, 30), (400, 9), (9, 400)]),
    st.booleans(),
    st.sampled_from(list(PAPERS.values())),
    st.booleans(),
)
def test_every_piece_is_printed_once_apart_and_on_the_paper(
    width, height, pixels, rotate, paper, largest
):
    document, answer = made(width, height, pixels=pixels, rotate=rotate)
    size = suggested_piece(paper, document.cell, width * height)
    size = largest_piece(paper, document.cell) if largest else size
    booklet = booklet_of(document, answer, paper, size, picture=True, ids=False)
    printed = 0
    for number in range(booklet.pages):
        page = booklet.page(number)
        cuts = cuts_on(page)
        assert all(on_page(curve, page.size) for curve in cuts)
        if number < booklet.sheets:
            printed += len(cuts)
            for a, b in combinations(map(box, cuts), 2):
                assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    assert printed == width * height


def test_the_key_names_the_printed_piece_that_fits_each_place():
    document, answer = made(4, 3)
    booklet = booklet_of(document, answer, A4, 30, picture=False, ids=False)
    sheet = booklet.page(0)
    printed = dict(zip((label.text for label in numbers(sheet)), cuts_on(sheet), strict=True))
    named = numbers(booklet.page(1))
    assert len(named) == 12
    for place, label in enumerate(named):
        outline = np.array(printed[label.text])
        wanted = piece_outline(answer.sides_at(place % 4, place // 4), document.cell.scaled(30))
        assert outline - outline[0] == pytest.approx(np.array(wanted))


def test_a_large_key_takes_more_pages_so_that_it_can_be_read():
    document, answer = made(45, 31)
    booklet = booklet_of(document, answer, A4, 45, picture=False, ids=True)
    named = [
        n for page in range(booklet.sheets, booklet.pages) for n in numbers(booklet.page(page))
    ]
    assert sorted(int(label.text) for label in named) == list(range(1, 45 * 31 + 1))
    assert min(label.size for label in named) >= 8 * 25.4 / 72


def test_a_file_in_solved_order_is_still_shuffled_and_turned():
    _, answer = made(5, 4)
    names = ("top", "right", "bottom", "left")
    upright = [answer.sides_at(x, y) for y in range(4) for x in range(5)]
    pieces = gather(dict(zip(names, sides, strict=True)) for sides in upright)
    in_order = SolvedSet(pieces.sides, Layout(5, 4, tuple(range(20)), (0,) * 20))
    document = Document(pieces, rotate=True)
    booklet = booklet_of(document, in_order, A4, 20, picture=False, ids=False)
    key = [int(label.text) for label in numbers(booklet.page(1))]
    assert sum(number == place for place, number in enumerate(key, 1)) < 5
    outlines = [np.array(curve) - curve[0] for curve in cuts_on(booklet.page(0))]
    wanted = [np.array(piece_outline(sides, document.cell.scaled(20))) for sides in upright]
    pairs = [(outlines[number - 1], shape) for number, shape in zip(key, wanted, strict=True)]
    assert sum(a.shape == b.shape and np.allclose(a, b) for a, b in pairs) < 12


def test_a_broken_set_has_sheets_but_no_key():
    document = Document(gather([{"top": "a"}, {"left": "<b>\n"}]))
    answer = answer_of(document, Solution(SolveStatus.FAULTY, Layout.empty(2)))
    booklet = booklet_of(document, answer, A4, 30, picture=False, ids=True)
    assert booklet.pages == 1
    assert {"a", "?", '"<b>\\n"'} <= {label.text for label in texts_on(booklet.page(0))}


def test_six_and_nine_can_be_told_apart_on_pieces_that_turn():
    document = Document(gather([{"top": 6, "right": 9, "bottom": 96, "left": 26}]), rotate=True)
    sheet = booklet_of(document, None, A4, 30, picture=False, ids=True).page(0)
    assert {"6.", "9.", "96.", "26"} <= {label.text for label in texts_on(sheet)}


def test_the_picture_decides_the_answer_among_several():
    document, answer = made(3, 3, pixels=(9, 9), labels=1)
    other = Solution(SolveStatus.SOLVED, Layout(3, 3, tuple(range(9)), (0,) * 9))
    assert answer_of(document, other).layout == answer.layout
    assert answer_of(replace(document, picture=None), other).layout == other.layout


def test_pieces_larger_than_the_paper_are_refused():
    with pytest.raises(SandsawError, match="do not fit on the paper"):
        booklet_of(*made(2, 2), A4, 200, picture=False, ids=True)
