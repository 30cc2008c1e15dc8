"""A grid's heights as the planes of `planes.py`, and those read back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress, chunks, part_of
from core.sandpile.engine.counting.planes import NO_SPAN, STEPS, STRIP_WORDS, WORD, Planes, full_sum
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts

Words = NDArray[np.uint64]

_ALL_BITS = 2**WORD - 1
_SHORTEST_STRIP = 200  # words
_COUNT_BITS = 5  # planes of counts are added so many at a time


def step_words(board: Board) -> int:
    """The work of a step in which cells topple all over the board."""
    return _step_words(*board.shape[:: -1 if is_packed_sideways(board) else 1])


def is_packed_sideways(board: Board) -> bool:
    """Whether the board is so narrow that its transpose wastes far fewer bits."""
    rows, width = board.shape
    return not board.lattice.hexagonal and 2 * _step_words(width, rows) < _step_words(rows, width)


def pack(heights: Counts, board: Board, progress: Progress) -> Planes:
    """`heights` are unstable somewhere. The planes count no topplings until `with_more_counts`."""
    extra, (rows, width) = _extra_grains(board), board.shape
    strips, length = _strips(rows, width)
    bits, kept = (int(heights.max()) + extra).bit_length(), (board.threshold - 1).bit_length()
    stack = np.zeros((bits + 3, _columns(width) + 2, rows + 2), np.uint64)
    live, levels = stack[0, 1:-1, 1:-1], stack[3:, 1:-1, 1:-1]
    live[:], live[-1] = _ALL_BITS, _ALL_BITS >> -width % WORD
    for part in chunks(rows, part_of(progress, 0, 0), cells=width):
        block = np.zeros((len(heights[part]), len(live) * WORD), np.min_scalar_type(2**bits - 1))
        block[:, :width] = heights[part]
        if extra:
            block += extra
        for bit, plane in enumerate(levels):
            byte = block if bits <= 8 else (block >> bit // 8 * 8).astype(np.uint8)
            plane[:, part] = _words(byte & 1 << bit % 8)
        if board.sinks is not None:
            block[:, :width] = board.sinks[part]
            live[:, part] &= ~_words(block)
    flat = stack.reshape(len(stack), -1)
    carries, owed = flat[1:3], flat[3 + kept :]
    np.bitwise_or.reduce(owed, out=carries[0])
    spans = np.full((2, strips + 2, 2), NO_SPAN)
    spans[0, 1:-1] = 1, length - 1
    corners = np.full((2, length // (rows + 2), rows + 2), _ALL_BITS, np.uint64)
    if board.lattice.hexagonal:
        corners[0, :, 0::2] = corners[1, :, 1::2] = 0
    return Planes(
        live=flat[0],
        grains=flat[3 : 3 + kept],
        owed=owed,
        tall=_tall(owed[:, rows + 2 : -rows - 2].reshape(len(owed), strips, length)),
        counts=flat[:0],
        carries=carries,
        spans=spans,
        corners=corners.reshape(2, -1),
        flips=np.empty(length, np.uint64),
        state=np.zeros(2, np.int64),
        column=rows + 2,
        wrapped_width=width * board.wrap,
    )


def with_more_counts(planes: Planes) -> Planes:
    """Counts of `n` planes last for 2ⁿ − 1 steps."""

    def extended(array: NDArray[Any], more: int) -> NDArray[Any]:
        longer = np.zeros((len(array) + more, *array.shape[1:]), array.dtype)
        longer[: len(array)] = array
        return longer

    spans = extended(planes.spans, 2 * _COUNT_BITS)
    spans[len(planes.spans) :] = NO_SPAN
    counts, carries = (
        extended(planes.counts, _COUNT_BITS),
        extended(planes.carries, 2 * _COUNT_BITS),
    )
    return planes._replace(counts=counts, carries=carries, spans=spans)


def front_size(planes: Planes) -> int:
    return int(np.bitwise_count(_front(planes)).sum())


def topplings(planes: Planes) -> int:
    """How many there have been so far, if they are counted."""
    return _total(_counts(planes))


def grains(planes: Planes) -> int:
    """How many lie on the board, with the hexagons' extra ones."""
    return _total(_levels(planes) & planes.live)


def read_heights(planes: Planes, board: Board, progress: Progress) -> Counts:
    heights = _numbers(_levels(planes), board, progress)
    if extra := _extra_grains(board):
        heights -= extra
    if board.sinks is not None:
        heights *= ~board.sinks
    return heights


def read_counts(planes: Planes, board: Board, progress: Progress) -> tuple[Counts, int, int]:
    """The odometer, its sum, and how many cells have toppled."""
    counts = _counts(planes)
    area = int(np.bitwise_count(np.bitwise_or.reduce(counts)).sum())
    return _numbers(counts, board, progress), _total(counts), area


def _columns(width: int) -> int:
    return -(-width // WORD)


def _strips(rows: int, width: int) -> tuple[int, int]:
    """How many there are, and their length."""
    columns, length = _columns(width), rows + 2
    return (columns, length) if length >= _SHORTEST_STRIP else (1, columns * length)


def _step_words(rows: int, width: int) -> int:
    strips, length = _strips(rows, width)
    return strips * (length + STRIP_WORDS)


def _extra_grains(board: Board) -> int:
    """A hexagon holds two more, for its two links to itself."""
    return -board.threshold % 4


def _front(planes: Planes) -> Words:
    front: Words = planes.carries[planes.state[STEPS] % 2]
    return front


def _levels(planes: Planes) -> Words:
    """The planes of the heights."""
    higher, front = planes.owed[1 : planes.tall[:, 2].max()], _front(planes)
    lowest = front & (planes.owed[0] | ~np.bitwise_or.reduce(higher)) if len(higher) else front
    return np.concatenate([planes.grains, lowest[None], higher])


def _tall(owed: Words) -> Counts:
    """`Planes.tall`, from [plane, strip, word]."""
    tall = np.zeros((owed.shape[1] + 2, 3), np.int64)
    if len(owed) > 1:
        words = np.bitwise_or.reduce(owed[1:]).astype(np.bool_)
        starts, stops = words.argmax(1), words.shape[1] - words[:, ::-1].argmax(1)
        tall[1:-1] = np.transpose([starts, stops, len(owed) * words.any(1)])
    return tall


def _counts(planes: Planes) -> Words:
    """The planes of the counts, with the carries that still wait added in."""
    steps, carry = int(planes.state[STEPS]), np.zeros_like(planes.live)
    counts: Words = planes.counts[: steps.bit_length()].copy()
    for weight, bits in enumerate(counts):
        if steps >> weight & 1:
            bits[:], carry = full_sum(bits, planes.carries[2 * weight], carry)
        elif steps % 2**weight:
            bits[:], carry = bits ^ carry, bits & carry
    counts &= planes.live
    while len(counts) > 1 and not counts[-1].any():
        counts = counts[:-1]
    return counts


def _total(planes: Words) -> int:
    sizes = np.bitwise_count(planes).sum(1, np.uint32).tolist()
    return sum(size << weight for weight, size in enumerate(sizes))


def _words(cells: NDArray[Any]) -> Words:
    """[column, row], with the bits set whose cells are not zero."""
    return np.packbits(cells, bitorder="little").view("<u8").reshape(len(cells), -1).T


def _numbers(planes: Words, board: Board, progress: Progress) -> Counts:
    """The number that the planes give each cell, in the narrowest type."""
    kind = np.min_scalar_type(2 ** len(planes) - 1) if len(planes) <= 32 else np.int64
    numbers: Counts = np.empty(board.shape, kind)
    by_row = planes.reshape(len(planes), -1, board.height + 2)[::-1, 1:-1, 1:-1].swapaxes(1, 2)
    for part in chunks(board.height, part_of(progress, 0, 0), cells=4 * board.width):
        words = np.ascontiguousarray(by_row[:, part], "<u8").view(np.uint8)
        bits = (np.unpackbits(plane, bitorder="little") for plane in words)
        block = next(bits).astype(kind, copy=False)
        for bit in bits:
            block += block
            block += bit
        numbers[part] = block.reshape(words.shape[1], -1)[:, : board.width]
    return numbers
