# FORWARD core.puzzle.diagnosis.rows=core.puzzle.assembly.rows
from core.puzzle.assembly.rows import *  # noqa: F403
