# FORWARD core.puzzle.pieces=core.puzzle.model.pieces
from core.puzzle.model.pieces import *  # noqa: F403
from core.puzzle.model.sides import *  # noqa: F403
