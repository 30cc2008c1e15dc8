"""Sweeping until all is stable: in NumPy while that beats loading the compiled loop, else in it."""

import threading
from collections.abc import Callable

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile.engine.grid import Axis, Grid
from core.sandpile.engine.layout import AWAKE, TOPPLED, Tiles
from core.sandpile.engine.passes import Array, thread_count, thread_pool
from core.sandpile.engine.symmetry import copy_across_diagonal
from core.sandpile.engine.tiles import pack, topplings

HeightsOf = Callable[[slice], Array]
"""Gives a new int64 array of the heights in a block of rows. They may be negative."""

Tally = Callable[[int], None]
"""Hears roughly how many topplings there have been so far. Raising from it cancels the work."""

_MOST_NUMPY_CELLS = 10_000
_NUMPY_WORK = 2 * 10**8  # cells swept; about as long as loading Numba takes
_CELLS_PER_NUMPY_CALL = 5_000  # what a sweep costs however small the grid
_TILES_PER_CALL = 50_000
_TILES_WORTH_THREADS = 500

_loaded = threading.Event()


def topple(heights_of: HeightsOf, grid: Grid, tally: Tally) -> Array:
    """How often each cell topples until none is unstable."""
    if grid.size <= _MOST_NUMPY_CELLS and not _loaded.is_set():
        counts = topple_in_numpy(heights_of, grid, tally)
        if counts is not None:
            return counts
    return topple_compiled(heights_of, grid, tally)


def topple_in_numpy(heights_of: HeightsOf, grid: Grid, tally: Tally) -> Array | None:
    """None if it gives up, because compiled sweeps would pay after all."""
    rows = slice(0, grid.shape[0])
    heights, counts = heights_of(rows), np.zeros(grid.shape, np.int64)
    for number in range(_NUMPY_WORK // (grid.size + _CELLS_PER_NUMPY_CALL)):
        times = np.maximum(heights, 0) // grid.neighbours
        if not times.any():
            return counts
        counts += times
        heights -= grid.laplacian(times, rows)
        if number % 32 == 0:
            tally(int(counts.sum()))
    return None


def topple_compiled(heights_of: HeightsOf, grid: Grid, tally: Tally) -> Array:
    def no_news(_: float) -> None:
        tally(0)

    _wait_for_kernel(no_news)
    tiles = pack(heights_of, grid, no_news)
    _run(tiles, tally)
    return copy_across_diagonal(topplings(tiles, grid, no_news), grid, no_news)


def _load_kernel() -> None:
    """Load the compiled loop, compiling it if this is the first time ever."""
    from core.sandpile.engine.kernels import sweep

    nothing, grid = np.zeros((1, 1), np.int64), Grid(Axis(1), Axis(1), 4)
    sweep(pack(nothing.__getitem__, grid, no_progress), 0, 0, 0)
    _loaded.set()


def _wait_for_kernel(progress: Progress) -> None:
    """Compiling cannot be cancelled, but waiting for it can."""
    if _loaded.is_set():
        return
    # Not a daemon: LLVM crashes if Python exits under it.
    loader = threading.Thread(target=_load_kernel, daemon=False)
    loader.start()
    while loader.is_alive():
        progress(0.0)
        loader.join(0.02)


def _run(tiles: Tiles, tally: Tally) -> None:
    from core.sandpile.engine.kernels import sweep

    helpers = range(1, thread_count())
    alone_below = _TILES_WORTH_THREADS if helpers else len(tiles.awake)
    with thread_pool() as pool:
        while awake := tiles.state[AWAKE]:
            if awake < alone_below:
                sweep(tiles, 0, _TILES_PER_CALL, alone_below)
            else:
                jobs = [pool.submit(sweep, tiles, n, _TILES_PER_CALL, 0) for n in helpers]
                sweep(tiles, 0, _TILES_PER_CALL, 0)
                for job in jobs:
                    job.result()
                sweep(tiles, 0, 1, alone_below)  # starts the next round, if this one is over
            tally(int(tiles.state[TOPPLED]))
