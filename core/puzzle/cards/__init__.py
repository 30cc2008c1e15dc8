"""A worksheet's cards, of any shape. Start at `worksheet`, which is dealt on one of the `layouts`.

`faces` sets the texts on a card, and `solutions` looks for a second way to lay them all.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.cards.faces import Faces, faces_of
    from core.puzzle.cards.layouts import LAYOUTS, SQUARES, TRIANGLES, CardLayout, bounds
    from core.puzzle.cards.worksheet import MOST_PICTURES, PICTURE_SIDE, Worksheet, picture_name
else:
    __getattr__ = lazy_names(__name__)
