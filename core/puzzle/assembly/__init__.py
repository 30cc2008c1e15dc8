"""Putting a set together. Start with `solving`, which chooses the walk, search or diagnosis."""

# SHIM: dead once core/__init__.py, the commands and the tests import from assembly.solving.
from core.puzzle.assembly.solving import *  # noqa: F403
from core.puzzle.search.solver import uniqueness_of as uniqueness_of
