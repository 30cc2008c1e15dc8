import hashlib
import json

import numpy as np
import pytest

from core.sandpile.engine.settling import settle
from core.sandpile.model.board import Board
from tests import DATA
from tests.core.sandpile.cases import identity, single_source

KNOWN = json.loads((DATA / "known-values.json").read_text(encoding="utf-8"))
BOARDS = {
    "identity": {},
    "identity_eight_neighbours": {"neighbours": 8},
    "identity_torus": {"wrap": True},
}


def assert_matches(heights, known):
    assert heights.shape == (known["height"], known["width"])
    assert heights.sum() == known["grains"]
    text = b"\n".join((row + ord("0")).astype(np.uint8).tobytes() for row in heights)
    assert hashlib.sha256(text).hexdigest() == known["sha256"]


@pytest.mark.parametrize(
    ("kind", "known"), [(kind, known) for kind in BOARDS for known in KNOWN[kind]]
)
def test_identity(kind, known):
    assert_matches(identity(Board(known["width"], known["height"], **BOARDS[kind])), known)


@pytest.mark.parametrize("known", KNOWN["single_source"])
def test_single_source(known):
    assert_matches(single_source(known["dropped"]), known)
    board = Board(known["width"], known["height"])
    heights = np.zeros(board.shape, np.int64)
    heights[board.height // 2, board.width // 2] = known["dropped"]
    settled = settle(heights, board, odometer=True)
    assert settled.odometer.sum() == known["topplings"]


@pytest.mark.parametrize("known", KNOWN["filled"])
def test_filled(known):
    heights = np.full((known["height"], known["width"]), known["each"])
    settled = settle(heights, Board(known["width"], known["height"]), odometer=True)
    assert_matches(settled.heights, known)
    assert settled.odometer.sum() == known["topplings"]
