"""The files that hold piles. Start at `reading` and `writing`.

`options` is what a user can say. `document`, `png` and `npy` are the binary formats.
Text is `points`, one of the `graphs`, or one of the `grids`: `digit_rows`, `lists` or `tables`,
which `cells` and `labels` serve.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.formats.document import is_document
    from core.sandpile.formats.odometers import ODOMETER_KINDS, odometer_picture, write_odometer
    from core.sandpile.formats.options import PILE_FORMATS, PileOptions
    from core.sandpile.formats.pictures import PICTURE_KINDS, write_picture
    from core.sandpile.formats.rain_exports import (
        write_rain_figure,
        write_rain_recipe,
        write_rain_rows,
    )
    from core.sandpile.formats.reading import PileReading, Reading, parse_pile, parse_work
    from core.sandpile.formats.writing import (
        board_notices,
        pile_extensions,
        pile_text,
        rule_notices,
        write_any_pile,
        write_sand,
    )
else:
    __getattr__ = lazy_names(__name__)
