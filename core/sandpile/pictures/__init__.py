"""Any whole numbers on any board as a display list. Start at `picture.py`.

`grids` and `graphs` are the two kinds of picture, and `choice` picks one. `faces` draws one cell,
and `figure` and `edges` a graph's lines and names, for the window too. `palettes` has the colours,
`pages` puts pictures side by side or on paper, and `masks` shapes boards.

A PNG also carries its pile and reads back, so it is in `formats`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.pictures.choice import picture_of
    from core.sandpile.pictures.edges import curve_items, detail_items, name_items
    from core.sandpile.pictures.faces import (
        CELL_STYLES,
        CellStyle,
        Face,
        Form,
        face_items,
        outline_of,
    )
    from core.sandpile.pictures.figure import (
        DOT_RADIUS,
        LINE_WIDTH,
        NAME_SIZE,
        Figure,
        drawing_of,
        figure_of,
        half_size,
    )
    from core.sandpile.pictures.masks import masked
    from core.sandpile.pictures.owners import dot_numbers, face_sizes, tile_numbers
    from core.sandpile.pictures.pages import (
        MAX_DPI,
        USUAL_DPI,
        USUAL_MARGIN_MM,
        Format,
        Page,
        StepsPicture,
    )
    from core.sandpile.pictures.palettes import (
        CLEAR,
        DEBT_COLOUR,
        DEBT_SHADE,
        DEFAULT_PALETTE,
        RAMP_STEPS,
        UNSTABLE_SHADE,
        height_colours,
        palette_named,
        ramp_colours,
        ramp_steps,
        shown_degrees,
        vertex_colours,
        vertex_shades,
    )
    from core.sandpile.pictures.picture import MAX_PICTURE_SIDE, BoardPicture, on_white
else:
    __getattr__ = lazy_names(__name__)
