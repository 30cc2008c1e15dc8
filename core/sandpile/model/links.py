"""A board as plain arrays, which is all that the rule needs to know about it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.sandpile.model.checks import Counts, frozen
from core.sandpile.model.lattices import Lattice

Cells = NDArray[np.intp]

OFF_BOARD = -(2**31)
"""The step of a link over the edge, which leads below 0 from any cell."""


class Links(NamedTuple):
    """Cells are numbered from 0, and a link is a step from one cell's number to another's.

    Cells of one kind share their steps, which are `steps[starts[kind] : starts[kind + 1]]`.
    A grid of any size has twelve kinds. On a graph each vertex is a kind of its own.
    """

    thresholds: Any  # by cell: the height at which it topples
    sinks: Any  # by cell: whether it swallows its grains
    kinds: Any  # by cell
    starts: Any  # by kind, and one more for the end
    steps: Any
    counts: Any  # beside `steps`: how many grains take that link in a toppling


def follow(links: Links, cells: Cells) -> tuple[Cells, Cells, Counts]:
    """For each link of `cells` that keeps its grains: whose it is, its far end, and its count.

    The first array holds positions in `cells`.
    """
    owners, ends, numbers, lost = follow_all(links, cells)
    return owners[~lost], ends[~lost], links.counts[numbers[~lost]]


def follow_all(links: Links, cells: Cells) -> tuple[Cells, Cells, Cells, NDArray[np.bool_]]:
    """For every link of `cells`: whose it is, its far end, its number, and if it loses grains."""
    kinds = links.kinds[cells].astype(np.intp)
    firsts = links.starts[kinds].astype(np.intp)
    sizes = links.starts[kinds + 1] - firsts
    owners = np.repeat(np.arange(len(cells)), sizes)
    numbers = np.arange(len(owners)) + (firsts + sizes - sizes.cumsum())[owners]
    ends = cells[owners] + links.steps[numbers]
    return owners, ends, numbers, (ends < 0) | links.sinks[np.maximum(ends, 0)]


def graph_links(size: int, arcs: Counts) -> Links:
    """`arcs` are sorted rows (from, to, count). Vertices from number `size` on are sinks."""
    tails, heads, counts = arcs.T
    starts = np.searchsorted(tails, np.arange(size + 1))
    return Links(
        thresholds=frozen(np.diff(np.r_[0, counts.cumsum()][starts])),
        sinks=np.broadcast_to(False, size),
        kinds=np.arange(size, dtype=np.uint32),
        starts=starts.astype(np.uint32),
        steps=np.where(heads < size, heads - tails, OFF_BOARD).astype(np.intp),
        counts=counts.astype(np.int32),
    )


def grid_links(
    width: int, height: int, lattice: Lattice, wrap: bool, sinks: NDArray[np.bool_] | None
) -> Links:
    """Cell (x, y) is number `y * width + x`.

    On a tiny torus a cell can be its own neighbour, or another's twice; each link counts.
    """

    def step(x: int, y: int, dx: int, dy: int) -> int:
        if wrap:
            return ((y + dy) % height - y) * width + (x + dx) % width - x
        return dy * width + dx if 0 <= x + dx < width and 0 <= y + dy < height else OFF_BOARD

    # A row is the top one, odd, even or the bottom one; a column is the left, inner or the right.
    rows, columns = np.full(height, 2, np.uint8), np.full(width, 1, np.uint8)
    rows[1::2] = 1
    rows[0], rows[-1], columns[0], columns[-1] = 0, 3, 0, 2
    examples = [(x, y) for y in (0, 1, 2, height - 1) for x in (0, 1, width - 1)]
    steps = [step(x, y, *offset) for x, y in examples for offset in lattice.offsets[y % 2]]
    kinds: Counts = np.add.outer(3 * rows, columns).reshape(-1)
    return Links(
        thresholds=np.broadcast_to(np.uint8(lattice.degree), kinds.shape),
        sinks=np.broadcast_to(False, kinds.shape) if sinks is None else sinks.reshape(-1),
        kinds=kinds,
        starts=np.arange(0, len(steps) + 1, lattice.degree, dtype=np.uint32),
        steps=np.array(steps, np.intp),
        counts=np.ones(len(steps), np.uint8),
    )
