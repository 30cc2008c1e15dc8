"""The sandpile group as a small integer matrix, for exact arithmetic with FLINT.

The group has a generator for each cell, and a relation for each toppling. A relation with one
unknown cell in it, linked once, expresses that cell by the earlier ones. On a rectangle the first
row thus yields all the rest, and a matrix as wide as one row stands in for the Laplacian.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import follow

MAX_GENERATORS = 2048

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


def presentation(board: AnyBoard, heights: Counts | None, progress: Progress) -> Presentation:
    from flint import fmpz_mat

    check_generators(_least_generators(board))
    relations = _relations(board)
    mentions: list[list[int]] = [[] for _ in relations]
    for number, relation in enumerate(relations):
        for cell in relation:
            mentions[cell].append(number)
    plans = (_plan(relations, mentions, sweep) for sweep in _sweeps(board))
    plan = min(plans, key=lambda plan: len(plan.leftovers))
    size = len(plan.leftovers)
    check_generators(size)
    zero = fmpz_mat(1, size)
    units = (fmpz_mat(1, size, [int(i == j) for j in range(size)]) for i in range(size))
    rows: dict[int, Any] = {}
    uses_left = [len(numbers) for numbers in mentions]

    def total(relation: Relation) -> Any:
        """The sum over the known cells. A row is long, so it goes after its last use."""
        row = zero
        for cell, times in relation.items():
            uses_left[cell] -= 1
            if cell in rows:
                term = rows[cell] if uses_left[cell] else rows.pop(cell)
                row = row - term if times == -1 else row + term * times
        return row

    grains = [0] * len(relations) if heights is None else heights[board.live_cells].tolist()
    pile = zero
    for done, (cell, source) in enumerate(plan.sources.items()):
        progress(done / len(relations))
        rows[cell] = next(units) if source is None else total(relations[source])
        if grains[cell]:
            pile += rows[cell] * grains[cell]
    matrix = fmpz_mat([total(relations[leftover]).entries() for leftover in plan.leftovers])
    return Presentation(matrix, pile)


def check_generators(least: int) -> None:
    if least > MAX_GENERATORS:
        raise SandsawError(
            f"Exact arithmetic can handle {MAX_GENERATORS:,} generators, and the links and sinks "
            f"of this board would take at least {least:,}."
        )


def _least_generators(board: AnyBoard) -> int:
    """A bound that refuses a dense graph before its relations fill the memory.

    The relation that expresses a cell mentions only it, the generators and the cells expressed
    before. So with g generators, the k-th shortest of the relations in use has at most g + k cells.
    """
    if not isinstance(board, Graph):
        return 0
    tails, heads, _ = board.arcs.T
    others = np.bincount(tails[(heads < board.size) & (heads != tails)], minlength=board.size)
    expressed = np.arange(board.size)
    needed = np.maximum.accumulate(np.sort(others) - expressed)
    return int(np.maximum(needed, board.size - 1 - expressed).min())


def _relations(board: AnyBoard) -> list[Relation]:
    """One for each live cell, and these count in row order."""
    cells, links = np.flatnonzero(board.live_cells), board.links
    relations = [Counter({n: grains}) for n, grains in enumerate(links.thresholds[cells].tolist())]
    owners, ends, counts = follow(links, cells)
    for owner, end, count in np.stack([owners, np.searchsorted(cells, ends), counts], 1).tolist():
        relations[owner][end] -= count
    return [dict(relation) for relation in relations]


def _sweeps(board: AnyBoard) -> Iterator[list[int]]:
    """The live cells by rows and by columns, or a graph's by name and outwards from one end."""
    yield list(range(board.cell_count))
    if isinstance(board, Board):
        yield np.argsort(np.nonzero(board.live_cells)[1], kind="stable").tolist()
    else:
        from core.sandpile.engine.graphs.laplacian import laplacian_of

        yield laplacian_of(board).order[::-1].tolist()


def _plan(relations: list[Relation], mentions: list[list[int]], sweep: list[int]) -> _Plan:
    """Express all the cells that can be; when none can, make the sweep's next a generator."""
    unknowns = [set(relation) for relation in relations]
    sources: dict[int, int | None] = {}
    for generator in sweep:
        found: list[tuple[int, int | None]] = [(generator, None)]
        for cell, source in found:
            if cell in sources:
                continue
            sources[cell] = source
            for near in mentions[cell]:
                unknowns[near].remove(cell)
                if len(unknowns[near]) == 1:
                    (last,) = unknowns[near]
                    if relations[near][last] == -1:
                        found.append((last, near))
    return _Plan(sources, sorted(set(range(len(relations))) - set(sources.values())))
