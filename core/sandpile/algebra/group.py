"""The size and the structure of a board's group, and the order of a pile in it."""

from itertools import groupby

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress, no_progress, part_of
from core.base.words import plural
from core.sandpile.algebra import recurrence
from core.sandpile.algebra.matrices import size_and_order, smith_factors
from core.sandpile.algebra.relations import Reduced, check_generators, is_sparse, reduced
from core.sandpile.boards.named import NAMED_BOARDS, name_and_size
from core.sandpile.model.any_board import AnyBoard, checked_board
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph

MAX_GROUP_CELLS = 16_384
MAX_FACTOR_CELLS = 4096
"""But for a sparse board, whose limit is the other."""

_QUICK_CELLS, _QUICK_VERTICES, _QUICK_EDGES = 1100, 600, 5000
_MOST_REPEATS_WRITTEN = 3
_SIZE_IS_FOUND = "The size of the group can be computed"
_LOW, _HIGH = (str.maketrans("0123456789", digits) for digits in ("₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def group_size(board: AnyBoard, *, progress: Progress = no_progress) -> int:
    """How many recurrent piles the board has.

    >>> group_size(Board(3, 3))
    100352
    """
    check_cells(board, MAX_GROUP_CELLS, _SIZE_IS_FOUND)
    return _size_and_order(None, board, progress)[1]


def invariant_factors(board: AnyBoard, *, progress: Progress = no_progress) -> list[int]:
    """The orders of the cyclic groups whose product is the group, each dividing the next.

    >>> invariant_factors(Board(3, 3))
    [4, 112, 224]
    """
    if not has_factors(checked_board(board)):
        raise SandsawError(
            f"Invariant factors can be computed for boards of up to {MAX_FACTOR_CELLS:,} "
            f"{plural(board.noun)}, or {MAX_GROUP_CELLS:,} if they are as sparse as a tree or a "
            f"power grid. This one has {board.cell_count:,}."
        )
    # Any pile gives the same answer. A random one has a high order, which saves the most work.
    heights = np.random.default_rng(0).integers(2**16, size=board.shape)
    found, size, order = _size_and_order(heights, board, part_of(progress, 0, 0.3))
    return smith_factors(found, size, order, part_of(progress, 0.3, 1))


def has_factors(board: AnyBoard) -> bool:
    """Whether the board is within the limits of `invariant_factors`."""
    cells = board.cell_count
    return cells <= MAX_FACTOR_CELLS or (cells <= MAX_GROUP_CELLS and is_sparse(board))


def order(heights: Counts, board: AnyBoard, progress: Progress) -> int:
    """The least multiple of the pile that is a whole combination of the relations."""
    check_cells(board, MAX_GROUP_CELLS, "The order of a pile can be computed")
    recurrence.require(heights, board, "order", part_of(progress, 0, 0.1))
    return _size_and_order(heights, board, part_of(progress, 0.1, 1))[2]


def check_cells(board: AnyBoard, most: int, action: str) -> None:
    if (cells := checked_board(board).cell_count) > most:
        raise _too_large(action, most, plural(board.noun), f"{cells:,}")


def check_named_board(text: str) -> None:
    """Refuse a board such as "penrose:1000" before it is built, if it is far past a limit."""
    name, size = name_and_size(text)
    board = NAMED_BOARDS[name]
    # A tiling's count is rough. Near the limit it is built in a moment, and counted then.
    if (cells := board.cells(size)) > 2 * MAX_GROUP_CELLS:
        raise _too_large(_SIZE_IS_FOUND, MAX_GROUP_CELLS, "vertices", f"about {cells:,}")
    check_generators(board.generators(size))


def is_quick(board: AnyBoard) -> bool:
    """Whether the size, the factors and an order each take a few seconds at most."""
    if not isinstance(board, Graph):
        return board.cell_count <= _QUICK_CELLS
    return board.size <= _QUICK_VERTICES and len(board.data.edges) <= _QUICK_EDGES


def written(factors: list[int]) -> str:
    """The group as a product, such as "Z₄ × Z₁₁₂ × Z₂₂₄". A long run of one factor is a power."""
    terms = []
    for factor, run in groupby(factors or [1]):
        term, times = "Z" + decimal(factor).translate(_LOW), len(list(run))
        power = f"({term}){str(times).translate(_HIGH)}"
        terms += [term] * times if times <= _MOST_REPEATS_WRITTEN else [power]
    return " × ".join(terms)


def decimal(number: int) -> str:
    """The digits of an integer of any length; `str` refuses past 4,300."""
    from flint import fmpz

    return str(fmpz(number))


def _size_and_order(
    heights: Counts | None, board: AnyBoard, progress: Progress
) -> tuple[Reduced, int, int]:
    found = reduced(board, heights, part_of(progress, 0, 0.4))
    grains = 0 if heights is None else int(heights.sum(dtype=np.int64))
    return found, *size_and_order(found, grains, part_of(progress, 0.4, 1))


def _too_large(action: str, most: int, noun: str, found: str) -> SandsawError:
    return SandsawError(f"{action} for boards of up to {most:,} {noun}, and this one has {found}.")
