"""One display list for all that is drawn, and the back ends that write it. Start at `items`.

`geometry` makes and traces outlines, `walking` flattens a sheet, and `paper` sizes pages.
`typesetting` sets texts in which `markup` finds pictures and `formulas`.
`svg`, `tikz` and `rendering` (pixels and PDF) are the back ends, and `writing` chooses among them.
The back end for a screen or a printer is `gui/widgets/sheets.py`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.drawing.bitmaps import shown_pixels
    from core.drawing.fonts import font_files
    from core.drawing.geometry import (
        CLOSE,
        CURVE,
        LINE,
        MOVE,
        Trace,
        line,
        polygon,
        rectangle,
        traced,
        turning,
    )
    from core.drawing.items import (
        BASELINE,
        HEXAGON_HEIGHT,
        HEXAGON_PITCH,
        Bitmap,
        Cells,
        Curve,
        Group,
        Item,
        Lazy,
        Pages,
        Path,
        Polygons,
        Sheet,
        Stamps,
        Style,
        Text,
    )
    from core.drawing.markup import formula_fault, parts_of, with_formulas_marked
    from core.drawing.paper import (
        MM_PER_INCH,
        PAPERS,
        check_pdf_page,
        fitting,
        orientations,
        paper_named,
    )
    from core.drawing.rendering import settings_lock, sheet_image
    from core.drawing.tikz import TEX_ESCAPES, check_for_tex, tikz_text
    from core.drawing.typesetting import Block, TextBand, Typesetter, reads_leftwards
    from core.drawing.walking import HEXAGON, Place, channels, flattened
    from core.drawing.writing import missing_letters, noting_letters, write_sheet
else:
    __getattr__ = lazy_names(__name__)
