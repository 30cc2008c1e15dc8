"""A graph's topplings as a sparse matrix, and real solutions of its equations."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import linalg
from scipy.sparse.csgraph import reverse_cuthill_mckee
from threadpoolctl import ThreadpoolController

from core.base.progress import Progress
from core.sandpile.boards.data import Numbers, Points
from core.sandpile.model.graph import Graph

BLOCK = 56  # vertices, to fit the bits of a signed word

_FACTORED_AT_ONCE = 500  # vertices
_WIDEST_FACTORED = 5000  # past this, the factors might fill the memory
_MOST_ITERATIONS = 3000
_RESTART_COST = 150  # of LGMRES, in iterations of conjugate gradients
_THREADS = ThreadpoolController()


class SparseRows(NamedTuple):
    """The links between vertices. Indices are unsigned, so Numba checks no signs."""

    losses: Any  # by vertex: its threshold, less what loops give back
    starts: Any  # by vertex, and one more for the end
    ends: Any
    counts: Any
    firsts: Any  # by block: the first block that it can change
    lasts: Any


class Laplacian:
    """Heights fall by `matrix @ odometer`.

    Neighbours get nearby numbers, for the cache: number `i` here is the graph's `order[i]`, and no
    link spans more than `width` numbers.
    """

    def __init__(
        self, order: Numbers, given: Any, losses: Any, fullest: Numbers, is_symmetric: bool
    ) -> None:
        """`given` is the sparse matrix of the grains that each vertex gives to each other."""
        self.order, self.given, self.fullest = order, given, fullest
        self.matrix: Any = (sparse.diags_array(losses, dtype=np.int64) - given).T
        # The diagonal is never 0, so no block is empty.
        ends, blocks = self.matrix.indices, self.matrix.indptr[:-1:BLOCK]
        firsts, lasts = np.minimum.reduceat(ends, blocks), np.maximum.reduceat(ends, blocks)
        self.width = int((lasts - firsts).max()) // 2 + 1
        starts, ends = given.indptr.astype(np.uint32), given.indices.astype(np.uint32)
        self.rows = SparseRows(losses, starts, ends, given.data, firsts // BLOCK, lasts // BLOCK)
        self._is_symmetric = is_symmetric
        self._factors: Any = None
        self.script: Numbers | None = None  # the burning script, once it has been found

    @property
    def is_balanced(self) -> bool:
        """Whether no vertex gains when all topple once, as on any undirected graph."""
        return self._is_symmetric or bool(self.matrix.sum(axis=1).min() >= 0)

    def within(self, vertices: Numbers) -> "Laplacian":
        """That of these sorted numbers, with sinks in place of the rest."""
        given, losses = self.given[vertices][:, vertices], self.rows.losses[vertices]
        return Laplacian(vertices, given, losses, self.fullest[vertices], self._is_symmetric)

    def by_vertex(self, values: Any) -> Any:
        """`values` put back in the order of the graph's vertices."""
        result = np.empty_like(values)
        result[self.order] = values
        return result

    def excess(self, heights: Numbers, odometer: Numbers) -> Numbers:
        """The grains above the fullest stable pile after these topplings."""
        # A product may wrap around, but the sum still comes out right.
        return np.asarray(heights - self.matrix @ odometer - self.fullest)

    def work(self, odometer: Numbers | Points) -> float:
        """What these topplings cost: one for each, and one for each link that it feeds."""
        return float((np.diff(self.matrix.indptr) * odometer).sum(dtype=float))

    def solve(
        self, grains: Numbers, tolerance: float, progress: Progress, *, transposed: bool = False
    ) -> Points:
        """The real odometer that removes `grains`, to the relative `tolerance` if floats allow.

        Iterating is quick on a well-connected graph, and factoring on any other. So this iterates
        for about as long as factoring would take.
        """
        if self.width > _WIDEST_FACTORED:
            return self._iterate(grains, tolerance, 10 * len(grains), transposed, progress)[0]
        if self._factors is None and len(grains) > _FACTORED_AT_ONCE:
            steps = min(3 * self.width, _MOST_ITERATIONS)
            found, is_done = self._iterate(grains, tolerance, steps, transposed, progress)
            if is_done:
                return found
        try:
            self._factors = self._factors or linalg.splu(
                self.matrix.astype(float), "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True}
            )
            return np.asarray(self._factors.solve(grains.astype(float), "NT"[transposed]))
        except RuntimeError as error:  # SuperLU raises the same for both of its failures
            if "alloc" in str(error).lower():
                raise MemoryError from error
            return np.full(len(grains), np.inf)  # singular, as far as floats can tell

    def _iterate(
        self, grains: Numbers, tolerance: float, steps: int, transposed: bool, progress: Progress
    ) -> tuple[Points, bool]:
        matrix, scale = self._scaled
        method: Any = linalg.cg if self._is_symmetric else linalg.lgmres
        # For these short products, waiting on a busy core costs BLAS many times what it gains.
        with np.errstate(all="ignore"), _THREADS.limit(limits=1, user_api="blas"):
            found, failure = method(
                matrix.T if transposed or self._is_symmetric else matrix,  # rows are quicker
                grains * scale,
                rtol=tolerance,
                maxiter=steps if self._is_symmetric else steps // _RESTART_COST + 2,
                callback=lambda _: progress(0),
            )
        return found * scale, not failure

    @cached_property
    def _scaled(self) -> tuple[Any, Points]:
        """With ones on its diagonal, the matrix needs fewer iterations."""
        scale, matrix = self.rows.losses**-0.5, self.matrix.astype(float)
        matrix.data *= scale[matrix.indices] * scale.repeat(np.diff(matrix.indptr))
        return matrix, scale


@lru_cache(maxsize=1)
def laplacian_of(graph: Graph) -> Laplacian:
    size, (tails, heads, counts) = graph.size, graph.arcs.T.astype(np.int32)
    losses = graph.threshold.astype(np.int32)
    losses[tails[tails == heads]] -= counts[tails == heads]
    kept = (heads < size) & (heads != tails)
    given = sparse.csr_array((counts[kept], (tails[kept], heads[kept])), shape=(size, size))
    order = reverse_cuthill_mckee(given, not graph.directed).astype(np.int64)
    fullest = graph.threshold[order] - 1
    return Laplacian(order, given[order][:, order], losses[order], fullest, not graph.directed)
