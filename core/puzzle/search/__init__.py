"""The search for sets whose IDs repeat, whose pieces turn, or that have no border.

Start with `solver`. `portfolio` schedules runs of the loop in `backtracking`, `sweeps` sets up the
loop in `sweeping`, and `race` runs both. `solutions` counts. See docs/internals/search.md.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.search.solutions import SolutionCount, count_solutions, uniqueness_of
    from core.puzzle.search.solver import fill_board
else:
    __getattr__ = lazy_names(__name__)
