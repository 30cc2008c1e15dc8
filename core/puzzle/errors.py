"""Pickles of version 1.0 name this module. Code imports `core.puzzle.model.solution`."""

from core.puzzle.model.solution import PuzzleError as PuzzleError
