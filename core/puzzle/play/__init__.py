"""Solving by hand on a free table. Start with `game`, the state, and `moves`, which change it.

`snapping` has the rules of a drop, `tidying` the holders and the clearing up, `room` the free spots
that those need, and `hints` the help.
"""
