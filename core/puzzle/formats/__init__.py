"""The files that hold pieces. Start at `reading` and `writing`; `document` is the .jigsaw file.

`entries` declares that file, and `games` is the game in it. `reading` hands text to `tables`, to
`objects`, or to `eternity`, which takes `unnamed` sides and asks `borders` and `orders` what they
mean. `headers` knows the names of sides. `pairs` reads a worksheet's list, which may be a `deck`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.formats.borders import NO_BORDER
    from core.puzzle.formats.document import Document
    from core.puzzle.formats.orders import ALL_ORDERS, spelled
    from core.puzzle.formats.pairs import PairList, looks_like_pairs, parse_pairs, tidy
    from core.puzzle.formats.writing import rows_text, write_pieces, write_rows
else:
    __getattr__ = lazy_names(__name__)
