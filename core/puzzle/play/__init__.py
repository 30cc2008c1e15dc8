"""Solving by hand on a free table. Start with `game`, the state, and `moves`, which change it.

`snapping` has the rules of a drop, `tidying` the holders and the clearing up, `room` the free spots
that those need, and `hints` the help.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.play.game import MOST_HOLDERS, TABLE, Game, count_seams, new_game
    from core.puzzle.play.hints import find_goal, hint, homes_of, solve_rest
    from core.puzzle.play.moves import banded, let_go, lifted_with, turn, turned_in_place
    from core.puzzle.play.snapping import FURTHEST_REACH, REACH, Homes, has_slots
    from core.puzzle.play.tidying import LONGEST_NAME
else:
    __getattr__ = lazy_names(__name__)
