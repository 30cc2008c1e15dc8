"""Pickles of version 1.0 name this module. Code imports `core.puzzle.model.findings`."""

from core.puzzle.model.findings import *  # noqa: F403
