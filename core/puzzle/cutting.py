# FORWARD core.puzzle.cutting=core.puzzle.making.cutting
from core.puzzle.making.cutting import *  # noqa: F403
