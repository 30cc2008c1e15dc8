"""Which picture shows a board."""

import reprlib

from core.base.errors import SandsawError
from core.sandpile.model.any_board import AnyBoard
from core.sandpile.model.board import grid_of
from core.sandpile.model.graph import Graph
from core.sandpile.model.rule import Rule
from core.sandpile.pictures.faces import CELL_STYLES, CellStyle
from core.sandpile.pictures.graphs import GraphPicture
from core.sandpile.pictures.grids import GridPicture, SidePicture
from core.sandpile.pictures.palettes import (
    DEFAULT_PALETTE,
    Colouring,
    graph_colouring,
    grid_colouring,
)
from core.sandpile.pictures.picture import BoardPicture

_SIDE_LEVELS = 4  # the colours of a heap are those of a grid of squares


def picture_of(
    board: AnyBoard,
    rule: Rule,
    palette: str = DEFAULT_PALETTE,
    cells: CellStyle | None = None,
    colouring: Colouring | None = None,
) -> BoardPicture:
    """By default a small graph shows numbers, and the rest colour. A `colouring` is not of sand."""
    if cells not in (None, *CELL_STYLES):
        raise SandsawError(f"Cells show colour, dots or numbers, not {reprlib.repr(cells)}.")
    if rule.longest_line and colouring is None:
        return SidePicture(
            board, rule, grid_colouring(board, rule, palette, _SIDE_LEVELS), cells or "colour"
        )
    if isinstance(board, Graph):
        return GraphPicture(board, colouring or graph_colouring(board, rule, palette), cells)
    colouring = colouring or grid_colouring(board, rule, palette, board.threshold)
    return GridPicture(grid_of(board), colouring, cells or "colour")
