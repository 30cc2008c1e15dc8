# FORWARD core.puzzle.errors=core.puzzle.model.solution
from core.puzzle.model.solution import *  # noqa: F403
