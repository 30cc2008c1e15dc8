# FORWARD core.puzzle.solution=core.puzzle.model.solution
from core.puzzle.model.solution import *  # noqa: F403
