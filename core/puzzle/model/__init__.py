"""The values that the rest of the puzzle half works on, and the rules of a finished board.

Start with `sides` and `joining` (what joins what), then `pieces`, `layout` (what lies where) and
`solution`.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.model.counting import rectangles
    from core.puzzle.model.edits import side_as_typed
    from core.puzzle.model.findings import Diagnosis, Fault, Finding, Fix, Offer, Remedy
    from core.puzzle.model.halves import CASE, SIGN, check_halves
    from core.puzzle.model.labels import (
        SMALLEST_POINTS,
        Label,
        Setting,
        growth_needed,
        side_labels,
        side_text,
        socket_depth,
    )
    from core.puzzle.model.layout import HOLE, Layout
    from core.puzzle.model.lookup import find_pieces
    from core.puzzle.model.outlines import TAB_PERCENTS, Cell, Curve, is_mirrored, seam_curve
    from core.puzzle.model.pairs import LONGEST_TEXT, MOST_PAIRS, Pair
    from core.puzzle.model.picture import MAX_PICTURE_SIDE, Picture, cell_for
    from core.puzzle.model.pieces import PieceSet, as_mapping, gather, side_named
    from core.puzzle.model.sides import ABSENT, RIGHT, SIDE_NAMES, STEPS, Side, Sides, turned
    from core.puzzle.model.solution import Solution, SolveStatus, Uniqueness, solved_rows, unsolved
    from core.puzzle.model.tiles import BORDER_COLOUR, Colour, is_dark, side_colours
    from core.puzzle.model.wording import name_place, name_size, show_side, show_value
else:
    __getattr__ = lazy_names(__name__)
