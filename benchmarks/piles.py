"""Many kinds of pile, beside the plain sweep on the same board.

Each goes through `Sandpile(rows)` and through `Cascade(rows).outcome()`. A drop also goes through
`Sandpile.drop`, `Cascade.of_drop(...).outcome()`, which is what a click runs, and
`Sandpile.avalanche`. All take turns with the plain sweep, and keep their best wall time of three,
with the kernels loaded. Their results are compared cell by cell.
"""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from benchmarks import plain_sweep
from benchmarks.report import Row, seconds
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.piles.cascade import Cascade
from core.sandpile.piles.pile import Sandpile

REPEATS = 3


class Case(NamedTuple):
    name: str
    board: Board
    heights: Counts
    drop: tuple[int, int, int] | None = None
    target: int = 1


def rows(options: Namespace) -> Iterator[Row]:
    Sandpile.identity(256, 256)  # loads Numba
    for case in cases():
        yield race(case)


def cases() -> Iterator[Case]:
    for x, y in (341, 256), (512, 512), (1000, 40):
        yield _tiled(f"a grain at ({x}, {y}) on threes", Board(1024, 1024), 3)._replace(
            drop=(x, y, 1), target=2
        )
    for side, grains in (128, 1), (400, 1), (512, 20):
        case = _tiled(f"{grains} on threes", Board(side, side), 3)
        yield case._replace(drop=(side // 3, side // 4, grains))
    for side, grains in (900, 1), (512, 200):
        identity = Sandpile.identity(side, side).raw_heights
        yield Case(f"{grains} on the identity", Board(side, side), identity, (side // 3, 9, grains))
    square, dice = Board(512, 512), np.random.default_rng(1)
    recurrent = Sandpile.random(board=square, seed=1, recurrent=True).raw_heights
    yield Case("40 on a random recurrent pile", square, recurrent, (200, 300, 40))
    scattered = (dice.random((512, 512)) < 1e-4).astype(np.uint8)
    yield Case("scattered grains on threes", square, 3 + scattered)
    yield _tiled("rows of 7, 0, 1", Board(400, 390), [[7], [0], [1]])
    yield _tiled("columns of 6, 0", Board(300, 300), [6, 0])
    yield _tiled("columns of 4, 2, 3", Board(500, 300), [4, 2, 3])
    yield _tiled("a chessboard of 4, 0", Board(1000, 1000), [[4, 0], [0, 4]])
    yield _tiled("a chessboard of 5, 1", Board(300, 301), [[5, 1], [1, 5]])
    yield _tiled("a chessboard of 8, 0", Board(300, 300), [[8, 0], [0, 8]])
    yield _tiled("40 on every fourth cell each way", Board(400, 400), np.pad([[40]], (0, 3)))
    yield _tiled("fours", Board(64, 64), 4)
    yield _tiled("fours", Board(300, 300), 4)
    yield _tiled("sixes", Board(6000, 40), 6)
    yield _tiled("sixes", Board(40, 6000), 6)
    yield _tiled("sevens", Board(16384, 3), 7)
    yield _tiled("eights", Board(4, 16000), 8)
    for side, top in (1024, 4), (300, 5), (100, 7), (128, 255):
        yield _tiled(
            f"noise up to {top}", Board(side, side), dice.integers(top + 1, size=(side, side))
        )
    yield _tiled("fours on a torus", Board(64, 64, wrap=True), 4)
    yield _tiled("rows of 5, 0, 1 on a torus", Board(300, 300, wrap=True), [[5], [0], [1]])
    yield _tiled(
        "noise up to 4 on a torus", Board(2000, 16, wrap=True), dice.integers(5, size=(16, 2000))
    )
    yield _tiled("fives on a disc", Board(256, 256, outline="disc"), 5)
    for share in 0.001, 0.05:
        sieve = Board(400, 400, sinks=dice.random((400, 400)) < share)
        yield _tiled(f"sixes among {share:.1%} of sinks", sieve, 6)
    for neighbours in 6, 8:
        full = _tiled(
            "a grain on a full pile", Board(512, 512, neighbours=neighbours), neighbours - 1
        )
        yield full._replace(drop=(170, 128, 1))
        yield _tiled("twice full", Board(200, 200, neighbours=neighbours), 2 * neighbours - 2)


def race(case: Case) -> Row:
    board, start = case.board, case.heights.copy()
    ways: dict[str, Callable[[], Any]] = {
        "rows": lambda: Sandpile(start, board=board),
        "outcome": lambda: Cascade(start, board=board).outcome().pile,
    }
    if drop := case.drop:
        pile = Sandpile(start, board=board)
        start[drop[1], drop[0]] += drop[2]
        ways["drop"] = partial(pile.drop, *drop)
        ways["click"] = lambda: Cascade.of_drop(pile, *drop).outcome().pile
    plain = partial(plain_sweep.settle_on, start, board)
    expected = plain()
    if not all(np.array_equal(way().heights, expected) for way in ways.values()):
        raise RuntimeError(f"{case.name}: the engine and the plain sweep disagree.")
    if drop:
        ways["avalanche"] = partial(pile.avalanche, *drop)
    jobs: list[Callable[[], Any]] = [plain, *ways.values()]
    turns = [[seconds(job, 1) for job in jobs] for _ in range(REPEATS)]
    slow, *times = np.min(turns, axis=0).tolist()
    ratios = ", ".join(f"{way} {slow / time:.1f}×" for way, time in zip(ways, times, strict=True))
    job = f"{case.name}, {board.width}×{board.height}"
    job += f", {board.neighbours} neighbours" * (board.neighbours != 4)
    measured = f"plain sweep {slow * 1000:.1f} ms: {ratios}"
    return Row(job, measured, f"{case.target}×", slow >= case.target * max(times))


def _tiled(name: str, board: Board, pattern: ArrayLike) -> Case:
    tile, (ys, xs) = np.atleast_2d(pattern).astype(np.uint8), np.indices(board.shape)
    return Case(name, board, tile[ys % tile.shape[0], xs % tile.shape[1]])
