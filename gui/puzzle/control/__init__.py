"""A controller for each thing that is done with the puzzle. Start at `stage`, which shows it."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.control.advice import Adviser, Button
    from gui.puzzle.control.editor import PieceEditor
    from gui.puzzle.control.exports import PuzzleExports
    from gui.puzzle.control.maker import PuzzleMaker
    from gui.puzzle.control.playing import Player
    from gui.puzzle.control.solving import SolvingActions
    from gui.puzzle.control.stage import PuzzleStage
    from gui.puzzle.control.table_style import TableStyle
    from gui.puzzle.control.table_view import remember_view
    from gui.puzzle.control.viewing import ViewingActions
else:
    __getattr__ = lazy_names(__name__)
