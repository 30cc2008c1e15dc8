"""The widgets that show a puzzle. Start at `board`; `desk` puts them together."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.view.board import ARROWS, PuzzleBoard
    from gui.puzzle.view.desk import Desk
    from gui.puzzle.view.finish import Finish
    from gui.puzzle.view.table_board import HOW_TO_TURN, NO_PIECES, TableBoard
else:
    __getattr__ = lazy_names(__name__)
