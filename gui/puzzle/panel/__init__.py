"""The side panel: the verdict, the findings, the game, Find, and the chosen piece."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.panel.card_view import CardView
    from gui.puzzle.panel.side_panel import SidePanel
    from gui.puzzle.panel.status import PuzzleStatus
    from gui.puzzle.panel.welcome import Welcome
else:
    __getattr__ = lazy_names(__name__)
