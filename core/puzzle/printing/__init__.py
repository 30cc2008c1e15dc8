"""Puzzles on paper. Start with `drawing`, the data that `board` and `booklet` make."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.printing.board import (
        LARGEST_BOARD_MM,
        MOST_PREVIEWED_PIECES,
        Cutout,
        SolvedSet,
        answer_of,
        cell_of_board,
        plain_grid,
    )
    from core.puzzle.printing.booklet import Booklet, suggested_size
    from core.puzzle.printing.drawing import (
        HAIRLINE_MM,
        LASER_COLOUR,
        PageDrawing,
        Pages,
        PicturePatch,
    )
    from core.puzzle.printing.paper import MARGIN_MM, PAPERS, largest_piece
    from core.puzzle.printing.svg import write_svg
else:
    __getattr__ = lazy_names(__name__)
