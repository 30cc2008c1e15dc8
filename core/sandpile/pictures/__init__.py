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
    from core.sandpile.pictures.owners import dot_numbers, face_sizes, tile_numbers
    from core.sandpile.pictures.pages import Format, StepsPicture
    from core.sandpile.pictures.picture import BoardPicture, on_white
else:
    __getattr__ = lazy_names(__name__)
