"""The Puzzle tab. Start at `tab`, which joins the controllers, the panel and the view."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.workspace.files import standing_text
    from gui.puzzle.tab import PuzzleTab
else:
    __getattr__ = lazy_names(__name__)
