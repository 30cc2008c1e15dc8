"""Sweeping until all is stable: in NumPy while that beats loading the compiled loop, else in it."""

from collections.abc import Callable, Iterator

import numpy as np

from core.base.compiling import Loop
from core.base.progress import no_progress
from core.sandpile.engine.folding.domain import Axis, Domain
from core.sandpile.engine.folding.passes import Array, thread_count, thread_pool
from core.sandpile.engine.folding.symmetry import copy_across_diagonal
from core.sandpile.engine.sweeping.layout import AWAKE, TOPPLED, Tiles
from core.sandpile.engine.sweeping.tiles import pack, topplings

HeightsOf = Callable[[slice], Array]
"""Gives a new int64 array of the heights in a block of rows. They may be negative."""

Tally = Callable[[int], None]
"""Hears roughly how many topplings there have been so far. Raising from it cancels the work."""

_MOST_NUMPY_CELLS = 10_000
_NUMPY_SECONDS = 0.75  # as long as loading Numba and this loop, the largest, may take
_TILES_PER_CALL = 50_000
_TILES_WORTH_THREADS = 500


def _find_sweep() -> Callable[..., None]:
    from core.sandpile.engine.sweeping.kernels import sweep

    return sweep


_SWEEP = Loop(_find_sweep)
# Any tiles show the types to compile for.
_EXAMPLE = pack(np.zeros((1, 1), np.int64).__getitem__, Domain(Axis(1), Axis(1), 4), no_progress)


def topple(heights_of: HeightsOf, grid: Domain, tally: Tally) -> Array:
    """How often each cell topples until none is unstable."""

    def no_news(_: float) -> None:
        tally(0)

    in_numpy = _numpy_sweeps(heights_of, grid, tally) if grid.size <= _MOST_NUMPY_CELLS else None
    for _ in _SWEEP.python_turns(_EXAMPLE, 0, 0, 0, patience=_NUMPY_SECONDS if in_numpy else 0):
        if in_numpy is None:
            no_news(0)
        elif (counts := next(in_numpy)) is not None:
            return counts
    tiles = pack(heights_of, grid, no_news)
    _run(tiles, tally)
    return copy_across_diagonal(topplings(tiles, grid, no_news), grid, no_news)


def _numpy_sweeps(heights_of: HeightsOf, grid: Domain, tally: Tally) -> Iterator[Array | None]:
    """Yields None after every few sweeps, and the counts at the end."""
    rows = slice(0, grid.shape[0])
    heights, counts = heights_of(rows), np.zeros(grid.shape, np.int64)
    while True:
        for _ in range(32):
            times = np.maximum(heights, 0) // grid.neighbours
            if not times.any():
                yield counts
            counts += times
            heights -= grid.laplacian(times, rows)
        tally(int(counts.sum()))
        yield None


def _run(tiles: Tiles, tally: Tally) -> None:
    sweep, helpers = _SWEEP.compiled, range(1, thread_count())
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
