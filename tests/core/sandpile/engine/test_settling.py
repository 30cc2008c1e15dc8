import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from core.base.errors import SandsawError
from core.base.limits import MAX_GRAINS
from core.base.progress import no_progress
from core.sandpile.engine import endless, sources, windows
from core.sandpile.engine.folding import passes
from core.sandpile.engine.guessing import sine
from core.sandpile.engine.settling import recurrent_form, settle
from core.sandpile.model.board import Board, sink_links
from core.sandpile.model.lattices import LATTICES, neighbour_sum
from tests import reference
from tests.core.sandpile.cases import identity, single_source
from tests.memory import assert_memory
from tests.random_piles import random_board, random_pile

pytestmark = pytest.mark.usefixtures("guessing")


def assert_settles_like_the_reference(heights, board):
    before = heights.copy()
    expected, odometer = reference.topple(heights, board)
    settled = settle(heights, board, odometer=True)
    assert settled.heights.dtype == np.uint8
    assert np.array_equal(settled.heights, expected), board
    assert np.array_equal(settled.odometer, odometer), board
    assert np.array_equal(heights, before)


def assert_recurrent(heights, board):
    assert heights.max() < board.neighbours
    _, odometer = reference.topple(heights + sink_links(board), board)
    assert np.array_equal(odometer, board.live_cells)


@pytest.mark.usefixtures("each_toppler")
@pytest.mark.parametrize("seed", range(8))
def test_any_pile_on_any_board(seed):
    rng = np.random.default_rng(seed)
    for _ in range(8):
        board = random_board(rng, 30)
        assert_settles_like_the_reference(random_pile(rng, board), board)


@pytest.mark.parametrize("seed", range(4))
def test_passes_in_many_blocks_on_threads(seed, monkeypatch):
    monkeypatch.setattr(passes, "_BLOCK_CELLS", 10)
    monkeypatch.setattr(passes, "_BLOCKS_WORTH_THREADS", 10)
    rng = np.random.default_rng(100 + seed)
    for _ in range(3):
        board = random_board(rng, 20)
        assert_settles_like_the_reference(random_pile(rng, board), board)


@pytest.mark.usefixtures("each_toppler")
def test_identity_of_any_board():
    rng = np.random.default_rng(1)
    for _ in range(25):
        board = random_board(rng, 22)
        assert np.array_equal(identity(board), reference.identity(board)), board


@pytest.mark.parametrize("size", [(16384, 1), (3, 1500), (401, 14)])
def test_identity_of_thin_boards(size):
    board = Board(*size)
    assert np.array_equal(identity(board), reference.identity(board))


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("options", [{}, {"wrap": True}, {"outline": "disc"}])
def test_a_local_upset_on_a_larger_board(neighbours, options):
    rng = np.random.default_rng(neighbours)
    board = Board(90, 84, neighbours=neighbours, **options)
    for x, y, grains in [(40, 41, 9), (41, 40, 300), (0, 42, 300), (89, 83, 60), (45, 2, 30)]:
        heights = rng.integers(0, neighbours, (84, 90))
        heights[y, x] += grains
        assert_settles_like_the_reference(heights, board)


@pytest.mark.parametrize("options", [{}, {"neighbours": 6}, {"wrap": True}, {"outline": "disc"}])
@pytest.mark.parametrize("background", [2, 4], ids=["calm", "touchy"])
def test_scattered_heaps_settle_patch_by_patch(options, background, monkeypatch):
    monkeypatch.setattr(windows, "_PATCH_SIDE", 25)
    rng, board = np.random.default_rng(background), Board(260, 250, **options)
    heights = rng.integers(background, size=board.shape)
    heights[[60, 61, 84, 85, 190, 120], [50, 52, 75, 74, 200, 130]] += [300, 40, 200, 90, 500, 5]
    assert len(windows.patches(heights, board.threshold, no_progress)) > 3
    assert_settles_like_the_reference(heights, board)


def test_sparse_sand_on_a_huge_board_takes_a_few_bytes_a_cell(monkeypatch):
    monkeypatch.setattr(windows, "_PATCH_SIDE", 256)
    heights = np.zeros((3000, 3000), np.uint8)
    heights[0, 0] = heights[-1, -1] = 200
    settled = settle(heights, Board(3000, 3000)).heights
    assert np.array_equal(settled[:30, :30], reference.topple(heights[:30, :30], Board(30, 30))[0])
    assert np.array_equal(settled, settled[::-1, ::-1])
    assert_memory(lambda: settle(heights, Board(3000, 3000)).heights, peak=2 * heights.size)


def test_one_grain_can_set_off_the_whole_board():
    heights = np.full((100, 120), 3, np.uint8)
    heights[45, 70] += 1
    assert_settles_like_the_reference(heights, Board(120, 100))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.uint16, np.int32, np.uint64])
def test_any_integer_type_and_memory_order(dtype):
    heights = np.random.default_rng(2).integers(0, 128, (15, 14)).astype(dtype)
    board = Board(15, 14, sinks=[(3, 3)])
    assert_settles_like_the_reference(heights.T, board)
    assert_settles_like_the_reference((heights // 30).T, Board(15, 14))
    assert np.array_equal(recurrent_form(heights.T, board), reference.topple(heights.T, board)[0])


@pytest.mark.usefixtures("each_toppler")
def test_the_tallest_counts_on_small_boards():
    rng = np.random.default_rng(3)
    for share in (0.05, 0.5, 1) * 3:
        board = random_board(rng, 7)
        chosen = rng.random((board.height, board.width)) < share
        assert_settles_like_the_reference(chosen * MAX_GRAINS, board)


@pytest.mark.parametrize(
    "board", [Board(600, 599), Board(160, 128, neighbours=6, wrap=True)], ids=repr
)
def test_topplings_past_64_bits_are_exact(board):
    heights = board.live_cells * MAX_GRAINS * (1 + 7 * board.wrap)
    after, odometer = settle(heights, board, odometer=True)
    assert passes.exact_sum(odometer, no_progress) == sum(odometer.ravel().tolist()) > 2**62
    moved = neighbour_sum(odometer, board.lattice, board.wrap) - board.neighbours * odometer
    assert np.array_equal((heights + moved) * board.live_cells, after)
    burnt = settle(after + sink_links(board), board, odometer=True).odometer
    assert np.array_equal(burnt, board.live_cells)


def test_an_odometer_past_64_bits_is_refused():
    with pytest.raises(SandsawError, match="too tall"):
        settle(np.full((40, 40), 2**60), Board(40, 40))


def test_recurrent_form_ignores_topplings_in_either_direction():
    rng = np.random.default_rng(4)
    for scale in (1, 1000, 2**40, 2**50) * 4:
        board = random_board(rng, 16)
        pile = reference.topple(random_pile(rng, board) + board.neighbours, board)[0]
        times = rng.integers(-scale, scale + 1, pile.shape) * board.live_cells
        disguised = (
            pile + neighbour_sum(times, board.lattice, board.wrap) - board.neighbours * times
        )
        assert np.array_equal(recurrent_form(disguised, board), pile), board


def test_recurrent_form_of_a_debt_is_the_inverse():
    board = Board(33, 20)
    pile = np.random.default_rng(5).integers(0, 4, (20, 33))
    inverse = recurrent_form(-pile, board)
    assert_recurrent(inverse, board)
    assert np.array_equal(reference.topple(pile + inverse, board)[0], identity(board))


@pytest.mark.parametrize(
    "options", [{"neighbours": 6}, {"neighbours": 8}, {"wrap": True}, {"sinks": [(9, 9)]}]
)
def test_the_sine_transform_stays_off_other_boards(options, monkeypatch):
    monkeypatch.setattr(sine, "solve", lambda *_: pytest.fail("it holds only for plain boards"))
    board = Board(30, 30, **options)
    assert_recurrent(identity(board), board)


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("seed", range(8))
def test_the_endless_plane_loses_no_sand(seed, neighbours):
    rng = np.random.default_rng(seed)
    heights = random_pile(rng, Board(*rng.integers(1, 9, 2))) // 3 + 1
    wide = np.pad(heights, 26)
    expected, _ = reference.topple(wide, Board(*wide.shape[::-1], neighbours=neighbours))
    assert expected.sum() == heights.sum()
    ys, xs = np.nonzero(expected + wide)
    top = ys.min() - ys.min() % 2 * (neighbours == 6)
    box = np.s_[top : ys.max() + 1, xs.min() : xs.max() + 1]
    start, settled = with_room(heights, neighbours, 0)
    assert np.array_equal(start, wide[box])
    assert np.array_equal(settled, expected[box])


@pytest.mark.parametrize("neighbours", [4, 6, 8])
@pytest.mark.parametrize("seed", range(6))
def test_closing_the_gaps_between_points_changes_nothing(seed, neighbours, monkeypatch):
    monkeypatch.setattr(endless, "_FIRST_GAP", 4)
    rng = np.random.default_rng(seed)
    ys, xs = (rng.choice([1, 2, 7, 40], 4).cumsum() - 9 for _ in "yx")
    listed = rng.choice([0, 0, 3, 9, 200][: 3 + seed], (4, 4))
    dense = np.zeros((np.ptp(ys) + 1, np.ptp(xs) + 1), np.int64)
    dense[np.ix_(ys - ys[0], xs - xs[0])] = listed
    expected = with_room(dense, neighbours, ys[0])
    found = endless.spread_out(listed, ys, xs, neighbours, no_progress)
    assert all(map(np.array_equal, found, expected))


def test_tall_points_far_apart_come_settled_or_are_refused(monkeypatch):
    monkeypatch.setattr(endless, "_MOST_TALL_CELLS", 500**2)
    places, listed, source = np.array([0, 900]), 1000 * np.eye(2, dtype=int), single_source(1000)
    start, settled = endless.spread_out(listed, places, places, 4, no_progress)
    assert (start, settled.shape, settled.sum()) == (None, (925, 925), 2000)
    assert np.array_equal(settled[-25:, -25:], source)
    with pytest.raises(SandsawError, match="spread past the limit"):
        endless.spread_out(listed, places, np.array([0, 24_570]), 4, no_progress)


def test_a_full_pile_carries_one_grain_to_its_far_edges():
    heights = np.full((41, 41), 3)
    heights[20, 20] = 4
    expected = reference.topple(np.pad(heights, 1), Board(43, 43))[0]
    assert np.array_equal(with_room(heights, 4, 0)[1], expected)


@pytest.mark.parametrize("grains", [0, 1, 3])
def test_a_source_too_small_to_topple(grains):
    assert single_source(grains).tolist() == [[grains]]


@pytest.mark.parametrize("grains", [endless.MAX_SOURCE + 1, MAX_GRAINS])
def test_a_source_that_cannot_fit_is_refused(grains):
    with pytest.raises(SandsawError, match="24,576"):
        single_source(grains)


def test_sand_that_spreads_past_the_widest_board_is_refused(monkeypatch):
    for module in (endless, sources):
        monkeypatch.setattr(module, "MAX_SIDE", 25)
    assert single_source(1000).shape == (25, 25)
    with pytest.raises(SandsawError, match="spread past the limit"):
        single_source(1300)


def test_progress_only_grows_and_covers_the_range():
    shares = []
    identity(Board(1200, 1100), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.1
    assert shares[-1] == 1
    assert len(set(shares)) > 10


@pytest.mark.parametrize("when", [0.0, 0.2, 0.3])
def test_cancelling_leaves_no_thread_at_work(when):
    def cancel(share):
        if share >= when:
            raise InterruptedError

    identity(Board(300, 300))  # loading the compiled loop takes a thread that outlives a cancel
    threads = set(threading.enumerate())
    with pytest.raises(InterruptedError):
        identity(Board(2000, 1500), progress=cancel)
    assert set(threading.enumerate()) <= threads


def test_small_piles_load_no_compiler():
    script = """
import sys
import numpy as np
from core.sandpile.model.lattices import LATTICES
from core.sandpile.engine import sources
from core.sandpile.model.board import Board
from core.sandpile.engine.settling import settle
from tests.core.sandpile.cases import identity, single_source

identity(Board(64, 64))
identity(Board(40, 40, neighbours=6, wrap=True))
single_source(10_000)
settle(np.random.default_rng(0).integers(2**32, size=(64, 63)), Board(63, 64))
big = np.ones((2000, 2000), np.uint8)
big[7, 900] = 50
settle(big, Board(2000, 2000))
print(sorted({"numba", "scipy"} & set(sys.modules)))
"""
    root = Path(reference.__file__).parents[1]
    run = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert run.stdout == "[]\n", run.stderr


def with_room(heights, neighbours, top):
    return endless._padded(heights, LATTICES[neighbours], top, no_progress)[:2]
