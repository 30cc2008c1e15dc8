"""A pile as SVG: runs of like cells, gathered into a few paths of each colour."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.progress import Progress
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import Board, grid_of
from core.sandpile.model.checks import Counts
from core.sandpile.model.graph import Graph
from core.sandpile.pictures.palettes import svg_colour
from core.sandpile.pictures.pixels import Shades, colour_table, shades_of

_PATH_CELLS = 2**15  # XML parsers refuse very long attributes

Runs = Iterator[tuple[int, int, int]]
"""The x, y and length of each run."""


def svg_parts(
    heights: Counts, board: AnyBoard, scale: int, palette: str, progress: Progress
) -> Iterator[bytes]:
    """The bytes of the file, a piece at a time."""
    if isinstance(board, Graph):
        from core.sandpile.pictures.graph_svg import graph_svg_lines

        for line in graph_svg_lines(heights, board, scale, palette, progress):
            yield f"{line}\n".encode()
        return
    board = grid_of(board)
    colours = list(map(svg_colour, colour_table(board, palette)))
    is_hexagonal = board.lattice.hexagonal
    # The commonest shade of squares is painted once, as the ground.
    ground = None if is_hexagonal or "none" in colours[:-1] else _commonest(heights, board)
    yield _opening(board, scale, "none" if ground is None else colours[ground]).encode()
    step = max(_PATH_CELLS // board.width, 1)
    for top in range(0, board.height, step):
        shades = shades_of(heights, board, slice(top, top + step))
        for shade in set(np.unique(shades).tolist()) - {ground}:
            if colours[shade] == "none":
                continue
            runs = _runs(shades, shade, top)
            path = _hexagon_path(runs) if is_hexagonal else _square_path(runs)
            fill = f' fill="{colours[shade]}"' * is_hexagonal
            yield f'<path stroke="{colours[shade]}"{fill} d="{path}"/>\n'.encode()
        progress(top / board.height)
    yield b"</g></svg>\n"


def _opening(board: Board, scale: int, ground: str) -> str:
    width: float = board.width
    height: float = board.height
    if board.lattice.hexagonal:
        # Paths count in half widths and in tips of a hexagon, which keeps their numbers whole.
        tip = 1 / math.sqrt(12)
        width, height = width + 0.5 * (board.height > 1), (3 * height + 1) * tip
        # The thin outline covers the hairlines that smoothing leaves between fills.
        content = f'<g transform="scale(.5 {tip:.9g})" stroke-width=".06">'
    else:
        content = (
            f'<rect width="{width}" height="{height}" fill="{ground}"/>\n'
            '<g transform="translate(0 .5)" fill="none" shape-rendering="crispEdges">'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.9g}" '
        f'height="{height * scale:.9g}" viewBox="0 0 {width:.9g} {height:.9g}">\n{content}\n'
    )


def _commonest(heights: Counts, board: Board) -> int:
    sample = slice(None, None, max(board.height // 64, 1))
    return int(np.bincount(shades_of(heights, board, sample).ravel()).argmax())


def _runs(shades: Shades, shade: int, top: int) -> Runs:
    edges = np.diff(shades == shade, axis=1, prepend=False, append=False)
    ys, xs = np.nonzero(edges)
    return zip(
        xs[::2].tolist(), (ys[::2] + top).tolist(), (xs[1::2] - xs[::2]).tolist(), strict=True
    )


def _square_path(runs: Runs) -> str:
    """Each run is a line, one cell thick."""
    parts, pen_x, pen_y = [], 0, 0
    for x, y, length in runs:
        parts.append(f"m{x - pen_x} {y - pen_y}h{length}")
        pen_x, pen_y = x + length, y
    return "".join(parts)


def _hexagon_path(runs: Runs) -> str:
    """Each run is one outline, which zigzags along the top and back along the bottom."""
    parts, pen_x, pen_y = [], 0, 0
    for x, y, length in runs:
        left, top = 2 * x + y % 2, 3 * y + 1
        outline = f"{' 1-1 1 1' * length} 0 2{'-1 1-1-1' * length}z"
        parts.append(f"m{left - pen_x} {top - pen_y}{outline}")
        pen_x, pen_y = left, top
    return "".join(parts)
