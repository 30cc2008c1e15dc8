from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.base.errors import SandsawError
from core.puzzle.making.cutting import cut
from core.puzzle.model.checker import faults


def sides_of(made):
    names = ("top", "right", "bottom", "left")
    return [tuple(piece[name] or None for name in names) for piece in made.pieces]


@given(
    width=st.integers(1, 8),
    height=st.integers(1, 8),
    seed=st.integers(),
    labels=st.none() | st.integers(1, 9),
    rotate=st.booleans(),
    border=st.booleans(),
)
def test_the_answer_solves_the_set(width, height, seed, labels, rotate, border):
    made = cut(width, height, seed=seed, labels=labels, rotate=rotate, border=border)
    assert made.layout.size == (width, height)
    assert list(faults(sides_of(made), made.layout, rotate=rotate)) == []
    values = [side for piece in made.pieces for side in piece.values()]
    assert sum(side is False for side in values) == 2 * (width + height) * border
    assert all(side is False or type(side) is str for side in values)


def test_a_seed_always_gives_the_same_set():
    assert cut(5, 4, seed=7, rotate=True) == cut(5, 4, seed=7, rotate=True)
    assert cut(5, 4, seed=7) != cut(5, 4, seed=-7)
    assert sides_of(cut(2, 2, seed=1, rotate=True)) == [
        (None, None, "4", "1"),
        (None, None, "3", "4"),
        ("2", None, None, "1"),
        (None, "2", "3", None),
    ]


def test_unique_ids_name_one_seam_in_either_direction():
    counts = Counter(side for piece in sides_of(cut(9, 7, seed=1, rotate=True)) for side in piece)
    del counts[None]
    assert list(counts.values()) == [2] * (8 * 7 + 9 * 6)


def test_labels_are_drawn_evenly():
    counts = Counter(side for piece in sides_of(cut(50, 50, seed=1, labels=4)) for side in piece)
    del counts[None]
    assert sorted(counts) == ["1", "2", "3", "4"]
    assert max(counts.values()) < 1.15 * min(counts.values())


def test_neither_order_nor_ids_nor_turns_give_the_answer_away():
    made = cut(50, 50, seed=1, rotate=True)
    ids = [[int(side or 0) for side in piece] for piece in sides_of(made)]
    clues = [range(2500), *zip(*ids, strict=True), list(map(max, ids)), np.argmax(ids, axis=1)]
    for secret in (*np.divmod(made.layout.places, 50), made.layout.turns):
        for clue in clues:
            assert abs(np.corrcoef(clue, secret)[0, 1]) < 0.08
    assert min(Counter(made.layout.turns)[turns] for turns in range(4)) > 550


@pytest.mark.parametrize(
    ("size", "labels", "message"),
    [
        ((0, 3), None, "at least one column"),
        ((-2, -2), None, "at least one column"),
        ((1001, 1000), None, "limit of 1,000,000 pieces"),
        ((10**12, 10**12), None, "limit of 1,000,000 pieces"),
        ((3, 3), 0, "number of labels"),
        ((3, 3), 10**30, "number of labels"),
    ],
)
def test_limits_are_refused(size, labels, message):
    with pytest.raises(SandsawError, match=message):
        cut(*size, seed=1, labels=labels)


def test_a_large_cut_reports_progress():
    shares = []
    cut(150, 150, seed=1, progress=shares.append)
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] <= 1
