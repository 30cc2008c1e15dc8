# FORWARD core.puzzle.search.results=core.puzzle.model.layout
from core.puzzle.model.layout import *  # noqa: F403
from core.puzzle.model.solution import *  # noqa: F403
