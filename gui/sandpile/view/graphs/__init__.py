"""Graphs on screen, loaded only when there is one. Start at `base.py`.

`dots.py` draws vertices and edges, and `tiles.py` polygons.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.sandpile.view.graphs.choice import carried_over, surface_of
else:
    __getattr__ = lazy_names(__name__)
