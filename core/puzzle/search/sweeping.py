"""The loop of the row sweep, which adds a piece to a whole batch of boards at a time.

A backtracker spends most of its time on branches that the processor guesses wrong. These passes
have no such branch: each writes its result in any case, and counts it only if it is wanted.

A board is a few words. Its *edge* holds the IDs that the next pieces must join: from the low bits
up, the one left of the next place, then the one above each of the next `width` places. The lowest
two are its *key*. Its *stock* has a bit for each piece that may still be laid. A *move* is a piece
with a turn.

The loop only ever runs compiled. Its indices are unsigned, which spares Numba a test for each.
"""

from typing import Any, NamedTuple

import numpy as np

Cells = Any

BATCH = 256
WORD = 64
DEPTH, BEST_DEPTH = REGISTERS = range(2)

_WORK_PER_BATCH = 16  # one unit of work is a piece laid on one board
_DE_BRUIJN = 0x03F79D71B4CB0A89  # each run of six bits in it is different


class Rules(NamedTuple):
    """What never changes during a sweep."""

    id_bits: int
    fitting: Cells  # [depth, word, key]: the bits of the stock that fit
    moves: Cells  # [word, slot]
    shown: Cells  # by move: its right and bottom IDs, where they go in the edge
    taken: Cells  # [word, move]: the bits of the stock that it flips


class Stack(NamedTuple):
    """One sweep in progress. Those boards of each depth wait that lie from its start to its end."""

    registers: Cells
    starts: Cells  # by depth
    ends: Cells
    best_moves: Cells
    edges: Cells  # by board
    stocks: Cells  # [word, board]
    parents: Cells  # by board: the one that it grew from
    last_moves: Cells
    queued_bits: Cells  # room for `_list_moves`


def advance(rules: Rules, stack: Stack, work: int) -> bool:
    """Sweep until that much work is done or a board is filled. False if nothing is left to try."""
    registers, starts, ends = stack.registers, stack.starts, stack.ends
    depth = registers[DEPTH]
    while work > 0 and depth >= 0:
        end = ends[depth]
        if end == starts[depth]:
            depth -= 1
        elif depth == len(stack.best_moves):
            _keep_as_best(stack, depth, end - 1)
            ends[depth] -= 1
            break
        else:
            if depth > registers[BEST_DEPTH]:
                _keep_as_best(stack, depth, end - 1)
            start = ends[depth] = max(starts[depth], end - BATCH)
            top = end
            for word in range(len(stack.stocks)):
                top += _list_moves(rules, stack, depth, word, start, end, top)
            _make_moves(rules, stack, end, top)
            depth += 1
            starts[depth], ends[depth] = end, top
            work -= top - end + _WORK_PER_BATCH
    registers[DEPTH] = depth
    return bool(depth >= 0)


def slot_of(key: Any, bit: Any) -> Any:
    """A number of its own for each key and each word that has one bit set."""
    return key * np.uint64(WORD) + (bit * np.uint64(_DE_BRUIJN) >> np.uint64(WORD - 6))


def _list_moves(
    rules: Rules, stack: Stack, depth: int, word: int, start: int, end: int, top: int
) -> int:
    """Stack up from `top` the moves that one word of the stock gives these boards; say how many."""
    fitting, moves, stocks = rules.fitting[depth, word], rules.moves[word], stack.stocks[word]
    boards, queued_bits = stack.parents[top:], stack.queued_bits
    last_moves = stack.last_moves[top:]
    key_mask, one = np.uint64(len(fitting) - 1), np.uint64(1)
    done = queued = np.uint64(0)
    for board in range(np.uint64(start), np.uint64(end)):
        bits = fitting[stack.edges[board] & key_mask] & stocks[board]
        boards[queued], queued_bits[queued] = board, bits
        queued += np.uint64(bits != 0)
    while done < queued:
        parent, bits = boards[done], queued_bits[done]
        others = bits & bits - one
        last_moves[done] = moves[slot_of(stack.edges[parent] & key_mask, bits ^ others)]
        # A board that has more moves joins the queue again.
        boards[queued], queued_bits[queued] = parent, others
        queued += np.uint64(others != 0)
        done += one
    return int(np.int64(done))


def _make_moves(rules: Rules, stack: Stack, start: int, end: int) -> None:
    edges, parents, moves, shown = stack.edges, stack.parents, stack.last_moves, rules.shown
    id_bits = np.uint64(rules.id_bits)
    kept = ~np.uint64(0) << id_bits
    stocks, taken = stack.stocks[0], rules.taken[0]
    for board in range(np.uint64(start), np.uint64(end)):
        parent, move = parents[board], moves[board]
        edges[board] = edges[parent] >> id_bits & kept | shown[move]
        stocks[board] = stocks[parent] ^ taken[move]
    for word in range(1, len(stack.stocks)):
        stocks, taken = stack.stocks[word], rules.taken[word]
        for board in range(np.uint64(start), np.uint64(end)):
            stocks[board] = stocks[parents[board]] ^ taken[moves[board]]


def _keep_as_best(stack: Stack, depth: int, board: int) -> None:
    stack.registers[BEST_DEPTH] = depth
    for level in range(depth - 1, -1, -1):
        stack.best_moves[level], board = stack.last_moves[board], stack.parents[board]
