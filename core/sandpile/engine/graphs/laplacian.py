"""A graph's topplings as a sparse matrix, and real solutions of its equations."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import linalg
from scipy.sparse.csgraph import reverse_cuthill_mckee

from core.base.progress import Progress
from core.sandpile.boards.data import Numbers, Points
from core.sandpile.model.graph import Graph

# Iterating takes more steps the longer a graph is, and factoring more work the wider it is. A flat
# board is about √n wide. Factoring cannot be cancelled, which sets the widest.
_THIN, _WIDEST_FACTORED, _ALWAYS_FACTORED = 3.5, 1000, 500


class Laplacian:
    """Heights fall by `matrix @ odometer`.

    Neighbours get nearby numbers, for the cache: number `i` here is the graph's `order[i]`.
    """

    def __init__(self, graph: Graph) -> None:
        size, (tails, heads, counts) = graph.width, graph.arcs[graph.arcs[:, 1] < graph.width].T
        given = sparse.csc_array((counts, (heads, tails)), shape=(size, size))
        self.order: Numbers = reverse_cuthill_mckee(given, not graph.directed).astype(np.int64)
        self.fullest: Numbers = graph.threshold[self.order] - 1
        given = given[self.order][:, self.order]
        self.matrix: Any = (sparse.diags_array(self.fullest + 1, dtype=np.int64) - given).tocsc()
        self._is_symmetric = not graph.directed

    @cached_property
    def links(self) -> tuple[Any, ...]:
        """By vertex, what a toppling costs it and where its links start; their ends and counts."""
        losses = self.matrix.diagonal()  # a loop gives its grain back
        gains = (sparse.diags_array(losses, dtype=np.int64) - self.matrix).tocsc()
        gains.sort_indices()
        return tuple(
            part.astype(np.uint32) for part in (losses, gains.indptr, gains.indices, gains.data)
        )

    def by_vertex(self, values: Any) -> Any:
        """`values` put back in the order of the graph's vertices."""
        result = np.empty_like(values)
        result[self.order] = values
        return result

    def solve(
        self, grains: Numbers, tolerance: float, progress: Progress, *, transposed: bool = False
    ) -> Points:
        """The real odometer that removes `grains`. It may miss the relative `tolerance`."""
        if not grains.any():
            return np.zeros(len(grains))
        if self._factors is not None:
            return np.asarray(self._factors.solve(grains.astype(float), "NT"[transposed]))
        matrix, scale = self._scaled
        matrix, known = matrix.T if transposed else matrix, grains * scale
        method: Any = linalg.cg if self._is_symmetric else linalg.lgmres
        found, _ = method(matrix, known, rtol=tolerance, callback=lambda _: progress(0))
        return np.asarray(found * scale)

    @cached_property
    def _scaled(self) -> tuple[Any, Points]:
        """With ones on its diagonal, the matrix needs fewer iterations."""
        scale = self.matrix.diagonal() ** -0.5
        return (self.matrix * scale * scale[:, None]).tocsr(), scale

    @cached_property
    def _factors(self) -> Any:
        rows, columns = self.matrix.tocoo().coords
        width, size = np.abs(rows - columns).max(), len(self.order)
        if size > _ALWAYS_FACTORED and width > min(_THIN * size**0.5, _WIDEST_FACTORED):
            return None
        matrix, options = self.matrix.astype(float), {"SymmetricMode": True}
        try:
            return linalg.splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options)
        except RuntimeError:  # singular to a float's precision
            return None


@lru_cache(maxsize=2)
def laplacian_of(graph: Graph) -> Laplacian:
    return Laplacian(graph)
