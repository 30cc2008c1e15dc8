"""Settling, beside the plain sweep and beside colt-browning/sandpile.

All times are wall times with the kernels loaded. In a race the engine gets the best of five runs
on all cores, its rival one run on one core, and their outcomes are compared cell by cell.
Identities too big for a rival run once in a fresh process, for their peak memory, and must then
pass the burning test. Without `--peer`, the peer's time for the single source is estimated as 100/3
plain-sweep identities of 512².
"""

import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import plain_sweep
from benchmarks.report import Row, seconds
from core.sandpile.engine.settling import recurrent_form, settle
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, sink_links
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.piles.pile import Sandpile

Job = Callable[[], NDArray[Any]]

REPEATS = 5
SOURCE_GRAINS = 2**20
PEER_IN_PLAIN_IDENTITIES = 100 / 3
MIB = 2**20


class BigRun(NamedTuple):
    wall: float
    cpu: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU), {self.peak_bytes // MIB:,} MiB"


def rows(options: Namespace) -> Iterator[Row]:
    plain_sweep.identity(8, 8)
    row, plain_512 = _identity_race(512, 512, 100)
    yield row
    for width, height, target in [(768, 768, 100), (1024, 1024, 100), (701, 433, 50)]:
        yield _identity_race(width, height, target)[0]
    yield _sum_race(512, 20)
    yield _source_race(options.peer, plain_512)
    run = _big_identity(4096)
    yield Row(
        "identity 4096×4096",
        f"{run}: {run.wall / plain_512:.2f} plain-sweep identities of 512²",
        "5 of them, and 1 GiB",
        run.wall <= 5 * plain_512 and run.peak_bytes < 1024 * MIB,
    )
    for name, job in _unraced_jobs().items():
        yield Row(name, f"{seconds(job):.3f} s")
    if options.huge:
        for power in 24, 26:
            taken = seconds(partial(Sandpile.single_source, 2**power), 1)
            yield Row(f"a single source of 2^{power} grains", f"{taken:.1f} s")
        yield Row("identity 8192×8192", str(_big_identity(8192)))
        run = _big_identity(16384)
        yield Row("identity 16384×16384", str(run), "600 s", run.wall <= 600)


def _race(name: str, ours: Job, rival: str, theirs: Job, target: int) -> tuple[Row, float]:
    """The row, and the rival's time."""
    start = time.perf_counter()
    expected = theirs()
    slow = time.perf_counter() - start
    if not np.array_equal(ours(), expected):
        raise RuntimeError(f"{name}: the engine and the {rival} disagree.")
    fast = seconds(ours, REPEATS)
    measured = f"{fast:.3f} s; {rival} {slow:.1f} s: {slow / fast:,.0f}×"
    return Row(name, measured, f"{target}×", slow / fast >= target), slow


def _identity_race(width: int, height: int, target: int) -> tuple[Row, float]:
    ours = partial(_identity, Board(width, height))
    theirs = partial(plain_sweep.identity, width, height)
    return _race(f"identity {width}×{height}", ours, "plain sweep", theirs, target)


def _sum_race(side: int, target: int) -> Row:
    board, rng = Board(side, side), np.random.default_rng(1)
    one, other = (_settled(rng.integers(3, 9, (side, side)), board) for _ in range(2))
    name, heights = f"sum of two random recurrent {side}×{side} piles", one + other
    ours, theirs = partial(_settled, heights, board), partial(plain_sweep.settle, heights)
    return _race(name, ours, "plain sweep", theirs, target)[0]


def _source_race(peer: str | None, plain_512: float) -> Row:
    def ours() -> Counts:
        return Sandpile.single_source(SOURCE_GRAINS).raw_heights

    name = "2²⁰ grains on one cell"
    if peer:
        return _race(name, ours, "peer", partial(_peer_source, peer), 100)[0]
    fast, slow = seconds(ours, REPEATS), PEER_IN_PLAIN_IDENTITIES * plain_512
    measured = f"{fast:.3f} s; peer not run, but estimated at {slow:.0f} s: {slow / fast:,.0f}×"
    return Row(name, measured, "100×", slow / fast >= 100)


def _peer_source(peer: str) -> Counts:
    command = [peer, "infinite", "1", "ascii", f"all-{SOURCE_GRAINS}"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return np.array([[" .:&".index(mark) for mark in line] for line in text.splitlines()], np.uint8)


def _unraced_jobs() -> dict[str, Job]:
    """Jobs with no target, which show that no kind of pile or board falls off a cliff."""
    rng, square = np.random.default_rng(2), Board(512, 512)
    heaps = np.zeros((1024, 1024), np.int64)
    heaps[[300, 400, 900], [300, 600, 500]] = 400_000
    boards = {
        "identity 16384×3": Board(16384, 3),
        "identity 512×512, disc": Board(512, 512, outline="disc"),
        "identity 512×512, hexagons": Board(512, 512, neighbours=6),
        "identity 512×512, 8 neighbours": Board(512, 512, neighbours=8),
        "identity 512×512, torus": Board(512, 512, wrap=True),
    }
    piles: dict[str, tuple[Counts, AnyBoard]] = {
        "512×512, random counts up to 2³²": (rng.integers(2**32, size=(512, 512)), square),
        "1024×1024, six on every cell": (np.full((1024, 1024), 6), Board(1024, 1024)),
        "1024×1024, three heaps of 400,000": (heaps, Board(1024, 1024)),
    }
    for length in 3000, 100_000:
        tower = np.r_[10**6, np.zeros(length - 1, np.int64)]
        piles[f"10⁶ grains at the end of line:{length}"] = tower, Graph.named(f"line:{length}")
    jobs: dict[str, Job] = {name: partial(_identity, board) for name, board in boards.items()}
    return jobs | {name: partial(_settled, *pile) for name, pile in piles.items()}


def _identity(board: Board) -> Counts:
    return recurrent_form(np.zeros(board.shape, np.uint8), board)


def _settled(heights: NDArray[Any], board: AnyBoard) -> Counts:
    return settle(heights, board).heights


def _big_identity(side: int) -> BigRun:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure_identity, side).result()


def _measure_identity(side: int) -> BigRun:
    import resource  # not on Windows

    _identity(Board(512, 512))  # loads the compiled loop
    board = Board(side, side)
    wall, cpu = time.perf_counter(), time.process_time()
    heights = _identity(board)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    burnt = settle(heights + sink_links(board), board, odometer=True).odometer
    if burnt is None or not np.array_equal(burnt, board.live_cells):
        raise RuntimeError(f"The identity of {side}×{side} is not recurrent.")
    return BigRun(wall, cpu, peak if sys.platform == "darwin" else peak * 1024)
