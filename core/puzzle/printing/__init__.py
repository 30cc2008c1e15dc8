"""Puzzles on paper. `board`, `booklet` and a worksheet's `handout` each make a `page`."""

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
    from core.puzzle.printing.handout import Handout, SolvedCards
    from core.puzzle.printing.paper import MARGIN_MM, largest_piece
else:
    __getattr__ = lazy_names(__name__)
