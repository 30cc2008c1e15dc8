"""The search for sets whose IDs repeat, whose pieces turn, or that have no border.

Start with `solver`. `portfolio` schedules runs of the loop in `backtracking`, `sweeps` sets up the
loop in `sweeping`, and `race` runs both. `tally` counts. See docs/search.md.
"""

from typing import TYPE_CHECKING

from core.base.lazy import lazy_names

if TYPE_CHECKING:
    from core.puzzle.search.solver import fill_board
    from core.puzzle.search.tally import SolutionCount, count_solutions, uniqueness_of
else:
    __getattr__ = lazy_names(__name__)
