"""Chip-firing: the dollar game, and the piles of a board's group. Start at `divisor.py`."""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.sandpile.chips.divisor import Divisor, gonality
    from core.sandpile.chips.game import DollarGame
    from core.sandpile.chips.group import Element, elements, group_generators, mean_height
    from core.sandpile.chips.notation import (
        MAX_WRITTEN_CELLS,
        NOTATIONS,
        generators_text,
        laplacian_text,
    )
    from core.sandpile.chips.play import Move, hint, reduction
    from core.sandpile.chips.searches import Bounds, gonality_bounds, rank_bounds
else:
    __getattr__ = lazy_names(__name__)
