"""The sandpile group's relations, reduced to a small matrix for exact arithmetic with FLINT.

The group has a generator for each cell, and a relation for each toppling. A relation with one
unknown cell in it, linked once, expresses that cell by the earlier ones. On a rectangle the first
row thus yields all the rest, and a matrix as wide as one row stands in for the Laplacian. Trees and
most real networks have too many loose ends for that, and are reduced by elimination.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from core.base.errors import SandsawError
from core.base.progress import Progress
from core.sandpile import engine
from core.sandpile.algebra.elimination import Pivot, Row, Rows, eliminate, filled, pivots
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import follow

MAX_GENERATORS = 2048
PILE = -1
"""The column of an equation that holds the pile's grains."""

_FEW_GENERATORS = 64  # with no more left, it is not worth trying the other way
_SPARSE_REST = 1024  # rows


class Reduced(NamedTuple):
    """What is left of the equations Δ · odometer = pile: a square FLINT matrix and a column."""

    matrix: Any
    pile: Any
    bound: int  # on det Δ, and on its cofactors
    scale: Any = 1  # det Δ over that of the matrix
    equations: Rows | None = None  # all of Δ, if elimination reduced it
    cells: Sequence[int] = ()  # then the unknowns of the matrix,
    taken: Sequence[tuple[int, Any, Row]] = ()  # and each of the others, its pivot and its row


class _Plan(NamedTuple):
    """`sources` gives each cell, in order, the relation that expresses it; None for generators."""

    sources: dict[int, int | None]
    leftovers: list[int]


def reduced(board: AnyBoard, heights: Counts | None, progress: Progress) -> Reduced:
    """By the way that leaves the smaller matrix, unless that is elimination by only a little."""
    check_generators(_least_generators(board))
    relations, equations = _relations(board)
    grains = [0] * len(relations) if heights is None else heights[board.live_cells].tolist()

    @cache
    def plan() -> _Plan:
        plans = (_plan(relations, equations, sweep) for sweep in _sweeps(board))
        return min(plans, key=lambda plan: len(plan.leftovers))

    # A grid that needs only a few rows of generators is spared the search for pivots.
    if board.is_named or len(plan().leftovers) > 4 * max(board.shape):
        order = list(pivots(equations, _longest_in_fractions))
        left = len(relations) - len(order)
        if left <= _FEW_GENERATORS or min(1.1 * left, MAX_GENERATORS) < len(plan().leftovers):
            check_generators(left)
            return _eliminated(equations, grains, order, progress)
    return _expressed(relations, equations, grains, plan(), progress)


def is_sparse(board: AnyBoard) -> bool:
    """Whether it is a graph of which elimination leaves only a small matrix."""
    if not board.is_named or _least_generators(board) > _SPARSE_REST:
        return False
    taken = sum(1 for _ in pivots(_relations(board)[1], _longest_in_fractions))
    return board.cell_count - taken <= _SPARSE_REST


def _longest_in_fractions(rows: int) -> int:
    """Past this, a pivot costs more than one more row in the matrix that is left."""
    return min(16 + rows // 32, 40)


def _eliminated(
    equations: Rows, grains: list[int], order: list[Pivot], progress: Progress
) -> Reduced:
    from flint import fmpq, fmpz, fmpz_mat

    rows = {cell: row.copy() for cell, row in equations.items()}
    for cell in filter(grains.__getitem__, rows):
        rows[cell][PILE] = grains[cell]
    taken = eliminate(rows, order, progress, lambda entry, pivot: fmpq(entry) / pivot)
    scale = math.prod((pivot for _, pivot, _ in taken), start=fmpq(1))
    # What is left is again a Laplacian, whose minors are at most the products of their diagonals.
    bound = math.prod((max(row[cell], 1) for cell, row in rows.items()), start=scale)
    for cell, row in rows.items():
        progress(1)
        common = reduce(fmpz.lcm, (entry.denominator for entry in row.values()), fmpz(1))
        rows[cell] = {
            n: entry.numerator * (common // entry.denominator) for n, entry in row.items()
        }
        scale /= common
    pile = fmpz_mat(len(rows), 1, [row.pop(PILE, 0) for row in rows.values()])
    matrix = fmpz_mat(filled(rows.values(), rows))
    return Reduced(matrix, pile, int(bound.ceil()), scale, equations, list(rows), taken)


def _expressed(
    relations: Rows, equations: Rows, grains: list[int], plan: _Plan, progress: Progress
) -> Reduced:
    from flint import fmpz_mat

    size = len(plan.leftovers)
    zero = pile = fmpz_mat(1, size)
    units = (fmpz_mat(1, size, [int(i == j) for j in range(size)]) for i in range(size))
    rows: dict[int, Any] = {}
    uses_left = [len(equation) for equation in equations.values()]

    def total(relation: Row) -> Any:
        """The sum over the known cells. A row is long, so it goes after its last use."""
        row = zero
        for cell, times in relation.items():
            uses_left[cell] -= 1
            if cell in rows:
                term = rows[cell] if uses_left[cell] else rows.pop(cell)
                row = row - term if times == -1 else row + term * times
        return row

    for done, (cell, source) in enumerate(plan.sources.items()):
        progress(done / len(relations))
        rows[cell] = next(units) if source is None else total(relations[source])
        if grains[cell]:
            pile += rows[cell] * grains[cell]
    matrix = fmpz_mat([total(relations[leftover]).entries() for leftover in plan.leftovers])
    stable_piles = math.prod(relation[cell] for cell, relation in relations.items())
    return Reduced(matrix.transpose(), pile.transpose(), stable_piles)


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


def _relations(board: AnyBoard) -> tuple[Rows, Rows]:
    """What each toppling takes from the cells; and the same by cell. Live ones count in order."""
    cells, links = np.flatnonzero(board.live_cells), board.links
    relations = {n: {n: grains} for n, grains in enumerate(links.thresholds[cells].tolist())}
    equations: Rows = {n: relation.copy() for n, relation in relations.items()}
    owners, ends, counts = follow(links, cells)
    ends = np.searchsorted(cells, ends)
    for owner, end, count in zip(owners.tolist(), ends.tolist(), counts.tolist(), strict=True):
        relations[owner][end] = equations[end][owner] = relations[owner].get(end, 0) - count
    return relations, equations


def _sweeps(board: AnyBoard) -> Iterator[list[int]]:
    """The live cells by rows and by columns, or a graph's by name and outwards from one end."""
    yield list(range(board.cell_count))
    if isinstance(board, Board):
        yield np.argsort(np.nonzero(board.live_cells)[1], kind="stable").tolist()
    else:
        yield engine.laplacian_of(board).order[::-1].tolist()


def _plan(relations: Rows, equations: Rows, sweep: list[int]) -> _Plan:
    """Express all the cells that can be; when none can, make the sweep's next a generator."""
    unknowns = [set(relation) for relation in relations.values()]
    sources: dict[int, int | None] = {}
    for generator in sweep:
        found: list[tuple[int, int | None]] = [(generator, None)]
        for cell, source in found:
            if cell in sources:
                continue
            sources[cell] = source
            for near in equations[cell]:
                unknowns[near].remove(cell)
                if len(unknowns[near]) == 1:
                    (last,) = unknowns[near]
                    if relations[near][last] == -1:
                        found.append((last, near))
    return _Plan(sources, sorted(set(range(len(relations))) - set(sources.values())))
