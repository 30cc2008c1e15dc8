"""Sand that may not have settled yet: what readers give and cascades start from."""

from typing import Any

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.model.board import Board, checked_board
from core.sandpile.model.checks import Counts, checked_counts, frozen


class Heap:
    """Immutable grain counts on a board, by default the plain one. Grains on a sink are gone."""

    __slots__ = ("_board", "_heights", "_tallest")

    def __init__(self, heights: object, board: Board | None = None) -> None:
        counts = checked_counts(heights)
        height, width = counts.shape
        self._board = Board(width, height) if board is None else checked_board(board)
        if (width, height) != (self._board.width, self._board.height):
            raise SandsawError(
                f"The pile is {width}×{height}, but the board is "
                f"{self._board.width}×{self._board.height}."
            )
        if self._board.sinks is not None:
            counts = counts * ~self._board.sinks
        self._tallest = int(counts.max())
        kind = np.uint8 if self._tallest < 256 else np.int64
        self._heights: Counts = frozen(counts.astype(kind, copy=False))

    @property
    def heights(self) -> Counts:
        """Read-only counts [y, x]: uint8 if they fit, otherwise int64."""
        return self._heights.view()

    @property
    def board(self) -> Board:
        return self._board

    @property
    def is_stable(self) -> bool:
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
