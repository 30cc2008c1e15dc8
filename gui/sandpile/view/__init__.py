"""The pile on screen: where cells lie, how they look, and how they are painted.

Start at `grid.py`, the widget. It shows a `scene` through a `surface`: `grid_surface.py` for a
grid, and those in `graphs/` for the rest.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.view.slices import SliceBar
else:
    __getattr__ = lazy_names(__name__)
