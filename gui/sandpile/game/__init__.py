"""The dollar game. `mode` starts and ends it, `player` plays it, and `bar` has its buttons."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.game.mode import GameMode
else:
    __getattr__ = lazy_names(__name__)
