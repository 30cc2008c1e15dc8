"""The sandpile group as a small integer matrix, for exact arithmetic with FLINT.

The group has a generator for each cell, and a relation for each toppling. A relation with one
unknown cell in it, linked once, expresses that cell by the earlier ones. On a rectangle the first
row thus yields all the rest, and a matrix as wide as one row stands in for the Laplacian.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model.board import Board, cell_count, live_cells
from core.sandpile.model.links import follow

MAX_GENERATORS = 512

Relation = dict[int, int]
"""The coefficient of each cell in a sum that is zero in the group."""


class Presentation(NamedTuple):
    """The relations among the generators as a square FLINT matrix, and a pile as a row of them."""

    matrix: Any
    pile: Any


class _Plan(NamedTuple):
    """`sources` gives each cell, in order, the relation that expresses it; None for generators."""

    sources: dict[int, int | None]
    leftovers: list[int]


def presentation(
    board: Board, heights: NDArray[np.uint8] | None, progress: Progress
) -> Presentation:
    from flint import fmpz_mat

    relations = _relations(board)
    plan = min(
        (_plan(relations, sweep) for sweep in _sweeps(board)), key=lambda p: len(p.leftovers)
    )
    size = len(plan.leftovers)
    if size > MAX_GENERATORS:
        raise SandsawError(
            f"The sinks of this board leave its group with {size:,} generators, and the limit "
            f"for exact arithmetic is {MAX_GENERATORS}. Use fewer sinks or a smaller board."
        )
    zero = fmpz_mat(1, size)
    units = (fmpz_mat(1, size, [int(i == j) for j in range(size)]) for i in range(size))
    rows: dict[int, Any] = {}
    uses_left = [len(relation) for relation in relations]

    def total(relation: Relation) -> Any:
        """The sum over the known cells. A row is long, so it goes after its last use."""
        row = zero
        for cell, times in relation.items():
            uses_left[cell] -= 1
            if cell in rows:
                term = rows[cell] if uses_left[cell] else rows.pop(cell)
                row = row - term if times == -1 else row + term * times
        return row

    grains = [0] * len(relations) if heights is None else heights[live_cells(board)].tolist()
    pile = zero
    for done, (cell, source) in enumerate(plan.sources.items()):
        progress(done / len(relations))
        rows[cell] = next(units) if source is None else total(relations[source])
        if grains[cell]:
            pile += rows[cell] * grains[cell]
    matrix = fmpz_mat([total(relations[leftover]).entries() for leftover in plan.leftovers])
    return Presentation(matrix, pile)


def _relations(board: Board) -> list[Relation]:
    """One for each live cell, and these count in row order."""
    cells, links = np.flatnonzero(live_cells(board)), board.links
    relations = [Counter({n: grains}) for n, grains in enumerate(links.thresholds[cells].tolist())]
    owners, ends, counts = follow(links, cells)
    for owner, end, count in np.stack([owners, np.searchsorted(cells, ends), counts], 1).tolist():
        relations[owner][end] -= count
    return [dict(relation) for relation in relations]


def _sweeps(board: Board) -> Iterator[list[int]]:
    """The live cells by rows, and by columns."""
    yield list(range(cell_count(board)))
    yield np.argsort(np.nonzero(live_cells(board))[1], kind="stable").tolist()


def _plan(relations: list[Relation], sweep: list[int]) -> _Plan:
    """Express all the cells that can be; when none can, make the sweep's next a generator."""
    unknowns = [set(relation) for relation in relations]
    sources: dict[int, int | None] = {}
    for generator in sweep:
        found: list[tuple[int, int | None]] = [(generator, None)]
        for cell, source in found:
            if cell in sources:
                continue
            sources[cell] = source
            for near in relations[cell]:  # by symmetry, the relations that mention the cell
                unknowns[near].remove(cell)
                if len(unknowns[near]) == 1:
                    (last,) = unknowns[near]
                    if relations[near][last] == -1:
                        found.append((last, near))
    return _Plan(sources, sorted(set(range(len(relations))) - set(sources.values())))
