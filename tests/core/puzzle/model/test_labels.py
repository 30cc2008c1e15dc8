from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, strategies as st

from core.puzzle.model.labels import Setting, growth_needed, side_labels, side_text
from core.puzzle.model.outlines import Cell
from core.puzzle.model.pieces import gather
from core.puzzle.model.sides import SIDE_NAMES
from core.puzzle.model.tiles import plain_cell, side_colours

words = st.text("aiWm9-/蝴é×", min_size=1, max_size=30)
texts = st.lists(words, min_size=1, max_size=8).map(" ".join)
cells = st.sampled_from([Cell(), Cell(tabs=0), Cell(1.7), Cell(1, 2, tabs=0), Cell(turnable=True)])


def box(label):
    """Left, top, right and bottom of its ink."""
    half = complex(label.width, 0.9 * label.size) * 1j ** (label.turns % 2) / 2
    x, y, across, down = label.centre.real, label.centre.imag, abs(half.real), abs(half.imag)
    return x - across + 1e-6, y - down + 1e-6, x + across - 1e-6, y + down - 1e-6


@given(st.tuples(texts, texts, texts, texts), cells, st.booleans(), st.floats(1, 3))
def test_texts_are_whole_legible_inside_and_apart_from_the_size_that_is_named(
    sides, cell, any_way_up, spare
):
    setting = Setting(cell, 3, 0, any_way_up=any_way_up)
    size = spare * max(growth_needed(text, n, setting) for n, text in enumerate(sides))
    cell = cell.scaled(size)
    setting, boxes = setting._replace(cell=cell, largest=size / 9), []
    for number, text in enumerate(sides):
        labels = side_labels(text, number, cell.reach, setting)
        assert "".join(label.text for label in labels).replace(" ", "") == text.replace(" ", "")
        assert min(label.size for label in labels) >= 3
        boxes += map(box, labels)
    for left, top, right, bottom in boxes:
        assert max(-left, right) <= cell.width / 2 and max(-top, bottom) <= cell.height / 2
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


@given(texts, st.integers(0, 3))
def test_the_size_that_is_named_is_about_the_least(text, number):
    setting = Setting(Cell(tabs=0), 3, 0)
    smaller = Cell(tabs=0).scaled(0.98 * growth_needed(text, number, setting))
    assert side_labels(text, number, 0, setting._replace(cell=smaller)) is None


@pytest.mark.parametrize("number", range(4))
def test_lines_break_between_words_and_read_downwards(number):
    labels = side_labels("the Battle of Hastings", number, 0, Setting(Cell(40, 40, tabs=0), 3, 3))
    assert " ".join(label.text for label in labels) == "the Battle of Hastings"
    first, second = labels
    assert ((second.centre - first.centre) / 1j**first.turns).imag > 0


@pytest.mark.parametrize("text", ["4", "163"])
@pytest.mark.parametrize("number", range(4))
def test_on_a_small_piece_the_two_ids_of_a_seam_do_not_run_together(text, number):
    cell = plain_cell(row_of("a"), rotate=False).scaled(56)
    (label,) = side_labels(text, number, cell.reach, Setting(cell, 11, 11, cramped=True))
    outwards = label.centre / (-1j * 1j**number)
    assert label.plate and outwards.real + (label.width if number % 2 else 7.5) / 2 <= 28 - 2.5


def row_of(*ids):
    sides = [None, *ids, None]
    return gather(
        dict(zip(SIDE_NAMES, (None, b, None, a), strict=True)) for a, b in pairwise(sides)
    )


def test_an_id_that_names_a_colour_gets_it():
    colours = side_colours(row_of("blue", "Light Green", "#f80", "rust", "blue", "7", "7"))
    named = [colours[side] for side in ("blue", "Light Green", "#f80", "rust")]
    assert named == [(0, 0, 255), (144, 238, 144), (255, 136, 0), (168, 60, 9)]
    assert colours["7"] not in named
    halves = replace(row_of("red/head", "red/tail"), halves="head,tail")
    assert set(side_colours(halves).values()) == {(255, 0, 0)}


@pytest.mark.parametrize(
    ("ids", "tabs"),
    [
        (("a", "b", "sky"), 1),
        (("a", "a", "a"), 0),
        (("red", "blue"), 0),
        (("a", "Krankenwagen"), 0),
    ],
)
def test_only_classic_sets_with_short_ids_have_knobs(ids, tabs):
    assert plain_cell(row_of(*ids), rotate=False).tabs == tabs


def test_joiners_stay_and_other_unseen_characters_are_spelt_out():
    assert side_text(row_of("a"), "می\u200cروم\u202e") == "می\u200cروم\\u202e"
