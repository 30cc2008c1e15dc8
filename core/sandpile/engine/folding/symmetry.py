"""Finding the mirrors of a pile, so that only a half, a quarter or an eighth has to topple."""

import numpy as np

from core.base.progress import Progress
from core.sandpile.engine.folding.domain import Axis, Domain
from core.sandpile.engine.folding.passes import Array, are_equal, build, over_rows
from core.sandpile.model.board import Board


def fold(heights: Array, board: Board, progress: Progress) -> tuple[Array, Domain]:
    """The top-left part of the pile that stands for all of it, and the grid that it lies on."""
    layers = [heights] if board.sinks is None else [heights, board.sinks]
    square_cells = not board.lattice.hexagonal

    def axis(number: int) -> Axis:
        length = heights.shape[number]
        # Rows of hexagons are staggered, so their only mirror runs along a row.
        can_fold = square_cells or (number == 0 and (board.wrap or length % 2 == 1))
        folded = can_fold and length > 2
        return Axis(length, board.wrap, folded and all(is_mirrored(a, number) for a in layers))

    def is_mirrored(layer: Array, number: int) -> bool:
        if board.wrap:
            layer = layer[1:] if number == 0 else layer[:, 1:]
        return are_equal(layer, np.flip(layer, number), progress)

    y, x = axis(0), axis(1)
    layers = [layer[: y.stored, : x.stored] for layer in layers]
    diagonal = square_cells and y == x and all(are_equal(a, a.T, progress) for a in layers)
    sinks = None if board.sinks is None else layers[1]
    return layers[0], Domain(y, x, board.neighbours, sinks, diagonal)


def unfold(values: Array, grid: Domain, progress: Progress) -> Array:
    """The array for the whole board."""
    shape = grid.y.length, grid.x.length
    if shape == grid.shape:
        return values
    return build(
        shape,
        values.dtype,
        lambda rows: unfold_rows(values[grid.y.unfolded[rows]], grid.x),
        progress,
    )


def unfold_rows(block: Array, x: Axis) -> Array:
    return np.hstack([block, block[:, x.mirrored][:, ::-1]])


def copy_across_diagonal(values: Array, grid: Domain, progress: Progress) -> Array:
    """Where the grid has that mirror, overwrite the upper triangle with the lower one."""

    def copy(rows: slice) -> None:
        square = values[rows, rows]
        square[:] = np.where(np.tri(len(square), dtype=np.bool_), square, square.T)
        values[rows, rows.stop :] = values[rows.stop :, rows].T

    if grid.diagonal:
        over_rows(grid.shape, copy, progress)
    return values
