"""Solving by hand: `game` has the moves and the score, and `hints` the help."""
