"""Sand that may not have settled yet: what readers give and cascades start from."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.model.board import AnyBoard, Board, checked_board, height_type, sink_mask
from core.sandpile.model.checks import Counts, checked_count, checked_counts, checked_row, frozen
from core.sandpile.model.graph import Graph


class Heap:
    """Immutable grain counts on a board, by default the plain one. Grains on a sink are gone."""

    __slots__ = ("_board", "_heights", "_tallest")

    def __init__(self, heights: object, board: AnyBoard | None = None) -> None:
        if board is None:
            counts = checked_counts(heights)
            board = Board(counts.shape[1], counts.shape[0])
        else:
            counts = _counts_on(checked_board(board), heights)
        if (sinks := sink_mask(board)) is not None:
            counts = counts * ~sinks
        self._board, self._tallest = board, int(counts.max(initial=0))
        kind = height_type(board) if self._tallest < 256 else np.int64
        self._heights: Counts = frozen(counts.astype(kind, copy=False))

    @property
    def raw_heights(self) -> Counts:
        """Read-only counts in the board's shape: uint8 if they fit a grid, otherwise int64."""
        return self._heights.view()

    @property
    def board(self) -> AnyBoard:
        return self._board

    @property
    def is_stable(self) -> bool:
        if isinstance(self._board, Graph):
            return bool((self._heights < self._board.threshold).all())
        return self._tallest < self._board.threshold

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Heap):
            return NotImplemented
        return self._board == other._board and self._heights.base == other._heights.base

    def __hash__(self) -> int:
        return hash((self._board, self._heights.base))

    def __reduce__(self) -> tuple[Any, ...]:
        return Heap, (self._heights, self._board)

    def __repr__(self) -> str:
        return f"<Heap on {self._board!r}, up to {self._tallest:,} high>"


def _counts_on(board: AnyBoard, heights: object) -> Counts:
    if isinstance(heights, Mapping):
        size = board.width * board.height
        flat = np.zeros(size + 1, np.int64)  # the last stands for a graph's sinks
        for place, grains in heights.items():
            flat[min(board.number(place), size)] = checked_count(grains, place)
        return flat[:size].reshape(board.shape)
    if isinstance(board, Graph):
        return checked_row(heights, board.vertices)
    counts = checked_counts(heights)
    if counts.shape != board.shape:
        raise SandsawError(
            f"The pile is {counts.shape[1]}×{counts.shape[0]}, but the board is "
            f"{board.width}×{board.height}."
        )
    return counts


class Sketch(Heap):
    """Sand that is still being drawn. It waits, though it could topple."""

    __slots__ = ()
