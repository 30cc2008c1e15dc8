"""The compiled loop that topples packed tiles. Importing this loads Numba.

Threads share the tiles without locks. Each writes only the counts of its own block, and counts only
grow, so one that reads a neighbour's count too early merely topples in the next round instead.

Numba's cache knows only this file's text: after an edit to layout.py or vectors.py, change it too.
"""

from typing import Any

import numpy as np

from core.sandpile.engine.sweeping.layout import (
    AWAKE,
    BASE,
    BLOCK_BANDS,
    BLOCK_STRIPS,
    FROM_BACK,
    FROM_FRONT,
    ROUND,
    ROW_BYTES,
    TAKEN,
    TILE_BYTES,
    TILE_ROWS,
    TILE_WIDTH,
    TOPPLED,
    WAITING,
    Tiles,
)
from core.sandpile.engine.sweeping.vectors import BOTTOM, LEFT, RIGHT, TOP, sweep_tile, take_ticket


def sweep(tiles: Tiles, thread: int, budget: int, alone_below: int) -> None:
    """Take blocks and sweep them, until the round is over or `budget` tiles have been swept.

    A caller with no other thread at work gives an `alone_below` above 0. It then starts the next
    round, and carries on with it if some tiles are awake but fewer than that.
    """
    state = tiles.state
    blocks_down = tiles.bands // BLOCK_BANDS + 2
    blocks = blocks_down * (tiles.strips // BLOCK_STRIPS + 2)
    while budget > 0:
        if take_ticket(state, TAKEN) < blocks:
            # Working from opposite ends keeps two threads out of each other's cache lines.
            if thread % 2:
                block = blocks - 1 - take_ticket(state, FROM_BACK)
            else:
                block = take_ticket(state, FROM_FRONT)
            # Waves stall where blocks meet, so those seams move every round.
            left = block // blocks_down * BLOCK_STRIPS - state[ROUND] * 3 % BLOCK_STRIPS
            top = block % blocks_down * BLOCK_BANDS - state[ROUND] * 7 % BLOCK_BANDS
            budget -= _sweep_block(tiles, left, top)
            continue
        if not alone_below:
            break
        budget -= _feed(tiles) + len(tiles.awake) // 8
        state[AWAKE] = _wake(tiles)
        state[TAKEN] = state[FROM_FRONT] = state[FROM_BACK] = 0
        state[ROUND] += 1
        if not 0 < state[AWAKE] < alone_below:
            break


def _sweep_block(tiles: Tiles, left: int, top: int) -> int:
    """Give a block its sweeps for this round, and count the tiles swept."""
    cells, awake, changed, unsaved = tiles.cells, tiles.awake, tiles.changed, tiles.unsaved
    ghosts, first_ghost, bands = tiles.ghosts, tiles.first_ghost, tiles.bands
    strips = range(max(left, 1), min(left + BLOCK_STRIPS, tiles.strips - 1))
    swept = 0
    for _ in range(tiles.sweeps):
        swept_before = swept
        for band in range(max(top, 1), min(top + BLOCK_BANDS, bands - 1)):
            for strip in strips:
                number = strip * bands + band
                tile = np.uint64(number)  # spares each look-up a test for a negative index
                if not awake[tile]:
                    continue
                swept += 1
                toppled = sweep_tile(
                    cells, number * TILE_BYTES, bands * TILE_BYTES, tiles.neighbours
                )
                if not toppled:
                    awake[tile] = 0
                    continue
                changed[tile] = 1
                awake[np.uint64(number - 1)] |= toppled & TOP
                awake[np.uint64(number + 1)] |= toppled & BOTTOM
                awake[np.uint64(number - bands)] |= toppled & LEFT
                awake[np.uint64(number + bands)] |= toppled & RIGHT
                for pair in range(first_ghost[tile], first_ghost[np.uint64(number + 1)]):
                    ghost = ghosts[np.uint64(pair), 0]
                    cells[ghost] = cells[ghosts[np.uint64(pair), 1]]
                    changed[ghost // np.uint32(TILE_BYTES)] = 1
                unsaved[tile] += 1
                if unsaved[tile] == 255:
                    unsaved[tile] = 0
                    tiles.state[TOPPLED] += _save_counts(cells, tiles.totals, number)
        if swept == swept_before:
            break
    return swept


def _save_counts(cells: Any, totals: Any, tile: int) -> int:
    """Bring a tile's totals up to date before its counts wrap past them; give the increase."""
    added = 0
    for row in range(tile * TILE_ROWS, (tile + 1) * TILE_ROWS):
        for column in range(TILE_WIDTH):
            slot = np.uint64(row * TILE_WIDTH + column)
            more = (cells[np.uint64(row * ROW_BYTES + column)] - totals[slot]) & 255
            totals[slot] += more
            added += more
    return added


def _wake(tiles: Tiles) -> int:
    """Wake the tiles at or beside any change, and count them: none means that all is stable."""
    awake, changed, bands = tiles.awake, tiles.changed, tiles.bands
    count = 0
    for strip in range(1, tiles.strips - 1):
        for tile in range(strip * bands + 1, (strip + 1) * bands - 1):
            near = 0
            for beside in (tile - bands, tile, tile + bands):
                near |= changed[beside - 1] | changed[beside] | changed[beside + 1]
            awake[tile] = near
            count += near
    for tile in range(len(changed)):
        changed[tile] = 0
    return count


def _feed(tiles: Tiles) -> int:
    """Let cells too tall or too deep for a byte take what now fits; count those that still wait."""
    cells, waiting, most = tiles.cells, tiles.waiting, tiles.neighbours * tiles.sweeps
    kept = 0
    for entry in range(tiles.state[WAITING]):
        at, rest = waiting[entry, 0], waiting[entry, 1]
        height = cells[at + BASE] - tiles.neighbours * cells[at]
        for link in range(tiles.neighbours):
            height += cells[at + tiles.steps[at // ROW_BYTES % 2, at % TILE_WIDTH, link]]
        height = (height + 128) % 256 - 128
        taken = max(-most, min(most, height + rest)) - height
        if taken:
            cells[at + BASE] += taken
            tiles.changed[at // TILE_BYTES] = 1
        if taken != rest:
            waiting[kept, 0], waiting[kept, 1] = at, rest - taken
            kept += 1
    tiles.state[WAITING] = kept
    return kept
