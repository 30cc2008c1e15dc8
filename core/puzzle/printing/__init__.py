"""Puzzles on paper. Start with `drawing`, the data that `board` and `booklet` make."""
