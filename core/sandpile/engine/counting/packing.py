"""A grid's heights as the planes of `planes.py`, and those read back."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.base.progress import Progress, chunks, part_of
from core.sandpile.engine.counting.planes import NO_SPAN, STEPS, STRIP_WORDS, WORD, Planes, full_sum
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts

Words = NDArray[np.uint64]

_ALL_BITS = 2**WORD - 1


def step_words(board: Board) -> int:
    """The work of a step in which cells topple all over the board."""
    rows, width = board.shape[::-1] if _is_turned(board) else board.shape
    return -(-width // WORD) * (rows + STRIP_WORDS)


def pack(heights: Counts, board: Board, count_bits: int, progress: Progress) -> Planes:
    """`heights` are unstable somewhere. Topplings can be counted for 2^count_bits − 1 steps."""
    heights, extra = _upright(heights, board), _extra_grains(board)
    bits, kept = (int(heights.max()) + extra).bit_length(), (board.threshold - 1).bit_length()
    rows, width = heights.shape
    strips = -(-width // WORD) + 2
    stack = np.zeros((1 + bits + 3 * count_bits + 2, strips, rows + 2), np.uint64)
    live, levels, carries = stack[0], stack[1 : 1 + bits], stack[1 + bits + count_bits :]
    live[1:-1, 1:-1], live[-2, 1:-1] = _ALL_BITS, _ALL_BITS >> -width % WORD
    for part in chunks(rows, part_of(progress, 0, 0), cells=width):
        block = np.zeros(
            (part.stop - part.start, (strips - 2) * WORD), np.min_scalar_type(2**bits - 1)
        )
        block[:, :width] = heights[part]
        if extra:
            block += extra
        for bit, plane in enumerate(levels[:, 1:-1, 1:-1]):
            byte = block if bits <= 8 else (block >> bit // 8 * 8).astype(np.uint8)
            plane[:, part] = _words(byte & 1 << bit % 8)
        if board.sinks is not None:
            block[:, :width] = _upright(board.sinks, board)[part]
            live[1:-1, 1:-1][:, part] &= ~_words(block)
    np.bitwise_or.reduce(levels[kept:], out=carries[0])
    spans = np.empty((len(carries), strips, 2), np.int64)
    spans[:], spans[0, 1:-1] = NO_SPAN, (1, rows + 1)
    corners = np.full((2, rows + 2), _ALL_BITS, np.uint64)
    if board.lattice.hexagonal:
        corners[0, 0::2] = corners[1, 1::2] = 0
    return Planes(
        live=live,
        grains=levels[:kept],
        owed=levels[kept:],
        tall=_tall(levels[kept:]),
        counts=stack[1 + bits : 1 + bits + count_bits],
        carries=carries,
        spans=spans,
        corners=corners,
        flips=np.empty(rows, np.uint64),
        state=np.zeros(2, np.int64),
        wrapped_width=width * board.wrap,
    )


def front_size(planes: Planes) -> int:
    return int(np.bitwise_count(_front(planes)).sum())


def topplings(planes: Planes) -> int:
    """How many there have been so far, if they are counted."""
    return _total(_counts(planes))


def read_heights(planes: Planes, board: Board, progress: Progress) -> Counts:
    higher, front = planes.owed[1 : planes.tall[:, 2].max()], _front(planes)
    lowest = front & (planes.owed[0] | ~np.bitwise_or.reduce(higher)) if len(higher) else front
    levels = np.concatenate([planes.grains, [lowest], higher])
    heights = _numbers(levels, board, np.uint8 if len(levels) <= 8 else np.int64, progress)
    if extra := _extra_grains(board):
        heights -= extra
    return heights if board.sinks is None else heights * ~board.sinks


def read_counts(planes: Planes, board: Board, progress: Progress) -> tuple[Counts, int, int]:
    """The odometer, its sum, and how many cells have toppled."""
    counts = _counts(planes)
    area = int(np.bitwise_count(np.bitwise_or.reduce(counts)).sum())
    return _numbers(counts, board, np.int64, progress), _total(counts), area


def _is_turned(board: Board) -> bool:
    """Short strips are slow, so a low board is stood on end, unless it would lose its stagger."""
    return board.height < min(board.width // 2, WORD) and not board.lattice.hexagonal


def _upright(cells: NDArray[Any], board: Board) -> NDArray[Any]:
    return cells.T if _is_turned(board) else cells


def _extra_grains(board: Board) -> int:
    """A hexagon holds two more, for its two links to itself."""
    return -board.threshold % 4


def _front(planes: Planes) -> Words:
    front: Words = planes.carries[planes.state[STEPS] % 2]
    return front


def _tall(owed: Words) -> Counts:
    """`Planes.tall`"""
    tall = np.zeros((owed.shape[1], 3), np.int64)
    if len(owed) > 1:
        rows = owed[1:].any(0)
        tall[:, 0], tall[:, 1] = rows.argmax(1), rows.shape[1] - rows[:, ::-1].argmax(1)
        tall[:, 2] = len(owed) * rows.any(1)
    return tall


def _counts(planes: Planes) -> Words:
    """The planes of the counts, with the carries that still wait added in."""
    steps, carry = int(planes.state[STEPS]), np.zeros_like(planes.live)
    counts: Words = planes.counts[: steps.bit_length()] & planes.live
    for weight, bits in enumerate(counts):
        waiting = planes.carries[2 * weight] & planes.live if steps >> weight & 1 else 0
        bits[:], carry = full_sum(bits, waiting, carry)
    while len(counts) > 1 and not counts[-1].any():
        counts = counts[:-1]
    return counts


def _total(planes: Words) -> int:
    sizes = np.bitwise_count(planes).sum((1, 2)).tolist()
    return sum(size << weight for weight, size in enumerate(sizes))


def _words(cells: NDArray[Any]) -> Words:
    """[strip, row], with the bits set whose cells are not zero."""
    return np.packbits(cells, bitorder="little").view("<u8").reshape(len(cells), -1).T


def _numbers(planes: Words, board: Board, kind: DTypeLike, progress: Progress) -> Counts:
    """The number that the planes give each cell."""
    numbers: Counts = np.empty(board.shape, kind)
    upright, by_row = _upright(numbers, board), planes[::-1, 1:-1, 1:-1].swapaxes(1, 2)
    for part in chunks(len(upright), part_of(progress, 0, 0), cells=4 * upright.shape[1]):
        words = np.ascontiguousarray(by_row[:, part], "<u8")
        block = np.zeros(words[0].size * WORD, np.min_scalar_type(2 ** len(planes) - 1))
        for plane in words.view(np.uint8):
            block += block
            block += np.unpackbits(plane, bitorder="little")
        upright[part] = block.reshape(words.shape[1], -1)[:, : upright.shape[1]]
    return numbers
