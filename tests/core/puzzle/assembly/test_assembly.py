import copy
import pickle
import random
from collections import defaultdict, namedtuple
from dataclasses import dataclass
from itertools import repeat
from types import MappingProxyType, SimpleNamespace

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.puzzle.assembly.solving import assemble_puzzle, diagnose_puzzle
from core.puzzle.model.findings import Fault
from core.puzzle.model.solution import PuzzleError
from tests.piece_sets import SIDES, STYLES, classic_rows, identities, shuffled


def pair(right, left):
    flat = dict.fromkeys(SIDES, False)
    return [flat | {"right": right}, flat | {"left": left}]


def kinds(pieces):
    return [finding.kind for finding in diagnose_puzzle(pieces).findings]


def test_any_shuffle_of_any_classic_puzzle_comes_back():
    rng = random.Random(1)
    sizes = [(1, 1), (1, 50), (50, 1), (50, 50), (1, 2), (2, 1)]
    sizes += [(rng.randint(1, 50), rng.randint(1, 50)) for _ in range(40)]
    for seed, (width, height) in enumerate(sizes):
        rows = classic_rows(width, height, rng.choice(STYLES), seed)
        assert identities(assemble_puzzle(shuffled(rows, seed))) == identities(rows)


@pytest.mark.parametrize("size", [(20_000, 1), (1, 20_000)])
def test_a_long_line_needs_no_recursion(size):
    rows = classic_rows(*size)
    assert identities(assemble_puzzle(shuffled(rows))) == identities(rows)


def test_pieces_and_their_list_stay_unchanged():
    pieces = [piece | {"note": [1]} for piece in shuffled(classic_rows(3, 3))]
    before = copy.deepcopy(pieces)
    assemble_puzzle(pieces)
    assemble_puzzle(pieces, rotate=True)
    assert pieces == before


@dataclass(slots=True)
class Slotted:
    top: object
    right: object
    bottom: object
    left: object
    colour: str = "red"


Named = namedtuple("Named", SIDES)
MAKERS = [Slotted, Named, SimpleNamespace, lambda **sides: MappingProxyType(sides), dict]


@pytest.mark.parametrize("makers", [*([maker] for maker in MAKERS), MAKERS])
def test_objects_and_mappings_from_any_iterable(makers):
    rng = random.Random(0)
    rows = [[rng.choice(makers)(**piece) for piece in row] for row in classic_rows(4, 3)]
    assert identities(assemble_puzzle(iter(shuffled(rows)))) == identities(rows)


def test_turned_objects_keep_their_other_attributes():
    rows = assemble_puzzle([Slotted(False, False, False, False)], rotate=True)
    assert rows == [[dict.fromkeys(SIDES, False) | {"colour": "red", "turns": 0}]]


@pytest.mark.parametrize("seam", ["0", "", "false", 0, 0.0, 1, (1, 2), np.int64(0)])
def test_ids_that_look_like_borders(seam):
    pieces = pair(seam, seam)
    assert identities(assemble_puzzle(pieces[::-1])) == identities([pieces])


@pytest.mark.parametrize("border", [None, np.False_])
def test_other_spellings_of_a_border(border):
    piece = dict.fromkeys(SIDES, border)
    assert assemble_puzzle([piece])[0][0] is piece


@pytest.mark.parametrize(
    ("right", "left", "kind"),
    [
        (1, "1", Fault.TYPO),
        (0, False, Fault.TYPO),
        (1, True, Fault.ABSENT_SIDE),
        ([1], "a", Fault.ABSENT_SIDE),
        (float("nan"), "a", Fault.ABSENT_SIDE),
        (False, False, Fault.DUPLICATE),
    ],
)
def test_sides_that_do_not_join(right, left, kind):
    assert kinds(pair(right, left)) == [kind]


def test_true_does_not_even_join_itself():
    assert kinds(pair(True, True)) == [Fault.ABSENT_SIDE] * 2


def test_a_seam_across_never_joins_a_seam_down():
    flat = dict.fromkeys(SIDES, False)
    with pytest.raises(PuzzleError):
        assemble_puzzle([flat | {"right": "a"}, flat | {"top": "a"}])


def test_every_side_is_checked():
    rows = classic_rows(3, 3)
    for piece in shuffled(rows):
        for side in SIDES:
            right, piece[side] = piece[side], "wrong"
            with pytest.raises(PuzzleError):
                assemble_puzzle(shuffled(rows))
            piece[side] = right


def test_a_default_dict_gains_no_key():
    piece = defaultdict(bool, top=False, left=False, right=False)
    assert kinds([piece]) == [Fault.ABSENT_SIDE]
    assert "bottom" not in piece


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([], "no pieces"),
        (None, "list of pieces"),
        ("[]", "list of pieces"),
        ({"top": False}, "list of pieces"),
        ([*pair(1, 1), 7], "Piece 3 is of type int"),
        (repeat({}), "limit of 1,000,000"),
    ],
)
def test_what_is_not_a_list_of_pieces(pieces, words):
    with pytest.raises(SandsawError, match=words):
        assemble_puzzle(pieces)


def test_the_error_carries_its_diagnosis_across_processes():
    with pytest.raises(ValueError, match="corner is missing") as caught:
        assemble_puzzle(pair("a", "a")[:1])
    assert pickle.loads(pickle.dumps(caught.value)).diagnosis == caught.value.diagnosis


@pytest.mark.parametrize("missing", [0, 1])
def test_progress_cancels(missing):
    shares = []

    def progress(share):
        shares.append(share)
        if len(shares) == 4 + 8 * missing:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        assemble_puzzle(shuffled(classic_rows(150, 120))[missing:], progress=progress)
    assert all(0 <= share <= 1 for share in shares)
