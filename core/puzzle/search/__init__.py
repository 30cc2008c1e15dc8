"""The search for sets whose IDs repeat, whose pieces turn, or that have no border.

Start with `solver`. `portfolio` schedules runs of the loop in `backtracking`, `sweeps` sets up the
loop in `sweeping`, and `race` runs both. `tally` counts. See docs/search.md.
"""
