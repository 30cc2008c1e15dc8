"""The plain toppler, which every fast path is compared with, against outside knowledge."""

import hashlib

import numpy as np
import pytest

from core.base.progress import no_progress
from core.sandpile.engine import worklist
from core.sandpile.model.board import Board
from core.sandpile.model.links import Links, follow_all
from core.sandpile.model.toppling import settle
from tests import reference
from tests.core.sandpile.cases import BOARDS, KNOWN, plain_steps, random_counts, written


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("432/351/323", "230/311/121"),
        ("333/343/333", "131/303/131"),
        ("999/999/999", "131/313/131"),
        ("2011/2411/1002/3110", "2111/3021/1102/3110"),
        ("3111/0121/4102/3110", "3111/1121/1202/0210"),
    ],
)
def test_worked_examples(start, end):
    rows = [[int(digit) for digit in row] for row in start.split("/")]
    assert written(reference.topple(rows, Board(len(rows[0]), len(rows)))[0]) == end


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("identity", {}),
        ("identity_eight_neighbours", {"neighbours": 8}),
        ("identity_torus", {"wrap": True}),
    ],
)
def test_known_identities(kind, options):
    known = min(KNOWN[kind], key=lambda known: abs(known["width"] * known["height"] - 300))
    heights = reference.identity(Board(known["width"], known["height"], **options))
    text = written(heights).replace("/", "\n")
    assert hashlib.sha256(text.encode()).hexdigest() == known["sha256"]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_grids_links_lead_to_its_neighbours(board):
    cells = np.flatnonzero(board.live_cells)
    owners, ends, _, lost = follow_all(board.links, cells)
    assert np.bincount(owners).tolist() == [board.neighbours] * len(cells)
    for owner, cell in enumerate(cells):
        near = reference.neighbours_of(cell % board.width, cell // board.width, board)
        assert ends[(owners == owner) & ~lost].tolist() == [y * board.width + x for x, y in near]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_toppling_many_times_at_once_ends_as_steps_do(board):
    start = random_counts(board, 30)
    assert np.array_equal(reference.topple(start, board), plain_steps(start, board)[-1])


def test_links_can_hold_a_directed_graph_with_a_loop_and_a_large_degree():
    ends = [[1, 0], [0, 2], []]
    links = Links(
        thresholds=np.array([300, 2, 1]),
        sinks=np.array([False, False, True]),
        kinds=np.arange(3),
        starts=np.array([0, 2, 4, 4]),
        steps=np.array([end - cell for cell, row in enumerate(ends) for end in row]),
        counts=np.array([299, 1, 1, 1]),
    )
    plain, listed = np.array([300, 0, 0]), np.array([300, 0, 0])
    assert settle(plain, links).tolist() == [1, 149, 0]
    assert worklist.topple(listed, links, [0], no_progress).odometer.tolist() == [1, 149, 0]
    assert plain.tolist() == listed.tolist() == [150, 1, 0]
