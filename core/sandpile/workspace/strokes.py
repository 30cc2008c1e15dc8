"""Drawing a starting pile. Each stroke gives new sand, which waits until the drawing is done."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from core.sandpile.boards.data import as_plane
from core.sandpile.model.any_board import AnyBoard, Mask
from core.sandpile.model.board import Board, with_sinks
from core.sandpile.model.checks import checked_grains
from core.sandpile.model.graph import Graph
from core.sandpile.model.links import Cells, follow
from core.sandpile.piles.combining import moved_to
from core.sandpile.piles.sand import Sand
from core.sandpile.workspace.figures import shown_figure
from core.sandpile.workspace.graph_edits import mark_sinks

Shape = Literal["brush", "line", "rectangle", "fill"]


class Stroke(NamedTuple):
    """`path` is the cells that the hand passed. `size` is the width of a brush or a line."""

    shape: Shape
    path: Sequence[int]
    size: int = 1

    def cells(self, sand: Sand) -> Cells:
        """The numbers of those that it covers. On a graph, these may be sinks'."""
        return _alike(sand, self.path[0]) if self.shape == "fill" else self.covered(sand.board)

    def covered(self, board: AnyBoard) -> Cells:
        """For the shapes that take no notice of the sand."""
        if isinstance(board, Graph):
            return self._on_graph(board)
        assert isinstance(board, Board)
        return self._on_grid(board)

    def _on_grid(self, board: Board) -> Cells:
        ends = self.path if self.shape == "brush" else [self.path[0], self.path[-1]]
        path = np.array([*map(board.address, ends)])
        low, high, size = path.min(axis=0), path.max(axis=0), min(self.size, 3 * max(board.shape))
        if self.shape == "rectangle":
            return np.ravel(
                np.arange(low[1], high[1] + 1)[:, None] * board.width
                + np.arange(low[0], high[0] + 1)
            )
        if self.shape == "line":
            path = np.rint(np.linspace(path[0], path[1], (high - low).max() + 1)).astype(int)
        # A disc is a run of cells on each of its rows. Runs are marked by their ends, and summed.
        offsets = np.arange(size) - (size - 1) / 2
        halves = np.sqrt((size / 2) ** 2 - offsets**2 - 0.24 * (size > 2)) + 0.25 * (size < 3)
        centres = np.unique(path, axis=0)[:, :, None] + (1 - size % 2) / 2
        ys, lefts, rights = centres[:, 1] + offsets, centres[:, 0] - halves, centres[:, 0] + halves
        inside = (ys >= 0) & (ys < board.height)
        ys = ys[inside].astype(int)
        lefts, rights = (
            np.floor(each[inside] + 1).clip(0, board.width).astype(int) for each in (lefts, rights)
        )
        marks = np.zeros((ys.max() - ys.min() + 1, rights.max() - lefts.min() + 1), np.int32)
        for sides, change in ((lefts, 1), (rights, -1)):
            np.add.at(marks, (ys - ys.min(), sides - lefts.min()), change)
        rows, columns = np.nonzero(marks.cumsum(axis=1))
        return np.asarray((rows + ys.min()) * board.width + columns + lefts.min())

    def _on_graph(self, graph: Graph) -> Cells:
        """Sizes are in the distance between neighbours. A cube is drawn on a slice at a time."""
        figure, passed = shown_figure(graph), np.array(self.path)
        places, slices = as_plane(figure.drawing.places), figure.drawing.slices
        first, last = places[passed[[0, -1]]]
        if self.shape == "rectangle":
            middle, half = (first + last) / 2, (last - first) / 2
            covered = (abs((places - middle).real) <= abs(half.real) + 1e-6) & (
                abs((places - middle).imag) <= abs(half.imag) + 1e-6
            )
        elif self.shape == "line":
            along = ((places - first) * np.conj(last - first)).real / (abs(last - first) ** 2 or 1)
            covered = abs(places - first - along.clip(0, 1) * (last - first)) <= self.size / 2
        else:
            covered = np.zeros(len(places), np.bool_)
            for place in places[np.unique(passed)] if self.size > 1 else ():
                covered |= abs(places - place) <= self.size / 2
            covered[passed] = True
        return np.flatnonzero(
            covered if slices is None else covered & (slices == slices[passed[0]])
        )


def with_height(sand: Sand, cells: Cells, grains: int) -> Sand:
    """On a grid, a sink that is given a height holds sand again."""
    board, grains = sand.board, checked_grains(grains)
    if isinstance(board, Board) and board.sinks is not None and board.sinks.flat[cells].any():
        board = with_sinks(board, _mask(board, cells), sink=False)
    heights = sand.raw_heights.astype(sand.raw_heights.dtype if grains < 256 else np.int64)
    heights.flat[cells[cells < heights.size]] = grains
    return waiting(Sand(heights, board))


def with_sink_cells(sand: Sand, cells: Cells, *, sink: bool) -> Sand:
    board = sand.board
    if isinstance(board, Board):
        return waiting(moved_to(sand, with_sinks(board, _mask(board, cells), sink=sink)))
    return waiting(mark_sinks(sand, [board.address(cell) for cell in cells], sink))


def waiting(sand: Sand) -> Sand:
    return Sand(sand.raw_heights, sand.board, waits=True)


def _mask(board: Board, cells: Cells) -> Mask:
    mask = np.zeros(board.shape, np.bool_)
    mask.flat[cells] = True
    return mask


def _alike(sand: Sand, start: int) -> Cells:
    """The cells that hold what `start` holds, and are joined to it by such cells."""
    board = sand.board
    if isinstance(board, Board):
        return _alike_on_grid(
            np.where(board.live_cells, sand.raw_heights.astype(np.int64), -1), board, start
        )
    if start >= board.size:
        return np.array([start])
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    tails, heads, _ = follow(board.links, np.arange(board.size))
    same = sand.raw_heights[tails] == sand.raw_heights[heads]
    links = coo_array((same[same], (tails[same], heads[same])), shape=(board.size,) * 2)
    parts = connected_components(links, directed=False)[1]
    return np.flatnonzero(parts == parts[start])


def _alike_on_grid(values: Cells, board: Board, start: int) -> Cells:
    """Squares join by their sides alone, so that a slanting line holds a fill in."""
    from scipy.ndimage import label

    same = values == values.flat[start]
    if not board.lattice.hexagonal:
        parts = label(same)[0]
    else:  # slid into a parallelogram, hexagons touch by the sides and two of the corners
        ys, xs = np.indices(board.shape)
        slid, places = (
            np.zeros((board.height, board.width + board.height // 2), np.bool_),
            (ys, xs - ys // 2 + (board.height - 1) // 2),
        )
        slid[places] = same
        parts = label(slid, [[0, 1, 1], [1, 1, 1], [1, 1, 0]])[0][places]
    return np.flatnonzero(parts == parts.flat[start])
