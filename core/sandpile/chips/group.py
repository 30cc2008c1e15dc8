"""The piles of a board's group: all of them, their superstables, and some that generate it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from core.base.progress import Progress, no_progress
from core.sandpile import algebra
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.piles.pile import Sandpile, settled_pile


class Element(NamedTuple):
    recurrent: Sandpile
    superstable: Sandpile  # the full pile less the recurrent one
    order: int  # of the recurrent one


def recurrents(board: AnyBoard) -> Iterator[Sandpile]:
    """Every recurrent pile, found as it is asked for. The full pile comes first.

    >>> [str(pile) for pile in recurrents(Board(1, 1))]
    ['3', '2', '1', '0']
    """
    batches = algebra.recurrent_batches(checked_board(board), no_progress)
    return (_pile(row, board) for batch in batches for row in batch)


def superstables(board: AnyBoard) -> Iterator[Sandpile]:
    """The full pile less each of `recurrents`: those in which no set can topple without debt.

    >>> [str(pile) for pile in superstables(Board(1, 1))]
    ['0', '1', '2', '3']
    """
    return map(_superstable, recurrents(board))


def group_generators(board: AnyBoard, *, progress: Progress = no_progress) -> list[Sandpile]:
    """A recurrent pile for each invariant factor, of that order. Together they give every other.

    >>> [pile.order() for pile in group_generators(Board(3, 3))]
    [4, 112, 224]
    """
    return [settled_pile(each, board) for each in algebra.generator_heights(board, progress)]


def elements(board: AnyBoard, progress: Progress = no_progress) -> list[Element]:
    """The whole of a small group, from the fullest pile down."""
    rows, orders = algebra.whole_group(board, progress)
    piles = (_pile(row, board) for row in rows)
    return [Element(pile, _superstable(pile), n) for pile, n in zip(piles, orders, strict=True)]


def mean_height(board: AnyBoard, progress: Progress = no_progress) -> Fraction:
    """Over the cells of all the recurrent piles of a small group."""
    rows, _ = algebra.whole_group(board, progress)
    return Fraction(int(rows.sum()), rows.size)


def _pile(row: Any, board: AnyBoard) -> Sandpile:
    heights = np.zeros(board.shape, board.height_type)
    heights[board.live_cells] = row
    return settled_pile(heights, board)


def _superstable(pile: Sandpile) -> Sandpile:
    board = pile.board
    return settled_pile((board.threshold - 1 - pile.raw_heights) * board.live_cells, board)
