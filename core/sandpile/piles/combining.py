"""Ways to make sand from other sand, or from a board alone. None of them topples anything."""

from contextlib import suppress

import numpy as np

from core.base.errors import SandsawError
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.checks import checked_grains
from core.sandpile.piles.avalanche import dropped
from core.sandpile.piles.sand import Sand


def filled_sand(board: AnyBoard, grains: int) -> Sand:
    grains = checked_grains(grains)
    return Sand(np.broadcast_to(np.min_scalar_type(grains).type(grains), board.shape), board)


def with_drop(sand: Sand, cell: int, grains: int) -> Sand:
    heights = dropped(sand.raw_heights, sand.board, sand.landing(cell), grains).heights
    return sand.with_heights(heights)


def sum_of(first: Sand, second: Sand) -> Sand:
    """The two added cell to cell."""
    one, other = first.board, second.board
    if one != other:
        difference = f"one is on a {one.description}, and the other on a {other.description}"
        if one.description == other.description:
            difference = "their sinks or their links are in different places"
        raise SandsawError(f"Only piles on the same board can be added, but {difference}.")
    kind = np.min_scalar_type(int(first.raw_heights.max()) + int(second.raw_heights.max()))
    return Sand(np.add(first.raw_heights, second.raw_heights, dtype=kind, casting="unsafe"), one)


def moved_to(sand: Sand, board: AnyBoard) -> Sand:
    """Each height goes to the cell with the same address. What does not fit is gone."""
    old = sand.board
    heights = np.zeros(checked_board(board).shape, sand.raw_heights.dtype)
    if not (old.is_named or board.is_named):
        shared = tuple(slice(min(sides)) for sides in zip(old.shape, board.shape, strict=True))
        heights[shared] = sand.raw_heights[shared]
        return Sand(heights, board)
    smaller = min(old, board, key=lambda each: each.size)
    for address in map(smaller.address, range(smaller.size)):
        with suppress(SandsawError, IndexError):  # the other board lacks it, or it is a sink
            heights.flat[board.number(address)] = sand.raw_heights.flat[old.number(address)]
    return Sand(heights, board)
