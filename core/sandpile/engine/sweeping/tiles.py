"""Packing a pile into tiles for the compiled loops, and reading the outcome back."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import OFF_BOARD, Axis, Domain
from core.sandpile.engine.folding.passes import Array, build, over_rows
from core.sandpile.engine.sweeping.layout import (
    AWAKE,
    LANES,
    ROW_BYTES,
    SLOTS,
    TILE_BYTES,
    TILE_ROWS,
    TILE_WIDTH,
    WAITING,
    Tiles,
)
from core.sandpile.model.lattices import LATTICES

_NEVER = 127  # a limit that no signed byte exceeds
_CACHE_LINE = 64


def pack(heights_of: Callable[[slice], Array], grid: Domain, progress: Progress) -> Tiles:
    """Tiles that hold the heights given for each block of rows, with every count at zero."""
    strips, bands = -(-grid.shape[1] // TILE_WIDTH) + 2, -(-grid.shape[0] // TILE_ROWS) + 2
    # In a round a cell gains at most neighbours·sweeps grains, and may start as tall.
    sweeps = (_NEVER - grid.neighbours) // (2 * grid.neighbours)
    most = grid.neighbours * sweeps
    cells = _aligned_zeros(strips * bands * TILE_BYTES)
    _, bases, limits = _runs(cells, strips)
    limits[:, grid.shape[0] :] = _NEVER

    def pack_rows(rows: slice) -> Array:
        heights = heights_of(rows)
        idle = np.zeros(heights.shape, np.bool_) if grid.sinks is None else grid.sinks[rows]
        if grid.diagonal:
            idle = idle | ~np.tri(len(heights), grid.shape[1], rows.start, np.bool_)
        fitting = heights.clip(-most, most)
        _scatter(bases[:, rows], fitting, 0)
        _scatter(
            limits[:, rows], np.where(idle, np.int8(_NEVER), np.int8(grid.neighbours - 1)), _NEVER
        )
        ys, xs = np.divmod(np.flatnonzero((fitting != heights) & ~idle), heights.shape[1])
        places = _address(ys + rows.start, xs, bands)
        return np.stack([places, heights[ys, xs] - fitting[ys, xs]], 1)

    waiting = np.concatenate(over_rows(grid.shape, pack_rows, progress))
    ghosts = _ghosts(grid.y, grid.x, grid.neighbours, grid.diagonal, bands)
    count = strips * bands
    state = np.zeros(SLOTS, np.int64)
    state[[AWAKE, WAITING]] = 1, len(waiting)  # an idle first round ends by waking every tile
    return Tiles(
        cells=cells,
        totals=np.zeros(count * TILE_ROWS * TILE_WIDTH, np.int64),
        awake=np.zeros(count, np.uint8),
        changed=np.ones(count, np.uint8),
        unsaved=np.zeros(count, np.uint8),
        ghosts=ghosts,
        first_ghost=np.searchsorted(ghosts[:, 1], np.arange(count + 1) * TILE_BYTES),
        waiting=waiting,
        steps=_steps(grid.neighbours, bands),
        state=state,
        strips=strips,
        bands=bands,
        neighbours=grid.neighbours,
        sweeps=sweeps,
    )


def topplings(tiles: Tiles, grid: Domain, progress: Progress) -> Array:
    """How often each cell has toppled; with a diagonal mirror, only in the lower triangle."""
    counts = _runs(tiles.cells, tiles.strips)[0]
    totals = tiles.totals.reshape(tiles.strips, -1, TILE_WIDTH)[1:-1, TILE_ROWS:]

    def read_rows(rows: slice) -> Array:
        saved = totals[:, rows]
        packed = saved + (counts[:, rows] - saved.astype(np.int8)).view(np.uint8)
        block = np.empty((packed.shape[1], len(packed), TILE_WIDTH), np.int64)
        block[..., 0::2] = packed[..., :LANES].swapaxes(0, 1)
        block[..., 1::2] = packed[..., LANES:].swapaxes(0, 1)
        return block.reshape(len(block), -1)[:, : grid.shape[1]]

    return build(grid.shape, np.int64, read_rows, progress)


def _aligned_zeros(size: int) -> Array:
    spare = np.zeros(size + _CACHE_LINE, np.int8)
    return spare[-spare.ctypes.data % _CACHE_LINE :][:size]


def _runs(cells: Array, strips: int) -> Array:
    """The counts, bases and limits, each as a view [strip, y, column] that starts in the frame."""
    return np.moveaxis(cells.reshape(strips, -1, 3, TILE_WIDTH)[1:-1, TILE_ROWS:], 2, 0)


def _scatter(run: Array, block: Array, padding: int) -> None:
    padded = np.full((len(block), len(run) * TILE_WIDTH), padding, np.int8)
    padded[:, : block.shape[1]] = block
    by_strip = padded.reshape(len(block), len(run), TILE_WIDTH).swapaxes(0, 1)
    run[..., :LANES], run[..., LANES:] = by_strip[..., 0::2], by_strip[..., 1::2]


def _address(ys: Array, xs: Array, bands: int) -> Array:
    """Where the count of each cell is."""
    strip, column = np.divmod(xs + TILE_WIDTH, TILE_WIDTH)
    row = strip * bands * TILE_ROWS + TILE_ROWS + ys
    return np.asarray(row * ROW_BYTES + column % 2 * LANES + column // 2)


@lru_cache(maxsize=32)
def _steps(neighbours: int, bands: int) -> Array:
    """The distances from a count to its neighbours', by row parity and place in the run."""
    ys = np.arange(2)[:, None, None]
    xs = np.r_[0:TILE_WIDTH:2, 1:TILE_WIDTH:2][:, None]
    dx, dy = np.moveaxis(np.array(LATTICES[neighbours].offsets), 2, 0)[:, :, None]
    return np.ascontiguousarray(_address(ys + dy, xs + dx, bands) - _address(ys, xs, bands))


@lru_cache(maxsize=32)
def _ghosts(y: Axis, x: Axis, neighbours: int, diagonal: bool, bands: int) -> Array:
    """Rows of (ghost, original) addresses, sorted by original.

    A ghost is an idle cell just past a fold or a wrapped edge, which repeats another's count.
    """
    height, width = y.stored, x.stored
    down, across = np.arange(height), np.arange(-1, width + 1)
    lines: list[tuple[Array | int, Array | int]] = [(-1, across), (height, across)]
    lines += [(down, -1), (down, width)]
    if diagonal:
        lines += [(down[:-1], down[1:]), (down[:-2], down[2:])]
    ys, xs = np.hstack([np.broadcast_arrays(*line) for line in lines])
    from_ys, from_xs = y.locate(ys), x.locate(xs)
    needed = (from_ys != OFF_BOARD) & (from_xs != OFF_BOARD)
    if diagonal:
        needed &= xs <= ys + (1 if neighbours == 4 else 2)
        from_ys, from_xs = np.maximum(from_ys, from_xs), np.minimum(from_ys, from_xs)
    pairs = np.stack([_address(ys, xs, bands), _address(from_ys, from_xs, bands)], 1)[needed]
    return np.asarray(pairs[np.argsort(pairs[:, 1])], np.uint32)
