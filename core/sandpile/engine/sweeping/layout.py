"""How cells lie in memory for the compiled loop.

A cell's height is not stored. It is `base + the neighbours' counts − neighbours·count`, where a
*count* says how often a cell has toppled, and the cell topples when that exceeds its *limit*. All
three are bytes. Counts wrap around, which is harmless while the height itself fits a signed byte.

The grid is cut into *strips* of 64 columns, stored one after another, and each strip into *tiles*
of 16 rows; tiles side by side form a *band*. A frame of idle tiles surrounds them all. A row of a
tile is three runs of 64 bytes: counts, bases and limits. Each run has the even columns first and
then the odd ones, so a vector of 32 cells never holds two neighbours.
"""

from typing import NamedTuple

from core.sandpile.engine.folding.passes import Array

LANES = 32
TILE_WIDTH, TILE_ROWS = 2 * LANES, 16
BASE, LIMIT, ROW_BYTES = TILE_WIDTH, 2 * TILE_WIDTH, 3 * TILE_WIDTH
TILE_BYTES = TILE_ROWS * ROW_BYTES

# A block of tiles fits a core's own cache, and is swept a whole round's worth before the next.
BLOCK_STRIPS, BLOCK_BANDS = 4, 16

# The slots of `Tiles.state`.
TAKEN, FROM_FRONT, FROM_BACK = 0, 1, 2  # blocks of this round that threads have asked for
ROUND = 3
AWAKE = 4  # tiles that began this round awake
WAITING = 5  # rows of `Tiles.waiting` in use
TOPPLED = 6  # topplings so far, roughly
SLOTS = 7


class Tiles(NamedTuple):
    cells: Array  # the bytes described above
    totals: Array  # the counts at full width, as last saved
    unsaved: Array  # by tile: sweeps since then
    awake: Array  # by tile: may hold an unstable cell
    changed: Array  # by tile: has changed in this round
    ghosts: Array  # rows of (ghost, original) addresses, sorted by original
    first_ghost: Array  # by tile: where its originals start in `ghosts`
    waiting: Array  # rows of (address, grains): the part of a height that a byte cannot hold
    steps: Array  # by row parity and place in a run: the distances to the neighbours' counts
    state: Array
    strips: int
    bands: int
    neighbours: int
    sweeps: int  # in a round
