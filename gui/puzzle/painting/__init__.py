"""Paints scenes. Start at `layers`, which chooses between `outlined`, `stamps` and `dots`.

`picture` paints a whole scene as one image, and `paper` paints the pages of a printout.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from gui.puzzle.painting.decorations import (
        faint,
        in_pixels,
        paint_caption,
        paint_cursor,
        paint_faults,
        paint_highlight,
        paint_table,
        round_pen,
    )
    from gui.puzzle.painting.dots import paint_flying_dots
    from gui.puzzle.painting.grounds import GROUNDS, ground_brush, ink_on
    from gui.puzzle.painting.layers import FLYING_HEIGHT, Flags, Layers
    from gui.puzzle.painting.outlined import CHOSEN, scale_for_ids
    from gui.puzzle.painting.paper import page_layout, print_pages, write_pages
    from gui.puzzle.painting.picture import scene_picture
    from gui.puzzle.painting.thumbnails import thumbnail, tiling_picture
else:
    __getattr__ = lazy_names(__name__)
