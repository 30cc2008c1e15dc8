"""Controls that both tabs use, and their theme. They know nothing of piles or puzzles."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.widgets.dialog import ask
else:
    __getattr__ = lazy_names(__name__)
