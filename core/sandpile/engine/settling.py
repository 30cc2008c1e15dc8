"""The ways into the engine."""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.progress import Progress, no_progress
from core.sandpile.board import Board
from core.sandpile.geometry import neighbour_sum


class Settled(NamedTuple):
    heights: NDArray[np.uint8]
    odometer: NDArray[np.int64] | None
    topplings: int


def settle(
    heights: NDArray[Any], board: Board, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    live = 1 if board.sinks is None else ~board.sinks
    pile = heights.astype(np.int64) * live
    counts = np.zeros_like(pile)
    while (times := np.maximum(pile, 0) // board.neighbours).any():
        progress(0.0)
        counts += times
        pile += (neighbour_sum(times, board) - board.neighbours * times) * live
    return Settled(
        pile.astype(np.uint8), counts if odometer else None, sum(counts.ravel().tolist())
    )


def recurrent_form(
    heights: NDArray[Any], board: Board, *, progress: Progress = no_progress
) -> NDArray[np.uint8]:
    double = np.full(heights.shape, 2 * board.neighbours - 2)
    zero = double - settle(double, board, progress=progress).heights
    copies = 2 + max(0, -int(heights.min())) // (board.neighbours - 1)
    return settle(heights + copies * zero, board, progress=progress).heights


def identity(board: Board, *, progress: Progress = no_progress) -> NDArray[np.uint8]:
    return recurrent_form(np.zeros((board.height, board.width), np.int64), board, progress=progress)


def settle_endless(
    heights: NDArray[Any], *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    padded = np.pad(heights, isqrt(int(heights.sum())) // 2 + 2)
    pile, counts, topplings = settle(padded, Board(*padded.shape[::-1]), odometer=True)
    ys, xs = np.nonzero(pile) if pile.any() else (np.zeros(1, int), np.zeros(1, int))
    box = np.s_[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    return Settled(pile[box], counts[box] if odometer and counts is not None else None, topplings)


def single_source(
    grains: int, *, odometer: bool = False, progress: Progress = no_progress
) -> Settled:
    return settle_endless(np.array([[grains]]), odometer=odometer, progress=progress)


def warm_up() -> None:
    """Load the compiled kernels."""
