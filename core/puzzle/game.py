# FORWARD core.puzzle.game=core.puzzle.play.game
from core.puzzle.play.game import *  # noqa: F403
